/* Maps between the studio, the picture and the grids of shadows. */
#ifndef BW_RENDER_AFFINE_H
#define BW_RENDER_AFFINE_H

#include "base/float4.h"

/* A linear map and a move, as the images of the three axes and of the origin. */
typedef struct bw_affine {
    bw_float4 x, y, z, origin;
} bw_affine;

/* The map whose three results are dot products with these rows, plus `origin`. */
static inline bw_affine bw_affine_of_rows(bw_vec3 a, bw_vec3 b, bw_vec3 c, bw_vec3 origin)
{
    return (bw_affine){bw_narrow((bw_vec3){a.x, b.x, c.x}), bw_narrow((bw_vec3){a.y, b.y, c.y}),
                       bw_narrow((bw_vec3){a.z, b.z, c.z}), bw_narrow(origin)};
}

static inline bw_float4 bw_affine_apply(const bw_affine *map, bw_float4 point)
{
    return (map->x * point[0] + map->y * point[1]) + (map->z * point[2] + map->origin);
}

#endif
