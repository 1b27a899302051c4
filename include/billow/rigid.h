/* Rigid bodies that push and are pushed. The shape must be a sphere. */
#ifndef BILLOW_RIGID_H
#define BILLOW_RIGID_H

#include "billow/body.h"
#include "billow/shape.h"

typedef struct bw_rigid_def {
    size_t size;
    const bw_shape *shape;
    double density; /* kg/m3 */
} bw_rigid_def;

BW_API void bw_rigid_defaults(bw_rigid_def *def, size_t size);

/* `body` may be NULL for the defaults. */
BW_API bw_status bw_rigid_add(bw_world *world, const bw_body_def *body, const bw_rigid_def *def,
                              bw_body *id, bw_error *error);

#endif
