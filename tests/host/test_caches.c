/* pc2, mdd, usd and vtk, and what every format makes of meshes that change. */
#include "support/comma_locale.h"
#include "support/scene_bench.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static bw_output *open_output(output_bench *bench, uint32_t formats)
{
    bench->def.formats = formats;
    bench->def.fps = 2.5;
    bench->def.first_frame = 101;
    bw_output *output = NULL;
    assert_int_equal(bw_output_open(&bench->def, &output, NULL), BW_OK);
    return output;
}

static void write_frame(output_bench *bench, bw_output *output)
{
    if (bw_output_write(output, &bench->scene.frame, &bench->error) != BW_OK)
        fail_msg("%s", bench->error.message);
}

/* Two frames, between which a figure moves by (1, 2, 3). */
static void write_move(output_bench *bench, uint32_t formats, bw_figure *figure)
{
    bw_output *output = open_output(bench, formats);
    stage_move(figure, 0, 0, 0);
    write_frame(bench, output);
    stage_move(figure, 1, 2, 3);
    write_frame(bench, output);
    assert_int_equal(bw_output_close(output, NULL), BW_OK);
}

static const char *contents(output_bench *bench, const char *name)
{
    return output_bench_read(bench, name, NULL);
}

static void point_caches_hold_every_frame(void **state)
{
    output_bench *bench = *state;
    stage_add_floor(&bench->scene, "floor");
    stage_add_cube(&bench->scene, "still", 2);
    write_move(bench, BW_FORMAT_PC2 | BW_FORMAT_MDD, stage_add_sheet(&bench->scene, "sheet", 2));
    assert_int_equal(output_bench_count(bench, "out"), 4);
    size_t size;
    const char *pc2 = output_bench_read(bench, "out/sheet.pc2", &size);
    assert_int_equal(size, 32 + 2 * 4 * 12);
    assert_memory_equal(pc2, "POINTCACHE2\0\1\0\0\0\4\0\0\0\0\0\xca\x42\0\0\x80\x3f\2\0\0\0", 32);
    assert_memory_equal(pc2 + 32 + 48, ((float[]){0.5f, 2, 2.5f, 1.5f, 2, 2.5f}), 24);
    const char *mdd = output_bench_read(bench, "out/sheet.mdd", &size);
    assert_int_equal(size, 8 + 2 * 4 + 2 * 4 * 12);
    assert_memory_equal(mdd, "\0\0\0\2\0\0\0\4\0\0\0\0\x3e\xcc\xcc\xcd", 16);
    for (int32_t i = 0; i < 2 * 4 * 12; i++)
        assert_int_equal(mdd[16 + i], pc2[32 + (i ^ 3)]);
    assert_memory_equal(contents(bench, "out/still.pc2") + 32 + 96, ((float[]){-1, -1, -1, 1}), 16);
}

static void usd_states_its_units_and_samples_only_what_changes(void **state)
{
    output_bench *bench = *state;
    bench->def.up = BW_UP_Z;
    stage_add_cube(&bench->scene, "still", 2);
    bw_figure *sheet = stage_add_sheet(&bench->scene, "sheet", 2);
    ((float *)sheet->velocities)[1] = 7;
    ((bw_mesh *)sheet->mesh)->corner_uvs = (int32_t[]){3, 2, -1, 0};
    write_move(bench, BW_FORMAT_USD, sheet);
    static const char *const parts[] = {"upAxis = \"Z\"\n",
                                        "metersPerUnit = 1\n",
                                        "timeCodesPerSecond = 2.5\n",
                                        "startTimeCode = 101\n    endTimeCode = 102\n",
                                        "points = [(-1, -1, -1), (1, -1, -1), ",
                                        "faceVertexCounts = [4]\n",
                                        "faceVertexIndices = [0, 2, 3, 1]\n",
                                        "st = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 0)]\n",
                                        "st:indices = [3, 2, 4, 0]\n",
                                        "102: [(0.5, 2, 2.5), (1.5, 2, 2.5), (0.5, 2, 3.5), ",
                                        "102: [(0, 7, 0), (0, 0, 0), ",
                                        "102: [(0.5, 2, 2.5), (1.5, 2, 3.5)],\n"};
    for (int32_t i = 0; i < BW_COUNT_OF(parts); i++)
        assert_holds(contents(bench, "out/scene.usda"), parts[i]);
}

static void vtk_lists_its_frames_and_keeps_polygons(void **state)
{
    output_bench *bench = *state;
    write_move(bench, BW_FORMAT_VTK, stage_add_sheet(&bench->scene, "sheet", 2));
    assert_holds(contents(bench, "out/sheet.pvd"),
                 "timestep=\"0.4\" part=\"0\" file=\"sheet/sheet_0102.vtu\"");
    const char *grid = contents(bench, "out/sheet/sheet_0102.vtu");
    assert_holds(grid, "\"connectivity\">EAAAAAAAAAAAAAAAAgAAAAMAAAABAAAA<"); /* 16; 0 2 3 1 */
    assert_holds(grid, "\"offsets\">BAAAAAAAAAAEAAAA<");                      /* 4; 4 */
    assert_holds(grid, "\"types\">AQAAAAAAAAAJ<");                            /* 1; a quad */
    assert_holds(grid, ">YAAAAAAAAAAAAAAAAADgPwAAAAAAAABA");                  /* 96; 0.5 2 */
    assert_holds(grid, "TCoords=\"uv\"");
    assert_null(strstr(grid, "corner_uv"));
}

