/* What a distant light sees of the studio: at each texel, the height toward the light of the first
 * surface. Williams, "Casting Curved Shadows on Curved Surfaces", 1978. */
#ifndef BW_RENDER_SHADOW_MAP_H
#define BW_RENDER_SHADOW_MAP_H

#include "render/prop.h"

typedef struct bw_shadow_map {
    bw_float4 toward_light;
    bw_affine to_map; /* gives a column, a row and a height; texels lie at whole numbers */
    float texel;      /* studio units */
    int32_t size;     /* a multiple of four */
    float *heights;
} bw_shadow_map;

/* False if memory ran out. */
bool bw_shadow_map_make(bw_heap *heap, bw_vec3 toward_light, int32_t size, bw_shadow_map *map);

void bw_shadow_map_draw(bw_shadow_map *map, const bw_props *props);

/* Where to look a surface up, so that with a filter `width` texels wide it does not shade itself:
 * lifted along its normal, on the side of the light. */
static inline bw_float4 bw_shadow_map_place(const bw_shadow_map *map, bw_float4 position,
                                            bw_float4 normal, int32_t width)
{
    float facing = bw_dot4(normal, map->toward_light);
    bw_float4 lift = normal * bw_clampf(8 * facing, -1, 1) * 0.4F + map->toward_light * 0.15F;
    return bw_affine_apply(&map->to_map, position + lift * (map->texel * (float)width));
}

/* The weights of four texels in a row, the first `offset` from the middle of a bell. */
static inline bw_float4 bw_bell4(float offset, int32_t width)
{
    bw_float4 distance = bw_count4(offset) * (2 / (float)width);
    bw_float4 root = 1 - distance * distance;
    return root * root;
}

/* The share of the light that reaches a place, averaged over 4 or 8 texels each way. Reeves,
 * Salesin and Cook, "Rendering Antialiased Shadows with Depth Maps", 1987. */
static inline float bw_shadow_map_light(const bw_shadow_map *map, bw_float4 place, int32_t width)
{
    float before = (float)width / 2 - 1;
    bw_float4 start = place - before;
    if ((bw_bits4((start >= 0) & (start < (float)(map->size - width))) & 3) != 3)
        return 1;
    bw_int4 first = bw_truncate4(start);
    bw_float4 offset = bw_floats4(first) - place;
    const float *texels = map->heights + (ptrdiff_t)first[1] * map->size + first[0];

    bw_float4 down[2] = {bw_bell4(offset[1], width), bw_bell4(offset[1] + 4, width)};
    bw_float4 lit = {0}, across_sum = {0};
    for (int32_t column = 0; column < width; column += 4) {
        bw_float4 lit_below = {0};
        for (int32_t row = 0; row < width; row++) {
            bw_int4 is_lit = bw_load4(texels + (ptrdiff_t)row * map->size + column) <= place[2];
            lit_below += (bw_float4)(is_lit & (bw_int4)bw_all4(down[row / 4][row % 4]));
        }
        bw_float4 across = bw_bell4(offset[0] + (float)column, width);
        lit += lit_below * across;
        across_sum += across;
    }
    return bw_sum4(lit) / (bw_sum4(across_sum) * bw_sum4(width > 4 ? down[0] + down[1] : down[0]));
}

#endif
