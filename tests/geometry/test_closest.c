#include "geometry/closest.h"
#include "support/dice.h"
#include "support/expect.h"

static const bw_pair_kind kinds[] = {BW_POINT_TRIANGLE, BW_EDGE_EDGE};

/* Some pairs have repeated points, parallel edges, or triangles that are lines. */
static void roll_pair(dice *random, int round, bw_vec3 points[4])
{
    for (int i = 0; i < 4; i++)
        points[i] = roll_vector(random, 1);
    if (round % 7 == 1)
        points[3] = points[2];
    if (round % 7 == 2)
        points[3] = bw_add_scaled(points[2], bw_sub(points[1], points[0]), roll(random, -2, 2));
    if (round % 7 == 3)
        points[3] = bw_lerp(points[1], points[2], roll(random, -1, 2));
    if (round % 49 == 1)
        points[1] = round % 2 ? points[0] : points[2];
}

/* Two points of convex sets are closest if and only if the planes through them, square to the line
 * between them, part the sets. */
static void assert_is_closest(bw_pair_kind kind, const bw_vec3 points[4], bw_closest found)
{
    bw_vec3 between = {0, 0, 0};
    double sums[2] = {0, 0};
    for (int i = 0; i < 4; i++) {
        bool is_first = i < (int)kind;
        double weight = is_first ? found.weights[i] : -found.weights[i];
        assert_between(weight, -1e-12, 1 + 1e-12);
        sums[is_first] += weight;
        between = bw_add_scaled(between, points[i], found.weights[i]);
    }
    assert_near(sums[0], 1, 1e-12);
    assert_near(sums[1], 1, 1e-12);
    assert_close(between, bw_scale(found.normal, found.distance), 1e-12);
    for (int i = 0; i < (int)kind; i++)
        for (int j = (int)kind; j < 4; j++)
            assert_at_least(bw_dot(found.normal, bw_sub(points[i], points[j])),
                            found.distance - 1e-8);
}

static void the_points_found_are_the_closest(void **state)
{
    (void)state;
    dice random = {21};
    for (int round = 0; round < 20000; round++) {
        bw_vec3 points[4];
        roll_pair(&random, round, points);
        for (int k = 0; k < 2; k++) {
            bw_closest found = bw_find_closest(kinds[k], points);
            if (found.distance > 1e-6)
                assert_is_closest(kinds[k], points, found);
            assert_at_least(found.distance, 0);
        }
    }
}

static void a_pair_that_touches_has_no_normal(void **state)
{
    (void)state;
    const bw_vec3 on_face[] = {{0.25, 0, 0.25}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    bw_closest found = bw_find_closest(BW_POINT_TRIANGLE, on_face);
    assert_near(found.distance, 0, 0);
    assert_true(bw_is_zero(found.normal));
    assert_near(found.weights[1], -0.5, 0);
}

static void a_sweep_stops_at_the_core_and_clearance(void **state)
{
    (void)state;
    const bw_vec3 from[] = {{0.25, 5, 0.25}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    bw_vec3 to[] = {{0.25, -5, 0.25}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    bw_closest impact;
    assert_true(bw_sweep_pair(BW_POINT_TRIANGLE, from, to, 0.5, 0.01, &impact));
    assert_between(impact.distance, 0.51 - 1e-12, 0.511);
    assert_close(impact.normal, xyz(0, 1, 0), 1e-12);
    to[0].y = 0.512;
    assert_false(bw_sweep_pair(BW_POINT_TRIANGLE, from, to, 0.5, 0.01, &impact));
}

static double least_sampled_distance(bw_pair_kind kind, const bw_vec3 *from, const bw_vec3 *to)
{
    const int samples = 400;
    double least = INFINITY;
    for (int step = 0; step <= samples; step++) {
        bw_vec3 now[4];
        for (int i = 0; i < 4; i++)
            now[i] = bw_lerp(from[i], to[i], (double)step / samples);
        least = bw_min(least, bw_find_closest(kind, now).distance);
    }
    return least;
}

static void a_sweep_agrees_with_sampling(void **state)
{
    (void)state;
    const double clearance = 0.02, between_samples = 0.01;
    dice random = {22};
    int hits = 0, misses = 0;
    for (int round = 0; round < 2000; round++) {
        bw_vec3 from[4], to[4];
        roll_pair(&random, round, from);
        roll_pair(&random, round, to);
        bw_pair_kind kind = kinds[round % 2];
        double core = round % 3 * 0.05;
        bw_closest impact;
        bool hit = bw_sweep_pair(kind, from, to, core, clearance, &impact);
        double least = least_sampled_distance(kind, from, to) - core;
        if (hit)
            assert_at_most(least, 1.1 * clearance + between_samples);
        else
            assert_at_least(least, clearance - 1e-12);
        hits += hit;
        misses += !hit;
    }
    assert_true(hits > 100 && misses > 100);
}

static void an_edge_crosses_where_it_was_aimed(void **state)
{
    (void)state;
    dice random = {23};
    for (int round = 0; round < 2000; round++) {
        bw_vec3 triangle[3], way = roll_vector(&random, 1);
        for (int k = 0; k < 3; k++)
            triangle[k] = roll_vector(&random, 1);
        double s = roll(&random, -0.3, 1), t = roll(&random, -0.3, 1);
        double share = roll(&random, -0.3, 1.3), weights[5];
        bw_vec3 aim = bw_add_scaled(bw_lerp(triangle[0], triangle[1], s),
                                    bw_sub(triangle[2], triangle[0]), t);
        const bw_vec3 edge[] = {bw_add_scaled(aim, way, -share),
                                bw_add_scaled(aim, way, 1 - share)};
        bool inside = s > 0 && t > 0 && s + t < 1 && share > 0 && share < 1;
        assert_int_equal(bw_edge_crosses(edge, triangle, weights), inside);
        const double exact[] = {1 - share, share, 1 - s - t, s, t};
        for (int k = 0; inside && k < 5; k++)
            assert_near(weights[k], exact[k], 1e-8);
    }
}

static void an_edge_that_only_touches_does_not_cross(void **state)
{
    (void)state;
    const bw_vec3 triangle[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const bw_vec3 standing[] = {{0.25, 0, 0.25}, {0.25, 1, 0.25}};
    const bw_vec3 lying[] = {{-1, 0, 0.25}, {1, 0, 0.25}};
    double weights[5];
    assert_false(bw_edge_crosses(standing, triangle, weights));
    assert_false(bw_edge_crosses(lying, triangle, weights));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_points_found_are_the_closest),
        cmocka_unit_test(a_pair_that_touches_has_no_normal),
        cmocka_unit_test(a_sweep_stops_at_the_core_and_clearance),
        cmocka_unit_test(a_sweep_agrees_with_sampling),
        cmocka_unit_test(an_edge_crosses_where_it_was_aimed),
        cmocka_unit_test(an_edge_that_only_touches_does_not_cross),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
