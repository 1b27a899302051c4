/* A prop is an actor's surface as the renderer holds it: in studio units, and with its large
 * triangles cut small, because most light is worked out at vertices. */
#ifndef BW_RENDER_PROP_H
#define BW_RENDER_PROP_H

#include "render/affine.h"
#include "render/view.h"

typedef struct bw_triangle {
    int32_t vertices[3];
} bw_triangle;

/* A vertex that is added halfway between two earlier ones. */
typedef struct bw_midpoint {
    int32_t ends[2]; /* the higher first */
    int32_t sibling; /* an earlier midpoint with the same higher end, or 0 */
} bw_midpoint;

/* The light that leaves a vertex. Side 0 is the front. */
typedef struct bw_vertex_light {
    bw_float4 ambient[2];
    bw_float4 direct[2];  /* from the key light, where nothing is in its way */
    bw_float4 in_key_map; /* its last lane is the share of that light that arrives here */
} bw_vertex_light;

typedef struct bw_prop {
    const bw_actor *actor;
    bool is_scenery;
    BW_LIST(bw_midpoint) midpoints; /* they follow the actor's vertices */
    BW_LIST(bw_triangle) triangles;
    int32_t vertex_count;

    /* For each vertex, in one frame. */
    bw_float4 *positions;
    bw_float4 *normals;
    bw_float4 *projected; /* see bw_raster_project */
    bw_vertex_light *lights;
} bw_prop;

typedef struct bw_props {
    bw_prop *items;
    int32_t count;
} bw_props;

/* Makes a prop of each surface, cut for the loaded frame. False if memory ran out. */
bool bw_props_make(bw_heap *heap, const bw_reel *reel, const bw_view *view, bw_props *props);

/* Brings the positions and normals up to the loaded frame. */
void bw_prop_place(bw_prop *prop, const bw_view *view);

static inline bool bw_prop_casts_shadow(const bw_prop *prop)
{
    return prop->actor->stance.present && !prop->is_scenery;
}

#endif