static void names_stay_text(void **state)
{
    output_bench *bench = *state;
    stage_add_cube(&bench->scene, "1 \"布\" <&>", 1);
    stage_add_cube(&bench->scene, "a_b_2", 1);
    write_move(bench, BW_FORMAT_USD | BW_FORMAT_VTK, stage_add_cube(&bench->scene, "a-b", 1));
    const char *layer = contents(bench, "out/scene.usda");
    assert_holds(layer, "\"_1_________0\" (\n        displayName = \"1 \\\"布\\\" <&>\"\n");
    assert_holds(layer, "def Mesh \"a_b_2\"\n");
    assert_holds(layer, "def Mesh \"a_b_2_\" (");
    assert_holds(contents(bench, "out/1 \"布\" <&>.pvd"), "=\"1 &#34;布&#34; &#60;&#38;&#62;/1 ");
}

/* Gives the first figure the mesh of a finer sheet. */
static void refine(stage *scene)
{
    bw_figure finer = *stage_add_sheet(scene, "sheet", 3);
    scene->frame.figure_count--;
    finer.body = scene->figures[0].body;
    scene->figures[0] = finer;
}

static void a_mesh_may_change_where_the_format_allows(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 2);
    bw_output *output = open_output(bench, BW_FORMAT_USD | BW_FORMAT_VTK | BW_FORMAT_OBJ);
    write_frame(bench, output);
    refine(&bench->scene);
    write_frame(bench, output);
    ((int32_t *)bench->scene.figures[0].mesh->corners)[0] = 2;
    bench->scene.figures[0].present = false;
    write_frame(bench, output);
    assert_int_equal(bw_output_close(output, NULL), BW_OK);
    const char *layer = contents(bench, "out/scene.usda");
    assert_holds(layer, "101: [4],\n            102: [4, 4, 4, 4],\n");
    assert_holds(layer, "102: [0, 3, 4, 1, ");
    assert_holds(layer, "103: [2, 3, 4, 1, ");
    assert_holds(layer, "102: \"inherited\",\n            103: \"invisible\",\n");
    assert_holds(contents(bench, "out/sheet/sheet_0102.vtu"), "NumberOfPoints=\"9\"");
}

static void a_changed_mesh_is_refused_where_it_does_not(void **state)
{
    output_bench *bench = *state;
    static const bw_format formats[] = {BW_FORMAT_PC2, BW_FORMAT_MDD, BW_FORMAT_GLB, BW_FORMAT_GIF};
    for (int32_t i = 0; i < BW_COUNT_OF(formats); i++) {
        bench->scene.frame.figure_count = 0;
        stage_add_sheet(&bench->scene, "sheet", 2);
        bw_output *output = open_output(bench, formats[i]);
        write_frame(bench, output);
        refine(&bench->scene);
        assert_int_equal(bw_output_write(output, &bench->scene.frame, &bench->error), BW_BAD_INPUT);
        assert_holds(bench->error.message, "usd");
        assert_int_equal(bw_output_close(output, NULL), BW_OK);
    }
}

static void a_deforming_collider_deforms_in_glb_and_pictures(void **state)
{
    output_bench *bench = *state;
    bw_figure *ball = stage_add_ball(&bench->scene, "ball", 0.5);
    ball->rigid = ball->still = false;
    bw_output *output = open_output(bench, BW_FORMAT_GLB | BW_FORMAT_PNG);
    write_frame(bench, output);
    stage_deform(ball, stage_ripple, 0.5);
    write_frame(bench, output);
    assert_int_equal(bw_output_close(output, NULL), BW_OK);
    assert_holds(contents(bench, "out/scene.glb") + 20, "\"targets\":[{\"POSITION\"");
    size_t sizes[2];
    const char *first = output_bench_read(bench, "out/frames/0101.png", &sizes[0]);
    const char *second = output_bench_read(bench, "out/frames/0102.png", &sizes[1]);
    assert_true(sizes[0] != sizes[1] || memcmp(first, second, sizes[0]) != 0);
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    output_bench *bench = *state;
    static const char *const names[] = {"out/scene.usda", "out/scene.glb", "out/sheet.pvd",
                                        "out/sheet/sheet_0102.vtu", "out/sheet/sheet_0102.obj"};
    uint32_t formats = BW_FORMAT_USD | BW_FORMAT_GLB | BW_FORMAT_VTK | BW_FORMAT_OBJ;
    bw_figure *sheet = stage_add_sheet(&bench->scene, "sheet", 4);
    write_move(bench, formats, sheet);
    const char *plain[BW_COUNT_OF(names)];
    size_t sizes[BW_COUNT_OF(names)], size;
    for (int32_t i = 0; i < BW_COUNT_OF(names); i++)
        plain[i] = output_bench_read(bench, names[i], &sizes[i]);
    if (!use_comma_locale(bench))
        skip();
    write_move(bench, formats, sheet);
    setlocale(LC_NUMERIC, "C");
    for (int32_t i = 0; i < BW_COUNT_OF(names); i++) {
        const char *bytes = output_bench_read(bench, names[i], &size);
        assert_int_equal(size, sizes[i]);
        assert_memory_equal(bytes, plain[i], size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(point_caches_hold_every_frame),
        output_bench_test(usd_states_its_units_and_samples_only_what_changes),
        output_bench_test(vtk_lists_its_frames_and_keeps_polygons),
        output_bench_test(names_stay_text),
        output_bench_test(a_mesh_may_change_where_the_format_allows),
        output_bench_test(a_changed_mesh_is_refused_where_it_does_not),
        output_bench_test(a_deforming_collider_deforms_in_glb_and_pictures),
        output_bench_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
