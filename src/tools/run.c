#include "billow/run.h"

#include "base/fields.h"
#include "host/clock.h"
#include "scene/scene.h"
#include "tools/report.h"

#include <math.h>

/* A long frame is cut into steps, so that progress shows and a request to stop is heard. */
#define LEAST_STEPS_A_SECOND 60.0

typedef struct runner {
    bw_scene *scene;
    bw_run_def def;
    bw_output *output;
    bw_report report;
    double finishing_share;
    bool stop_asked;
} runner;

static const bw_field run_fields[] = {
    {.name = "formats",
     .type = BW_FIELD_GROUPS,
     .offset = offsetof(bw_run_def, formats),
     .unit = "",
     .most = UINT32_MAX,
     .fallback = {BW_FORMAT_GLB | BW_FORMAT_GIF}},
};

static const bw_schema run_schema = {"run", sizeof(bw_run_def), sizeof(bw_run_def), run_fields,
                                     BW_COUNT_OF(run_fields)};

void bw_run_defaults(bw_run_def *def, size_t size)
{
    bw_schema_fill(&run_schema, def, size);
}

static void tell_progress(runner *run, bw_run_stage stage, double share)
{
    if (run->def.progress && !run->def.progress(run->def.progress_user, stage, share))
        run->stop_asked = true;
}

static void hear_output(void *user, double share)
{
    runner *run = user;
    run->finishing_share = share;
    tell_progress(run, BW_RUN_FINISHING, share);
}

static bool should_hurry(void *user)
{
    runner *run = user;
    tell_progress(run, BW_RUN_FINISHING, run->finishing_share);
    return run->stop_asked;
}

static bw_status open_output(runner *run, bw_error *error)
{
    const bw_scene *scene = run->scene;
    bw_output_def def;
    bw_output_defaults(&def, sizeof def);
    def.folder = run->def.folder;
    def.formats = run->def.formats;
    def.fps = scene->info.fps;
    def.frame_count = scene->info.last_frame + 1;
    def.up = scene->info.up;
    def.camera = scene->info.camera;
    def.threads = scene->world_def.threads;
    def.allocator = scene->world_def.allocator;
    def.progress = hear_output;
    def.hurry = should_hurry;
    def.progress_user = run;
    return bw_output_open(&def, &run->output, error);
}

static void note_memory(runner *run)
{
    bw_world_stats stats;
    if (bw_world_get_stats(run->scene->world, &stats, sizeof stats, NULL) == BW_OK &&
        stats.memory > run->report.peak_memory)
        run->report.peak_memory = stats.memory;
}

static bw_status write_frame(runner *run, bw_error *error)
{
    double start = bw_clock_seconds();
    const bw_frame *frame = NULL;
    BW_TRY(bw_world_get_frame(run->scene->world, &frame, error));
    BW_TRY(bw_output_write(run->output, frame, error));
    run->report.stats.frames++;
    run->report.stats.writing_seconds += bw_clock_seconds() - start;
    note_memory(run);
    return BW_OK;
}

/* Advances from the frame before to this one. */
static bw_status reach_frame(runner *run, int32_t frame, bw_error *error)
{
    const bw_scene_info *info = &run->scene->info;
    int32_t steps = (int32_t)ceil(LEAST_STEPS_A_SECOND / info->fps);
    for (int32_t step = 0; step < steps; step++) {
        tell_progress(run, BW_RUN_SIMULATING,
                      (frame - 1 + (double)step / steps) / info->last_frame);
        if (run->stop_asked)
            return BW_INTERRUPTED;
        double start = bw_clock_seconds();
        bw_status status = bw_world_step(run->scene->world, 1 / (info->fps * steps), error);
        run->report.stats.simulating_seconds += bw_clock_seconds() - start;
        note_memory(run);
        if (status != BW_OK) {
            bw_place_error(error, (bw_place){info->path, 0, 0});
            return status;
        }
    }
    return BW_OK;
}

static bw_status simulate(runner *run, bw_error *error)
{
    BW_TRY(write_frame(run, error));
    /* If this run is killed, an earlier run's report must not speak for its frames. */
    BW_TRY(bw_report_write(run->scene, &run->report, run->def.folder, error));
    for (int32_t frame = 1; frame <= run->scene->info.last_frame; frame++) {
        BW_TRY(reach_frame(run, frame, error));
        BW_TRY(write_frame(run, error));
    }
    tell_progress(run, BW_RUN_SIMULATING, 1);
    return BW_OK;
}

static const char *status_word(bw_status status)
{
    switch (status) {
    case BW_OK:
        return "done";
    case BW_INTERRUPTED:
        return "interrupted";
    case BW_DIVERGED:
        return "diverged";
    default:
        return "failed";
    }
}

/* Of several failures the first is the one to tell, but any matters more than a request to stop. */
static void keep_worse(bw_error *outcome, bw_status status, const bw_error *later)
{
    if (status != BW_OK && (outcome->status == BW_OK || outcome->status == BW_INTERRUPTED))
        *outcome = *later;
}

/* Closes the files and writes the report, however the simulation ended. */
static void finish(runner *run, bw_error *outcome)
{
    bw_error later = {0};
    double start = bw_clock_seconds();
    bw_status closed = bw_output_close(run->output, &later);
    run->report.stats.writing_seconds += bw_clock_seconds() - start;
    run->report.stats.files_finished = closed == BW_OK && outcome->status != BW_IO_FAILED;
    if (run->stop_asked && (outcome->status == BW_OK || outcome->status == BW_INTERRUPTED))
        bw_describe(outcome, BW_INTERRUPTED, "", -1, "interrupted after frame %d of %d",
                    run->report.stats.frames - 1, run->scene->info.last_frame);
    keep_worse(outcome, closed, &later);

    run->report.status = status_word(outcome->status);
    run->report.message = outcome->status == BW_OK ? "" : outcome->message;
    keep_worse(outcome, bw_report_write(run->scene, &run->report, run->def.folder, &later), &later);
}

static bw_status start(runner *run, const bw_run_def *def, bw_error *error)
{
    if (!run->scene)
        return BW_REFUSE(error, "scene", -1, "the scene is NULL; pass one from bw_scene_load");
    BW_TRY(bw_schema_adopt(&run_schema, def, &run->def, error));
    if (!run->def.folder)
        run->def.folder = "out";
    bw_world_stats stats;
    BW_TRY(bw_world_get_stats(run->scene->world, &stats, sizeof stats, error));
    if (stats.time > 0)
        return BW_REFUSE(error, "scene", -1, "the scene's world has been stepped; load it again");
    return open_output(run, error);
}

bw_status bw_scene_run(bw_scene *scene, const bw_run_def *def, bw_run_stats *stats,
                       size_t stats_size, bw_error *error)
{
    runner run = {.scene = scene, .report = {.status = "unfinished", .message = ""}};
    if (stats)
        BW_TRY(bw_hand_over(&run.report.stats, sizeof run.report.stats, stats, stats_size, error));
    BW_TRY(start(&run, def, error));

    bw_error outcome = {0};
    outcome.status = simulate(&run, &outcome);
    finish(&run, &outcome);
    if (stats)
        bw_hand_over(&run.report.stats, sizeof run.report.stats, stats, stats_size, NULL);
    if (error && outcome.status != BW_OK)
        *error = outcome;
    return outcome.status;
}
