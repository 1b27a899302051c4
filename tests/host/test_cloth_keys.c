/* Maps, painted pins, follow, rest, the wind's keyframes, and meshes of each format, in scenes. */
#include "billow/billow.h"
#include "scene/scene.h"
#include "support/comma_locale.h"
#include "support/mesh_samples.h"
#include "support/scene_bench.h"

#include <stdio.h>

/* A level square, whose far side is painted red and is a group. */
#define SQUARE_FACES "f 1 3 2\nf 2 3 4\n"
#define SQUARE                                                                                     \
    "v 0 0 0 1 1 1\nv 1 0 0 1 .7 .7\nv 0 0 1 1 0 0\nv 1 0 1 .9 .2 0\n"                             \
    "vt 0 0\nvt 2 0\nvt 0 .5\nvt 2 .5\nf 1/1 3/3 2/2\ng hem\nf 2/2 3/3 4/4\n"
#define RAISED(y) "v 0 " y " 0\nv 1 " y " 0\nv 0 " y " 1\nv 1 " y " 1\n" SQUARE_FACES
#define CLOTH(keys) "air: {density: 0}\nbodies:\n- {type: cloth, mesh: a.obj, " keys "}"

static const bw_figure *first_figure(bw_scene *scene)
{
    const bw_frame *frame = NULL;
    assert_int_equal(bw_world_get_frame(bw_scene_world(scene), &frame, NULL), BW_OK);
    return frame->figures[0];
}

static bw_scene *run_for(output_bench *bench, const char *text, const char *const *changes,
                         double seconds)
{
    output_bench_put(bench, "a.obj", SQUARE);
    bw_scene *scene = scene_bench_load(bench, text, changes);
    assert_int_equal(bw_world_step(bw_scene_world(scene), seconds, NULL), BW_OK);
    return scene;
}

static bw_body_stats first_stats(bw_scene *scene)
{
    bw_body_stats stats;
    assert_int_equal(
        bw_body_get_stats(scene->world, scene->bodies[0].id, &stats, sizeof stats, NULL), BW_OK);
    return stats;
}

static double height_after(output_bench *bench, const char *text, double seconds)
{
    bw_scene *scene = run_for(bench, text, NULL, seconds);
    double height = first_figure(scene)->positions[1];
    bw_scene_destroy(scene);
    return height;
}

/* A bit for each of the four vertices that does not fall. */
static int32_t held_vertices(output_bench *bench, const char *text)
{
    bw_scene *scene = run_for(bench, text, NULL, 0.02);
    int32_t held = 0;
    for (int32_t i = 0; i < 4; i++)
        held |= (fabs(first_figure(scene)->positions[3 * i + 1]) < 2e-4) << i;
    bw_scene_destroy(scene);
    return held;
}

static void pins_go_by_colour_group_or_map(void **state)
{
    output_bench_put(*state, "w.csv",
                     "\xef\xbb\xbf"
                     "Weight\r\n0.5\r\n\"0\"\r\n# two more\r\n0.49, 1;\r\n");
    assert_int_equal(held_vertices(*state, CLOTH("pins: [color: Red]")), 0xc);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [color: '#ffffff']")), 0x1);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [{color: [1, .6, .6], vertices: [3]}]")),
                     0xa);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [map: green]")), 0x3);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [map: hem]")), 0xe);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [map: {group: hem, to: [1, 0]}]")), 0x1);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [map: {channel: red, from: [1, .9]}]")),
                     0x8);
    assert_int_equal(held_vertices(*state, CLOTH("pins: [map: w.csv]")), 0x9);
}

static double stored_energy(output_bench *bench, const char *text)
{
    bw_scene *scene = run_for(bench, text, OVERRIDES("quality=high"), 0);
    double energy = first_stats(scene).elastic_energy;
    bw_scene_destroy(scene);
    return energy;
}

