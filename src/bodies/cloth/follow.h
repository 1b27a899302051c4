/* Drawing a cloth toward a moving copy of itself. */
#ifndef BW_BODIES_CLOTH_FOLLOW_H
#define BW_BODIES_CLOTH_FOLLOW_H

#include "billow/cloth.h"
#include "bodies/entity.h"
#include "mechanics/track.h"

typedef struct bw_follower {
    bw_track track;
    float stiffness, max_distance, backstop;
    /* For each node. The copy is given about the entity's anchor, as the interval starts. */
    float *weights;
    bw_float4 *places, *velocities, *normals;
} bw_follower;

/* `follow` and `animation` have been checked. NULL if memory ran out. */
bw_follower *bw_follower_make(bw_entity *entity, const bw_follow *follow,
                              const bw_animation *animation);

/* What it adds to the rate of the slow forces, in 1/s2. */
double bw_follower_rate(const bw_follower *follower);

void bw_follower_begin_interval(bw_follower *follower, const bw_entity *entity,
                                const bw_setting *setting);

/* These add to the forces on a run of the entity's own nodes, which `forces` begins with. `ahead`
 * has all its nodes, `lead` seconds past the start of the substep. The second makes the whole force
 * one that keeps the nodes within their limits. */
void bw_add_following_forces(const bw_follower *follower, const bw_entity *entity,
                             const bw_setting *setting, bw_range run, const bw_float4 *ahead,
                             float lead, bw_float4 *forces);
void bw_add_limit_forces(const bw_follower *follower, const bw_entity *entity,
                         const bw_setting *setting, bw_range run, const bw_float4 *ahead,
                         float lead, bw_float4 *forces);

#endif
