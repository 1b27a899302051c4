#include "crowd.h"

/* Neighbours in a sheet touch only when much nearer than at rest. */
static double touching_distance(const crowd *all, bw_pair_kind kind, const int32_t nodes[4])
{
    const bw_shell *a = bw_shell_at(all->contact, nodes[0]);
    const bw_shell *b = bw_shell_at(all->contact, nodes[3]);
    bw_sizes sizes = bw_sizes_between(a, b);
    if (a == b) {
        bw_vec3 rest[4];
        for (int k = 0; k < 4; k++)
            rest[k] = bw_widen(a->rest[nodes[k] - a->span.first]);
        return fmin(sizes.skin, bw_find_closest(kind, rest).distance / 2);
    }
    bool is_facet = nodes[2] != nodes[3];
    return sizes.core + (is_facet ? fminf(bw_facet_skin(a, b), bw_facet_skin(b, a)) : sizes.skin);
}

static bool touches(const crowd *all, bw_pair_kind kind, const tuple *pair)
{
    const int32_t *nodes = pair->nodes;
    const bw_shell *a = bw_shell_at(all->contact, nodes[0]);
    const bw_shell *b = bw_shell_at(all->contact, nodes[3]);
    /* Two round shells need only the free one's point against the other's axis. */
    if (bw_is_round(a) && bw_is_round(b) && a->role == BW_OBSTACLE)
        return false;
    double limit = 0.999 * touching_distance(all, kind, nodes);
    for (int half = 0; half <= 2; half++) {
        bw_vec3 at[4];
        for (int k = 0; k < 4; k++)
            at[k] = bw_lerp(bw_widen(all->nodes->start[nodes[k]]),
                            bw_widen(all->nodes->end[nodes[k]]), half / 2.0);
        if (bw_find_closest(kind, at).distance < limit)
            return true;
    }
    return false;
}

typedef struct bounds {
    bw_float4 low, high;
} bounds;

/* Round all of each primitive's move. */
static bounds *bound(const crowd *all, int sort)
{
    const tuples *list = &all->primitives[sort];
    bounds *boxes = BW_NEW(&all->world->heap, bounds, list->count);
    for (int32_t i = 0; i < list->count; i++) {
        const bw_shell *shell = bw_shell_at(all->contact, list->items[i].nodes[0]);
        bw_float4 margin = bw_all4(1.5f * shell->radius + shell->gap);
        boxes[i] = (bounds){bw_all4(INFINITY), bw_all4(-INFINITY)};
        for (int k = 0; k < 2 * (sort + 1); k++) {
            bw_float4 at =
                (k % 2 ? all->nodes->end : all->nodes->start)[list->items[i].nodes[k / 2]];
            boxes[i].low = bw_min4(boxes[i].low, at - margin);
            boxes[i].high = bw_max4(boxes[i].high, at + margin);
        }
    }
    return boxes;
}

static tuples listed_pairs(const crowd *all, bw_pair_kind kind)
{
    tuples listed = {0};
    for (int32_t i = 0; i < all->contact->shard_count; i++) {
        const bw_pair_list *list = &all->contact->shards[i].lists[kind - 1];
        for (int32_t k = 0; k < list->pairs.count; k++) {
            const int32_t *nodes = list->pairs.items[k].nodes;
            append(all, &listed, pair_of(nodes, (int)kind, nodes + kind, 4 - (int)kind));
        }
    }
    sort_tuples(&listed);
    for (int32_t i = 1; i < listed.count; i++)
        assert_int_not_equal(compare_tuples(&listed.items[i - 1], &listed.items[i]), 0);
    return listed;
}

