/* Vertices, frames and stats, as a caller reads them back. */
#include "support/measures.h"

#include <string.h>

static bw_vec3 widen(const float *values)
{
    return xyz(values[0], values[1], values[2]);
}

static void strided_reads_fill_only_their_own_fields(void **state)
{
    (void)state;
    struct {
        float position[3], mark, normal[3], velocity[3];
    } vertices[10];
    for (int i = 0; i < 10; i++)
        vertices[i].mark = vertices[i].position[0] = -7;

    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(10, 20, 30);
    plan.body.scale = xyz(2, 1, 1);
    plan.body.rotation.x = 90;
    plan.body.velocity = xyz(1, 2, 3);
    bw_body sheet = add_cloth(world, plan, square_sheet(3, 2));
    size_t stride = sizeof *vertices;
    assert_ok(bw_body_read(world, sheet, BW_POSITIONS, vertices->position, stride, 10, fault()));
    assert_ok(bw_body_read(world, sheet, BW_NORMALS, vertices->normal, stride, 10, fault()));
    assert_ok(bw_body_read(world, sheet, BW_VELOCITIES, vertices->velocity, stride, 10, fault()));
    for (int i = 0; i < 9; i++) {
        int column = i % 3, line = i / 3;
        assert_close(widen(vertices[i].position), xyz(8 + 2 * column, 21 - line, 30), 1e-5);
        assert_close(widen(vertices[i].normal), xyz(0, 0, 1), 1e-6);
        assert_close(widen(vertices[i].velocity), xyz(1, 2, 3), 1e-5);
        assert_near(vertices[i].mark, -7, 0);
    }
    assert_near(vertices[9].position[0], -7, 0);
    bw_world_destroy(world);
}

static void a_read_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    float values[3 * 9];
    bw_world *world = make_world(in_space());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(3, 1));
    assert_refused(bw_body_read(world, sheet, BW_POSITIONS, values, 0, 8, fault()), NULL, NULL);
    assert_refused(bw_body_read(world, sheet, BW_POSITIONS, values, 8, 9, fault()), NULL, NULL);
    assert_refused(bw_body_read(world, sheet, BW_POSITIONS, NULL, 0, 9, fault()), NULL, NULL);
    assert_refused(bw_body_read(world, sheet, (bw_attribute)3, values, 0, 9, fault()), NULL, NULL);
    assert_ok(bw_body_read(world, sheet, BW_POSITIONS, values, 0, 9, fault()));
    assert_close(widen(values + 24), xyz(0.5, 0, 0.5), 1e-6);
    bw_world_destroy(world);
}

/* A roof, whose slopes each have their own copy of the ridge. */
static void normals_are_smooth_across_a_seam(void **state)
{
    (void)state;
    patch *roof = joined(square_sheet(3, 1), square_sheet(3, 1), xyz(1, 0, 0));
    for (int i = 0; i < 18; i++)
        roof->points[i].y = -fabs(roof->points[i].x - 0.5);
    bw_world *world = make_world(in_space());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), roof);
    float normals[18][3];
    assert_ok(bw_body_read(world, sheet, BW_NORMALS, normals[0], 0, 18, fault()));
    assert_close(widen(normals[5]), xyz(0, 1, 0), 1e-6);
    assert_close(widen(normals[12]), xyz(0, 1, 0), 1e-6);
    assert_close(widen(normals[0]), xyz(-sqrt(0.5), sqrt(0.5), 0), 1e-6);
    bw_world_destroy(world);
}

static void a_vertex_that_no_face_uses_keeps_its_place_in_the_list(void **state)
{
    (void)state;
    patch *stray = square_sheet(2, 1);
    stray->mesh.face_count = 0;
    bw_world *world = make_world(in_vacuum());
    bw_body sheet =
        add_cloth(world, cloth_at(0, 0, 0), joined(stray, square_sheet(3, 1), xyz(3, 0, 0)));
    advance(world, 0.2);
    assert_int_equal(body_stats(world, sheet).vertex_count, 13);
    assert_near(position_of(world, sheet, 3).x, 0.5, 1e-6);
    assert_close(position_of(world, sheet, 4), xyz(2.5, -GRAVITY * 0.02, -0.5), 0.005);
    bw_world_destroy(world);
}

