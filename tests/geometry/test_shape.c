#include "geometry/shape.h"
#include "geometry/topology.h"
#include "support/dice.h"
#include "support/expect.h"
#include "support/ledger.h"

static bw_shape sample(bw_shape_kind kind)
{
    bw_shape shape;
    bw_shape_defaults(&shape, sizeof shape);
    shape.kind = kind;
    shape.sides = xyz(1, 2, 3);
    return shape;
}

static void assert_solid(bw_shape given, bw_vec3 scale, double exact_volume)
{
    bw_shape shape;
    bw_owned_mesh *surface;
    assert_ok(bw_shape_adopt(NULL, &given, scale, &shape, &surface, fault()));
    bw_triangles triangles;
    bw_welded welded;
    bw_edges edges;
    assert_true(bw_triangulate(&surface->heap, &surface->mesh, &triangles));
    assert_true(bw_weld(&surface->heap, &surface->mesh, &triangles, true, &welded));
    assert_true(bw_find_edges(&surface->heap, &welded, &edges));
    assert_true(edges.closed);
    assert_int_equal(welded.node_count, surface->mesh.vertex_count);

    bw_vec3 sum = {0, 0, 0}, outward;
    for (int32_t i = 0; i < welded.node_count; i++) {
        assert_near(bw_shape_distance(&shape, welded.positions[i], &outward), 0, 1e-14);
        sum = bw_add(sum, welded.positions[i]);
    }
    assert_close(sum, xyz(0, 0, 0), 1e-10);

    double volume = 0;
    const int32_t *at = welded.triangles;
    for (int32_t t = 0; t < welded.triangle_count; t++, at += 3) {
        const bw_vec3 *p = welded.positions;
        double cone = bw_dot(p[at[0]], bw_cross(p[at[1]], p[at[2]])) / 6;
        assert_true(cone > 0);
        volume += cone;
    }
    assert_between(volume / exact_volume, 0.995, 1 + 1e-12);
    bw_mesh_free(&surface->mesh);
}

static void surfaces_are_closed_outward_and_centred(void **state)
{
    (void)state;
    assert_solid(sample(BW_SHAPE_SPHERE), xyz(2, 2, 2), 4 * BW_PI / 3);
    assert_solid(sample(BW_SHAPE_BOX), xyz(2, 3, 5), 180);
    assert_solid(sample(BW_SHAPE_CYLINDER), xyz(2, 3, 2), 3 * BW_PI);
    bw_shape capsule = sample(BW_SHAPE_CAPSULE);
    assert_solid(capsule, xyz(2, 2, 2), 4 * BW_PI / 3 + 2 * BW_PI);
    capsule.length = 0;
    assert_solid(capsule, xyz(2, 2, 2), 4 * BW_PI / 3);
}

static double distance(bw_shape_kind kind, bw_vec3 point)
{
    bw_shape shape = sample(kind);
    bw_vec3 outward;
    double found = bw_shape_distance(&shape, point, &outward);
    assert_near(bw_length(outward), 1, 1e-14);
    assert_near(bw_shape_distance(&shape, bw_add_scaled(point, outward, -found), &outward), 0,
                1e-14);
    return found;
}

static void distances_have_their_known_values(void **state)
{
    (void)state;
    assert_near(distance(BW_SHAPE_PLANE, xyz(5, -2, 1)), -2, 0);
    assert_near(distance(BW_SHAPE_SPHERE, xyz(3, 4, 0)), 4.5, 1e-15);
    assert_near(distance(BW_SHAPE_BOX, xyz(-1.5, 3, 3.5)), 3, 1e-15);
    assert_near(distance(BW_SHAPE_CAPSULE, xyz(0, -4.5, 3)), 4.5, 1e-15);
    assert_near(distance(BW_SHAPE_CYLINDER, xyz(0, -4.5, 3.5)), 5, 1e-15);
    assert_near(distance(BW_SHAPE_CYLINDER, xyz(0, -0.4, 0)), -0.1, 1e-15);
    for (int kind = BW_SHAPE_BOX; kind <= BW_SHAPE_CYLINDER; kind++)
        assert_near(distance((bw_shape_kind)kind, xyz(0, 0, 0)), -0.5, 0);
}

static void the_direction_is_the_gradient_of_the_distance(void **state)
{
    (void)state;
    const double h = 1e-7;
    dice random = {7};
    for (int32_t i = 0; i < 5000; i++) {
        bw_shape shape = sample((bw_shape_kind)(i % BW_SHAPE_MESH));
        bw_vec3 point = roll_vector(&random, i % 2 ? 0.6 : 2), way = roll_vector(&random, 1);
        bw_vec3 outward;
        bw_shape_distance(&shape, point, &outward);
        double rise = distance(shape.kind, bw_add_scaled(point, way, h)) -
                      distance(shape.kind, bw_add_scaled(point, way, -h));
        assert_near(rise / (2 * h), bw_dot(outward, way), 1e-6);
    }
}

static void a_scaled_plane_keeps_its_points(void **state)
{
    (void)state;
    bw_shape given = sample(BW_SHAPE_PLANE), plane;
    given.normal = xyz(3, 3, 0);
    bw_owned_mesh *surface;
    assert_ok(bw_shape_adopt(NULL, &given, xyz(3, 4, 1), &plane, &surface, fault()));
    assert_null(surface);
    assert_close(plane.normal, xyz(0.8, 0.6, 0), 1e-15);
}

static bw_status try_shape(const bw_allocator *allocator, bw_shape given, bw_vec3 scale)
{
    bw_shape shape;
    bw_owned_mesh *surface;
    bw_status status = bw_shape_adopt(allocator, &given, scale, &shape, &surface, fault());
    bw_mesh_free(surface ? &surface->mesh : NULL);
    return status;
}

static void impossible_shapes_are_refused(void **state)
{
    (void)state;
    bw_vec3 one = {1, 1, 1};
    assert_refused(try_shape(NULL, sample(BW_SHAPE_CAPSULE), xyz(1, 2, 1)), "scale", "oval");
    assert_refused(try_shape(NULL, sample(BW_SHAPE_CYLINDER), xyz(1, 1, 2)), "scale", "x and z");
    assert_refused(try_shape(NULL, sample(BW_SHAPE_BOX), xyz(1, 1e9, 1)), "shape", "once scaled");
    assert_refused(try_shape(NULL, sample(BW_SHAPE_MESH), one), "mesh", "no mesh");
    bw_shape shape = sample(BW_SHAPE_SPHERE);
    shape.radius = NAN;
    assert_refused(try_shape(NULL, shape, one), "shape", "radius");
    shape.kind = BW_SHAPE_PLANE;
    shape.normal = xyz(0, 0, 0);
    assert_refused(try_shape(NULL, shape, one), "shape", "normal");
}

static bw_status make_a_capsule(const bw_allocator *allocator)
{
    return try_shape(allocator, sample(BW_SHAPE_CAPSULE), xyz(1, 1, 1));
}

static void a_lack_of_memory_is_reported(void **state)
{
    (void)state;
    assert_true(refuse_each_request(make_a_capsule) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_are_closed_outward_and_centred),
        cmocka_unit_test(distances_have_their_known_values),
        cmocka_unit_test(the_direction_is_the_gradient_of_the_distance),
        cmocka_unit_test(a_scaled_plane_keeps_its_points),
        cmocka_unit_test(impossible_shapes_are_refused),
        cmocka_unit_test(a_lack_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