static void rest_shapes_load_the_cloth_and_maps_scale_that_load(void **state)
{
    output_bench_put(*state, "small.obj",
                     "v 0 0 0\nv .99 0 0\nv 0 0 .99\nv .99 0 .99\n" SQUARE_FACES);
    output_bench_put(*state, "quarter.txt", "[0.25, 0.25, 0.25, 0.25]");
    assert_near(stored_energy(*state, CLOTH("rest: Mesh")), 0, 1e-9);
    assert_at_least(stored_energy(*state, CLOTH("rest: UV")), 100);
    /* Half the stiffness times the square of the strain, along warp and weft. */
    double whole = stored_energy(*state, CLOTH("rest: small.obj, fabric: {stretch: 1000}"));
    assert_near(whole, 0.1, 0.002);
    assert_near(
        stored_energy(*state,
                      CLOTH("rest: small.obj, fabric: {stretch: 1000}, stretch_map: quarter.txt")),
        whole / 4, 1e-4);
    assert_near(
        stored_energy(*state,
                      CLOTH("rest: small.obj, fabric: {stretch: 1000}, bending_map: quarter.txt")),
        whole, 1e-4);
}

static void a_bending_map_lets_a_clamped_sheet_droop(void **state)
{
    static const char text[] =
        "bodies: [{type: cloth, mesh: {grid: [2, 5], size: [.05, .1]}, "
        "fabric: {bending: 1e-3}, drag: 20, pins: [vertices: [6, 7, 8, 9]]}]";
    output_bench_put(*state, "half.txt", ".5 .5 .5 .5 .5 .5 .5 .5 .5 .5");
    double droop = height_after(*state, text, 1);
    bw_scene *scene = run_for(*state, text, OVERRIDES("bodies.0.bending_map=half.txt"), 1);
    assert_near(first_figure(scene)->positions[1] / droop, 2, 0.15);
    bw_scene_destroy(scene);
}

static void a_cloth_follows_a_still_or_moving_copy(void **state)
{
    output_bench *bench = *state;
    output_bench_put(bench, "up0.obj", RAISED("0"));
    output_bench_put(bench, "up1.obj", RAISED(".1"));
    assert_near(height_after(bench, CLOTH("follow: {stiffness: 500}"), 2), -9.81 / 500, 1e-3);
    assert_near(height_after(bench, CLOTH("follow: {mesh: up1.obj}"), 2), 0.1 - 0.00981, 1e-3);
    assert_near(height_after(bench, CLOTH("follow: {stiffness: 0, max_distance: 5 cm}"), 1), -0.05,
                1e-3);
    assert_near(height_after(bench, CLOTH("follow: {stiffness: 0, backstop: 3 cm}"), 1), -0.03,
                1e-3);
    assert_near(height_after(bench, CLOTH("follow: {weights: {channel: red, to: .5}}"), 2),
                -9.81 / 500, 1e-3);
    assert_near(height_after(bench,
                             CLOTH("follow: {max_distance: 0, animation: {file: up0.obj, fps: 1}}"),
                             0.5),
                0.05, 1e-3);

    /* The same two frames as a PC2 file, in this machine's byte order, which is PC2's. */
    struct {
        char mark[12];
        int32_t version, vertices;
        float start, rate;
        int32_t frames;
        float points[24];
    } cache = {"POINTCACHE2", 1, 4, 0, 1, 2, {0, 0,   0, 1, 0,   0, 0, 0,   1, 1, 0,   1,
                                              0, .1f, 0, 1, .1f, 0, 0, .1f, 1, 1, .1f, 1}};
    FILE *file = fopen(output_bench_path(bench, "up.PC2"), "wb");
    assert_true(file && fwrite(&cache, sizeof cache, 1, file) == 1 && fclose(file) == 0);
    assert_near(height_after(bench,
                             CLOTH("follow: {animation: {fps: 2}, mesh: up.PC2, max_distance: 0}"),
                             0.25),
                0.05, 1e-3);
}

static void the_wind_goes_by_its_keyframes(void **state)
{
    static const char text[] = "gravity: [0, 0, 0]\nbodies: [{type: cloth, mesh: a.obj}]\n"
                               "air: {wind: [0, -2, 0], keyframes: [{time: 0, wind: [0, 0, 0]}, "
                               "{time: 0.5}, {time: 0.6, wind: [0, 2, 0]}]}";
    assert_near(height_after(*state, text, 0.5), 0, 1e-9);
    assert_at_least(height_after(*state, text, 1), 0.3);
}

