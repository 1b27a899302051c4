#include "geometry/triangulate.h"
#include "mechanics/pose.h"
#include "support/dice.h"
#include "support/expect.h"
#include "support/ledger.h"

enum {
    MOST_CORNERS = 4000
};

/* One face, drawn in the xy plane. */
typedef struct drawing {
    int32_t count;
    bw_vec3 points[MOST_CORNERS];
} drawing;

typedef struct cut {
    double area;       /* of the triangles, without sign */
    double least_area; /* of one, with sign */
    double longest_side;
} cut;

static void draw(drawing *face, double x, double y)
{
    face->points[face->count++] = xyz(x, y, 0);
}

static double enclosed_area(const drawing *face)
{
    double twice = 0;
    for (int32_t i = 0; i < face->count; i++)
        twice += bw_cross(face->points[i], face->points[(i + 1) % face->count]).z;
    return twice / 2;
}

/* Cuts the face after turning it in space, and measures the triangles on the drawing. */
static cut cut_up(const drawing *face, bw_vec3 degrees)
{
    static double positions[3 * MOST_CORNERS];
    static int32_t corners[MOST_CORNERS];
    for (int32_t i = 0; i < face->count; i++) {
        bw_vec3_put(positions, i, bw_rotate(bw_quat_from_degrees(degrees), face->points[i]));
        corners[i] = i;
    }
    bw_mesh mesh = {sizeof mesh, face->count, 1, 0, positions, &face->count, corners, NULL, NULL};
    bw_heap heap = bw_heap_make(NULL);
    bw_triangles triangles;
    assert_true(bw_triangulate(&heap, &mesh, &triangles));
    assert_int_equal(triangles.count, face->count - 2);

    cut result = {.least_area = INFINITY};
    const int32_t *at = triangles.vertices;
    for (int32_t t = 0; t < triangles.count; t++, at += 3) {
        assert_true(at[0] != at[1] && at[1] != at[2] && at[2] != at[0]);
        bw_vec3 u = bw_sub(face->points[at[1]], face->points[at[0]]);
        bw_vec3 v = bw_sub(face->points[at[2]], face->points[at[0]]);
        result.area += fabs(bw_cross(u, v).z) / 2;
        result.least_area = bw_min(result.least_area, bw_cross(u, v).z / 2);
        result.longest_side = bw_max(bw_max(result.longest_side, bw_length(bw_sub(u, v))),
                                     bw_max(bw_length(u), bw_length(v)));
    }
    bw_heap_free(&heap);
    return result;
}

/* Areas with sign always add up to the face's, so those without do only if none is folded over. */
static void assert_tiles(const drawing *face, double least_area)
{
    const bw_vec3 turns[] = {{0, 0, 0}, {180, 0, 0}, {90, 0, 0}, {0, -90, 0}, {31, 47, 113}};
    for (int32_t i = 0; i < BW_COUNT_OF(turns); i++) {
        cut result = cut_up(face, turns[i]);
        assert_within_share(result.area, enclosed_area(face), 1e-11);
        assert_at_least(result.least_area, least_area);
    }
}

static void a_quad_takes_the_shorter_diagonal_that_lies_inside(void **state)
{
    (void)state;
    const bw_vec3 kite[4] = {{-2, 0, 0}, {0, -1, 0}, {2, 0, 0}, {0, 1, 0}};
    const bw_vec3 dart[4] = {{0, 0, 0}, {-1, -1, 0}, {9, 0, 0}, {-1, 1, 0}};
    static drawing face = {.count = 4};
    for (int32_t first = 0; first < 4; first++) {
        for (int32_t i = 0; i < 4; i++)
            face.points[i] = kite[(first + i) % 4];
        assert_near(cut_up(&face, xyz(10, 20, 30)).longest_side, sqrt(5), 1e-12);
        for (int32_t i = 0; i < 4; i++)
            face.points[i] = dart[(first + i) % 4];
        assert_tiles(&face, 4.4);
    }
}

static void a_quad_that_is_nearly_square_is_cut_from_its_first_corner(void **state)
{
    (void)state;
    static drawing face = {.count = 4,
                           .points = {{-1.2, 0, 0}, {0, -1, 0}, {1.2, 0, 0}, {0, 1, 0}}};
    assert_near(cut_up(&face, xyz(10, 20, 30)).longest_side, 2.4, 1e-12);
}

