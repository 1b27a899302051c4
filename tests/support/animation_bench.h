/* Scenes of one animated collider, in the temporary folder of an output bench. */
#ifndef BW_TESTS_ANIMATION_BENCH_H
#define BW_TESTS_ANIMATION_BENCH_H

#include "scene/scene.h"
#include "support/animation_samples.h"
#include "support/expect.h"
#include "support/scene_bench.h"

#include <stdio.h>

/* `keys` are more of the body's own, each after a comma. */
#define COLLIDER(file, keys) "bodies: [{type: collider, shape: {mesh: " file "}" keys "}]\n"

static inline void save_sample(output_bench *bench, const char *name, file_sample sample)
{
    FILE *file = fopen(output_bench_path(bench, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(sample.bytes, 1, sample.size, file), sample.size);
    assert_int_equal(fclose(file), 0);
}

static inline const bw_figure *first_figure(bw_scene *scene)
{
    const bw_frame *frame = NULL;
    assert_ok(bw_world_get_frame(bw_scene_world(scene), &frame, fault()));
    return frame->figures[0];
}

/* Loads a scene afresh, and gives where a vertex of its first body is at a time. */
static inline bw_vec3 vertex_at(output_bench *bench, const char *text, int32_t vertex, double time)
{
    bw_scene *scene = scene_bench_load(bench, text, NULL);
    if (time > 0)
        assert_ok(bw_world_step(bw_scene_world(scene), time, fault()));
    bw_vec3 point = bw_vec3_at(first_figure(scene)->positions, vertex);
    bw_scene_destroy(scene);
    return point;
}

#define assert_vertex(bench, text, vertex, time, x, y, z)                                          \
    assert_close(vertex_at(bench, text, vertex, time), xyz(x, y, z), 1e-4)

/* Loading must give one warning, with these words; or none, if they are NULL. */
static inline void assert_warning(output_bench *bench, const char *text, const char *words)
{
    bw_scene *scene = scene_bench_load(bench, text, NULL);
    assert_int_equal(scene->bodies[0].notes.count, words != NULL);
    if (words)
        assert_holds(scene->bodies[0].notes.items[0].text, words);
    bw_scene_destroy(scene);
}

static inline void assert_scene_refused(output_bench *bench, const char *text, const char *words)
{
    bw_scene *scene = NULL;
    assert_int_equal(scene_bench_try(bench, text, NULL, &scene), BW_BAD_INPUT);
    assert_holds(bench->error.message, words);
    assert_holds(bench->error.message, "; ");
}

/* Replaces the first `old` in a sample with other text, and gives the result. */
static inline file_sample edited(file_sample sample, const char *old, const char *fresh)
{
    file_sample result = {0};
    const char *at = strstr(sample.bytes, old);
    assert_non_null(at);
    result.size = (size_t)snprintf(result.bytes, sizeof result.bytes, "%.*s%s%s",
                                   (int)(at - sample.bytes), sample.bytes, fresh, at + strlen(old));
    return result;
}

#endif
