/* The shadow of one wide light on a plane, crisp where things touch it and softer as they rise.
 *
 * Each triangle drops its area, as the light sees it, into a pyramid of grids, at the level whose
 * cells are as wide as its penumbra. Blurring the pyramid down into its finest grid then gives how
 * many layers lie between each cell and the light. Nothing is sampled, so nothing flickers. */
#ifndef BW_RENDER_PLANE_SHADOW_H
#define BW_RENDER_PLANE_SHADOW_H

#include "render/prop.h"

enum {
    BW_PLANE_CELLS = 192, /* each way, in the finest grid */
    BW_PLANE_LEVELS = 6
};

#define BW_PLANE_HALF_WIDTH 3.0 /* studio units from the grid's middle to its edge */

typedef struct bw_plane_shadow {
    bw_affine to_grid;   /* along the light: gives a column and a row, and the length of the way */
    float spread;        /* of the penumbra, for each unit of the way */
    bw_float4 to_layers; /* turns a triangle's cross product into cells covered */
    float *levels[BW_PLANE_LEVELS];
    float *scratch;
} bw_plane_shadow;

/* False if memory ran out. */
bool bw_plane_shadow_make(bw_heap *heap, bw_plane_shadow *shadow);

/* The grid lies in the xz plane of `pose`, about its position. Without `toward_light`, the light is
 * the whole sky over the plane. */
void bw_plane_shadow_aim(bw_plane_shadow *shadow, bw_pose pose, const bw_vec3 *toward_light);

/* Leaves the layers over each cell in levels[0]. */
void bw_plane_shadow_draw(bw_plane_shadow *shadow, const bw_props *props);

#endif
