#include "support/measures.h"

#define RADIUS 0.1

static void it_bounces_by_its_restitution_and_comes_to_rest(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body_def dropped = body_at(0, RADIUS + 1, 0);
    dropped.restitution = 0.6;
    bw_body ball = add_rigid_ball(world, dropped, RADIUS, 2);
    add_ground(world, 0.3);
    advance(world, 0.5);
    double peak = 0;
    for (int frame = 0; frame < 30; frame++) {
        advance(world, FRAME);
        peak = bw_max(peak, figure_of(world, ball)->pose.position.y - RADIUS);
    }
    assert_within_share(peak, 0.6 * 0.6, 0.03);
    advance(world, 2);
    assert_near(figure_of(world, ball)->pose.position.y, RADIUS, 1e-3);
    assert_at_most(watch_rest(world, ball, 0.5).most, 1e-5);
    bw_world_destroy(world);
}

static void sliding_it_begins_to_roll_at_five_sevenths_of_its_speed(void **state)
{
    (void)state;
    bw_world *world = make_world(in_vacuum());
    bw_body_def bowled = body_at(0, RADIUS + 0.001, 0);
    bowled.velocity.x = 2;
    bw_body ball = add_rigid_ball(world, bowled, RADIUS, 2);
    add_ground(world, 0.3);
    advance(world, 0.5);
    survey rolling = survey_of(world, ball);
    assert_within_share(rolling.velocity.x, 2 * 5 / 7.0, 0.01);
    assert_within_share(rolling.top_speed, 2 * rolling.velocity.x, 0.01);
    bw_world_destroy(world);
}

static void two_of_them_collide_by_newtons_rule(void **state)
{
    (void)state;
    bw_world *world = make_world(in_space());
    bw_body_def thrown = body_at(-0.5, 0, 0);
    thrown.velocity.x = 4;
    thrown.restitution = 0.5;
    bw_body light = add_rigid_ball(world, thrown, RADIUS, 1);
    bw_body heavy = add_rigid_ball(world, body_at(0, 0, 0), RADIUS, 3);
    advance(world, 0.25);
    assert_close(survey_of(world, light).velocity, xyz(-0.5, 0, 0), 0.03);
    assert_close(survey_of(world, heavy).velocity, xyz(1.5, 0, 0), 0.03);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_bounces_by_its_restitution_and_comes_to_rest),
        cmocka_unit_test(sliding_it_begins_to_roll_at_five_sevenths_of_its_speed),
        cmocka_unit_test(two_of_them_collide_by_newtons_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
