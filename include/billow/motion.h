/* Motion that is given in advance, for colliders and pins. */
#ifndef BILLOW_MOTION_H
#define BILLOW_MOTION_H

#include "billow/base.h"

typedef struct bw_keyframe {
    double time;      /* s, on the world's clock */
    bw_vec3 position; /* m */
    bw_vec3 rotation; /* degrees; each angle is interpolated by itself, so 720 is two turns */
} bw_keyframe;

/* Either a steady velocity and spin, or keyframes. A collider's keyframes replace its position and
 * rotation. A pin's are a move, and a turn about the centre of its vertices at the start. */
typedef struct bw_motion {
    size_t size;
    bw_vec3 velocity; /* m/s */
    bw_vec3 spin;     /* rad/s */
    bw_vec3 about;    /* the centre of the spin at the start, if has_about; otherwise its own */
    bool has_about;
    int32_t keyframe_count;
    const bw_keyframe *keyframes; /* in rising time; held before the first and after the last */
} bw_motion;

BW_API void bw_motion_defaults(bw_motion *motion, size_t size);

#endif
