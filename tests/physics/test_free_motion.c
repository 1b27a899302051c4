/* Cloth that touches nothing: gravity, pins and air. */
#include "support/measures.h"

static void it_falls_by_half_g_t_squared_near_the_origin_and_far_from_it(void **state)
{
    (void)state;
    for (int x = 0; x <= 1000; x += 1000) {
        bw_world *world = make_world(in_vacuum());
        bw_body sheet = add_cloth(world, cloth_at(x, 20, x), square_sheet(12, 1));
        advance(world, 1.5);
        survey end = survey_of(world, sheet);
        assert_within_share(20 - end.centre.y, GRAVITY * 1.5 * 1.5 / 2, 0.005);
        assert_within_share(-end.velocity.y, GRAVITY * 1.5, 0.005);
        assert_at_most(strains_of(world, sheet).edge_most, 1e-3);
        bw_world_destroy(world);
    }
}

static bw_body hang_by_two_corners(bw_world *world, int32_t n)
{
    bw_body sheet = add_cloth(world, cloth_at(0, 1.5, 0), square_sheet(n, 1));
    hold(world, sheet, (row){0, n - 1, 2});
    return sheet;
}

static void hung_by_two_corners_it_hardly_stretches(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body sheet = hang_by_two_corners(world, 24);
    extremes worst = watch(world, sheet, 1.5);
    assert_at_most(worst.yarn_mean, 0.007);
    assert_at_most(worst.yarn_percentile_99, 0.06);
    assert_at_most(worst.crossings, 0);
    assert_close(position_of(world, sheet, 0), xyz(-0.5, 1.5, -0.5), 1e-6);
    assert_close(position_of(world, sheet, 23), xyz(0.5, 1.5, -0.5), 1e-6);
    bw_world_destroy(world);
}

static double seconds_to_pass_under_the_pins(int32_t n, double step)
{
    bw_world *world = make_world(in_vacuum());
    bw_body sheet = hang_by_two_corners(world, n);
    double before = 0.5, behind = 0.5, time = 0;
    while (behind > 0 && time < 1) {
        assert_ok(bw_world_step(world, step, fault()));
        time += step;
        before = behind;
        behind = survey_of(world, sheet).centre.z + 0.5;
    }
    bw_world_destroy(world);
    return time - step * behind / (behind - before);
}

static void it_swings_down_on_time_at_any_resolution_and_frame_rate(void **state)
{
    (void)state;
    double usual = seconds_to_pass_under_the_pins(16, FRAME);
    assert_within_share(usual, 0.487, 0.04);
    assert_within_share(seconds_to_pass_under_the_pins(32, FRAME), 0.487, 0.04);
    assert_within_share(seconds_to_pass_under_the_pins(16, 1 / 24.0), usual, 0.01);
    assert_within_share(seconds_to_pass_under_the_pins(16, 1 / 1000.0), usual, 0.01);
}

static void undamped_it_keeps_its_energy_and_gains_none(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.damping = 0;
    plan.body.rotation.x = 70;
    bw_body sheet = add_cloth(world, plan, square_sheet(12, 0.5));
    hold(world, sheet, (row){0, 1, 12});

    /* Energies are in J/kg. That of the swing is the fall of the centre to straight down. */
    double swing = GRAVITY * 0.25 * (1 - sin(70 * BW_PI / 180)), gained = 0, late_motion = 0;
    for (int frame = 1; frame <= 240; frame++) {
        advance(world, FRAME);
        survey now = survey_of(world, sheet);
        gained = GRAVITY * now.centre.y + now.mean_square_speed / 2;
        assert_at_most(gained / swing, 0.02);
        if (frame > 180)
            late_motion = bw_max(late_motion, now.mean_square_speed / 2);
    }
    assert_at_least(gained / swing, -0.1);
    assert_at_least(late_motion / swing, 0.7);
    bw_world_destroy(world);
}

static void damping_does_not_slow_a_rigid_motion(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.damping = 1;
    plan.body.velocity = xyz(1, 2, 0);
    plan.body.spin = xyz(0, BW_PI, 0);
    bw_body sheet = add_cloth(world, plan, square_sheet(9, 0.5));
    advance(world, 1.5);
    assert_close(survey_of(world, sheet).centre, xyz(1.5, 3, 0), 1e-3);
    assert_close(position_of(world, sheet, 0), xyz(1.5 + 0.25, 3, -0.25), 5e-3);
    bw_world_destroy(world);
}

static void drag_slows_it_exponentially(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.body.velocity.x = 3;
    plan.body.drag = 2;
    bw_body sheet = add_cloth(world, plan, square_sheet(6, 0.5));
    advance(world, 1);
    assert_within_share(survey_of(world, sheet).velocity.x, 3 * exp(-2), 0.01);
    bw_world_destroy(world);
}

static void air_slows_it_to_the_speed_of_a_flat_plate(void **state)
{
    (void)state;
    const double air_density = 1.2, drag_coefficient = 1.2;
    bw_world *world = make_world(in_air());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(12, 1));
    advance(world, 0.6);
    assert_within_share(-survey_of(world, sheet).velocity.y,
                        sqrt(2 * DENSITY * GRAVITY / (air_density * drag_coefficient)), 0.03);
    bw_world_destroy(world);
}

static void wind_lifts_a_flag_and_keeps_it_moving(void **state)
{
    (void)state;
    bw_world_def windy = in_air();
    windy.wind = xyz(8, 0, 0.8);
    windy.gust = 0.3;
    bw_world *world = make_world(windy);
    cloth_plan plan = cloth_at(0.75, 0, 0);
    plan.body.rotation.x = 90;
    bw_body flag = add_cloth(world, plan, rough_sheet(21, 14, 1.5, 1, 0));
    hold(world, flag, (row){0, 21, 14});
    assert_at_most(watch(world, flag, 2).crossings, 0);

    bw_vec3 mean = {0, 0, 0};
    double mean_square = 0;
    for (int frame = 0; frame < 120; frame++) {
        assert_at_most(watch(world, flag, FRAME).crossings, 0);
        bw_vec3 tip = position_of(world, flag, 7 * 21 + 20);
        mean = bw_add_scaled(mean, tip, 1 / 120.0);
        mean_square += tip.z * tip.z / 120;
    }
    assert_at_least(mean.x, 1.2);
    assert_at_least(sqrt(mean_square - mean.z * mean.z), 0.03);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_by_half_g_t_squared_near_the_origin_and_far_from_it),
        cmocka_unit_test(hung_by_two_corners_it_hardly_stretches),
        cmocka_unit_test(it_swings_down_on_time_at_any_resolution_and_frame_rate),
        cmocka_unit_test(undamped_it_keeps_its_energy_and_gains_none),
        cmocka_unit_test(damping_does_not_slow_a_rigid_motion),
        cmocka_unit_test(drag_slows_it_exponentially),
        cmocka_unit_test(air_slows_it_to_the_speed_of_a_flat_plate),
        cmocka_unit_test(wind_lifts_a_flag_and_keeps_it_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
