#include "contact/flight.h"

#include <string.h>

enum {
    FLIGHT_INTERVALS = 6,
    USUAL_ROOM = 1200 /* pairs in a shard */
};

/* In 1/s. Intervals that are short for their loads alone keep long flights. */
#define LEAST_RUSH 1000

/* As shares of a tube. Planning ahead leaves room for the unforeseen, and once some node strays,
 * those that soon would are planned anew with it. */
#define FORESEEN_STRAY 0.8f
#define LIKELY_STRAY 0.55f

static bool is_at_rest(const bw_contact *contact, const bw_shell *shell)
{
    return bw_is_plane(shell) || (contact->has_plan && shell->still && shell->settled);
}

/* Counts the flight from now on, which leaves the rest of each node's plan as it was. */
static void restart_flight(bw_contact *contact)
{
    double flown = bw_clamp(1 - contact->flight_left / contact->flight_length, 0, 1);
    bw_float4 left = bw_xyz((float)(1 - flown)), *from = contact->plan[0], *to = contact->plan[1];
    for (int32_t i = 0; i < contact->shell_count; i++) {
        bw_range span = contact->shells[i]->span;
        if (is_at_rest(contact, contact->shells[i]))
            continue;
        for (int32_t node = span.first; node < span.first + span.count; node++)
            from[node] = to[node] + (from[node] - to[node]) * left;
    }
    contact->flight_length = contact->flight_left;
}

/* Marks the nodes that are likely to stray. True if one is past the share `limit` of its tube. */
static bool mark_strays(bw_contact *contact, bw_shell *shell, float limit)
{
    const bw_float4 *from = contact->plan[0], *to = contact->plan[1], *end = contact->nodes->end;
    float left = (float)((contact->flight_left - contact->interval) / contact->flight_length);
    float tube = bw_shell_tube(shell), likely = tube * tube * LIKELY_STRAY * LIKELY_STRAY;
    float worst = 0;
    bool all = !contact->has_plan || shell->still;
    uint8_t *marks = contact->marks;
    for (int32_t node = shell->span.first; node < shell->span.first + shell->span.count; node++) {
        bw_float4 off = (end[node] - to[node]) - (from[node] - to[node]) * left;
        float square = bw_dot4(off, off);
        worst = square > worst ? square : worst;
        marks[node] = (uint8_t)((marks[node] & ~BW_STRAYED) | (all || square > likely));
    }
    shell->settled = false;
    return all || worst > tube * tube * limit * limit;
}

static void plan_strays(bw_contact *contact, const bw_shell *shell)
{
    const bw_float4 *start = contact->nodes->start, *end = contact->nodes->end;
    bw_float4 onward = bw_xyz((float)(contact->flight_length / contact->interval));
    for (int32_t node = shell->span.first; node < shell->span.first + shell->span.count; node++) {
        if (contact->marks[node] & BW_STRAYED) {
            contact->plan[0][node] = start[node];
            contact->plan[1][node] = start[node] + (end[node] - start[node]) * onward;
        }
    }
}

static bool flag_leaf(bw_shell *shell, const bw_leaf *leaf, const uint8_t *marks, uint8_t wanted)
{
    uint32_t any = 0;
    for (int sort = BW_POINTS; sort <= BW_TRIANGLES; sort++) {
        for (int32_t i = leaf->first[sort]; i < leaf->first[sort + 1]; i++) {
            bw_block *block = &shell->blocks[i];
            const int32_t *second = block->nodes[sort > 0], *last = block->nodes[sort];
            uint32_t flagged = 0;
            for (int lane = 0; lane < BW_BLOCK; lane++) {
                int found = marks[block->nodes[0][lane]] | marks[second[lane]] | marks[last[lane]];
                flagged |= (uint32_t)((found & wanted) != 0) << lane;
            }
            block->boxes.flagged = flagged;
            any |= flagged;
        }
    }
    return any != 0;
}

void bw_flag_primitives(const bw_contact *contact, bw_shell *shell, uint8_t marks)
{
    int32_t count = shell->leaf_count;
    for (int level = 0; level < shell->level_count; level++) {
        for (int32_t i = 0; i < count; i++) {
            bool flagged = level > 0 ? shell->levels[level - 1][i].flagged != 0
                                     : flag_leaf(shell, &shell->leaves[i],
                                                 contact->marks + shell->span.first, marks);
            uint32_t *bits = &shell->levels[level][i / BW_BLOCK].flagged;
            *bits = (i % BW_BLOCK == 0 ? 0 : *bits) | (uint32_t)flagged << i % BW_BLOCK;
        }
        count = (count + BW_BLOCK - 1) / BW_BLOCK;
    }
}

static void refit_job(void *argument, int32_t index)
{
    bw_contact *contact = argument;
    bw_shell *shell = contact->shells[index];
    if (bw_is_plane(shell))
        return;
    if (is_at_rest(contact, shell)) {
        bw_shell_root(shell)->flagged = 0;
        return;
    }
    plan_strays(contact, shell);
    BW_PICK(contact->simd, bw_fit_boxes)
    (shell, contact->plan[0] + shell->span.first, contact->plan[1] + shell->span.first);
    bw_flag_primitives(contact, shell, BW_STRAYED);
    shell->settled = shell->still;
}

