/* Closest points and crossings of points, edges and triangles, in double precision. */
#ifndef BW_GEOMETRY_CLOSEST_H
#define BW_GEOMETRY_CLOSEST_H

#include "base/vec3.h"

/* Four points make a pair of primitives. The value is how many of them are on its first side. */
typedef enum bw_pair_kind {
    BW_POINT_TRIANGLE = 1,
    BW_EDGE_EDGE = 2
} bw_pair_kind;

/* The sum of weights[i] points[i] leads from the second side's closest point to the first's. */
typedef struct bw_closest {
    double weights[4];
    double distance;
    bw_vec3 normal; /* along that sum, of unit length; zero if they touch */
} bw_closest;

/* Primitives may be degenerate. */
bw_closest bw_find_closest(bw_pair_kind kind, const bw_vec3 points[4]);

/* Moves a pair straight from `from` to `to`. If it may come within core + clearance, returns true,
 * and gives the closest points at the first such time. It may also report a pair that comes within
 * core + 1.1 clearance; it never misses one. */
bool bw_sweep_pair(bw_pair_kind kind, const bw_vec3 from[4], const bw_vec3 to[4], double core,
                   double clearance, bw_closest *impact);

/* True if the edge passes through the triangle, and does not merely touch it. `weights` are those
 * of the crossing on the edge's two points, and on the triangle's three. */
bool bw_edge_crosses(const bw_vec3 edge[2], const bw_vec3 triangle[3], double weights[5]);

#endif
