/* Colliders: bodies that move as they are told, and are not pushed back. */
#ifndef BILLOW_COLLIDER_H
#define BILLOW_COLLIDER_H

#include "billow/animation.h"
#include "billow/body.h"
#include "billow/motion.h"
#include "billow/shape.h"

typedef struct bw_collider_def {
    size_t size;
    const bw_shape *shape;
    const bw_motion *motion; /* NULL: the body's own velocity and spin */
    double until;            /* s on the world's clock at which it ends; infinite by default */
    const bw_animation *animation; /* of a mesh shape's vertices; may be NULL */
} bw_collider_def;

BW_API void bw_collider_defaults(bw_collider_def *def, size_t size);

/* `body` may be NULL for the defaults. */
BW_API bw_status bw_collider_add(bw_world *world, const bw_body_def *body,
                                 const bw_collider_def *def, bw_body *id, bw_error *error);

/* Gives the pose that the collider reaches at the end of the next step, and then keeps. This ends
 * any motion that it had. */
BW_API bw_status bw_collider_set_target(bw_world *world, bw_body collider, bw_pose target,
                                        bw_error *error);

/* Gives where a mesh collider's vertices are at the end of the next step, in the mesh's own frame
 * and before its body's scale. They are `stride` bytes apart (0: packed). Vertices at one position
 * in the mesh stay together. This ends any animation. */
BW_API bw_status bw_collider_set_vertices(bw_world *world, bw_body collider, const float *positions,
                                          size_t stride, int32_t count, bw_error *error);

#endif
