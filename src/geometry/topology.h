/* How triangles hang together: welding, and edges. */
#ifndef BW_GEOMETRY_TOPOLOGY_H
#define BW_GEOMETRY_TOPOLOGY_H

#include "geometry/triangulate.h"

/* The surface that a mesh stands for. Its nodes are the vertices that some triangle uses, with
 * those at one position merged. Triangles that collapse, and repeats of a triangle in either
 * winding, are left out. */
typedef struct bw_welded {
    int32_t node_count, triangle_count;
    int32_t *node_of_vertex; /* -1 for a vertex that is at no node */
    bw_vec3 *positions;      /* of the nodes */
    int32_t *triangles;      /* three nodes each */
    int32_t *sources;        /* for each triangle, its index in the bw_triangles */
} bw_welded;

/* Without `merge`, vertices stay apart. False if memory ran out. */
bool bw_weld(bw_heap *heap, const bw_mesh *mesh, const bw_triangles *triangles, bool merge,
             bw_welded *welded);

/* Side k of triangle t has the index 3 t + k, and lies opposite its corner k. */
typedef struct bw_edges {
    int32_t count;
    int32_t *nodes;        /* two for each edge, the lower first */
    int32_t *edge_of_side; /* for each side */
    /* For each side, the side that faces it, or -1; facing is mutual, whatever the windings. Where
     * more than two triangles meet, they are paired off, the flattest pair first (among 32 at
     * a time, should there be more). */
    int32_t *twin;
    bool closed; /* every edge has exactly two triangles */
} bw_edges;

/* False if memory ran out. */
bool bw_find_edges(bw_heap *heap, const bw_welded *surface, bw_edges *edges);

#endif