static void assert_lists_are_whole(const crowd *all, bw_pair_kind kind)
{
    int a_count = (int)kind, b_count = 4 - a_count, touching = 0;
    tuples listed = listed_pairs(all, kind);
    const tuples *as = &all->primitives[a_count - 1], *bs = &all->primitives[b_count - 1];
    bounds *a_boxes = bound(all, a_count - 1), *b_boxes = bound(all, b_count - 1);
    for (int32_t i = 0; i < as->count; i++) {
        for (int32_t k = as == bs ? i + 1 : 0; k < bs->count; k++) {
            if (bw_bits4((a_boxes[i].low > b_boxes[k].high) | (b_boxes[k].low > a_boxes[i].high)) ||
                !may_meet(all, &as->items[i], a_count, &bs->items[k], b_count))
                continue;
            tuple pair = pair_of(as->items[i].nodes, a_count, bs->items[k].nodes, b_count);
            if (listed.count > 0 &&
                bsearch(&pair, listed.items, (size_t)listed.count, sizeof pair, compare_tuples))
                touching += touching < 20 && touches(all, kind, &pair);
            else
                assert_false(touches(all, kind, &pair));
        }
    }
    assert_int_equal(touching, 20);
    assert_at_most(listed.count, 0.05 * as->count * bs->count);
    bw_heap_give_back(&all->world->heap, listed.items);
    bw_heap_give_back(&all->world->heap, a_boxes);
    bw_heap_give_back(&all->world->heap, b_boxes);
}

/* Each shell drifts at its own velocity, and an obstacle stands still now and then. */
static void set_out(crowd *all, int round)
{
    dice fixed = {11};
    for (int32_t i = 0; i < all->contact->shell_count; i++) {
        bw_shell *shell = all->contact->shells[i];
        shell->still = shell->role == BW_OBSTACLE && (round + 2 * i) % 7 < 3;
        bw_vec3 drift = bw_scale(roll_vector(&fixed, 0.5), shell->still ? 0 : 1);
        for (int32_t k = 0; k < shell->span.count; k++) {
            int32_t node = shell->span.first + k;
            bw_set_xyz(&all->nodes->velocity[node], drift);
            all->nodes->end[node] = all->nodes->start[node] + bw_narrow(bw_scale(drift, INTERVAL));
        }
    }
}

/* All free nodes wander from what was foreseen by less than a tube, and a share of them are knocked
 * far off. */
static void knock(crowd *all, double share)
{
    for (int32_t node = 0; node < all->nodes->count; node++) {
        double tube = bw_shell_tube(bw_shell_at(all->contact, node));
        double reach = roll(&all->random, 0, 1) < share ? 0.008 : tube / 2;
        if (bw_inverse_mass(all->nodes, node) > 0)
            all->nodes->end[node] += bw_narrow(roll_vector(&all->random, reach));
    }
}

/* The lists have room to spare, so a plan that is kept too long would seldom show in them. */
static void assert_ends_are_in_their_tubes(const crowd *all)
{
    const bw_contact *contact = all->contact;
    double flown = 1 - (contact->flight_left - contact->interval) / contact->flight_length;
    for (int32_t node = 0; node < all->nodes->count; node++) {
        const bw_shell *shell = bw_shell_at(contact, node);
        bw_vec3 planned =
            bw_lerp(bw_widen(contact->plan[0][node]), bw_widen(contact->plan[1][node]), flown);
        if (node < shell->span.first + shell->span.count)
            assert_close(bw_widen(all->nodes->end[node]), planned, 1.001 * bw_shell_tube(shell));
    }
}

static void fly(bw_world *world, bw_simd simd, int rounds)
{
    crowd all = gather_crowd(world, simd);
    for (int round = 0; round < rounds; round++) {
        set_out(&all, round);
        assert_true(bw_plan_flight(all.contact));
        knock(&all, round % 5 == 2 ? 0.05 : 0);
        assert_true(bw_cover_ends(all.contact));
        assert_ends_are_in_their_tubes(&all);
        assert_lists_are_whole(&all, BW_POINT_TRIANGLE);
        assert_lists_are_whole(&all, BW_EDGE_EDGE);
        all.contact->flight_left -= all.contact->interval;
        bw_nodes_commit(all.nodes, (bw_range){0, all.nodes->count});
    }
    bw_world_destroy(world);
}

static void no_pair_is_missing_or_doubled_among_shells_of_every_sort(void **state)
{
    (void)state;
    fly(mixed_world(), BW_SIMD_BASE, 20);
    fly(mixed_world(), bw_simd_choose(), 20);
}

static void no_pair_is_missing_or_doubled_in_a_deep_tree(void **state)
{
    (void)state;
    fly(deep_world(), BW_SIMD_BASE, 3);
    fly(deep_world(), bw_simd_choose(), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_is_missing_or_doubled_among_shells_of_every_sort),
        cmocka_unit_test(no_pair_is_missing_or_doubled_in_a_deep_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
