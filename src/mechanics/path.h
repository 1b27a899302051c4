/* The path of a frame that moves as it is told: by a bw_motion, or from target to target. */
#ifndef BW_MECHANICS_PATH_H
#define BW_MECHANICS_PATH_H

#include "base/state.h"
#include "billow/motion.h"
#include "mechanics/pose.h"

/* What changes as a world runs. */
typedef struct bw_path_state {
    bw_pose shift; /* the teleports so far, applied after the motion */
    bw_pose from;  /* with targets: the pose at from_time... */
    bw_pose to;    /* ...and at to_time and after */
    double from_time, to_time;
    bool follows_targets, has_new_target;
} bw_path_state;

typedef struct bw_path {
    bw_motion motion; /* with its own copy of the keyframes */
    bw_pose start;
    double start_time;
    bw_vec3 keyframe_origin;
    bw_path_state state;
} bw_path;

/* Makes the path of a frame that is at `start` at `time`. Keyframed positions count from
 * `keyframe_origin`. `motion` has been through its schema; its keyframes are checked here, and
 * errors name the field "keyframes" and the item. */
bw_status bw_path_make(bw_heap *heap, const bw_motion *motion, bw_pose start, double time,
                       bw_vec3 keyframe_origin, bw_path *path, bw_error *error);

/* A motion waits while the time is negative. */
bw_pose bw_path_pose(const bw_path *path, double time);

/* True if the pose is the same at `time` and at all later times, as far as is known. */
bool bw_path_is_still(const bw_path *path, double time);

/* Sets the pose to be reached at the end of the next step, from the pose at `time`, which is now.
 * Until that step begins the frame stays where it is. */
void bw_path_set_target(bw_path *path, double time, bw_pose target);

/* Tells the path that a step runs from `start` to `end`, so that a new target can be timed. */
void bw_path_begin_step(bw_path *path, double start, double end);

/* Applies `change` after every pose, past and future, a waiting target included. */
void bw_path_teleport(bw_path *path, bw_pose change);

void bw_path_visit(bw_path *path, bw_visitor *visitor);

#endif
