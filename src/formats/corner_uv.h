/* Looking up a mesh's UVs. */
#ifndef BW_FORMATS_CORNER_UV_H
#define BW_FORMATS_CORNER_UV_H

#include "billow/mesh.h"

/* Which UV lies at a corner, or -1. */
static inline int32_t bw_corner_uv(const bw_mesh *mesh, int32_t corner)
{
    if (!mesh->uvs)
        return -1;
    int32_t uv = mesh->corner_uvs ? mesh->corner_uvs[corner] : mesh->corners[corner];
    return uv < mesh->uv_count ? uv : -1;
}

#endif
