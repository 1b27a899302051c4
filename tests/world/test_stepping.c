/* Steps of any length, the cap on substeps, and runs that diverge. */
#include "support/measures.h"

#include <stdlib.h>
#include <string.h>

static void a_step_may_have_any_length(void **state)
{
    (void)state;
    const double steps[] = {0, 1e-7, 0.5, 1e-3, 0.0123};
    bw_world *world = make_world(in_vacuum());
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(6, 0.5));
    double time = 0;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        assert_ok(bw_world_step(world, steps[i], fault()));
        time += steps[i];
        assert_near(world_stats(world).time, time, 1e-12);
        assert_near(world_stats(world).dropped_time, 0, 0);
        assert_near(survey_of(world, sheet).centre.y, -GRAVITY * time * time / 2, 0.005);
    }
    bw_world_destroy(world);
}

static void an_empty_world_keeps_time(void **state)
{
    (void)state;
    bw_world *world = NULL;
    assert_ok(bw_world_create(NULL, &world, fault()));
    assert_ok(bw_world_step(world, 2, fault()));
    assert_near(world_stats(world).time, 2, 1e-12);
    bw_world_destroy(world);
}

static void the_cap_on_substeps_drops_time_and_says_how_much(void **state)
{
    (void)state;
    bw_world_def def = in_vacuum();
    def.max_substeps = 40;
    bw_world *world = make_world(def);
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(8, 0.3));
    double substep = world_stats(world).substep;

    assert_ok(bw_world_step(world, 400 * substep, fault()));
    bw_world_stats capped = world_stats(world);
    double simulated = 400 * substep - capped.dropped_time;
    assert_in_range(capped.substeps, 30, 40);
    assert_between(simulated / substep, 30, 40.001);
    assert_within_share(-survey_of(world, sheet).velocity.y, GRAVITY * simulated, 0.05);

    assert_ok(bw_world_step(world, 20 * substep, fault()));
    assert_near(world_stats(world).dropped_time, 0, 0);
    bw_world_destroy(world);
}

static void a_target_is_reached_even_when_time_is_dropped(void **state)
{
    (void)state;
    bw_world_def def = in_vacuum();
    def.max_substeps = 40;
    bw_world *world = make_world(def);
    bw_body sheet = add_cloth(world, cloth_at(0, 0, 0), square_sheet(8, 0.3));
    bw_pin pin = hold(world, sheet, (row){0, 1, 1});
    assert_ok(bw_pin_set_target(world, pin, moved_to(-0.15, 0.01, -0.15), fault()));
    assert_ok(bw_world_step(world, 0.5, fault()));
    assert_at_least(world_stats(world).dropped_time, 0.4);
    assert_close(position_of(world, sheet, 0), xyz(-0.15, 0.01, -0.15), 1e-6);
    bw_world_destroy(world);
}

/* The first number in the text that " s" follows. */
static double seconds_in(const char *text)
{
    for (; *text; text++) {
        char *end = NULL;
        double number = strtod(text, &end);
        if (end != text && strncmp(end, " s", 2) == 0)
            return number;
    }
    return NAN;
}

static void divergence_names_the_body_and_the_time(void **state)
{
    (void)state;
    bw_world_def def = in_vacuum();
    def.gravity.y = -1e4;
    bw_world *world = make_world(def);
    cloth_plan plan = cloth_at(5, 0, 0);
    plan.body.name = "bystander";
    hold(world, add_cloth(world, plan, square_sheet(2, 1)), (row){0, 1, 4});
    plan = cloth_at(0, 0, 0);
    plan.body.name = "meteor";
    bw_body meteor = add_cloth(world, plan, square_sheet(2, 1));

    bw_error error = {0};
    int frames = 0;
    while (frames < 6000 && bw_world_step(world, FRAME, &error) == BW_OK)
        frames++;
    assert_int_equal(error.status, BW_DIVERGED);
    assert_non_null(strstr(error.message, "meteor"));
    assert_null(strstr(error.message, "bystander"));
    assert_near(seconds_in(error.message), (frames + 0.5) * FRAME, FRAME);

    assert_at_most(survey_of(world, meteor).centre.y, -10);
    uint64_t hash = bw_world_hash(world);
    assert_int_not_equal(bw_world_step(world, FRAME, NULL), BW_OK);
    assert_int_equal(bw_world_hash(world), hash);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_may_have_any_length),
        cmocka_unit_test(an_empty_world_keeps_time),
        cmocka_unit_test(the_cap_on_substeps_drops_time_and_says_how_much),
        cmocka_unit_test(a_target_is_reached_even_when_time_is_dropped),
        cmocka_unit_test(divergence_names_the_body_and_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
