/* The shape at rest. It is given corner by corner, since it may be cut along seams. */
#ifndef BW_BODIES_CLOTH_REST_H
#define BW_BODIES_CLOTH_REST_H

#include "billow/cloth.h"
#include "bodies/entity.h"

/* Fills in three corners for each triangle of the entity's surface. */
bw_status bw_find_rest_corners(const bw_entity *entity, const bw_cloth_def *def, bw_vec3 *corners,
                               bw_error *error);

/* The mesh's vertex at a corner of the surface's triangles. */
static inline int32_t bw_vertex_at_corner(const bw_entity *entity, int32_t corner)
{
    return entity->triangles.vertices[3 * entity->surface.sources[corner / 3] + corner % 3];
}

/* Its u and v, or NULL. */
const double *bw_uv_at_corner(const bw_entity *entity, int32_t corner);

#endif
