#include "mechanics/pose.h"
#include "support/dice.h"
#include "support/expect.h"

static void angles_turn_about_x_then_y_then_z(void **state)
{
    (void)state;
    bw_vec3 point = {1, 2, 3};
    assert_close(bw_rotate(bw_quat_from_degrees(xyz(90, 0, 0)), point), xyz(1, -3, 2), 1e-14);
    assert_close(bw_rotate(bw_quat_from_degrees(xyz(90, 90, 0)), point), xyz(2, -3, -1), 1e-14);
    assert_close(bw_rotate(bw_quat_from_degrees(xyz(90, 90, 90)), point), xyz(3, 2, -1), 1e-14);
    assert_close(bw_rotate(bw_quat_from_degrees(xyz(720, 0, -360)), point), point, 0);
}

static void a_turn_and_its_vector_convert_both_ways(void **state)
{
    (void)state;
    dice random = {8};
    for (int i = 0; i < 1000; i++) {
        bw_vec3 vector = roll_vector(&random, ldexp(1.8, -(i % 40)));
        assert_close(bw_quat_to_vector(bw_quat_from_vector(vector)), vector,
                     1e-14 * bw_length(vector));
    }
    assert_close(bw_quat_to_vector(bw_quat_from_degrees(xyz(0, 270, 0))), xyz(0, -BW_PI / 2, 0),
                 1e-15);
    assert_close(bw_quat_to_vector(bw_quat_from_vector(xyz(0, 0, 0))), xyz(0, 0, 0), 0);
}

static bw_pose roll_pose(dice *random)
{
    bw_vec3 position = roll_vector(random, 1);
    return (bw_pose){position, bw_quat_from_degrees(roll_vector(random, 180))};
}

static void poses_compose_and_invert(void **state)
{
    (void)state;
    dice random = {9};
    for (int i = 0; i < 100; i++) {
        bw_pose a = roll_pose(&random), b = roll_pose(&random);
        bw_vec3 point = roll_vector(&random, 1), moved = bw_pose_apply(b, point);
        assert_close(bw_pose_apply(bw_pose_multiply(a, b), point), bw_pose_apply(a, moved), 1e-14);
        assert_close(bw_pose_apply(bw_pose_inverse(b), moved), point, 1e-14);
    }
}

static void a_given_pose_is_normalised_or_refused(void **state)
{
    (void)state;
    bw_pose pose = {{1, 2, 3}, {0, 3, 0, 4}};
    assert_ok(bw_pose_adopt(&pose, fault()));
    assert_near(pose.rotation.y, 0.6, 1e-15);
    pose.rotation = (bw_quat){0, 0, 0, 0};
    assert_refused(bw_pose_adopt(&pose, fault()), "rotation", "no turn");
    pose = (bw_pose){{0, NAN, 0}, BW_NO_TURN};
    assert_refused(bw_pose_adopt(&pose, fault()), "position", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_turn_about_x_then_y_then_z),
        cmocka_unit_test(a_turn_and_its_vector_convert_both_ways),
        cmocka_unit_test(poses_compose_and_invert),
        cmocka_unit_test(a_given_pose_is_normalised_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
