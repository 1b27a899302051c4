/* The track of vertices that move as they are told: by a bw_animation, or from target to target. */
#ifndef BW_MECHANICS_TRACK_H
#define BW_MECHANICS_TRACK_H

#include "base/state.h"
#include "base/vec3.h"
#include "billow/animation.h"
#include "billow/mesh.h"

typedef struct bw_track {
    bw_animation animation; /* with no `sample`, the vertices stay until they get a target */
    const bw_mesh *mesh;    /* already scaled */
    bw_vec3 scale;
    double *keys[2]; /* scaled positions at two times */
    double times[2];
    bool follows_targets, has_new_target;
    double share; /* of the way between them, at the time last sought */
} bw_track;

/* `animation` has been through its schema. False if memory ran out. */
bool bw_track_make(bw_heap *heap, const bw_animation *animation, const bw_mesh *mesh, bw_vec3 scale,
                   bw_track *track);

void bw_track_seek(bw_track *track, double time);

/* At the time last sought. */
static inline bw_vec3 bw_track_at(const bw_track *track, int32_t vertex)
{
    return bw_lerp(bw_vec3_at(track->keys[0], vertex), bw_vec3_at(track->keys[1], vertex),
                   track->share);
}

/* True if no vertex moves from `time` to `later`, as far as is known. */
bool bw_track_is_still(const bw_track *track, double time, double later);

/* As bw_path_set_target and bw_path_begin_step. Errors name the field "positions". */
bw_status bw_track_set_target(bw_track *track, double time, const float *positions, size_t stride,
                              bw_error *error);
void bw_track_begin_step(bw_track *track, double start, double end);

void bw_track_visit(bw_track *track, bw_visitor *visitor);

#endif