static void object_picks_a_part_in_each_format_that_names_parts(void **state)
{
    output_bench_put(*state, "b.OBJ", SAMPLE_OBJ);
    output_bench_put(*state, "b.stl", SAMPLE_STL);
    output_bench_put(*state, "b.wrl", SAMPLE_VRML_2);
    static const struct {
        const char *text;
        int32_t vertex_count;
        double x, y;
    } cases[] = {
        {"bodies: [{type: cloth, mesh: b.OBJ, object: flap, rest: b.OBJ}]", 4, 0, 1},
        {"bodies: [{type: cloth, mesh: b.stl, object: right}]", 3, -1, 0},
        {"up: z\nbodies: [{type: collider, shape: {mesh: b.wrl, object: copy}}]", 3, 0, 7}};
    for (int32_t i = 0; i < BW_COUNT_OF(cases); i++) {
        bw_scene *scene = scene_bench_load(*state, cases[i].text, NULL);
        assert_int_equal(first_stats(scene).vertex_count, cases[i].vertex_count);
        assert_near(first_figure(scene)->positions[0], cases[i].x, 1e-6);
        assert_near(first_figure(scene)->positions[1], cases[i].y, 1e-6);
        bw_scene_destroy(scene);
    }
}

/* With `words` NULL, there must be none. */
static void assert_warning(output_bench *bench, const char *text, const char *words)
{
    bw_scene *scene = run_for(bench, text, NULL, 0);
    const char *warning = NULL;
    for (int32_t i = scene->bodies[0].notes.count - 1; i >= 0; i--)
        if (scene->bodies[0].notes.items[i].level == BW_NOTICE_WARNING)
            warning = scene->bodies[0].notes.items[i].text;
    if (words)
        assert_holds(warning ? warning : "no warning", words);
    else
        assert_null(warning);
    bw_scene_destroy(scene);
}

static void doubtful_files_get_a_warning(void **state)
{
    output_bench_put(*state, "cm.obj", "v 0 0 0\nv 40 0 0\nv 0 9 0\nv 9999 0 0\nf 1 2 3");
    output_bench_put(*state, "mm.obj", "v 0 0 0\nv 0 0 1750\nv 0 9 0\nf 1 2 3");
    output_bench_put(*state, "other.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 1 0 1\nf 1 2 3\nf 3 2 4");
    output_bench_put(*state, "b.wrl", SAMPLE_VRML_1);
    assert_warning(*state, "bodies: [{type: cloth, mesh: cm.obj}]",
                   "40 m across, so its file may be in centimetres; add 'scale: 0.01'");
    assert_warning(*state, "bodies: [{type: collider, shape: {mesh: mm.obj}}]", "'scale: 0.001'");
    assert_warning(*state, "bodies: [{type: collider, shape: {mesh: cm.obj}}]", NULL);
    assert_warning(*state, "bodies: [{type: collider, shape: {mesh: mm.obj}, scale: 1}]", NULL);
    assert_warning(*state, "bodies: [{type: collider, shape: {mesh: b.wrl}}]",
                   "b.wrl:2:40: this is left out");
    assert_warning(*state, CLOTH("rest: other.obj"), "in the same order");
    assert_warning(*state, CLOTH("rest: a.obj"), NULL);
}