static void a_frame_lists_bodies_in_the_order_of_their_adding(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body gone = add_cloth(world, cloth_at(0, 1, 0), square_sheet(3, 1));
    add_ground(world, 0.3);
    add_rigid_ball(world, body_at(0, 2, 0), 0.1, 1);
    assert_ok(bw_body_remove(world, gone, fault()));
    char name[] = "voile légère";
    cloth_plan plan = cloth_at(0, 1, 0);
    plan.body.name = name;
    add_cloth(world, plan, square_sheet(3, 1));
    memset(name, 'x', sizeof name - 1);
    advance(world, 0.1);

    const bw_frame *frame = NULL;
    assert_ok(bw_world_get_frame(world, &frame, fault()));
    assert_near(frame->time, 0.1, 1e-12);
    assert_int_equal(frame->figure_count, 3);
    const bw_figure *ground = frame->figures[0], *ball = frame->figures[1],
                    *cloth = frame->figures[2];
    assert_string_equal(ground->kind, "collider");
    assert_true(ground->geometry == BW_GEOMETRY_PLANE && ground->still);
    assert_string_equal(ball->kind, "rigid");
    assert_true(ball->rigid && !ball->still);
    assert_string_equal(cloth->name, "voile légère");
    assert_true(cloth->two_sided && !cloth->rigid);
    bw_world_destroy(world);
}

static void stats_give_mass_and_energy(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    cloth_plan plan = cloth_at(0, 3, 0);
    plan.body.velocity.x = 2;
    bw_body sheet = add_cloth(world, plan, rough_sheet(6, 5, 2, 1, 0.3));
    bw_body_stats stats = body_stats(world, sheet);
    double mass = 2 * DENSITY;
    assert_int_equal(stats.triangle_count, 40);
    assert_within_share(stats.area, 2, 1e-5);
    assert_within_share(stats.mass, mass, 1e-5);
    assert_near(stats.volume, 0, 0);
    assert_within_share(stats.kinetic_energy, mass * 2 * 2 / 2, 1e-5);
    assert_within_share(stats.potential_energy, mass * GRAVITY * 3, 1e-5);

    stats = body_stats(world, add_rigid_ball(world, body_at(0, 5, 0), 0.1, 4));
    assert_within_share(stats.mass, 4, 1e-5);
    assert_within_share(stats.potential_energy, 4 * GRAVITY * 5, 1e-5);
    bw_world_destroy(world);
}

/* A square metre is pulled 2% along its warp, and not at all along its weft. */
static void stats_give_strain_and_elastic_energy(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.stretch[0] = 500;
    plan.body.drag = 100;
    bw_body sheet = add_cloth(world, plan, square_sheet(6, 1));
    hold(world, sheet, (row){0, 6, 6});
    bw_pin pulled = hold(world, sheet, (row){5, 6, 6});
    assert_ok(bw_pin_set_target(world, pulled, moved_to(0.52, 0, 0), fault()));
    advance(world, 0.3);
    bw_body_stats stats = body_stats(world, sheet);
    assert_within_share(stats.max_strain, 0.02, 0.02);
    assert_within_share(stats.mean_strain, 0.01, 0.02);
    assert_within_share(stats.elastic_energy, 500 * 0.02 * 0.02 / 2, 0.02);
    bw_world_destroy(world);
}

static void a_lower_quality_says_how_far_it_softens(void **state)
{
    (void)state;
    double shares[3], substeps[3];
    for (bw_quality quality = BW_QUALITY_DRAFT; quality <= BW_QUALITY_HIGH; quality++) {
        bw_world_def def = in_air();
        def.quality = quality;
        bw_world *world = make_world(def);
        cloth_plan plan = cloth_at(0, 0, 0);
        plan.fabric.stretch[0] = plan.fabric.stretch[1] = 1e6;
        bw_body_stats stats = body_stats(world, add_cloth(world, plan, square_sheet(16, 0.5)));
        shares[quality] = stats.stiffness_share;
        substeps[quality] = stats.substep;
        bw_world_destroy(world);
    }
    assert_true(shares[0] < shares[1] && shares[1] < 1);
    assert_near(shares[2], 1, 0);
    assert_true(substeps[0] > substeps[1] && substeps[1] > substeps[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strided_reads_fill_only_their_own_fields),
        cmocka_unit_test(a_read_that_does_not_fit_is_refused),
        cmocka_unit_test(normals_are_smooth_across_a_seam),
        cmocka_unit_test(a_vertex_that_no_face_uses_keeps_its_place_in_the_list),
        cmocka_unit_test(a_frame_lists_bodies_in_the_order_of_their_adding),
        cmocka_unit_test(stats_give_mass_and_energy),
        cmocka_unit_test(stats_give_strain_and_elastic_energy),
        cmocka_unit_test(a_lower_quality_says_how_far_it_softens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
