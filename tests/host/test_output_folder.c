/* What an output does to its folder. */
#include "support/check.h"
#include "support/output_bench.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Writes the stage as it stands, and returns the first failure. */
static bw_status run(output_bench *bench, uint32_t formats, int32_t frame_count)
{
    bench->def.formats = formats;
    bw_output *output;
    bw_status status = bw_output_open(&bench->def, &output, &bench->error);
    for (int32_t i = 0; status == BW_OK && i < frame_count; i++)
        status = bw_output_write(output, &bench->scene.frame, &bench->error);
    bw_status closed = bw_output_close(output, status == BW_OK ? &bench->error : NULL);
    return status == BW_OK ? closed : status;
}

static void every_finite_body_is_written_in_every_frame(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "Größe 布", 3);
    stage_add_cube(&bench->scene, "cube", 1);
    stage_add_cube(&bench->scene, "hidden", 1)->output = false;
    stage_add_floor(&bench->scene, "floor");
    assert_int_equal(run(bench, BW_FORMAT_PLY | BW_FORMAT_OBJ, 3), BW_OK);
    assert_int_equal(output_bench_count(bench, "out"), 2);
    assert_int_equal(output_bench_count(bench, "out/cube"), 6);
    assert_true(output_bench_has(bench, "out/Größe 布/Größe 布_0002.ply"));
    assert_true(output_bench_has(bench, "out/cube/cube_0000.obj"));
}

static void a_still_body_is_linked_until_it_is_teleported(void **state)
{
    output_bench *bench = *state;
    bw_figure *cube = stage_add_cube(&bench->scene, "cube", 2);
    bench->def.formats = BW_FORMAT_OBJ;
    bw_output *output;
    assert_int_equal(bw_output_open(&bench->def, &output, NULL), BW_OK);
    for (int32_t i = 0; i < 3; i++) {
        stage_move(cube, i == 2 ? 5 : 0, 0, 0);
        assert_int_equal(bw_output_write(output, &bench->scene.frame, NULL), BW_OK);
    }
    assert_int_equal(bw_output_close(output, NULL), BW_OK);
    struct stat found;
    assert_int_equal(stat(output_bench_path(bench, "out/cube/cube_0001.obj"), &found), 0);
    assert_int_equal(found.st_nlink, 2);
    assert_non_null(strstr(output_bench_read(bench, "out/cube/cube_0001.obj", NULL), "v 1 1 1\n"));
    assert_non_null(strstr(output_bench_read(bench, "out/cube/cube_0002.obj", NULL), "v 6 1 1\n"));
}

static void a_shorter_run_removes_old_frames_and_nothing_else(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 3);
    assert_int_equal(run(bench, BW_FORMAT_PLY, 5), BW_OK);
    output_bench_put(bench, "out/sheet/sheet_0077.ply", "ply\ncomment the user's own\n");
    output_bench_put(bench, "out/sheet/sheet_0004 kept.ply", "ply\ncomment Written by Billow\n");
    assert_int_equal(run(bench, BW_FORMAT_PLY, 2), BW_OK);
    assert_false(output_bench_has(bench, "out/sheet/sheet_0002.ply"));
    assert_true(output_bench_has(bench, "out/sheet/sheet_0077.ply"));
    assert_int_equal(output_bench_count(bench, "out/sheet"), 4);
}

static void a_run_of_other_formats_names_and_numbers_removes_them_all(void **state)
{
    output_bench *bench = *state;
    bw_figure *sheet = stage_add_sheet(&bench->scene, "sheet", 3);
    stage_add_cube(&bench->scene, "cube", 1);
    assert_int_equal(run(bench, (2 * BW_FORMAT_VTK - 1) & ~BW_FORMAT_MP4, 3), BW_OK);
    sheet->name = "flag";
    bench->def.first_frame = 50;
    assert_int_equal(run(bench, BW_FORMAT_OBJ, 2), BW_OK);
    assert_int_equal(output_bench_count(bench, "out"), 2);
    assert_int_equal(output_bench_count(bench, "out/cube"), 2);
    assert_true(output_bench_has(bench, "out/flag/flag_0051.obj"));
}

static void a_file_of_the_user_is_neither_removed_nor_replaced(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 3);
    assert_int_equal(run(bench, BW_FORMAT_OBJ, 3), BW_OK);
    char *edited = (char *)output_bench_read(bench, "out/sheet/sheet_0002.obj", NULL);
    *strchr(edited, '5') = '6';
    output_bench_put(bench, "out/sheet/sheet_0002.obj", edited);
    output_bench_put(bench, "out/scene.glb", "my character");

    bench->def.frame_count = 3;
    assert_int_equal(run(bench, BW_FORMAT_OBJ, 3), BW_BAD_INPUT);
    assert_non_null(strstr(bench->error.message, "sheet_0002.obj is in the way"));
    assert_int_equal(run(bench, BW_FORMAT_GLB, 3), BW_BAD_INPUT);
    assert_int_equal(output_bench_count(bench, "out/sheet"), 3);

    bench->def.frame_count = 1; /* and more come than were planned */
    assert_int_equal(run(bench, BW_FORMAT_OBJ, 3), BW_BAD_INPUT);
    assert_int_equal(run(bench, BW_FORMAT_PLY, 1), BW_OK);
    assert_string_equal(output_bench_read(bench, "out/sheet/sheet_0002.obj", NULL), edited);
    assert_string_equal(output_bench_read(bench, "out/scene.glb", NULL), "my character");
}

