/* The other tests trust the counter's zeros, so it must be seen to count. */
#include "billow/mesh.h"
#include "support/crossings.h"
#include "support/dice.h"
#include "support/expect.h"

static void linked_triangles_cross_twice_and_touching_ones_do_not(void **state)
{
    (void)state;
    double points[] = {0, 0, 0, 2, 0, 0, 0, 0, 2, 0.5, -1, 0.5, 0.5, 1, 0.5, 5, 0.2, 0.5};
    const int32_t triangles[] = {0, 1, 2, 3, 4, 5};
    assert_int_equal(count_crossings(points, triangles, 2, 0), 2);
    assert_int_equal(count_crossings(points, triangles, 2, 1), 2);
    assert_int_equal(count_crossings(points, triangles, 2, 2), 0);
    points[10] = -1e-7;
    assert_int_equal(count_crossings(points, triangles, 2, 0), 2);
    points[10] = 0;
    assert_int_equal(count_crossings(points, triangles, 2, 0), 0);
}

static void a_tilted_flat_sheet_has_none_and_a_crumpled_one_has_many(void **state)
{
    (void)state;
    enum {
        SIDE = 20,
        VERTICES = SIDE * SIDE
    };
    bw_mesh *grid;
    assert_ok(bw_mesh_grid(NULL, SIDE, SIDE, 1, 1, &grid, fault()));
    double points[3 * VERTICES];
    for (int32_t i = 0; i < VERTICES; i++) {
        bw_vec3 at = bw_vec3_at(grid->positions, i);
        bw_vec3_put(points, i, xyz(at.x + 0.3 * at.z, 0.7 * at.x - 0.1 * at.z + 9, at.z));
    }
    assert_int_equal(count_crossings(points, grid->corners, grid->face_count, 0), 0);
    dice random = {1};
    for (int32_t i = 0; i < VERTICES; i++)
        bw_vec3_put(points, i, bw_add(bw_vec3_at(points, i), roll_vector(&random, 0.1)));
    assert_at_least((double)count_crossings(points, grid->corners, grid->face_count, 0), 100);
    bw_mesh_free(grid);
}

static void the_sweep_finds_what_trying_every_pair_finds(void **state)
{
    (void)state;
    enum {
        COUNT = 150
    };
    double points[9 * COUNT];
    int32_t triangles[3 * COUNT];
    dice random = {2};
    bw_vec3 centre = {0, 0, 0};
    for (int32_t i = 0; i < 3 * COUNT; i++) {
        if (i % 3 == 0)
            centre = roll_vector(&random, 1);
        bw_vec3_put(points, i, bw_add(centre, roll_vector(&random, 0.4)));
        triangles[i] = i;
    }
    int64_t by_pairs = 0;
    for (int32_t a = 0; a < 3 * COUNT; a += 3) {
        for (int32_t b = 0; b < a; b += 3) {
            const int32_t pair[] = {a, a + 1, a + 2, b, b + 1, b + 2};
            int64_t found = count_crossings(points, pair, 2, 0);
            assert_true(found == 0 || found == 2); /* they meet in a segment, which has two ends */
            by_pairs += found;
        }
    }
    assert_true(by_pairs > 50);
    assert_int_equal(count_crossings(points, triangles, COUNT, 0), by_pairs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linked_triangles_cross_twice_and_touching_ones_do_not),
        cmocka_unit_test(a_tilted_flat_sheet_has_none_and_a_crumpled_one_has_many),
        cmocka_unit_test(the_sweep_finds_what_trying_every_pair_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
