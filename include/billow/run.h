/* Runs a scene from its first frame to its last, into a folder. */
#ifndef BILLOW_RUN_H
#define BILLOW_RUN_H

#include "billow/scene.h"

typedef enum bw_run_stage {
    BW_RUN_SIMULATING = 0,
    BW_RUN_FINISHING = 1 /* drawing pictures and closing files */
} bw_run_stage;

/* Hears how far a stage has come, from 0 to 1. Returning false stops the simulation; the files are
 * finished in any case. */
typedef bool bw_run_progress_fn(void *user, bw_run_stage stage, double share);

typedef struct bw_run_def {
    size_t size;
    const char *folder;           /* made if it is missing; NULL is "out" */
    uint32_t formats;             /* bw_format bits; GLB and GIF by default */
    bw_run_progress_fn *progress; /* may be NULL */
    void *progress_user;
    /* Frames between checkpoints; 0 is none. BW_AUTO, the default, makes one every minute. */
    int32_t checkpoint_every;
    bool resume; /* go on from the folder's checkpoint, if it has one */
} bw_run_def;

typedef struct bw_run_stats {
    size_t size;
    int32_t frames;            /* written, frame 0 included */
    bool files_finished;       /* they are whole, and hold those frames */
    double simulating_seconds; /* by the wall clock */
    double writing_seconds;    /* likewise; pictures included */
    int32_t resumed_frames;    /* written before a resume; the figures above count them too */
    bool has_checkpoint;       /* the folder holds one of this run */
} bw_run_stats;

typedef struct bw_run_estimate {
    size_t size;
    double substeps; /* in the whole run, if the substep stays as it is now */
    double seconds;  /* of simulating on one thread; a rough guide, since contact is not foreseen */
} bw_run_estimate;

BW_API void bw_run_defaults(bw_run_def *def, size_t size);

/* Runs a scene whose world has not yet been stepped, and writes its frames and report.json. After
 * BW_DIVERGED or BW_INTERRUPTED the files are whole, and hold the frames so far. After BW_BAD_INPUT
 * none have changed. `def` and `stats` may be NULL; `stats` is filled whatever the outcome. */
BW_API bw_status bw_scene_run(bw_scene *scene, const bw_run_def *def, bw_run_stats *stats,
                              size_t stats_size, bw_error *error);

/* What a run would cost. It simulates nothing. */
BW_API bw_status bw_scene_estimate(bw_scene *scene, bw_run_estimate *estimate, size_t size,
                                   bw_error *error);

#endif
