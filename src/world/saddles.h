/* A saddle keeps a point at its offset from the nearest place on a deforming surface, and turns it
 * with that triangle. Points are about the nodes' origin. */
#ifndef BW_WORLD_SADDLES_H
#define BW_WORLD_SADDLES_H

#include "bodies/entity.h"

typedef struct bw_saddle {
    double weights[3];
    bw_vec3 offset; /* along the triangle's first side, across it, and along its normal */
    int32_t triangle;
} bw_saddle;

/* `at` has the positions of the surface's own nodes. */
bw_saddle bw_saddle_for(const bw_welded *surface, const bw_float4 *at, bw_vec3 point);
bw_vec3 bw_saddle_point(const bw_welded *surface, const bw_float4 *at, const bw_saddle *saddle);

#endif
