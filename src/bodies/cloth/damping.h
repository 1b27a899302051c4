/* The standard linear solid, for kernels. */
#ifndef BW_BODIES_CLOTH_DAMPING_H
#define BW_BODIES_CLOTH_DAMPING_H

#include "base/wide.h"

/* A strain as the material feels it: more by its lead over a slow copy, which this moves on. */
BW_INLINE bw_wide bw_with_damping(bw_wide strain, float *slow, float lead, float follow)
{
    /* The copy settles this far from the strain, and so never on numbers that slow a processor. */
    const float offset = 1e-18f;
    bw_wide copy = bw_load(slow), lag = strain - copy;
    bw_store(slow, copy + (lag + offset) * follow);
    return strain + lag * lead;
}

#endif
