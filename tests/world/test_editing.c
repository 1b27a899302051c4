/* Removing, disabling and teleporting bodies while a world runs. */
#include "support/measures.h"

#define FALL(seconds) (GRAVITY * (seconds) * (seconds) / 2)

static bw_body add_resting_sheet(bw_world *world, double x, int32_t n)
{
    return add_cloth(world, cloth_at(x, THICKNESS, 0), square_sheet(n, 0.3));
}

static void a_removed_body_is_refused_even_when_its_place_is_taken(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body old = add_resting_sheet(world, 0, 4);
    bw_pin old_pin = hold(world, old, (row){0, 1, 1});
    assert_ok(bw_body_remove(world, old, fault()));
    bw_body fresh = add_resting_sheet(world, 0, 5);
    hold(world, fresh, (row){0, 1, 1});

    float values[3 * 25];
    bw_body_stats stats;
    assert_refused(bw_body_remove(world, old, fault()), NULL, NULL);
    assert_refused(bw_body_set_enabled(world, old, false, fault()), NULL, NULL);
    assert_refused(bw_body_teleport(world, old, moved_to(1, 0, 0), fault()), NULL, NULL);
    assert_refused(bw_body_read(world, old, BW_POSITIONS, values, 0, 25, fault()), NULL, NULL);
    assert_refused(bw_body_get_stats(world, old, &stats, sizeof stats, fault()), NULL, NULL);
    assert_refused(bw_pin_remove(world, old_pin, fault()), NULL, NULL);
    assert_refused(bw_pin_set_target(world, old_pin, moved_to(1, 0, 0), fault()), NULL, NULL);
    assert_int_equal(body_stats(world, fresh).vertex_count, 25);
    bw_world_destroy(world);
}

static void removing_a_body_leaves_the_later_ones_as_they_were(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body first = add_resting_sheet(world, 0, 6);
    bw_body lying = add_resting_sheet(world, 1, 5);
    bw_body hanging = add_cloth(world, cloth_at(2, 1, 0), square_sheet(4, 0.3));
    hold(world, hanging, (row){0, 3, 2});
    bw_body ball = add_rigid_ball(world, body_at(1, 0.06, 0), 0.05, 1);
    add_ground(world, 0.3);
    advance(world, 0.3);

    assert_ok(bw_body_remove(world, first, fault()));
    assert_at_most(watch_rest(world, lying, 0.3).most, 1e-4);
    assert_near(figure_of(world, ball)->pose.position.y, 0.05 + THICKNESS, 5e-4);
    assert_close(position_of(world, hanging, 3), xyz(2.15, 1, -0.15), 1e-6);
    assert_at_most(strains_of(world, hanging).yarn_mean, 0.01);
    bw_world_destroy(world);
}

static void cloth_falls_once_what_it_lies_on_is_removed(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body ground = add_ground(world, 0.3);
    bw_body sheet = add_resting_sheet(world, 0, 4);
    advance(world, 0.2);
    assert_ok(bw_body_remove(world, ground, fault()));
    advance(world, 0.3);
    assert_near(survey_of(world, sheet).centre.y, -FALL(0.3), 0.01);
    bw_world_destroy(world);
}

static void a_collider_ends_at_its_time(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_shape plane = shape_of_kind(BW_SHAPE_PLANE);
    bw_collider_def def;
    bw_collider_defaults(&def, sizeof def);
    def.shape = &plane;
    def.until = 0.21;
    bw_body ground;
    assert_ok(bw_collider_add(world, NULL, &def, &ground, fault()));
    bw_body sheet = add_resting_sheet(world, 0, 4);
    assert_ok(bw_world_step(world, 0.51, fault()));
    assert_near(survey_of(world, sheet).centre.y, -FALL(0.3), 0.02);
    assert_false(figure_of(world, ground)->present);
    bw_world_destroy(world);
}

static void a_disabled_body_stays_where_it_is_and_touches_nothing(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body lower = add_cloth(world, cloth_at(0, 0, 0), square_sheet(5, 0.5));
    bw_body upper = add_cloth(world, cloth_at(0, 0.1, 0), square_sheet(4, 0.3));
    bw_body ground = add_collider(world, body_at(0, -0.1, 0), shape_of_kind(BW_SHAPE_PLANE), NULL);
    assert_ok(bw_body_set_enabled(world, lower, false, fault()));
    assert_ok(bw_body_set_enabled(world, ground, false, fault()));
    assert_at_most(watch_rest(world, lower, 0.4).most, 1e-6);
    assert_false(figure_of(world, lower)->present);
    assert_near(survey_of(world, upper).centre.y, 0.1 - FALL(0.4), 0.01);

    assert_ok(bw_body_remove(world, upper, fault()));
    assert_ok(bw_body_set_enabled(world, lower, true, fault()));
    assert_ok(bw_body_set_enabled(world, ground, true, fault()));
    advance(world, 0.4);
    assert_true(figure_of(world, lower)->present);
    assert_near(survey_of(world, lower).centre.y, -0.1 + THICKNESS / 2, 2e-4);
    bw_world_destroy(world);
}

