/* The shapes of colliders and rigid bodies, in their own frames. */
#ifndef BILLOW_SHAPE_H
#define BILLOW_SHAPE_H

#include "billow/mesh.h"

typedef enum bw_shape_kind {
    BW_SHAPE_SPHERE = 0,
    BW_SHAPE_PLANE = 1, /* through the origin, and solid behind */
    BW_SHAPE_BOX = 2,
    BW_SHAPE_CAPSULE = 3,  /* along y */
    BW_SHAPE_CYLINDER = 4, /* along y */
    BW_SHAPE_MESH = 5      /* two-sided; it need not be closed */
} bw_shape_kind;

typedef struct bw_shape {
    size_t size;
    bw_shape_kind kind;
    double radius;       /* m: sphere, capsule, cylinder */
    double length;       /* m: a cylinder's, or a capsule's between the centres of its ends */
    bw_vec3 sides;       /* m: a box's full sizes */
    bw_vec3 normal;      /* a plane's */
    const bw_mesh *mesh; /* a mesh's */
} bw_shape;

BW_API void bw_shape_defaults(bw_shape *shape, size_t size);

#endif
