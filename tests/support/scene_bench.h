/* Loading scenes in tests, in the temporary folder of an output bench. */
#ifndef BW_TESTS_SCENE_BENCH_H
#define BW_TESTS_SCENE_BENCH_H

#include "billow/scene.h"
#include "support/check.h"
#include "support/output_bench.h"

#include <string.h>

#define OVERRIDES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Saves `text` as scene.yaml and loads it on one thread. `overrides` ends with NULL, or is NULL. */
static inline bw_status scene_bench_try(output_bench *bench, const char *text,
                                        const char *const *overrides, bw_scene **scene)
{
    bw_world_def world;
    bw_world_defaults(&world, sizeof world);
    world.threads = 1;
    bw_scene_def def;
    bw_scene_defaults(&def, sizeof def);
    def.path = output_bench_path(bench, "scene.yaml");
    def.world = &world;
    def.overrides = overrides;
    while (overrides && overrides[def.override_count])
        def.override_count++;
    output_bench_put(bench, "scene.yaml", text);
    return bw_scene_load(&def, scene, &bench->error);
}

static inline bw_scene *scene_bench_load(output_bench *bench, const char *text,
                                         const char *const *overrides)
{
    bw_scene *scene = NULL;
    if (scene_bench_try(bench, text, overrides, &scene) != BW_OK)
        fail_msg("%s", bench->error.message);
    return scene;
}

static inline void assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in: %s", part, text);
}

#endif