static void a_manifest_reaches_nothing_outside_its_folder(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 3);
    assert_int_equal(run(bench, BW_FORMAT_PLY, 1), BW_OK);
    output_bench_put(bench, "empty", "");
    output_bench_put(bench, "out/empty", "");
    output_bench_put(bench, "out/.billow/manifest",
                     "\n0 0 0 ../empty\n0 0 0 sheet/../../empty\nnonsense\n0 0 0 empty\n3 12");
    assert_int_equal(run(bench, BW_FORMAT_OBJ, 1), BW_OK);
    assert_true(output_bench_has(bench, "empty"));
    assert_false(output_bench_has(bench, "out/empty"));
}

static void two_runs_cannot_share_a_folder(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 3);
    bench->def.formats = BW_FORMAT_PC2;
    bw_output *first;
    assert_int_equal(bw_output_open(&bench->def, &first, NULL), BW_OK);
    assert_int_equal(bw_output_write(first, &bench->scene.frame, NULL), BW_OK);
    assert_int_equal(run(bench, BW_FORMAT_MDD, 1), BW_BAD_INPUT);
    assert_non_null(strstr(bench->error.message, "another run"));
    assert_int_equal(bw_output_close(first, NULL), BW_OK);
    assert_int_equal(run(bench, BW_FORMAT_MDD, 1), BW_OK);
}

static void names_cannot_leave_the_folder_or_share_a_path(void **state)
{
    output_bench *bench = *state;
    static const char *const names[] = {"../up", "..",    "a/b",       "a\\b",      "",
                                        "a\nb",  "SHEET", "scene.glb", "Sheet.PC2", "billow.frames",
                                        "\xff"};
    stage_add_sheet(&bench->scene, "sheet", 2);
    bw_figure *cube = stage_add_cube(&bench->scene, "cube", 1);
    for (int32_t i = 0; i < BW_COUNT_OF(names); i++) {
        cube->name = names[i];
        assert_int_equal(run(bench, BW_FORMAT_PLY | BW_FORMAT_PC2, 1), BW_BAD_INPUT);
        assert_string_equal(bench->error.field, "name");
    }
    assert_int_equal(output_bench_count(bench, "."), 1);
    assert_int_equal(output_bench_count(bench, "out"), 0);
}

static void bad_input_makes_no_folder(void **state)
{
    output_bench *bench = *state;
    bench->camera.width = 0;
    assert_int_equal(run(bench, BW_FORMAT_PLY, 1), BW_BAD_INPUT);
    assert_string_equal(bench->error.field, "width");
    bench->camera.width = 64;
    bench->def.fps = NAN;
    assert_int_equal(run(bench, BW_FORMAT_PLY, 1), BW_BAD_INPUT);
    assert_false(output_bench_has(bench, "out"));
}

static void a_frame_of_other_bodies_or_no_numbers_is_refused(void **state)
{
    output_bench *bench = *state;
    bw_figure *sheet = stage_add_sheet(&bench->scene, "sheet", 2);
    bench->def.formats = BW_FORMAT_PLY;
    bw_output *output;
    assert_int_equal(bw_output_open(&bench->def, &output, NULL), BW_OK);
    assert_int_equal(bw_output_write(output, &bench->scene.frame, NULL), BW_OK);
    stage_move(sheet, NAN, 0, 0);
    assert_int_equal(bw_output_write(output, &bench->scene.frame, NULL), BW_BAD_INPUT);
    stage_move(sheet, 0, 0, 0);
    stage_add_cube(&bench->scene, "late", 1);
    assert_int_equal(bw_output_write(output, &bench->scene.frame, NULL), BW_BAD_INPUT);
    assert_int_equal(bw_output_close(output, NULL), BW_OK);
    assert_int_equal(output_bench_count(bench, "out/sheet"), 1);
}

static void a_failed_write_names_its_path_and_leaves_no_part(void **state)
{
    output_bench *bench = *state;
    stage_add_sheet(&bench->scene, "sheet", 20);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    bw_status status = run(bench, BW_FORMAT_PLY, 1);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(status, BW_IO_FAILED);
    assert_non_null(strstr(bench->error.message, "sheet/sheet_0000.ply: File too large"));
    assert_int_equal(output_bench_count(bench, "out/sheet"), 0);

    output_bench_put(bench, "file", "");
    bench->def.folder = output_bench_path(bench, "file/out");
    assert_int_equal(run(bench, BW_FORMAT_PLY, 1), BW_IO_FAILED);
    assert_non_null(strstr(bench->error.message, "file: Not a directory"));
}

static void format_lists_are_read(void **state)
{
    (void)state;
    uint32_t formats = 0;
    bw_error error;
    assert_int_equal(bw_formats_parse("ply, GIF,mp4", &formats, NULL), BW_OK);
    assert_int_equal(formats, BW_FORMAT_PLY | BW_FORMAT_GIF | BW_FORMAT_MP4);
    assert_int_equal(bw_formats_parse("ply,gi", &formats, &error), BW_BAD_INPUT);
    assert_non_null(strstr(error.message, "\"gi\""));
    assert_int_equal(bw_formats_parse(",", &formats, NULL), BW_BAD_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(every_finite_body_is_written_in_every_frame),
        output_bench_test(a_still_body_is_linked_until_it_is_teleported),
        output_bench_test(a_shorter_run_removes_old_frames_and_nothing_else),
        output_bench_test(a_run_of_other_formats_names_and_numbers_removes_them_all),
        output_bench_test(a_file_of_the_user_is_neither_removed_nor_replaced),
        output_bench_test(a_manifest_reaches_nothing_outside_its_folder),
        output_bench_test(two_runs_cannot_share_a_folder),
        output_bench_test(names_cannot_leave_the_folder_or_share_a_path),
        output_bench_test(bad_input_makes_no_folder),
        output_bench_test(a_frame_of_other_bodies_or_no_numbers_is_refused),
        output_bench_test(a_failed_write_names_its_path_and_leaves_no_part),
        cmocka_unit_test(format_lists_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
