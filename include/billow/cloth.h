/* Cloth, in real fabric units, on any polygon mesh. */
#ifndef BILLOW_CLOTH_H
#define BILLOW_CLOTH_H

#include "billow/body.h"
#include "billow/mesh.h"

typedef struct bw_fabric {
    size_t size;
    double density;    /* kg/m2 */
    double stretch[2]; /* N/m along warp and weft: force per width over strain */
    double shear;      /* N/m per radian */
    double bending[2]; /* N m along warp and weft */
    double thickness;  /* m */
    double friction;
    double damping; /* internal, from 0 to 1; it never slows a rigid motion */
} bw_fabric;

typedef enum bw_warp {
    BW_WARP_AUTO = 0, /* v where the UVs are a usable flat pattern; otherwise the mesh's own x */
    BW_WARP_U = 1,
    BW_WARP_V = 2,
    BW_WARP_DIRECTION = 3
} bw_warp;

typedef struct bw_cloth_def {
    size_t size;
    const bw_mesh *mesh;     /* the starting shape, which is also the shape at rest */
    const bw_fabric *fabric; /* NULL: cotton */
    double gap;              /* m between layers, half of it to a collider; BW_AUTO: thickness */
    bool self_collision;
    bool weld; /* vertices at one position are one */
    bw_warp warp;
    bw_vec3 warp_direction; /* in the mesh's own frame, for BW_WARP_DIRECTION */
    double warp_angle;      /* degrees by which the grain is then turned about each face's normal */
} bw_cloth_def;

/* The defaults are the preset "cotton". */
BW_API void bw_fabric_defaults(bw_fabric *fabric, size_t size);

/* Fills `fabric`, whose size must be set, from a preset. */
BW_API bw_status bw_fabric_preset(const char *name, bw_fabric *fabric, bw_error *error);

/* The presets' names, from 0; NULL after the last. */
BW_API const char *bw_fabric_preset_name(int32_t index);

BW_API void bw_cloth_defaults(bw_cloth_def *def, size_t size);

/* `body` may be NULL for the defaults. */
BW_API bw_status bw_cloth_add(bw_world *world, const bw_body_def *body, const bw_cloth_def *def,
                              bw_body *id, bw_error *error);

#endif
