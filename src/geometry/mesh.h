/* Checking, copying and making meshes. */
#ifndef BW_GEOMETRY_MESH_H
#define BW_GEOMETRY_MESH_H

#include "base/heap.h"
#include "billow/mesh.h"

#include <math.h>

#define BW_LARGEST_SIZE 1e7 /* m, of a mesh or a shape: doubles still resolve nanometres there */

/* False also for a point that is not finite. */
static inline bool bw_is_within_reach(bw_vec3 point)
{
    return fabs(point.x) <= BW_LARGEST_SIZE && fabs(point.y) <= BW_LARGEST_SIZE &&
           fabs(point.z) <= BW_LARGEST_SIZE;
}

/* A mesh that owns its arrays. Hand out `&owned->mesh`; bw_mesh_free frees it. */
typedef struct bw_owned_mesh {
    bw_mesh mesh; /* views the arrays below */
    bw_heap heap;
    double *positions, *uvs;
    int32_t *face_sizes, *corners, *corner_uvs;
} bw_owned_mesh;

static inline int32_t bw_face_size(const bw_mesh *mesh, int32_t face)
{
    return mesh->face_sizes ? mesh->face_sizes[face] : 3;
}

/* A zeroed mesh to fill in, or NULL. It always has face_sizes, and has corner_uvs if it has UVs. */
bw_owned_mesh *bw_mesh_allocate(const bw_allocator *allocator, int32_t vertex_count,
                                int32_t face_count, int32_t corner_count, int32_t uv_count);

/* Checks a caller's mesh, and copies it with its positions scaled. In the copy, face_sizes and (if
 * there are UVs) corner_uvs are never NULL. Errors name the field "mesh". */
bw_status bw_mesh_adopt(const bw_allocator *allocator, const bw_mesh *given, bw_vec3 scale,
                        bw_owned_mesh **copy, bw_error *error);

#endif
