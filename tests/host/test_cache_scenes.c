/* Point caches move colliders, once or in a loop. */
#include "support/animation_bench.h"

#define CORNER_LINES "v 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n"
#define PLAYING(keys) "fps: 10\n" COLLIDER("a.obj", ", animation: {file: " keys "}")
#define LOOPING(keys) "fps: 10\n" COLLIDER("a.obj", ", loop: true, animation: {file: " keys "}")
#define SHIFTED(x) 1 + (x), 0, 0, x, 2, 0, x, 0, 3
#define BENT(x) 1, 0, 0, x, 2, 0, 0, 0, 3

static const float sliding[] = {SHIFTED(0), SHIFTED(1), SHIFTED(3)};

static int set_up(void **state)
{
    int status = output_bench_set_up(state);
    output_bench_put(*state, "a.obj", CORNER_LINES);
    return status;
}

static void pc2_plays_at_the_scenes_rate_unless_told(void **state)
{
    save_sample(*state, "a.pc2", sample_pc2(sliding, 3, 3, 1));
    assert_vertex(*state, PLAYING("a.pc2"), 1, 0.15, 2, 2, 0);
    assert_vertex(*state, PLAYING("a.pc2"), 1, 1, 3, 2, 0);
    assert_vertex(*state, PLAYING("a.pc2, fps: 25"), 1, 0.04, 1, 2, 0);
    assert_vertex(*state, PLAYING("a.pc2, offset: 50 ms"), 1, 0, 0.5, 2, 0);
    assert_warning(*state, PLAYING("a.pc2"), NULL);
    save_sample(*state, "b.PC2", sample_pc2(sliding, 3, 3, 0.5f));
    assert_vertex(*state, PLAYING("b.PC2"), 1, 0.05, 1, 2, 0);
    save_sample(*state, "a.pc2", sample_pc2(sliding + 9, 3, 1, 1));
    assert_vertex(*state, LOOPING("a.pc2"), 1, 0.5, 1, 2, 0);
}

static void mdd_keeps_its_own_times_unless_told(void **state)
{
    save_sample(*state, "a.mdd", sample_mdd(sliding, 3, 3, (float[]){5, 5.5f, 7}));
    assert_vertex(*state, PLAYING("a.mdd"), 1, 0.5, 1, 2, 0);
    assert_vertex(*state, PLAYING("a.mdd"), 1, 1.25, 2, 2, 0);
    save_sample(*state, "a.mdd", sample_mdd(sliding, 3, 3, (float[]){0, 0, 0}));
    assert_scene_refused(*state, PLAYING("a.mdd"), "a.mdd: its times do not rise at frame 1");
    assert_vertex(*state, PLAYING("a.mdd, fps: 2"), 1, 0.75, 2, 2, 0);
}

static void numbered_files_are_counted_up(void **state)
{
    output_bench_put(*state, "take2_9.obj", CORNER_LINES);
    output_bench_put(*state, "take2_10.obj", "v 1 0 0\nv 1 2 0\nv 0 0 3\nf 1 2 3\n");
    assert_vertex(*state, PLAYING("take2_9.obj"), 1, 0.05, 0.5, 2, 0);
    assert_vertex(*state, PLAYING("take2_10.obj"), 1, 0, 1, 2, 0);
    assert_warning(*state, PLAYING("take2_10.obj"), "only one frame");
    assert_vertex(*state, PLAYING("'take2_#.obj'"), 1, 0.05, 0.5, 2, 0);
    assert_scene_refused(*state, PLAYING("'walk_####.obj'"), "a '#' for each digit");
    assert_scene_refused(*state, PLAYING("a.obj"), "has no frame number");
    output_bench_put(*state, "take2_12.obj", CORNER_LINES);
    assert_scene_refused(*state, PLAYING("take2_9.obj"), "frame 11 is missing");
    output_bench_put(*state, "take2_11.obj", "v 5 5 5\n" CORNER_LINES);
    assert_scene_refused(*state, PLAYING("take2_9.obj"),
                         "take2_11.obj: it has 4 vertices, and the first frame has 3");
}

static void an_object_is_picked_from_every_frame(void **state)
{
    output_bench_put(*state, "f01.obj",
                     "o a\n" CORNER_LINES "o b\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 4 5 6\n");
    output_bench_put(*state, "f02.obj", "o b\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3\n");
    assert_vertex(*state, COLLIDER("f01.obj", ", object: b, animation: {file: f01.obj, fps: 1}"), 1,
                  0.5, 1, 0, 0.5);
}

static void a_loop_carries_its_travel_on(void **state)
{
    save_sample(*state, "a.pc2", sample_pc2(sliding, 3, 3, 1));
    assert_vertex(*state, LOOPING("a.pc2"), 1, 0.5, 7, 2, 0);
    assert_warning(*state, LOOPING("a.pc2"), NULL);
}

