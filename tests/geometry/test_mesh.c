#include "geometry/mesh.h"
#include "support/expect.h"
#include "support/ledger.h"

static const bw_vec3 unscaled = {1, 1, 1};

/* The area that faces +y. Each triangle must do so, and be no thinner than `least_roundness`, which
 * is 1 for an equilateral one. */
static double upward_area(const bw_mesh *mesh, double least_roundness)
{
    double total = 0;
    const int32_t *corners = mesh->corners;
    for (int32_t face = 0; face < mesh->face_count; face++, corners += 3) {
        bw_vec3 a = bw_vec3_at(mesh->positions, corners[0]);
        bw_vec3 u = bw_sub(bw_vec3_at(mesh->positions, corners[1]), a);
        bw_vec3 v = bw_sub(bw_vec3_at(mesh->positions, corners[2]), a), w = bw_sub(u, v);
        double area = bw_cross(u, v).y / 2;
        assert_at_least(4 * sqrt(3) * area / (bw_dot(u, u) + bw_dot(v, v) + bw_dot(w, w)),
                        least_roundness);
        total += area;
    }
    return total;
}

static void a_grid_is_laid_out_as_promised(void **state)
{
    (void)state;
    bw_mesh *grid;
    assert_ok(bw_mesh_grid(NULL, 5, 3, 2, 1, &grid, fault()));
    assert_int_equal(grid->vertex_count, 15);
    assert_close(bw_vec3_at(grid->positions, 0), xyz(-1, 0, -0.5), 0);
    assert_close(bw_vec3_at(grid->positions, 13), xyz(0.5, 0, 0.5), 0);
    assert_near(grid->uvs[26], 1, 0);
    assert_near(grid->uvs[27], 0.75, 0);
    assert_near(upward_area(grid, 0.86), 2, 1e-14);
    const int32_t first_cells[] = {0, 6, 1, 0, 5, 6, 1, 6, 2, 2, 6, 7};
    assert_memory_equal(grid->corners, first_cells, sizeof first_cells);
    bw_mesh_free(grid);
}

static void a_disc_fills_its_polygon_with_round_triangles(void **state)
{
    (void)state;
    for (int32_t rings = 1; rings < 30; rings += 7) {
        bw_mesh *disc;
        assert_ok(bw_mesh_disc(NULL, 2, rings, &disc, fault()));
        assert_int_equal(disc->vertex_count, 1 + 3 * rings * (rings + 1));
        assert_close(bw_vec3_at(disc->positions, 0), xyz(0, 0, 0), 0);
        assert_near(upward_area(disc, 0.85), 12 * rings * sin(BW_PI / (3 * rings)), 1e-11);
        bw_mesh_free(disc);
    }
}

static void impossible_sheets_are_refused(void **state)
{
    (void)state;
    bw_mesh *mesh;
    assert_refused(bw_mesh_grid(NULL, 1, 9, 1, 1, &mesh, fault()), "grid", "at least 2");
    assert_refused(bw_mesh_grid(NULL, 65536, 65536, 1, 1, &mesh, fault()), "grid", "at most");
    assert_refused(bw_mesh_grid(NULL, 2, 2, 1, NAN, &mesh, fault()), "size", "above 0");
    assert_refused(bw_mesh_grid(NULL, 2, 2, 1, 1, NULL, fault()), "mesh", "pointer");
    assert_refused(bw_mesh_disc(NULL, -1, 3, &mesh, fault()), "radius", "above 0");
    assert_refused(bw_mesh_disc(NULL, 1, INT32_MAX, &mesh, fault()), "rings", "from 1");
    assert_null(mesh);
    bw_mesh_free(NULL);
}

static bw_mesh one_triangle(void)
{
    static const double positions[] = {0, 0, 0, 1, 0, 0, 1, 1, 1}, uvs[] = {0, 0, 1, 0, 1, 1};
    static const int32_t corners[] = {2, 0, 1};
    bw_mesh mesh;
    bw_mesh_defaults(&mesh, sizeof mesh);
    mesh.vertex_count = mesh.uv_count = 3;
    mesh.face_count = 1;
    mesh.positions = positions;
    mesh.corners = corners;
    mesh.uvs = uvs;
    return mesh;
}

static bw_status copy_a_triangle(const bw_allocator *allocator)
{
    bw_mesh mesh = one_triangle();
    bw_owned_mesh *copy;
    bw_status status = bw_mesh_adopt(allocator, &mesh, xyz(2, 3, 4), &copy, fault());
    if (status != BW_OK)
        return status;
    assert_close(bw_vec3_at(copy->mesh.positions, 2), xyz(2, 3, 4), 0);
    assert_int_equal(copy->mesh.face_sizes[0], 3);
    assert_memory_equal(copy->mesh.corner_uvs, mesh.corners, 3 * sizeof(int32_t));
    assert_memory_equal(copy->mesh.uvs, mesh.uvs, 6 * sizeof(double));
    bw_mesh_free(&copy->mesh);
    return BW_OK;
}

static void a_copy_is_scaled_and_complete_or_not_made(void **state)
{
    (void)state;
    assert_true(refuse_each_request(copy_a_triangle) > 0);
}

/* Spoils one member of a good mesh. */
#define assert_spoilt(member, value, words)                                                        \
    do {                                                                                           \
        bw_mesh mesh = one_triangle();                                                             \
        bw_owned_mesh *copy;                                                                       \
        mesh.member = (value);                                                                     \
        assert_refused(bw_mesh_adopt(NULL, &mesh, unscaled, &copy, fault()), "mesh", words);       \
    } while (0)

static void a_bad_mesh_is_refused_with_the_place_of_its_fault(void **state)
{
    (void)state;
    const double endless[] = {0, 0, 0, INFINITY, 0, 0, 0, 0, 0};
    const int32_t outside[] = {0, 1, 3}, two[] = {2}, huge[] = {INT32_MAX};
    assert_spoilt(face_count, 0, "no faces");
    assert_spoilt(positions, NULL, "no vertices");
    assert_spoilt(vertex_count, BW_MAX_VERTICES + 1, "at most");
    assert_spoilt(positions, endless, "vertex 1 ");
    assert_spoilt(uvs, endless, "UV 1 ");
    assert_spoilt(uv_count, 2, "one for each vertex");
    assert_spoilt(corners, outside, "face 0 uses vertex 3");
    assert_spoilt(corner_uvs, outside, "face 0 uses UV 3");
    assert_spoilt(face_sizes, two, "2 corners");
    assert_spoilt(face_sizes, huge, "more than");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_laid_out_as_promised),
        cmocka_unit_test(a_disc_fills_its_polygon_with_round_triangles),
        cmocka_unit_test(impossible_sheets_are_refused),
        cmocka_unit_test(a_copy_is_scaled_and_complete_or_not_made),
        cmocka_unit_test(a_bad_mesh_is_refused_with_the_place_of_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
