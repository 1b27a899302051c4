/* Laying each triangle flat, with the warp along x. */
#ifndef BW_BODIES_CLOTH_GRAIN_H
#define BW_BODIES_CLOTH_GRAIN_H

#include "billow/cloth.h"
#include "bodies/entity.h"

/* A triangle at rest. A sliver is widened a little, so that each has an area. */
typedef struct bw_flat {
    double sides[3][2]; /* side k runs from corner k + 1 to corner k + 2, anticlockwise */
    double area;
} bw_flat;

static inline double bw_flat_dot(const bw_flat *flat, int i, int j)
{
    return flat->sides[i][0] * flat->sides[j][0] + flat->sides[i][1] * flat->sides[j][1];
}

static inline double bw_flat_length(const bw_flat *flat, int side)
{
    return sqrt(bw_flat_dot(flat, side, side));
}

/* How a corner's share of a point changes along a yarn, in 1/m. */
static inline double bw_flat_slope(const bw_flat *flat, int corner, int yarn)
{
    return (yarn == 0 ? -flat->sides[corner][1] : flat->sides[corner][0]) / (2 * flat->area);
}

/* Fills one bw_flat for each triangle of the entity's surface, from its corners at rest, and says
 * in words where the warp runs. */
bw_status bw_lay_flat(const bw_entity *entity, const bw_cloth_def *def, const bw_vec3 *corners,
                      bw_flat *flats, const char **words, bw_error *error);

#endif
