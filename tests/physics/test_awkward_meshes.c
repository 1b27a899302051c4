/* Seams, slivers, fins and curves are ordinary input. */
#include "support/measures.h"

/* Two squares side by side along x, each with its own copy of the vertices between them. */
static patch *seamed_sheet(void)
{
    return joined(square_sheet(5, 0.25), square_sheet(5, 0.25), xyz(0.25, 0, 0));
}

static void a_seam_holds_and_keeps_the_users_vertices(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), seamed_sheet());
    hold(world, sheet, (row){0, 5, 5});
    assert_at_least(watch(world, sheet, 1).lowest, -0.51);
    assert_int_equal(body_stats(world, sheet).vertex_count, 50);
    assert_int_equal(body_stats(world, sheet).node_count, 45);
    for (int32_t j = 0; j < 5; j++)
        assert_close(position_of(world, sheet, 5 * j + 4), position_of(world, sheet, 25 + 5 * j),
                     0);
    bw_world_destroy(world);
}

static void without_welding_the_pieces_part(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.cloth.weld = false;
    bw_body sheet = add_cloth(world, plan, seamed_sheet());
    hold(world, sheet, (row){0, 5, 5});
    advance(world, 1);
    assert_within_share(middle_of(world, sheet, (row){25, 1, 25}).y, -GRAVITY / 2, 0.1);
    bw_world_destroy(world);
}

static void a_sliver_neither_sets_the_step_nor_shakes_the_sheet(void **state)
{
    (void)state;
    bw_world *world = make_world(in_air());
    bw_body plain = add_cloth(world, cloth_at(0, 0, 0), square_sheet(12, 0.5));
    patch *mesh = square_sheet(12, 0.5);
    mesh->points[65] = bw_lerp(mesh->points[65], mesh->points[66], 0.999);
    bw_body flawed = add_cloth(world, cloth_at(2, 0, 0), mesh);
    assert_at_least(body_stats(world, flawed).substep / body_stats(world, plain).substep, 0.4);

    hold(world, plain, (row){0, 1, 12});
    hold(world, flawed, (row){0, 1, 12});
    extremes worst = watch(world, flawed, 1.5);
    assert_at_most(worst.top_speed, 8);
    assert_at_most(worst.crossings, 0);
    assert_close(survey_of(world, flawed).centre,
                 bw_add(survey_of(world, plain).centre, xyz(2, 0, 0)), 0.01);
    bw_world_destroy(world);
}

static void three_sheets_may_share_an_edge(void **state)
{
    (void)state;
    patch *fin = square_sheet(5, 0.25);
    for (int32_t i = 0; i < 25; i++)
        fin->points[i] = xyz(0, fin->points[i].x, fin->points[i].z);
    bw_world *world = make_world(in_air());
    bw_body sheet =
        add_cloth(world, cloth_at(0, 0, 0), joined(seamed_sheet(), fin, xyz(0.125, 0.125, 0)));
    assert_int_equal(body_stats(world, sheet).node_count, 65);
    hold(world, sheet, (row){0, 5, 5});
    extremes worst = watch(world, sheet, 2);
    assert_at_most(worst.crossings, 0);
    assert_between(worst.lowest, -0.52, -0.45);
    assert_at_most(strains_of(world, sheet).edge_most, 0.05);
    bw_world_destroy(world);
}

static void a_curved_mesh_is_at_rest_as_it_is(void **state)
{
    (void)state;
    patch *arch = square_sheet(9, 0.2);
    for (int32_t i = 0; i < 81; i++) {
        double angle = arch->points[i].x / 0.1;
        arch->points[i] = xyz(0.1 * sin(angle), 0.1 * cos(angle), arch->points[i].z);
    }
    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.bending[0] = plan.fabric.bending[1] = 1e-3;
    bw_body sheet = add_cloth(world, plan, arch);
    assert_at_most(watch_rest(world, sheet, 1).most, 1e-5);
    bw_world_destroy(world);
}

static void cloth_finer_than_it_is_thick_does_not_push_itself_apart(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.thickness = 0.03;
    bw_body sheet = add_cloth(world, plan, rough_sheet(8, 8, 0.1, 0.1, 0.3));
    assert_at_most(watch_rest(world, sheet, 0.25).most, 1e-5);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seam_holds_and_keeps_the_users_vertices),
        cmocka_unit_test(without_welding_the_pieces_part),
        cmocka_unit_test(a_sliver_neither_sets_the_step_nor_shakes_the_sheet),
        cmocka_unit_test(three_sheets_may_share_an_edge),
        cmocka_unit_test(a_curved_mesh_is_at_rest_as_it_is),
        cmocka_unit_test(cloth_finer_than_it_is_thick_does_not_push_itself_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
