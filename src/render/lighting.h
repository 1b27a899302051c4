/* The studio's lights, which turn with the camera: one key light, and a dome of sky. */
#ifndef BW_RENDER_LIGHTING_H
#define BW_RENDER_LIGHTING_H

#include "render/shadow_map.h"

enum {
    BW_SKY_LIGHTS = 14,
    BW_KEY_FILTER = 8 /* texels */
};

typedef struct bw_lighting {
    bw_vec3 toward_key;
    bw_float4 toward_fill;
    bw_float4 eye;
    bw_shadow_map maps[1 + BW_SKY_LIGHTS]; /* the key light's is first */
} bw_lighting;

/* False if memory ran out. */
bool bw_lighting_make(bw_heap *heap, const bw_view *view, bw_lighting *lighting);

/* Lights the vertices of a prop from `first` up to `end`. The maps must have been drawn. */
void bw_light_vertices(const bw_lighting *lighting, bw_prop *prop, int32_t first, int32_t end);

/* The light that leaves a point of a triangle toward the camera. */
static inline bw_float4 bw_light_at(const bw_lighting *lighting, const bw_vertex_light *const at[3],
                                    bw_float4 weights, int32_t side)
{
    bw_float4 ambient = {0}, direct = {0}, in_key_map = {0};
    for (int32_t k = 0; k < 3; k++) {
        ambient += at[k]->ambient[side] * weights[k];
        direct += at[k]->direct[side] * weights[k];
        in_key_map += at[k]->in_key_map * weights[k];
    }
    if (bw_bits4(direct > 0) == 0)
        return ambient;
    return ambient + direct * bw_shadow_map_light(&lighting->maps[0], in_key_map, BW_KEY_FILTER);
}

#endif
