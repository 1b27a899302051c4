/* A point or vector in single precision, with a spare fourth number, in one register. */
#ifndef BW_BASE_FLOAT4_H
#define BW_BASE_FLOAT4_H

#include "base/vec3.h"

typedef float bw_float4 __attribute__((vector_size(16)));

/* A factor that scales x, y and z, and clears the fourth number. */
static inline bw_float4 bw_xyz(float factor)
{
    return (bw_float4){factor, factor, factor, 0};
}

static inline float bw_dot4(bw_float4 a, bw_float4 b)
{
    bw_float4 product = a * b;
    return product[0] + product[1] + product[2];
}

static inline bw_vec3 bw_widen(bw_float4 a)
{
    return (bw_vec3){a[0], a[1], a[2]};
}

static inline bw_float4 bw_narrow(bw_vec3 a)
{
    return (bw_float4){(float)a.x, (float)a.y, (float)a.z, 0};
}

/* Sets x, y and z, and keeps the fourth number. */
static inline void bw_set_xyz(bw_float4 *to, bw_vec3 a)
{
    *to = (bw_float4){(float)a.x, (float)a.y, (float)a.z, (*to)[3]};
}

#endif
