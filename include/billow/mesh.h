/* Polygon meshes, as users hand them over. */
#ifndef BILLOW_MESH_H
#define BILLOW_MESH_H

#include "billow/base.h"

#define BW_MAX_VERTICES 10000000 /* in one mesh */
#define BW_MAX_CORNERS 60000000  /* in one mesh, over all its faces */

/* A view of the caller's arrays. Faces may be concave. Indices count from 0. */
typedef struct bw_mesh {
    size_t size;
    int32_t vertex_count;
    int32_t face_count;
    int32_t uv_count;
    const double *positions;   /* x y z for each vertex */
    const int32_t *face_sizes; /* corners in each face; NULL if all are triangles */
    const int32_t *corners;    /* the vertex at each corner, face after face */
    const double *uvs;         /* u v for each of uv_count; may be NULL */
    const int32_t *corner_uvs; /* the UV at each corner, or -1; NULL if UVs go with vertices */
} bw_mesh;

BW_API void bw_mesh_defaults(bw_mesh *mesh, size_t size);

/* A sheet of triangles in the xz plane, centred, facing +y. Vertex (i, j) has index j nx + i. Its
 * UVs have v along x and u along z. Free it with bw_mesh_free. */
BW_API bw_status bw_mesh_grid(const bw_allocator *allocator, int32_t nx, int32_t nz, double size_x,
                              double size_z, bw_mesh **mesh, bw_error *error);

/* A disc of nearly equilateral triangles, placed like a grid, with vertex 0 at its centre. */
BW_API bw_status bw_mesh_disc(const bw_allocator *allocator, double radius, int32_t rings,
                              bw_mesh **mesh, bw_error *error);

/* Frees a mesh that the library made. NULL is allowed. */
BW_API void bw_mesh_free(bw_mesh *mesh);

#endif
