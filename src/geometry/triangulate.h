/* Cutting a mesh's polygons into triangles. */
#ifndef BW_GEOMETRY_TRIANGULATE_H
#define BW_GEOMETRY_TRIANGULATE_H

#include "base/heap.h"
#include "billow/mesh.h"

typedef struct bw_triangles {
    int32_t count;
    int32_t *vertices; /* three for each triangle, wound as its face is */
    int32_t *corners;  /* which of the mesh's corners those are */
} bw_triangles;

/* A face of n corners gives n - 2 triangles, in the order of the faces. Concave faces are cut
 * inside their outline, and a convex quad from its first corner, unless the other diagonal is much
 * shorter. False if memory ran out. */
bool bw_triangulate(bw_heap *heap, const bw_mesh *mesh, bw_triangles *triangles);

#endif
