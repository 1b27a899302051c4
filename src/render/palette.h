/* One palette for a whole animation. With it and a dither that is fixed to the picture, whatever
 * stays the same from frame to frame gets the same indices, and so cannot flicker. */
#ifndef BW_RENDER_PALETTE_H
#define BW_RENDER_PALETTE_H

#include "base/heap.h"
#include "render/picture.h"

enum {
    BW_PALETTE_COLORS = 255 /* leaves one index of a byte free */
};

typedef struct bw_palette {
    bw_pixel colors[BW_PALETTE_COLORS];
    int32_t color_count;
    struct bw_color_bin *bins; /* what has been studied */
    uint8_t *nearest;          /* for a colour: its index plus one, once that has been asked for */
} bw_palette;

/* Make it, show it some pictures, and settle it. False means that memory ran out. */
bool bw_palette_make(bw_heap *heap, bw_palette *palette);
void bw_palette_study(bw_palette *palette, const bw_picture *picture);
void bw_palette_settle(bw_heap *heap, bw_palette *palette);

/* The index for a pixel at a place, dithered. */
uint8_t bw_palette_index(bw_palette *palette, bw_pixel pixel, int32_t x, int32_t y);

#endif