static void a_cycle_loops_with_or_without_its_last_frame(void **state)
{
    const float cycle[] = {BENT(0), BENT(1), BENT(0), BENT(-1), BENT(0)};
    for (int32_t frames = 4; frames <= 5; frames++) {
        save_sample(*state, "a.pc2", sample_pc2(cycle, 3, frames, 1));
        assert_vertex(*state, LOOPING("a.pc2"), 1, 0.325, -0.75, 2, 0);
        assert_vertex(*state, LOOPING("a.pc2"), 1, 0.9, 1, 2, 0);
        assert_warning(*state, LOOPING("a.pc2"), NULL);
    }
}

/* A smooth step over half a second peaks at 1.5 times its mean speed: 3 m/s, less the take's 0.5.
 */
static void ends_that_differ_are_blended_without_a_jump(void **state)
{
    save_sample(*state, "a.pc2", sample_pc2((float[]){BENT(0), BENT(1)}, 3, 2, 20));
    assert_warning(*state, LOOPING("a.pc2"), "blended into it over the last 0.5 s");
    assert_vertex(*state, LOOPING("a.pc2"), 1, 3.5, 0.75, 2, 0);
    bw_scene *scene = scene_bench_load(*state, LOOPING("a.pc2"), NULL);
    double fastest = 0;
    for (int32_t frame = 0; frame < 300; frame++) {
        double before = first_figure(scene)->positions[3];
        assert_ok(bw_world_step(bw_scene_world(scene), 1.0 / 120, fault()));
        fastest = bw_max(fastest, 120 * fabs(first_figure(scene)->positions[3] - before));
    }
    assert_near(fastest, 2.5, 0.01);
    bw_scene_destroy(scene);
}

static void other_axes_and_units_are_noticed(void **state)
{
    save_sample(*state, "a.pc2", sample_pc2((float[18]){100, 0, 0, 0, 200, 0, 0, 0, 300}, 3, 2, 1));
    assert_warning(*state, PLAYING("a.pc2"), "edges 100 times as long");
    save_sample(*state, "a.pc2", sample_pc2((float[18]){1, 0, 0, 0, 0, 2, 0, -3, 0}, 3, 2, 1));
    assert_warning(*state, PLAYING("a.pc2"), "add 'axes: [x, z, -y]'");
    assert_warning(*state, PLAYING("a.pc2, axes: [x, z, -y]"), NULL);
    assert_vertex(*state, PLAYING("a.pc2, axes: [x, Z, -y]"), 2, 0, 0, 0, 3);
    assert_scene_refused(*state, PLAYING("a.pc2, axes: [x, -x, y]"), "each of x, y and z once");
}

static void assert_cache_refused(output_bench *bench, file_sample file, const char *words)
{
    save_sample(bench, "a.pc2", file);
    assert_scene_refused(bench, PLAYING("a.pc2"), words);
}

static void bad_caches_are_refused(void **state)
{
    const file_sample good = sample_pc2(sliding, 3, 3, 1);
    file_sample bad = good;
    bad.size--;
    assert_cache_refused(
        *state, bad,
        "a.pc2: it is cut short: its header gives 3 frames of 3 vertices, and it has room for 2");
    bad = good;
    bad.bytes[28] = 2;
    assert_cache_refused(*state, bad, "more than the 2 frames");
    bad.bytes[19] = 0x7f;
    assert_cache_refused(*state, bad, "the limit of 10000000 vertices");
    assert_cache_refused(*state, sample_pc2(sliding, 3, 0, 1), "0 frames");
    assert_cache_refused(*state, sample_pc2(sliding, 3, 3, 0), "0 frames apart");
    assert_cache_refused(*state, sample_pc2(sliding, 9, 1, 1),
                         "moves 9 vertices, and the mesh has 3");
    assert_cache_refused(*state, sample_pc2((float[]){BENT(0), BENT(NAN)}, 3, 2, 1),
                         "vertex 1 of frame 1");
    assert_cache_refused(*state, sample_mdd(sliding, 3, 1, sliding),
                         "does not begin with POINTCACHE2");
    save_sample(*state, "a.mdd", good);
    assert_scene_refused(*state, PLAYING("a.mdd"), "it is a PC2 file");
    assert_scene_refused(*state, PLAYING("gone.mdd"), "scene.yaml:2:");
    assert_scene_refused(*state, PLAYING("a.abc"), "is no point cache");
    assert_scene_refused(*state, PLAYING("a.pc2, clip: 1"), "has no clips");
    assert_scene_refused(*state,
                         "bodies: [{type: collider, shape: {sphere: 1}, animation: {file: a.pc2}}]",
                         "nothing to play");
}

#define cache_test(test) cmocka_unit_test_setup_teardown(test, set_up, output_bench_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cache_test(pc2_plays_at_the_scenes_rate_unless_told),
        cache_test(mdd_keeps_its_own_times_unless_told),
        cache_test(numbered_files_are_counted_up),
        cache_test(an_object_is_picked_from_every_frame),
        cache_test(a_loop_carries_its_travel_on),
        cache_test(a_cycle_loops_with_or_without_its_last_frame),
        cache_test(ends_that_differ_are_blended_without_a_jump),
        cache_test(other_axes_and_units_are_noticed),
        cache_test(bad_caches_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