static void drop_strayed_pairs(const uint8_t *marks, bw_pair_list *list)
{
    bw_pair *pairs = list->pairs.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < list->kept; i++) {
        const int32_t *nodes = pairs[i].nodes;
        int found = marks[nodes[0]] | marks[nodes[1]] | marks[nodes[2]] | marks[nodes[3]];
        pairs[kept] = pairs[i];
        kept += !(found & BW_STRAYED);
    }
    list->pairs.count = list->kept = kept;
}

static void search_job(void *argument, int32_t index)
{
    const bw_contact *contact = argument;
    bw_shard *shard = &contact->shards[index];
    if (!shard->is_due)
        return;
    drop_strayed_pairs(contact->marks, &shard->lists[0]);
    drop_strayed_pairs(contact->marks, &shard->lists[1]);
    BW_PICK(contact->simd, bw_walk_for_pairs)(contact, shard);
}

static int32_t room_for(int32_t count)
{
    return count + count / 4 + 4 * BW_BLOCK;
}

/* The list keeps its first `kept` pairs. */
static void resize(bw_heap *heap, bw_pair_list *list)
{
    int32_t room = room_for(list->pairs.count);
    bw_pair *pairs = BW_NEW(heap, bw_pair, room);
    bw_pick *picks = BW_NEW(heap, bw_pick, room);
    if (!pairs || !picks)
        return;
    if (list->kept > 0)
        memcpy(pairs, list->pairs.items, (size_t)list->kept * sizeof *pairs);
    bw_heap_give_back(heap, list->pairs.items);
    bw_heap_give_back(heap, list->picks.items);
    list->pairs.items = pairs;
    list->picks.items = picks;
    list->pairs.capacity = list->picks.capacity = room;
}

static bool has_overflowed(const bw_pair_list *list)
{
    return list->pairs.count > 0 && list->pairs.count + BW_BLOCK > list->pairs.capacity;
}

/* Says which shards' jobs must be run again, and makes room for them. True if there are any. Where
 * the lists are large, those that have emptied give their room up for it. */
static bool make_room(bw_contact *contact)
{
    int64_t room = 0;
    bool any = false;
    for (int32_t i = 0; i < contact->shard_count; i++) {
        bw_shard *shard = &contact->shards[i];
        shard->is_due = has_overflowed(&shard->lists[0]) || has_overflowed(&shard->lists[1]);
        any |= shard->is_due;
        room += shard->lists[0].pairs.capacity + shard->lists[1].pairs.capacity;
    }
    bool is_large = room > (int64_t)contact->shard_count * USUAL_ROOM;
    for (int32_t i = 0; any && i < 2 * contact->shard_count; i++) {
        bw_pair_list *list = &contact->shards[i / 2].lists[i % 2];
        if (!contact->shards[i / 2].is_due)
            list->kept = list->pairs.count;
        if (has_overflowed(list) ||
            (is_large && list->pairs.capacity > 3 * room_for(list->pairs.count) / 2))
            resize(&contact->heap, list);
    }
    return any;
}

static bool search(bw_contact *contact)
{
    for (int32_t i = 0; i < contact->shard_count; i++) {
        bw_shard *shard = &contact->shards[i];
        shard->is_due = true;
        for (int k = 0; k < 2; k++)
            shard->lists[k].kept = shard->lists[k].pairs.count;
    }
    for (bool again = true; again && !contact->heap.failed;) {
        bw_tasks_run(contact->tasks, search_job, contact, contact->shard_count);
        again = make_room(contact);
    }
    return !contact->heap.failed;
}

static bool cover(bw_contact *contact, float limit)
{
    if (contact->shard_count == 0)
        return true;
    bool strayed = false;
    for (int32_t i = 0; i < contact->shell_count; i++)
        if (!is_at_rest(contact, contact->shells[i]))
            strayed |= mark_strays(contact, contact->shells[i], limit);
    if (!strayed)
        return true;
    restart_flight(contact);
    bw_tasks_run(contact->tasks, refit_job, contact, contact->shell_count);
    contact->has_plan = true;
    if (!search(contact))
        return false;
    bw_clear_marks(contact, BW_STRAYED);
    return true;
}

bool bw_plan_flight(bw_contact *contact)
{
    if (contact->shard_count == 0)
        return true;
    /* All nodes keep one clock, so slowing it leaves the pairs as they are. */
    if (contact->flight_left < 0.999 * contact->interval || !contact->has_plan) {
        restart_flight(contact);
        double usual = bw_max(1 / bw_max(contact->rush, LEAST_RUSH), contact->interval);
        contact->flight_left = contact->flight_length = FLIGHT_INTERVALS * usual;
    }
    contact->flight_left = bw_max(contact->flight_left, contact->interval);
    bw_nodes *nodes = contact->nodes;
    bw_float4 seconds = bw_xyz(contact->interval);
    for (int32_t i = 0; i < contact->shell_count; i++) {
        const bw_shell *shell = contact->shells[i];
        int32_t count = shell->role == BW_OBSTACLE ? 0 : shell->span.count;
        for (int32_t node = shell->span.first; node < shell->span.first + count; node++)
            if (bw_inverse_mass(nodes, node) > 0)
                nodes->end[node] = nodes->start[node] + nodes->velocity[node] * seconds;
    }
    return cover(contact, FORESEEN_STRAY);
}

bool bw_cover_ends(bw_contact *contact)
{
    return cover(contact, 1);
}
