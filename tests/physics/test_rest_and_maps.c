/* Rest shapes other than the start, and stiffness that is painted. */
#include "support/measures.h"

#include <stdlib.h>

enum {
    LONG = 11,
    COUNT = 3 * LONG
};

/* A strip of 0.2 m, bent round a quarter of a circle. */
static patch *bent_strip(void)
{
    const double radius = 0.4 / BW_PI;
    patch *mesh = rough_sheet(LONG, 3, 0.2, 0.04, 0);
    for (int i = 0; i < COUNT; i++) {
        double angle = mesh->points[i].x / radius;
        mesh->points[i] = xyz(radius * sin(angle), radius * cos(angle), mesh->points[i].z);
    }
    return mesh;
}

static double settled_span(cloth_plan plan, patch *mesh)
{
    bw_world *world = make_world(in_space());
    plan.fabric.bending[0] = plan.fabric.bending[1] = 1e-3;
    plan.body.drag = 30;
    bw_body strip = add_cloth(world, plan, mesh);
    advance(world, 0.5);
    double span =
        bw_length(bw_sub(position_of(world, strip, LONG), position_of(world, strip, 2 * LONG - 1)));
    bw_world_destroy(world);
    return span;
}

static void cloth_takes_the_rest_shape_that_it_is_given(void **state)
{
    (void)state;
    patch *bent = bent_strip();
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.body.scale = xyz(0.5, 0.5, 0.5);
    plan.cloth.rest = BW_REST_POSITIONS;
    plan.cloth.rest_positions = bent->mesh.positions;
    assert_within_share(settled_span(plan, rough_sheet(LONG, 3, 0.2, 0.04, 0)),
                        0.2 / BW_PI * sqrt(2), 0.003);
    free(bent);
}

static void cloth_whose_rest_is_its_uvs_lies_flat_at_its_own_size(void **state)
{
    (void)state;
    patch *flat = rough_sheet(LONG, 3, 1, 0.2, 0), *bent = bent_strip();
    double uvs[COUNT][2];
    for (int i = 0; i < COUNT; i++) {
        uvs[i][0] = flat->points[i].x;
        uvs[i][1] = flat->points[i].z;
    }
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.cloth.rest = BW_REST_UV;
    bw_world *world = make_world(in_space());
    plan.cloth.mesh = &bent->mesh;
    assert_refused(bw_cloth_add(world, NULL, &plan.cloth, NULL, fault()), "rest", "UVs");
    bw_world_destroy(world);

    bent->mesh.uvs = uvs[0];
    bent->mesh.uv_count = COUNT;
    assert_within_share(settled_span(plan, bent), 0.2, 0.003);
    free(flat);
}

/* How far the end of a strip of 0.1 m goes along gravity, with two rows held. */
static double sag(cloth_plan plan, bw_vec3 gravity)
{
    bw_world_def def = in_vacuum();
    def.gravity = gravity;
    bw_world *world = make_world(def);
    plan.fabric.stretch[0] = plan.fabric.stretch[1] = 100;
    plan.fabric.bending[0] = plan.fabric.bending[1] = 5e-3;
    plan.body.drag = 100;
    bw_body strip = add_cloth(world, plan, rough_sheet(LONG, 3, 0.1, 0.02, 0));
    hold(world, strip, (row){0, LONG, 3});
    hold(world, strip, (row){1, LONG, 3});
    bw_vec3 start = position_of(world, strip, 2 * LONG - 1);
    advance(world, 0.6);
    double way = bw_dot(bw_sub(position_of(world, strip, 2 * LONG - 1), start), bw_unit(gravity));
    bw_world_destroy(world);
    return way;
}

static void maps_scale_stretch_and_bending_each_by_itself(void **state)
{
    (void)state;
    double map[COUNT];
    for (int i = 0; i < COUNT; i++)
        map[i] = 0.5;
    cloth_plan plain = cloth_at(0, 0, 0), stretchy = plain, limp = plain;
    stretchy.cloth.stretch_map = map;
    limp.cloth.bending_map = map;
    const bw_vec3 along = {GRAVITY, 0, 0}, down = {0, -GRAVITY, 0};
    double stretched = sag(plain, along), bent = sag(plain, down);
    assert_within_share(sag(stretchy, along), 2 * stretched, 0.02);
    assert_within_share(sag(limp, along), stretched, 0.02);
    assert_within_share(sag(limp, down), 2 * bent, 0.02);

    patch *mesh = rough_sheet(LONG, 3, 0.1, 0.02, 0);
    bw_world *world = make_world(in_space());
    limp.cloth.mesh = &mesh->mesh;
    map[7] = -1;
    assert_refused(bw_cloth_add(world, NULL, &limp.cloth, NULL, fault()), "bending_map",
                   "vertex 7");
    bw_world_destroy(world);
    free(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cloth_takes_the_rest_shape_that_it_is_given),
        cmocka_unit_test(cloth_whose_rest_is_its_uvs_lies_flat_at_its_own_size),
        cmocka_unit_test(maps_scale_stretch_and_bending_each_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
