#include "bodies/cloth/follow.h"

#include <string.h>

#define DAMPING_RATIO 0.5f
#define RETURN_SPEED 1.0f /* m/s, for a node that is past its limit */

bw_follower *bw_follower_make(bw_entity *entity, const bw_follow *follow,
                              const bw_animation *animation)
{
    bw_heap *heap = &entity->heap;
    int32_t count = entity->surface.node_count;
    bw_follower *follower = BW_NEW(heap, bw_follower, 1);
    if (!follower)
        return NULL;
    *follower = (bw_follower){
        .stiffness = (float)follow->stiffness,
        .max_distance = (float)follow->max_distance,
        .backstop = (float)follow->backstop,
        .weights = BW_NEW(heap, float, count),
        .places = BW_NEW(heap, bw_float4, count),
        .velocities = BW_NEW(heap, bw_float4, count),
        .normals = BW_NEW(heap, bw_float4, count),
    };
    const bw_mesh *mesh = &entity->mesh->mesh;
    if (!bw_track_make(heap, animation, mesh, entity->def.scale, &follower->track) || heap->failed)
        return NULL;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        int32_t node = entity->surface.node_of_vertex[i];
        if (node >= 0)
            follower->weights[node] =
                (float)bw_max(follower->weights[node], follow->weights ? follow->weights[i] : 1);
    }
    return follower;
}

double bw_follower_rate(const bw_follower *follower)
{
    return follower->stiffness * (1 + 4 * DAMPING_RATIO);
}

static void place_copy(bw_follower *follower, const bw_entity *entity, const bw_setting *setting,
                       double time, bw_float4 *places)
{
    bw_pose pose = entity->pose;
    pose.position = bw_sub(pose.position, bw_add(setting->nodes.origin, bw_widen(entity->anchor)));
    bw_track_seek(&follower->track, time);
    for (int32_t i = entity->mesh->mesh.vertex_count - 1; i >= 0; i--)
        if (entity->surface.node_of_vertex[i] >= 0)
            places[entity->surface.node_of_vertex[i]] =
                bw_narrow(bw_pose_apply(pose, bw_track_at(&follower->track, i)));
}

static void find_normals(bw_follower *follower, const bw_welded *surface)
{
    const bw_float4 *at = follower->places;
    memset(follower->normals, 0, (size_t)surface->node_count * sizeof *follower->normals);
    for (int32_t t = 0; t < surface->triangle_count; t++) {
        const int32_t *corners = surface->triangles + 3 * (size_t)t;
        bw_float4 normal = bw_narrow(bw_cross(bw_widen(at[corners[1]] - at[corners[0]]),
                                              bw_widen(at[corners[2]] - at[corners[0]])));
        for (int k = 0; k < 3; k++)
            follower->normals[corners[k]] += normal;
    }
    for (int32_t i = 0; i < surface->node_count; i++)
        follower->normals[i] = bw_narrow(bw_unit(bw_widen(follower->normals[i])));
}

void bw_follower_begin_interval(bw_follower *follower, const bw_entity *entity,
                                const bw_setting *setting)
{
    place_copy(follower, entity, setting, setting->time, follower->places);
    place_copy(follower, entity, setting, setting->time + setting->interval, follower->velocities);
    for (int32_t i = 0; i < entity->surface.node_count; i++)
        follower->velocities[i] =
            (follower->velocities[i] - follower->places[i]) / (float)setting->interval;
    if (isfinite(follower->backstop))
        find_normals(follower, &entity->surface);
}

/* From the copy to a node, at the time for which `ahead` stands. */
static bw_float4 offset_of(const bw_follower *follower, const bw_setting *setting, int32_t node,
                           const bw_float4 *ahead, float lead)
{
    float elapsed = (float)(setting->substep * setting->substep_index) + lead;
    return ahead[node] - (follower->places[node] + follower->velocities[node] * elapsed);
}

void bw_add_following_forces(const bw_follower *follower, const bw_entity *entity,
                             const bw_setting *setting, bw_range run, const bw_float4 *ahead,
                             float lead, bw_float4 *forces)
{
    const bw_float4 *velocities = setting->nodes.velocity + entity->shell.span.first;
    for (int32_t node = run.first; node < run.first + run.count; node++) {
        float stiffness = follower->stiffness * follower->weights[node];
        bw_float4 pull = offset_of(follower, setting, node, ahead, lead) * stiffness +
                         (velocities[node] - follower->velocities[node]) *
                             bw_xyz(2 * DAMPING_RATIO * sqrtf(stiffness));
        forces[node - run.first] -= pull * (float)entity->masses[node];
    }
}

/* The nearest offset to `next` that is allowed, for a node that is now at `offset`. */
static bw_float4 within_limits(const bw_follower *follower, int32_t node, bw_float4 offset,
                               bw_float4 next, float seconds)
{
    float weight = follower->weights[node], way_back = RETURN_SPEED * seconds;
    bw_float4 normal = follower->normals[node];
    float lowest = (float)bw_min(-follower->backstop / weight, bw_dot4(offset, normal) + way_back);
    next += normal * (float)bw_max(lowest - bw_dot4(next, normal), 0);
    double farthest =
        bw_max(follower->max_distance / weight, sqrtf(bw_dot4(offset, offset)) - way_back);
    return next * (float)bw_min(farthest / sqrtf(bw_dot4(next, next)), 1);
}

void bw_add_limit_forces(const bw_follower *follower, const bw_entity *entity,
                         const bw_setting *setting, bw_range run, const bw_float4 *ahead,
                         float lead, bw_float4 *forces)
{
    if (isinf(follower->max_distance) && isinf(follower->backstop))
        return;
    const bw_float4 *velocities = setting->nodes.velocity + entity->shell.span.first;
    float seconds = (float)setting->substep;
    for (int32_t node = run.first; node < run.first + run.count; node++) {
        float reach = velocities[node][3] * seconds * seconds;
        if (follower->weights[node] == 0 || reach == 0)
            continue;
        bw_float4 relative = (velocities[node] - follower->velocities[node]) * bw_xyz(1);
        bw_float4 offset = offset_of(follower, setting, node, ahead, lead) - relative * lead;
        bw_float4 next = offset + relative * seconds + forces[node - run.first] * reach;
        forces[node - run.first] +=
            (within_limits(follower, node, offset, next, seconds) - next) / reach;
    }
}
