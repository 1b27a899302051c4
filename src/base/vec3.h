/* Vectors in double precision, for set-up and for the rare exact paths. */
#ifndef BW_BASE_VEC3_H
#define BW_BASE_VEC3_H

#include "billow/base.h"

#include <math.h>

#define BW_PI 3.14159265358979323846

/* Unlike fmin and fmax, these compile to one instruction. With a NaN they give `b`. */
static inline double bw_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double bw_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double bw_clamp(double value, double least, double most)
{
    return bw_min(bw_max(value, least), most);
}

static inline bw_vec3 bw_add(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline bw_vec3 bw_sub(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bw_vec3 bw_scale(bw_vec3 a, double factor)
{
    return (bw_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor b */
static inline bw_vec3 bw_add_scaled(bw_vec3 a, bw_vec3 b, double factor)
{
    return bw_add(a, bw_scale(b, factor));
}

static inline bw_vec3 bw_lerp(bw_vec3 a, bw_vec3 b, double share)
{
    return bw_add_scaled(a, bw_sub(b, a), share);
}

static inline bw_vec3 bw_lowest(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){bw_min(a.x, b.x), bw_min(a.y, b.y), bw_min(a.z, b.z)};
}

static inline bw_vec3 bw_highest(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){bw_max(a.x, b.x), bw_max(a.y, b.y), bw_max(a.z, b.z)};
}

static inline double bw_dot(bw_vec3 a, bw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bw_vec3 bw_cross(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double bw_length(bw_vec3 a)
{
    return sqrt(bw_dot(a, a));
}

/* The direction of `a`, or zero if it has none. */
static inline bw_vec3 bw_unit(bw_vec3 a)
{
    double length = bw_length(a);
    return length > 0 ? bw_scale(a, 1 / length) : (bw_vec3){0, 0, 0};
}

static inline bool bw_is_finite(bw_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline bool bw_is_zero(bw_vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* Vector `index` of a packed array. */
static inline bw_vec3 bw_vec3_at(const double *values, int32_t index)
{
    const double *at = values + 3 * (size_t)index;
    return (bw_vec3){at[0], at[1], at[2]};
}

static inline void bw_vec3_put(double *values, int32_t index, bw_vec3 value)
{
    double *at = values + 3 * (size_t)index;
    at[0] = value.x;
    at[1] = value.y;
    at[2] = value.z;
}

#endif
