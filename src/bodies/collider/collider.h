/* Colliders: shapes on a path. */
#ifndef BW_BODIES_COLLIDER_COLLIDER_H
#define BW_BODIES_COLLIDER_COLLIDER_H

#include "billow/collider.h"
#include "bodies/entity.h"

/* `def`, `motion` and `animation` have been through their schemas. An entity made before a failure
 * is the caller's to destroy. */
bw_status bw_collider_create(const bw_setting *setting, const bw_body_def *body,
                             const bw_collider_def *def, const bw_motion *motion,
                             const bw_animation *animation, bw_entity **entity, bw_error *error);

/* For these the entity must be a collider. */
void bw_collider_aim(bw_entity *entity, double time, bw_pose target);

bw_status bw_collider_reshape(bw_entity *entity, double time, const float *positions, size_t stride,
                              int32_t count, bw_error *error);

#endif
