/* A fabric's numbers mean what a textile laboratory means by them, on any mesh. */
#include "support/measures.h"

/* The drop of a level cantilever's tip over its length, where gamma = weight length^3 / rigidity.
 * From the free tip, the slope obeys angle'' = -gamma s cos(angle), and it is 0 at the clamp. */
static double heavy_elastica(double gamma)
{
    const int steps = 1000;
    double low = 0, high = BW_PI / 2, drop = 0;
    for (int round = 0; round < 50; round++) {
        double tip = (low + high) / 2, angle = tip, turning = 0;
        drop = 0;
        for (int i = 0; i < steps && angle > -0.5; i++) {
            angle += turning / steps / 2;
            drop += sin(angle) / steps;
            turning -= gamma * (i + 0.5) / steps * cos(angle) / steps;
            angle += turning / steps / 2;
        }
        *(angle < 0 ? &low : &high) = tip;
    }
    return drop;
}

static void the_elastica_agrees_with_the_linear_beam_when_stiff(void **state)
{
    (void)state;
    assert_within_share(heavy_elastica(0.1), 0.1 / 8, 1e-3);
}

typedef struct strip {
    double gamma;
    int32_t cells; /* along the overhang */
    double jitter;
    bool along_weft;
} strip;

/* A 10 cm overhang along x, which is four times as stiff across. */
static double cantilever_drop(strip test)
{
    const int32_t clamped = 3, across = 5, along = clamped + test.cells + 1;
    const double length = 0.1, cell = length / test.cells;
    patch *mesh = rough_sheet(along, across, (along - 1) * cell, (across - 1) * cell, test.jitter);
    for (int32_t j = 0; j < across; j++)
        mesh->points[j * along + clamped].x = mesh->points[clamped].x;

    cloth_plan plan = cloth_at(0, 0, 0);
    double rigidity = DENSITY * GRAVITY * pow(length, 3) / test.gamma;
    plan.fabric.bending[test.along_weft] = rigidity;
    plan.fabric.bending[!test.along_weft] = 4 * rigidity;
    plan.fabric.thickness = 0.0003;
    plan.cloth.warp = BW_WARP_DIRECTION;
    plan.cloth.warp_direction = test.along_weft ? xyz(0, 0, 1) : xyz(1, 0, 0);
    plan.body.drag = 25;

    bw_world_def exact = in_vacuum();
    exact.quality = BW_QUALITY_HIGH;
    bw_world *world = make_world(exact);
    bw_body cloth = add_cloth(world, plan, mesh);
    for (int32_t i = 0; i <= clamped; i++)
        hold(world, cloth, (row){i, along, across});
    advance(world, 0.8);
    double drop = -middle_of(world, cloth, (row){along - 1, along, across}).y;
    bw_world_destroy(world);
    return drop / length;
}

static void assert_follows_the_elastica(strip test, double share)
{
    double drop = cantilever_drop(test);
    assert_within_share(drop, heavy_elastica(test.gamma), share);
}

static void a_clamped_strip_follows_the_elastica_from_stiff_to_limp(void **state)
{
    (void)state;
    assert_follows_the_elastica((strip){.gamma = 2, .cells = 20}, 0.03);
    assert_follows_the_elastica((strip){.gamma = 8, .cells = 20}, 0.03);
    assert_follows_the_elastica((strip){.gamma = 50, .cells = 20}, 0.03);
}

static void it_bends_the_same_on_a_finer_mesh(void **state)
{
    (void)state;
    assert_follows_the_elastica((strip){.gamma = 8, .cells = 40}, 0.02);
}

static void it_bends_the_same_on_an_irregular_mesh_and_along_the_weft(void **state)
{
    (void)state;
    assert_follows_the_elastica((strip){.gamma = 8, .cells = 24, .jitter = 0.3}, 0.03);
    assert_follows_the_elastica((strip){.gamma = 8, .cells = 20, .along_weft = true}, 0.03);
}

static bw_world *pulled_along_x(bw_quality quality)
{
    bw_world_def def = in_vacuum();
    def.gravity = xyz(GRAVITY, 0, 0);
    def.quality = quality;
    return make_world(def);
}

/* A metre-long strip hangs from one end, and lengthens by density g / 2 stiffness. */
static double stiffness_of_hanging_strip(bw_world *world, cloth_plan plan)
{
    plan.body.drag = 40;
    bw_body cloth = add_cloth(world, plan, rough_sheet(21, 5, 1, 0.2, 0.3));
    hold(world, cloth, (row){0, 21, 5});
    advance(world, 1.5);
    double lengthening = middle_of(world, cloth, (row){20, 21, 5}).x - 0.5;
    bw_world_destroy(world);
    return DENSITY * GRAVITY / (2 * lengthening);
}

