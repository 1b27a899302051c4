/* Colours are grouped by cutting in two, again and again, the group that fits worst. After Wan,
 * Wong and Prusinkiewicz, "An Algorithm for Multidimensional Data Clustering", 1988. */
#include "render/palette.h"

enum {
    STUDY_BITS = 6, /* of each channel */
    LOOKUP_BITS = 7,
    BIN_COUNT = 1 << 3 * STUDY_BITS
};

/* The eye tells greens apart best. */
static const bw_float4 importance = {3, 4, 2, 0};

/* Sums of red, green and blue, and the number of pixels. Once settling, the mean and a weight. */
typedef struct bw_color_bin {
    bw_float4 value;
} bin;

typedef struct group {
    int32_t first, end;
    bw_float4 mean;
    bw_float4 errors; /* weighted sums of squares, along each channel */
} group;

static int32_t cell_of(bw_int4 color, int32_t bits)
{
    bw_int4 high = color >> (8 - bits);
    return (high[0] << bits | high[1]) << bits | high[2];
}

bool bw_palette_make(bw_heap *heap, bw_palette *palette)
{
    *palette = (bw_palette){.bins = BW_NEW(heap, bin, BIN_COUNT),
                            .nearest = BW_NEW(heap, uint8_t, 1 << 3 * LOOKUP_BITS)};
    return palette->bins && palette->nearest;
}

void bw_palette_study(bw_palette *palette, const bw_picture *picture)
{
    /* Few enough pixels that the sums stay precise. An odd step visits every column. */
    int32_t count = picture->width * picture->height, step = count / 100000 | 1;
    for (int32_t i = 0; i < count; i += step) {
        bw_pixel pixel = picture->pixels[i];
        bw_int4 color = {pixel.red, pixel.green, pixel.blue, 1};
        palette->bins[cell_of(color, STUDY_BITS)].value += bw_floats4(color);
    }
}

/* Moves the bins that were hit to the front. Weighing them by the root of their count keeps a wide
 * backdrop from taking the colours that a small body needs. */
static int32_t gather_bins(bin *bins)
{
    int32_t count = 0;
    for (int32_t i = 0; i < BIN_COUNT; i++) {
        bw_float4 sums = bins[i].value;
        if (sums[3] == 0)
            continue;
        bins[count].value = sums / sums[3];
        bins[count++].value[3] = sqrtf(sums[3]);
    }
    return count;
}

static group make_group(const bin *bins, int32_t first, int32_t end)
{
    group made = {.first = first, .end = end};
    float weight = 0;
    for (int32_t i = first; i < end; i++) {
        made.mean += bins[i].value * bins[i].value[3];
        weight += bins[i].value[3];
    }
    made.mean /= weight;
    for (int32_t i = first; i < end && end - first > 1; i++) {
        bw_float4 apart = bins[i].value - made.mean;
        made.errors += apart * apart * importance * bins[i].value[3];
    }
    return made;
}

/* Sorts a group about the mean of its worst channel, and returns where the second part starts. */
static int32_t part_group(bin *bins, const group *whole)
{
    int32_t channel = whole->errors[1] > whole->errors[0];
    channel = whole->errors[2] > whole->errors[channel] ? 2 : channel;
    int32_t middle = whole->first;
    for (int32_t i = whole->first; i < whole->end; i++) {
        if (bins[i].value[channel] >= whole->mean[channel])
            continue;
        bin lower = bins[i];
        bins[i] = bins[middle];
        bins[middle++] = lower;
    }
    return middle > whole->first && middle < whole->end ? middle : whole->first + 1;
}

void bw_palette_settle(bw_heap *heap, bw_palette *palette)
{
    group groups[BW_PALETTE_COLORS];
    groups[0] = make_group(palette->bins, 0, gather_bins(palette->bins));
    int32_t count = 1;
    for (; count < BW_PALETTE_COLORS; count++) {
        group *worst = groups;
        for (group *other = groups; other < groups + count; other++)
            if (bw_sum4(other->errors) > bw_sum4(worst->errors))
                worst = other;
        if (bw_sum4(worst->errors) == 0)
            break;
        int32_t middle = part_group(palette->bins, worst);
        groups[count] = make_group(palette->bins, middle, worst->end);
        *worst = make_group(palette->bins, worst->first, middle);
    }
    for (int32_t i = 0; i < count; i++) {
        bw_int4 mean = bw_truncate4(bw_clamp4(groups[i].mean + 0.5F, 0, 255));
        palette->colors[i] = (bw_pixel){(uint8_t)mean[0], (uint8_t)mean[1], (uint8_t)mean[2], 0};
    }
    palette->color_count = count;
    bw_heap_give_back(heap, palette->bins);
    palette->bins = NULL;
}

static uint8_t find_nearest(const bw_palette *palette, bw_int4 color)
{
    bw_float4 middle = bw_floats4(color & ~1) + 0.5F; /* of its cell in the table */
    int32_t best = 0;
    float least = INFINITY;
    for (int32_t i = 0; i < palette->color_count; i++) {
        bw_pixel other = palette->colors[i];
        bw_float4 apart = bw_floats4((bw_int4){other.red, other.green, other.blue, 0}) - middle;
        float distance = bw_sum4(apart * apart * importance);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint8_t)best;
}

uint8_t bw_palette_index(bw_palette *palette, bw_pixel pixel, int32_t x, int32_t y)
{
    /* Bayer's pattern, as wide as the usual step between two colours of the palette. */
    static const float nudges[4][4] = {
        {-2, 0, -2, 1}, {1, -1, 2, -1}, {-1, 1, -2, 0}, {2, 0, 1, -1}};
    bw_float4 wanted = bw_floats4((bw_int4){pixel.red, pixel.green, pixel.blue, 0});
    bw_int4 color = bw_truncate4(bw_clamp4(wanted + nudges[y & 3][x & 3], 0, 255));
    uint8_t *known = &palette->nearest[cell_of(color, LOOKUP_BITS)];
    if (*known == 0)
        *known = find_nearest(palette, color) + 1;
    return *known - 1;
}