static void random_stars_are_tiled(void **state)
{
    (void)state;
    static drawing face;
    dice random = {5};
    for (int32_t count = 4; count <= MOST_CORNERS; count += count / 4) {
        for (face.count = 0; face.count < count;) {
            double angle = 2 * BW_PI * face.count / count, radius = roll(&random, 0.1, 1);
            draw(&face, radius * cos(angle), radius * sin(angle));
        }
        assert_tiles(&face, 0);
    }
}

static void a_spiral_is_tiled(void **state)
{
    (void)state;
    static drawing face;
    for (int32_t i = 0; i < 600; i++) {
        double angle = 0.1 * (i < 300 ? i : 599 - i), radius = angle + (i < 300 ? 6 : 2);
        draw(&face, radius * cos(angle), radius * sin(angle));
    }
    assert_tiles(&face, 1e-3);
}

static void corners_in_line_leave_no_slivers(void **state)
{
    (void)state;
    static drawing comb;
    for (int32_t x = 0; x < 40; x++)
        draw(&comb, x, 0);
    for (int32_t x = 39; x > 0; x -= 2) {
        for (int32_t y = 1; y <= 4; y++)
            draw(&comb, x, y);
        for (int32_t y = 4; y >= 1; y--)
            draw(&comb, x - 1, y);
    }
    assert_tiles(&comb, 0.49);
}

static void a_hole_reached_by_a_slit_stays_open(void **state)
{
    (void)state;
    static const drawing frame = {10,
                                  {{0, 0, 0},
                                   {9, 0, 0},
                                   {9, 9, 0},
                                   {0, 9, 0},
                                   {0, 0, 0},
                                   {3, 3, 0},
                                   {3, 6, 0},
                                   {6, 6, 0},
                                   {6, 3, 0},
                                   {3, 3, 0}}};
    assert_near(enclosed_area(&frame), 72, 0);
    assert_tiles(&frame, 1);
}

static void repeated_corners_change_no_area(void **state)
{
    (void)state;
    static const drawing arrow = {
        8,
        {{0, 0, 0}, {0, 0, 0}, {2, 1, 0}, {2, 1, 0}, {2, 1, 0}, {4, 0, 0}, {2, 5, 0}, {0, 0, 0}}};
    assert_tiles(&arrow, 0);
}

static void tangled_and_collapsed_faces_still_give_all_their_triangles(void **state)
{
    (void)state;
    static drawing face;
    dice random = {6};
    for (int32_t trial = 0; trial < 300; trial++) {
        int32_t reach = trial % 5;
        for (face.count = 0; face.count < 4 + trial % 37;) {
            bw_vec3 point = roll_vector(&random, reach);
            draw(&face, floor(point.x), floor(point.y));
        }
        assert_at_least(cut_up(&face, xyz(0, 0, 0)).area, fabs(enclosed_area(&face)));
    }
}

static bw_status cut_mixed_faces(const bw_allocator *allocator)
{
    const double positions[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 2, 0, 0};
    const int32_t sizes[] = {4, 3}, corners[] = {0, 1, 2, 3, 1, 4, 2};
    bw_mesh mesh = {sizeof mesh, 5, 2, 0, positions, sizes, corners, NULL, NULL};
    bw_heap heap = bw_heap_make(allocator);
    bw_triangles triangles;
    bool done = bw_triangulate(&heap, &mesh, &triangles);
    for (int32_t i = 0; done && i < 9; i++) {
        assert_in_range(triangles.corners[i], i < 6 ? 0 : i - 2, i < 6 ? 3 : i - 2);
        assert_int_equal(triangles.vertices[i], corners[triangles.corners[i]]);
    }
    bw_heap_free(&heap);
    return done ? BW_OK : BW_OUT_OF_MEMORY;
}

static void triangles_name_their_corners_unless_memory_runs_out(void **state)
{
    (void)state;
    assert_true(refuse_each_request(cut_mixed_faces) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_takes_the_shorter_diagonal_that_lies_inside),
        cmocka_unit_test(a_quad_that_is_nearly_square_is_cut_from_its_first_corner),
        cmocka_unit_test(random_stars_are_tiled),
        cmocka_unit_test(a_spiral_is_tiled),
        cmocka_unit_test(corners_in_line_leave_no_slivers),
        cmocka_unit_test(a_hole_reached_by_a_slit_stays_open),
        cmocka_unit_test(repeated_corners_change_no_area),
        cmocka_unit_test(tangled_and_collapsed_faces_still_give_all_their_triangles),
        cmocka_unit_test(triangles_name_their_corners_unless_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