/* clang-format off */
static const char *const refusals[][2] = {
    {CLOTH("pins: [color: blue]"), ":3:44: no vertex is painted in this colour"},
    {CLOTH("pins: [color: purple]"), "color cannot be 'purple'"},
    {CLOTH("pins: [map: {group: hem, to: 0}]"), "the map is under 0.5 everywhere"},
    {CLOTH("stretch_map: {channel: gren}"), "no channel 'gren'; did you mean 'green'?"},
    {CLOTH("stretch_map: seam"), "no object or group called 'seam'; it has 'hem'"},
    {CLOTH("stretch_map: [1, 1, 1, 1]"), "a map is a list of 4"},
    {CLOTH("stretch_map: {to: [0, 1]}"), "the map has no source"},
    {CLOTH("stretch_map: {group: hem, file: a.txt}"), "'group' and 'file' are both given"},
    {CLOTH("stretch_map: {group: hem, from: 1}"), "two numbers that differ"},
    {CLOTH("bending_map: three.txt"), "three.txt:2:1: there are 3 numbers for the mesh's 4 vertices"},
    {CLOTH("bending_map: five.txt"), "five.txt:1:9: there are more numbers"},
    {CLOTH("bending_map: comma.txt"), "comma.txt:2:1: '0,5' has a comma"},
    {CLOTH("bending_map: bytes.txt"), ":3:43: the map is 255 at vertex 1"},
    {CLOTH("rest: flat"), "rest is 'flat'; give mesh, uv, or the path"},
    {CLOTH("rest: b.ply"), ":3:36: 'b.ply' has 5 vertices, and the cloth has 4"},
    {CLOTH("follow: {mesh: b.ply}"), ":3:45: 'b.ply' has 5 vertices"},
    {CLOTH("follow: {mesh: {grid: 2}}"), "mesh is a mapping"},
    {CLOTH("follow: {object: a}"), "none is followed"},
    {CLOTH("follow: {backstop: -1}"), ":3:49: backstop is -1"},
    {"bodies: [{type: cloth, mesh: {grid: 2}, pins: [color: red]}]", "has no vertex colours"},
    {"bodies: [{type: cloth, mesh: b.ply, object: hat}]", ":1:45: the mesh has no object or group"},
    {"bodies: [{type: cloth, mesh: b.ply}]\nair:\n  keyframes:\n  - time: 1\n  - time: 1", ":5:5: the wind's keyframe"},
};
/* clang-format on */

static void mistakes_are_refused_with_their_place(void **state)
{
    output_bench *bench = *state;
    output_bench_put(bench, "a.obj", SQUARE);
    output_bench_put(bench, "b.ply", SAMPLE_PLY);
    output_bench_put(bench, "three.txt", "1 1 1\n");
    output_bench_put(bench, "five.txt", "1 1 1 1 1\n");
    output_bench_put(bench, "comma.txt", "1\n0,5\n1\n");
    output_bench_put(bench, "bytes.txt", "0 255 0 0");
    for (int32_t i = 0; i < BW_COUNT_OF(refusals); i++) {
        bw_scene *scene = NULL;
        if (scene_bench_try(bench, refusals[i][0], NULL, &scene) != BW_BAD_INPUT)
            fail_msg("this was not refused: %s", refusals[i][0]);
        assert_holds(bench->error.message, refusals[i][1]);
    }
}

static uint64_t hash_with_every_format(output_bench *bench)
{
    bw_scene *scene =
        run_for(bench,
                "air: {gust: 12.5 %, wind: [1.2345678901234567, 0, 0]}\nbodies:\n"
                "- {type: cloth, mesh: a.obj, bending_map: w.txt, position: [9.5, 0, 0]}\n"
                "- {type: cloth, mesh: b.ply, stretch_map: soft, position: [0, 19.5, 0]}\n"
                "- {type: cloth, mesh: b.stl, object: right, position: [0, 0, 9.5]}\n- {type: "
                "cloth, mesh: b.wrl}",
                OVERRIDES("bodies.0.fabric.density=0.25"), 0.01);
    uint64_t hash = bw_world_hash(scene->world);
    bw_scene_destroy(scene);
    return hash;
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    output_bench_put(*state, "w.txt", "0.5 0.25 0.12345678901234567 1");
    output_bench_put(*state, "b.ply", SAMPLE_PLY);
    output_bench_put(*state, "b.stl", SAMPLE_STL);
    output_bench_put(*state, "b.wrl", SAMPLE_VRML_2);
    uint64_t plain = hash_with_every_format(*state);
    if (!use_comma_locale(*state))
        skip();
    assert_true(hash_with_every_format(*state) == plain);
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(pins_go_by_colour_group_or_map),
        output_bench_test(rest_shapes_load_the_cloth_and_maps_scale_that_load),
        output_bench_test(a_bending_map_lets_a_clamped_sheet_droop),
        output_bench_test(a_cloth_follows_a_still_or_moving_copy),
        output_bench_test(the_wind_goes_by_its_keyframes),
        output_bench_test(object_picks_a_part_in_each_format_that_names_parts),
        output_bench_test(doubtful_files_get_a_warning),
        output_bench_test(mistakes_are_refused_with_their_place),
        output_bench_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
