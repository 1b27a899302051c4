/* What a run would cost. */
#include "billow/run.h"

#include "base/fields.h"
#include "billow/body.h"
#include "scene/scene.h"

#include <math.h>

/* Seconds for one triangle of cloth in one substep, on a server core with AVX2. It is the geometric
 * mean of two runs of 7,938 triangles for 30,300 substeps: 17 ns on a ball, and 37 ns in a pile. */
#define TRIANGLE_SUBSTEP_SECONDS 25e-9

bw_status bw_scene_estimate(bw_scene *scene, bw_run_estimate *estimate, size_t size,
                            bw_error *error)
{
    bw_scene_info info;
    bw_world_stats world;
    const bw_frame *frame = NULL;
    BW_TRY(bw_scene_get_info(scene, &info, sizeof info, error));
    BW_TRY(bw_world_get_stats(scene->world, &world, sizeof world, error));
    BW_TRY(bw_world_get_frame(scene->world, &frame, error));
    double triangles = 0;
    for (int32_t i = 0; i < frame->figure_count; i++)
        if (frame->figures[i]->two_sided)
            triangles += frame->figures[i]->triangle_count;

    double frames = info.last_frame + ceil(scene->world_def.preroll * info.fps);
    double substeps = frames * fmax(1, ceil(1 / (info.fps * world.substep)));
    bw_run_estimate whole = {.substeps = substeps,
                             .seconds = substeps * triangles * TRIANGLE_SUBSTEP_SECONDS};
    return bw_hand_over(&whole, sizeof whole, estimate, size, error);
}
