#include "mechanics/path.h"
#include "support/expect.h"

static const bw_pose start = {{2, 0, 0}, {0, 0, 0, 1}};

/* A path that begins at 1 s, with keyframes that count from (0, 10, 0). */
static bw_status make(bw_heap *heap, bw_motion motion, bw_path *path)
{
    return bw_path_make(heap, &motion, start, 1, xyz(0, 10, 0), path, fault());
}

/* Where the frame's point (1, 0, 0) is. */
static bw_vec3 tip(const bw_path *path, double time)
{
    return bw_pose_apply(bw_path_pose(path, time), xyz(1, 0, 0));
}

static void a_steady_motion_spins_about_a_centre_that_moves_with_it(void **state)
{
    (void)state;
    bw_motion motion = {.velocity = {0, 0, 3}, .spin = {0, 0, BW_PI / 2}};
    bw_path path;
    assert_ok(make(NULL, motion, &path));
    assert_close(tip(&path, 1), xyz(3, 0, 0), 0);
    assert_close(tip(&path, 2), xyz(2, 1, 3), 1e-14);
    assert_false(bw_path_is_still(&path, 100));
    motion.has_about = true;
    assert_ok(make(NULL, motion, &path));
    assert_close(tip(&path, 2), xyz(0, 3, 3), 1e-14);
}

static void keyframes_are_copied_interpolated_and_held(void **state)
{
    (void)state;
    bw_keyframe keys[] = {
        {2, {0, 0, 0}, {0, 0, 0}}, {4, {8, 0, 0}, {0, 0, 720}}, {9, {8, 0, 0}, {0, 0, 720}}};
    bw_heap heap = bw_heap_make(NULL);
    bw_path path;
    assert_ok(make(&heap, (bw_motion){.keyframe_count = 3, .keyframes = keys}, &path));
    keys[1].time = 3;
    assert_close(tip(&path, 0), xyz(1, 10, 0), 0);
    assert_close(tip(&path, 2.25), xyz(1, 11, 0), 1e-14);
    assert_close(tip(&path, 3.5), xyz(5, 10, 0), 1e-14);
    assert_close(tip(&path, 50), xyz(9, 10, 0), 0);
    assert_false(bw_path_is_still(&path, 0));
    assert_false(bw_path_is_still(&path, 3.99));
    assert_true(bw_path_is_still(&path, 4));
    bw_heap_free(&heap);
}

static void bad_keyframes_are_refused_by_item(void **state)
{
    (void)state;
    bw_keyframe keys[] = {{.time = 1}, {.time = 1}};
    bw_motion motion = {.keyframe_count = 2};
    bw_path path;
    assert_refused(make(NULL, motion, &path), "keyframes", "does not have them");
    motion.keyframes = keys;
    assert_refused(make(NULL, motion, &path), "keyframes", "rising");
    assert_int_equal(fault()->item, 1);
    keys[0].rotation.y = NAN;
    assert_refused(make(NULL, motion, &path), "keyframes", "out of range");
    assert_int_equal(fault()->item, 0);
    motion.spin.x = 1;
    assert_refused(make(NULL, motion, &path), "keyframes", "both");
}

static void a_target_ends_the_motion_and_is_reached_as_the_next_step_ends(void **state)
{
    (void)state;
    bw_path path;
    assert_ok(make(NULL, (bw_motion){.velocity = {1, 0, 0}}, &path));
    bw_path_set_target(&path, 2, (bw_pose){{3, 4, 0}, bw_quat_from_degrees(xyz(0, 0, 270))});
    bw_path_begin_step(&path, 2, 2);
    assert_close(tip(&path, 7), xyz(4, 0, 0), 0);
    assert_false(bw_path_is_still(&path, 2));
    bw_path_begin_step(&path, 2, 5);
    assert_close(tip(&path, 3), xyz(3 + sqrt(3) / 2, 4.0 / 3 - 0.5, 0), 1e-14);
    bw_path_begin_step(&path, 5, 6);
    assert_close(tip(&path, 5.5), xyz(3, 3, 0), 1e-14);
    assert_true(bw_path_is_still(&path, 5));
}

static void a_teleport_carries_the_motion_and_a_waiting_target(void **state)
{
    (void)state;
    bw_pose change = {{0, 0, 5}, bw_quat_from_degrees(xyz(0, 0, 90))};
    bw_path path;
    assert_ok(make(NULL, (bw_motion){.velocity = {1, 0, 0}}, &path));
    bw_path_teleport(&path, change);
    assert_close(tip(&path, 2), xyz(0, 4, 5), 1e-14);
    bw_path_set_target(&path, 2, start);
    bw_path_teleport(&path, change);
    bw_path_begin_step(&path, 2, 3);
    assert_close(tip(&path, 2), xyz(-4, 0, 10), 1e-14);
    assert_close(tip(&path, 3), xyz(0, 3, 5), 1e-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_motion_spins_about_a_centre_that_moves_with_it),
        cmocka_unit_test(keyframes_are_copied_interpolated_and_held),
        cmocka_unit_test(bad_keyframes_are_refused_by_item),
        cmocka_unit_test(a_target_ends_the_motion_and_is_reached_as_the_next_step_ends),
        cmocka_unit_test(a_teleport_carries_the_motion_and_a_waiting_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