static void a_teleport_is_not_swept(void **state)
{
    (void)state;
    warnings heard;
    bw_world *world = make_world(heard_by(in_space(), &heard));
    bw_body sheet = add_cloth(world, cloth_at(0, 0.5, 0), square_sheet(5, 0.3));
    bw_body ball = add_collider(world, body_at(0, 0, 0), sphere_of(0.3), NULL);
    advance(world, FRAME);
    assert_ok(bw_body_teleport(world, sheet, moved_to(0, -1, 0), fault()));
    advance(world, FRAME);
    assert_ok(bw_body_teleport(world, ball, moved_to(0, -1, 0), fault()));
    advance(world, 0.1);
    assert_close(survey_of(world, sheet).centre, xyz(0, -0.5, 0), 1e-5);
    assert_at_most(survey_of(world, sheet).top_speed, 1e-3);
    assert_close(figure_of(world, ball)->pose.position, xyz(0, -1, 0), 1e-9);
    assert_string_equal(heard.text, "");
    bw_world_destroy(world);
}

static void velocities_pins_and_motion_go_with_a_teleport(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    bw_motion along_x = steady_motion(xyz(1, 0, 0), xyz(0, 0, 0));
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.body.velocity = along_x.velocity;
    bw_body sheet = add_cloth(world, plan, square_sheet(5, 0.4));
    bw_pin_def pin = plain_pin();
    pin.motion = &along_x;
    add_pin(world, sheet, (row){12, 1, 1}, pin);
    bw_body collider = add_collider(world, body_at(0, 1, 0), sphere_of(0.1), &along_x);
    bw_body_def thrown = body_at(0, 2, 0);
    thrown.velocity = along_x.velocity;
    const bw_body bodies[] = {sheet, collider, add_rigid_ball(world, thrown, 0.1, 1)};
    advance(world, 0.5);

    /* A quarter turn about y takes +x to -z. */
    bw_pose change = {{300, 0, 0}, bw_quat_from_degrees(xyz(0, 90, 0))};
    for (int i = 0; i < 3; i++)
        assert_ok(bw_body_teleport(world, bodies[i], change, fault()));
    advance(world, 0.5);
    for (int i = 0; i < 3; i++) {
        assert_close(survey_of(world, bodies[i]).centre, xyz(300, i, -1), 1e-3);
        assert_close(survey_of(world, bodies[i]).velocity, xyz(0, 0, -1), 0.01);
    }
    assert_close(position_of(world, sheet, 0), xyz(299.8, 0, -0.8), 1e-3);
    bw_world_destroy(world);
}

static void gravity_and_wind_can_be_changed(void **state)
{
    (void)state;
    bw_world *world = make_world(in_air());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(4, 0.3));
    assert_ok(bw_world_set_gravity(world, xyz(0, 0, 0), fault()));
    assert_at_most(watch_rest(world, sheet, 0.2).most, 1e-5);

    /* The sheet's lag behind the wind is u / (1 + k u t), with k = air density Cd / 2 density. */
    assert_ok(bw_world_set_wind(world, xyz(0, 2, 0), 0, fault()));
    advance(world, 0.25);
    double rate = 1.2 * 1.2 / (2 * DENSITY);
    assert_within_share(survey_of(world, sheet).velocity.y, 2 - 2 / (1 + rate * 2 * 0.25), 0.03);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_body_is_refused_even_when_its_place_is_taken),
        cmocka_unit_test(removing_a_body_leaves_the_later_ones_as_they_were),
        cmocka_unit_test(cloth_falls_once_what_it_lies_on_is_removed),
        cmocka_unit_test(a_collider_ends_at_its_time),
        cmocka_unit_test(a_disabled_body_stays_where_it_is_and_touches_nothing),
        cmocka_unit_test(a_teleport_is_not_swept),
        cmocka_unit_test(velocities_pins_and_motion_go_with_a_teleport),
        cmocka_unit_test(gravity_and_wind_can_be_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
