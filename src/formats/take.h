/* A take is a recorded motion of a mesh's vertices, from whatever kind of file. */
#ifndef BW_FORMATS_TAKE_H
#define BW_FORMATS_TAKE_H

#include "billow/animation.h"

typedef struct bw_take {
    bw_sample_fn *sample; /* at a time from 0 to `length` */
    void *user;
    int32_t vertex_count;
    double length; /* s */
    double fps;    /* of its frames, or 0 if it is a curve */
} bw_take;

#endif