static void a_hanging_strip_stretches_by_the_stiffness_of_its_direction(void **state)
{
    (void)state;
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.stretch[0] = 100;
    plan.fabric.stretch[1] = 400;
    double warp = stiffness_of_hanging_strip(pulled_along_x(BW_QUALITY_STANDARD), plan);
    plan.cloth.warp_angle = 90;
    double weft = stiffness_of_hanging_strip(pulled_along_x(BW_QUALITY_STANDARD), plan);
    assert_within_share(warp, 100, 0.03);
    assert_within_share(weft, 400, 0.03);
}

static void high_quality_does_not_soften_a_stiff_fabric(void **state)
{
    (void)state;
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.stretch[0] = plan.fabric.stretch[1] = 20000;
    double found = stiffness_of_hanging_strip(pulled_along_x(BW_QUALITY_HIGH), plan);
    assert_within_share(found, 20000, 0.03);
}

static void a_body_far_away_does_not_change_the_stretch(void **state)
{
    (void)state;
    bw_world *world = pulled_along_x(BW_QUALITY_STANDARD);
    hold(world, add_cloth(world, cloth_at(1000, 0, 0), square_sheet(3, 1)), (row){0, 3, 3});
    double found = stiffness_of_hanging_strip(world, cloth_at(0, 0, 0));
    assert_within_share(found, 2000, 0.03);
}

/* The band is too stiff in bending to wrinkle. */
static void a_wide_band_pulled_along_its_edge_leans_by_its_shear_stiffness(void **state)
{
    (void)state;
    bw_world *world = pulled_along_x(BW_QUALITY_STANDARD);
    cloth_plan plan = cloth_at(0, 0, 0);
    plan.fabric.shear = 10;
    plan.fabric.bending[0] = plan.fabric.bending[1] = 0.01;
    plan.body.drag = 40;
    bw_body band = add_cloth(world, plan, rough_sheet(51, 6, 2, 0.2, 0.3));
    hold(world, band, (row){0, 1, 51});
    advance(world, 1);
    assert_within_share(middle_of(world, band, (row){5 * 51, 1, 51}).x,
                        DENSITY * GRAVITY * 0.2 * 0.2 / (2 * 10), 0.05);
    bw_world_destroy(world);
}

/* The hem is 0.2 m from the table's edge, and the cloth's bending length under 2 cm. */
static void limp_cloth_on_a_coarse_mesh_hangs_straight_down_from_a_table(void **state)
{
    (void)state;
    const int32_t rings = 16;
    bw_world *world = make_world(in_air());
    bw_shape table = shape_of_kind(BW_SHAPE_CYLINDER);
    table.radius = 0.2;
    table.length = 0.02;
    add_collider(world, body_at(0, -0.011, 0), table, NULL);
    bw_cloth_def def;
    bw_cloth_defaults(&def, sizeof def);
    bw_mesh *disc = NULL;
    assert_ok(bw_mesh_disc(NULL, 0.4, rings, &disc, fault()));
    def.mesh = disc;
    def.self_collision = false;
    bw_body_def body = body_at(0, 0, 0);
    body.drag = 4;
    bw_body cloth;
    assert_ok(bw_cloth_add(world, &body, &def, &cloth, fault()));
    advance(world, 1.2);
    row hem = {disc->vertex_count - 6 * rings, 1, 6 * rings};
    assert_between(middle_of(world, cloth, hem).y, -0.2, -0.188);
    bw_mesh_free(disc);
    bw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limp_cloth_on_a_coarse_mesh_hangs_straight_down_from_a_table),
        cmocka_unit_test(the_elastica_agrees_with_the_linear_beam_when_stiff),
        cmocka_unit_test(a_clamped_strip_follows_the_elastica_from_stiff_to_limp),
        cmocka_unit_test(it_bends_the_same_on_a_finer_mesh),
        cmocka_unit_test(it_bends_the_same_on_an_irregular_mesh_and_along_the_weft),
        cmocka_unit_test(a_hanging_strip_stretches_by_the_stiffness_of_its_direction),
        cmocka_unit_test(high_quality_does_not_soften_a_stiff_fabric),
        cmocka_unit_test(a_body_far_away_does_not_change_the_stretch),
        cmocka_unit_test(a_wide_band_pulled_along_its_edge_leans_by_its_shear_stiffness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
