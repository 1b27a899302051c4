/* Programs disagree about which axis is which. These swap and mirror them. */
#ifndef BW_FORMATS_AXES_H
#define BW_FORMATS_AXES_H

#include "base/vec3.h"

/* Where a result's x, y and z come from: each is an index into bw_axis_names. */
typedef struct bw_axes {
    int32_t from[3];
} bw_axes;

#define BW_SAME_AXES ((bw_axes){{0, 1, 2}})

/* x, y, z, -x, -y, -z, and NULL. */
extern const char *const bw_axis_names[];

static inline bw_vec3 bw_axes_apply(bw_axes axes, bw_vec3 point)
{
    const double parts[] = {point.x, point.y, point.z, -point.x, -point.y, -point.z};
    return (bw_vec3){parts[axes.from[0]], parts[axes.from[1]], parts[axes.from[2]]};
}

bw_vec3 bw_mean_of(const double *points, int32_t count);

/* Whether each of x, y and z is used once. */
bool bw_axes_are_whole(bw_axes axes);

/* True if, but for a move, other axes lay `points` far more closely on `target` than their own do.
 */
bool bw_axes_guess(const double *points, const double *target, int32_t count, bw_axes *best);

#endif
