/* Pictures and their colours. */
#ifndef BW_RENDER_PICTURE_H
#define BW_RENDER_PICTURE_H

#include "base/float4.h"

/* Where a pixel's four samples lie in it: on a turned grid, so that edges that are nearly level or
 * upright get four steps. */
#define BW_SAMPLES_ACROSS ((bw_float4){0.375F, 0.875F, 0.125F, 0.625F})
#define BW_SAMPLES_DOWN ((bw_float4){0.125F, 0.375F, 0.625F, 0.875F})

typedef struct bw_pixel {
    uint8_t red, green, blue; /* sRGB */
    uint8_t spare;
} bw_pixel;

typedef struct bw_picture {
    int32_t width, height;
    bw_pixel *pixels; /* row after row, from the top */
} bw_picture;

/* A rectangle of pixels, without its right and bottom edges. */
typedef struct bw_region {
    int32_t left, top, right, bottom;
} bw_region;

static inline bw_pixel *bw_picture_row(const bw_picture *picture, int32_t y)
{
    return picture->pixels + (size_t)y * (size_t)picture->width;
}

/* Light adds up, and is taken to be the square of sRGB: near enough, and the same everywhere. */
static inline bw_float4 bw_light_of_color(bw_vec3 color)
{
    return bw_narrow(color) * bw_narrow(color);
}

static inline bw_float4 bw_light_of_pixel(bw_pixel pixel)
{
    bw_float4 color = bw_floats4((bw_int4){pixel.red, pixel.green, pixel.blue, 0}) * (1 / 255.0F);
    return color * color;
}

static inline bw_pixel bw_pixel_of_light(bw_float4 light)
{
    bw_int4 levels = bw_truncate4(bw_sqrt4(bw_clamp4(light, 0, 1)) * 255 + 0.5F);
    return (bw_pixel){(uint8_t)levels[0], (uint8_t)levels[1], (uint8_t)levels[2], 0};
}

#endif
