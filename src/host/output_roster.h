/* The bodies of a run, as its first frame had them. Every frame is checked against it. */
#ifndef BW_HOST_OUTPUT_ROSTER_H
#define BW_HOST_OUTPUT_ROSTER_H

#include "base/heap.h"
#include "billow/frame.h"

typedef struct bw_roster {
    int32_t count;
    bw_figure *figures; /* without their arrays */
} bw_roster;

/* Refuses names that cannot be folders of their own inside the output folder. */
bw_status bw_roster_make(bw_heap *heap, const bw_frame *first, bw_roster *roster, bw_error *error);

/* Refuses a frame that holds other bodies, or is not finite. */
bw_status bw_roster_check(const bw_roster *roster, const bw_frame *frame, bw_error *error);

/* Whether a figure has vertices that the user wants written. */
static inline bool bw_is_written(const bw_figure *figure)
{
    return figure->output && figure->geometry == BW_GEOMETRY_SURFACE;
}

#endif
