#include "support/measures.h"

typedef bw_body add_fn(bw_world *world, bw_body_def body);

static bw_body falling_sheet(bw_world *world, bw_body_def body)
{
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.body = body;
    return add_cloth(world, plan, square_sheet(4, 0.2));
}

static bw_body falling_ball(bw_world *world, bw_body_def body)
{
    return add_rigid_ball(world, body, 0.05, 0.05);
}

static bw_body pinned_sheet(bw_world *world, bw_body_def body)
{
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.body = body;
    bw_body sheet = add_cloth(world, plan, square_sheet(5, 0.5));
    hold_rim(world, sheet, 5);
    return sheet;
}

static bw_body floor_plane(bw_world *world, bw_body_def body)
{
    return add_collider(world, body, shape_of_kind(BW_SHAPE_PLANE), NULL);
}

static bw_body floor_box(bw_world *world, bw_body_def body)
{
    bw_shape box = shape_of_kind(BW_SHAPE_BOX);
    box.sides = xyz(1, 0.02, 1);
    return add_collider(world, body, box, NULL);
}

typedef struct filter {
    uint32_t groups, collides_with;
} filter;

static bw_body_def filtered(bw_body_def body, filter by)
{
    body.groups = by.groups;
    body.collides_with = by.collides_with;
    return body;
}

static bool lands(add_fn *add_upper, filter upper, add_fn *add_lower, filter lower)
{
    warnings heard;
    bw_world *world = make_world(heard_by(in_vacuum(), &heard));
    bw_body dropped = add_upper(world, filtered(body_at(0.01, 0.1, 0.02), upper));
    add_lower(world, filtered(body_at(0, 0, 0), lower));
    advance(world, 0.4);
    double height = survey_of(world, dropped).centre.y;
    bool landed = height > -0.05;
    if (!landed)
        assert_near(height, 0.1 - GRAVITY * 0.4 * 0.4 / 2, 0.01);
    assert_string_equal(heard.text, "");
    bw_world_destroy(world);
    return landed;
}

static void bodies_collide_only_if_each_accepts_the_other(void **state)
{
    (void)state;
    add_fn *const uppers[] = {falling_sheet, falling_ball};
    add_fn *const lowers[] = {pinned_sheet, floor_plane, floor_box};
    const uint32_t last = 1U << 31;
    for (int i = 0; i < 6; i++) {
        add_fn *upper = uppers[i % 2], *lower = lowers[i / 2];
        assert_true(lands(upper, (filter){2, last | 1}, lower, (filter){last, 6}));
        assert_false(lands(upper, (filter){2, ~last}, lower, (filter){last, 6}));
        assert_false(lands(upper, (filter){2, last | 1}, lower, (filter){last, 5}));
    }
}

/* One cloth in two pieces, of which the lower is pinned. */
static double height_of_upper_piece(bool self_collision)
{
    bw_world *world = make_world(in_vacuum());
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.cloth.self_collision = self_collision;
    bw_body cloth = add_cloth(
        world, plan, joined(square_sheet(5, 0.5), square_sheet(4, 0.2), xyz(0.01, 0.1, 0.02)));
    hold(world, cloth, (row){0, 1, 25});
    advance(world, 0.4);
    double height = middle_of(world, cloth, (row){25, 1, 16}).y;
    bw_world_destroy(world);
    return height;
}

static void self_collision_can_be_turned_off(void **state)
{
    (void)state;
    assert_near(height_of_upper_piece(true), THICKNESS, 0.2 * THICKNESS);
    assert_near(height_of_upper_piece(false), 0.1 - GRAVITY * 0.4 * 0.4 / 2, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_collide_only_if_each_accepts_the_other),
        cmocka_unit_test(self_collision_can_be_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
