/* However a run is cut short, what it leaves is whole, and a resumed run writes the same bytes. */
#include "billow/run.h"
#include "formats/checksum.h"
#include "support/ledger.h"
#include "support/scene_bench.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MESH "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 9 9 9\nvt 0 0\nvt 1 1\nf 1/1 4/2 3/2 2/1\n"
#define SCENE                                                                                      \
    "frames: 3\nfps: 30\nfirst_frame: 7\npreroll: 0.03\ncamera: {width: 32, height: 32}\n"         \
    "bodies:\n"                                                                                    \
    "- {name: sheet, type: cloth, mesh: sheet.obj, position: [0, 0.02, 0], rotation: [0, 0, 3]}\n" \
    "- {name: box, type: collider, shape: {box: [1, 1, 1]}, position: [0.2, -0.5, 0.2]}\n"         \
    "- {name: fan, type: collider, shape: {box: [1, 1, 1]}, position: [3, 0, 0], until: 0.08,\n"   \
    "   motion: {spin: [0, 70, 0]}}\n"

enum {
    LAST_FRAME = 3,
    STEPS = 8, /* two of preroll, and two a frame */
    FORMATS = (2 * BW_FORMAT_VTK - 1) & ~BW_FORMAT_MP4
};

/* One run, and what befalls it. */
typedef struct attempt {
    const char *folder;
    const char *change; /* an override, or NULL */
    uint32_t formats;   /* 0: FORMATS */
    int32_t checkpoint_every;
    bool resume;
    int32_t stop_at;  /* the step, from 1, before which it is interrupted */
    int32_t limit_at; /* likewise; from then on no file may grow past `limit` bytes */
    rlim_t limit;
    int64_t refuse; /* which of the run's own requests for memory, from 1 */

    int32_t steps;
    bool was_refused;
    bw_run_stats stats;
    char warning[1024]; /* the last */
} attempt;

static void limit_files(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static bool meddle(void *user, bw_run_stage phase, double share)
{
    (void)share;
    attempt *one = user;
    one->steps += phase == BW_RUN_SIMULATING;
    if (one->limit_at > 0 && one->steps == one->limit_at)
        limit_files(one->limit);
    return one->stop_at == 0 || one->steps != one->stop_at;
}

static void hear(void *user, const bw_notice *notice)
{
    attempt *one = user;
    if (notice->level == BW_NOTICE_WARNING)
        snprintf(one->warning, sizeof one->warning, "%s", notice->text);
}

static bw_scene *load(output_bench *bench, attempt *one, ledger *accounts)
{
    bw_world_def world;
    bw_world_defaults(&world, sizeof world);
    world.threads = 1;
    world.allocator = ledger_allocator(accounts);
    world.notice = hear;
    world.notice_user = one;
    bw_scene_def def;
    bw_scene_defaults(&def, sizeof def);
    def.path = output_bench_path(bench, "scene.yaml");
    def.world = &world;
    def.overrides = &one->change;
    def.override_count = one->change != NULL;
    bw_scene *scene = NULL;
    if (bw_scene_load(&def, &scene, &bench->error) != BW_OK)
        fail_msg("%s", bench->error.message);
    return scene;
}

static bw_status run(output_bench *bench, attempt *one)
{
    ledger accounts = {0};
    bw_scene *scene = load(bench, one, &accounts);
    accounts.refuse = one->refuse > 0 ? accounts.requests + one->refuse : 0;
    bw_run_def def;
    bw_run_defaults(&def, sizeof def);
    def.folder = output_bench_path(bench, one->folder ? one->folder : "out");
    def.formats = one->formats ? one->formats : FORMATS;
    def.checkpoint_every = one->checkpoint_every ? one->checkpoint_every : def.checkpoint_every;
    def.resume = one->resume;
    def.progress = meddle;
    def.progress_user = one;
    bw_status status = bw_scene_run(scene, &def, &one->stats, sizeof one->stats, &bench->error);
    limit_files(RLIM_INFINITY);
    one->was_refused = one->refuse > 0 && accounts.requests >= accounts.refuse;
    bw_scene_destroy(scene);
    assert_int_equal(accounts.bytes, 0);
    return status;
}

static void run_well(output_bench *bench, attempt *one)
{
    if (run(bench, one) != BW_OK)
        fail_msg("%s", bench->error.message);
}

/* What unbroken runs write, by their last frame. */
static const char *const models[] = {"to 0", "to 1", "to 2", "to 3"};

static output_bench *prepare(void **state, int32_t shortest_model)
{
    static const char *const lengths[] = {"frames=0", "frames=1", "frames=2", "frames=3"};
    output_bench *bench = *state;
    output_bench_put(bench, "scene.yaml", SCENE);
    output_bench_put(bench, "sheet.obj", MESH);
    for (int32_t i = shortest_model; i <= LAST_FRAME; i++)
        run_well(bench, &(attempt){.folder = models[i], .change = lengths[i]});
    return bench;
}

static bool is_as_in(output_bench *bench, const char *model, const char *name)
{
    char ours[600], theirs[600];
    snprintf(ours, sizeof ours, "out%s", name);
    snprintf(theirs, sizeof theirs, "%s%s", model, name);
    if (!output_bench_has(bench, theirs))
        return false;
    size_t size, model_size;
    const char *bytes = output_bench_read(bench, ours, &size);
    const char *model_bytes = output_bench_read(bench, theirs, &model_size);
    bool is_same = size == model_size && memcmp(bytes, model_bytes, size) == 0;
    bw_heap_give_back(&bench->scene.heap, (void *)bytes);
    bw_heap_give_back(&bench->scene.heap, (void *)model_bytes);
    return is_same;
}

/* Each file under "out" must be as the whole run writes it, or one that ends at `last_frame`.
 * Returns how many there are. */
static int32_t count_whole_files(output_bench *bench, const char *folder, int32_t last_frame)
{
    char path[1100];
    snprintf(path, sizeof path, "%s/out%s", bench->root, folder);
    DIR *listing = opendir(path);
    int32_t count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (name[0] == '.' || strstr(name, "billow.") || strcmp(name, "report.json") == 0)
            continue;
        snprintf(path, sizeof path, "%.200s/%s", folder, name);
        if (!strchr(name, '.'))
            count += count_whole_files(bench, path, last_frame);
        else if (is_as_in(bench, models[LAST_FRAME], path) ||
                 is_as_in(bench, models[last_frame], path))
            count++;
        else
            fail_msg("%s is not as an unbroken run writes it", path);
    }
    if (listing)
        closedir(listing);
    return count;
}

/* Resumes, checks every file, and returns how many frames the checkpoint had. */
static int32_t resume_to_the_end(output_bench *bench)
{
    enum {
        FILES = 3 * (3 * (LAST_FRAME + 1) + 3) + (LAST_FRAME + 1) + 3
    };
    attempt rest = {.resume = true};
    run_well(bench, &rest);
    assert_int_equal(count_whole_files(bench, "", LAST_FRAME), FILES);
    assert_int_equal(output_bench_count(bench, "out/.billow"), 0);
    assert_null(strstr(rest.warning, "missing"));
    return rest.stats.resumed_frames;
}

static void a_run_interrupted_at_any_step_goes_on_from_it(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME);
    for (int32_t step = 1; step <= STEPS; step++) {
        attempt first = {.stop_at = step};
        assert_int_equal(run(bench, &first), BW_INTERRUPTED);
        assert_holds(bench->error.message,
                     step <= 2 ? "preroll" : "of 10; run again with --resume");
        assert_int_equal(resume_to_the_end(bench), (step - 1) / 2);
    }
}

static void a_longer_run_goes_on_with_its_warnings(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME);
    assert_false(output_bench_has(bench, "to 3/billow.checkpoint"));
    assert_false(output_bench_has(bench, "to 3/billow.frames"));
    run_well(bench, &(attempt){.change = "frames=1", .checkpoint_every = 100});
    output_bench_put(bench, "scene.yaml", "# only a comment is new\n" SCENE);
    assert_int_equal(resume_to_the_end(bench), 2);
    assert_int_equal(resume_to_the_end(bench), 4);
    const char *report = output_bench_read(bench, "out/report.json", NULL);
    assert_holds(report, "1 vertex that no face uses");
    assert_string_equal(strstr(report, "\"bodies\""),
                        strstr(output_bench_read(bench, "to 3/report.json", NULL), "\"bodies\""));
}

static void a_warning_from_before_the_checkpoint_stays_in_the_report(void **state)
{
    output_bench *bench = *state;
    output_bench_put(
        bench, "scene.yaml",
        "frames: 3\nbodies:\n- {type: cloth, mesh: {grid: 4}}\n"
        "- {type: cloth, mesh: {grid: 3}, rotation: [70, 9, 0], position: [0.01, 0.1, 0]}");
    attempt first = {.formats = BW_FORMAT_PLY, .resume = true};
    run_well(bench, &first);
    assert_holds(first.warning, "intersect");
    attempt again = {.formats = BW_FORMAT_PLY, .resume = true};
    run_well(bench, &again);
    assert_int_equal(again.stats.resumed_frames, 4);
    assert_string_equal(again.warning, "");
    assert_holds(output_bench_read(bench, "out/report.json", NULL), "intersect");
}

static void assert_refused(output_bench *bench, attempt one, const char *words)
{
    one.resume = true;
    assert_int_equal(run(bench, &one), BW_BAD_INPUT);
    assert_holds(bench->error.message, "out/billow.");
    assert_holds(bench->error.message, words);
    assert_true(output_bench_has(bench, "out/scene.glb"));
}

static void any_other_change_is_refused(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME);
    run_well(bench, &(attempt){.change = "frames=2", .resume = true});
    assert_refused(bench, (attempt){.change = "bodies.box.position.0=0.3"}, "scene or a --set");
    assert_refused(bench, (attempt){.change = "fps=60"}, "scene or a --set");
    assert_refused(bench, (attempt){.change = "frames=1"}, "goes to frame 2");
    assert_refused(bench, (attempt){.formats = BW_FORMAT_PLY}, "--format ply,obj,glb,png,gif,pc2");
    output_bench_put(bench, "sheet.obj", MESH "vt 1 0\n");
    assert_refused(bench, (attempt){0}, "a file that the scene reads");
    output_bench_put(bench, "sheet.obj", MESH);
    assert_int_equal(resume_to_the_end(bench), 3);
}

static void put_bytes(output_bench *bench, const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(output_bench_path(bench, name), "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void damage_is_refused(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME);
    run_well(bench, &(attempt){.change = "frames=2", .resume = true});
    static const char *const names[] = {"out/billow.checkpoint", "out/billow.frames"};
    for (int32_t i = 0; i < BW_COUNT_OF(names); i++) {
        size_t size;
        char *bytes = (char *)output_bench_read(bench, names[i], &size);
        for (size_t at = 0; at < size; at += 1 + at / 3) {
            put_bytes(bench, names[i], bytes, at);
            assert_refused(bench, (attempt){0}, "damaged");
            bytes[at] ^= 4;
            put_bytes(bench, names[i], bytes, size);
            assert_refused(bench, (attempt){0}, "damaged");
            bytes[at] ^= 4;
        }
        put_bytes(bench, names[i], bytes, size);
    }
    assert_int_equal(resume_to_the_end(bench), 3);

    size_t size;
    char *bytes = (char *)output_bench_read(bench, names[0], &size);
    bytes[16] = 99;
    memcpy(bytes + 8, &(uint64_t){bw_checksum_bytes(0, bytes + 16, size - 16)}, 8);
    put_bytes(bench, names[0], bytes, size);
    assert_refused(bench, (attempt){0}, "format 99");
}

static void frames_that_were_taken_away_get_a_warning(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME + 1);
    run_well(bench, &(attempt){.change = "frames=1", .resume = true});
    assert_int_equal(unlink(output_bench_path(bench, "out/sheet/sheet_0008.ply")), 0);
    attempt rest = {.resume = true};
    run_well(bench, &rest);
    assert_holds(rest.warning, "1 of the files");
}

/* Each stops another file: the first of a frame, the journal, a checkpoint, those at the end. */
static const rlim_t limits[] = {0, 700, 2500, 6000, 9000, 14000};

static void a_full_disk_spoils_nothing(void **state)
{
    output_bench *bench = prepare(state, 0);
    signal(SIGXFSZ, SIG_IGN);
    int32_t failures = 0;
    for (int32_t step = 3; step <= STEPS + 1; step += 3) {
        for (int32_t i = 0; i < BW_COUNT_OF(limits); i++) {
            attempt first = {.checkpoint_every = 1, .limit_at = step, .limit = limits[i]};
            bw_status status = run(bench, &first);
            assert_true(status == BW_OK || status == BW_IO_FAILED);
            failures += status == BW_IO_FAILED;
            count_whole_files(bench, "", first.stats.frames - 1);
            assert_int_equal(output_bench_count(bench, "out/.billow"), 0);
            const char *report = output_bench_read(bench, "out/report.json", NULL);
            assert_int_equal(strstr(report, "\"done\"") != NULL, status == BW_OK);
            assert_in_range(resume_to_the_end(bench), (step - 1) / 2, LAST_FRAME + 1);
        }
    }
    assert_at_least(failures, 12);
}

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

/* The limit on a file's size picks a moment in the middle of a write. */
static void a_kill_in_the_middle_of_a_write_spoils_nothing(void **state)
{
    output_bench *bench = prepare(state, LAST_FRAME);
    int32_t kills = 0;
    for (int32_t step = 3; step <= STEPS + 1; step += 3) {
        for (int32_t i = 0; i < BW_COUNT_OF(limits); i++) {
            pid_t child = fork();
            if (child == 0) {
                signal(SIGXFSZ, die);
                run(bench, &(attempt){.checkpoint_every = 1, .limit_at = step, .limit = limits[i]});
                _exit(0);
            }
            int status = 0;
            assert_int_equal(waitpid(child, &status, 0), child);
            kills += WIFSIGNALED(status);
            count_whole_files(bench, "", LAST_FRAME);
            assert_holds(output_bench_read(bench, "out/report.json", NULL),
                         WIFSIGNALED(status) ? "\"unfinished\"" : "\"done\"");
            assert_in_range(resume_to_the_end(bench), (step - 1) / 2, LAST_FRAME + 1);
        }
    }
    assert_at_least(kills, 12);
}

static void a_failed_allocation_spoils_nothing(void **state)
{
    output_bench *bench = prepare(state, 0);
    for (int64_t refuse = 1;; refuse += 1 + refuse / 40) {
        assert_int_equal(run(bench, &(attempt){.stop_at = 5}), BW_INTERRUPTED);
        attempt second = {.resume = true, .checkpoint_every = 1, .refuse = refuse};
        bw_status status = run(bench, &second);
        if (!second.was_refused) {
            assert_at_least((double)refuse, 100);
            return;
        }
        assert_true(status == BW_OUT_OF_MEMORY || status == BW_OK);
        count_whole_files(bench, "", second.stats.frames > 0 ? second.stats.frames - 1 : 1);
        assert_at_least(resume_to_the_end(bench), 2);
    }
}

/* The two files are those of a run of this scene with --format pc2 --resume --set frames=1. */
static void a_checkpoint_of_the_first_release_is_resumed(void **state)
{
    output_bench *bench = *state;
    static const char *const names[] = {"scene.yaml", "sheet.obj", "billow.checkpoint",
                                        "billow.frames"};
    assert_int_equal(
        symlink(SOURCE_FOLDER "/tests/host/checkpoint-1", output_bench_path(bench, "kept")), 0);
    for (int32_t i = 0; i < BW_COUNT_OF(names); i++) {
        char name[64];
        size_t size;
        snprintf(name, sizeof name, "kept/%s", names[i]);
        const char *bytes = output_bench_read(bench, name, &size);
        put_bytes(bench, names[i], bytes, size);
    }
    attempt rest = {.folder = ".", .formats = BW_FORMAT_PC2, .resume = true};
    run_well(bench, &rest);
    assert_int_equal(rest.stats.resumed_frames, 2);
    float heights[3];
    const char *cache = output_bench_read(bench, "sheet.pc2", NULL);
    for (size_t frame = 0; frame < 3; frame++) {
        memcpy(&heights[frame], cache + 32 + frame * 4 * 12 + 4, sizeof(float));
        assert_near(heights[frame], -9.81 / 2 * 0.01 * (double)(frame * frame), 0.004);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(a_run_interrupted_at_any_step_goes_on_from_it),
        output_bench_test(a_longer_run_goes_on_with_its_warnings),
        output_bench_test(a_warning_from_before_the_checkpoint_stays_in_the_report),
        output_bench_test(any_other_change_is_refused),
        output_bench_test(damage_is_refused),
        output_bench_test(frames_that_were_taken_away_get_a_warning),
        output_bench_test(a_full_disk_spoils_nothing),
        output_bench_test(a_kill_in_the_middle_of_a_write_spoils_nothing),
        output_bench_test(a_failed_allocation_spoils_nothing),
        output_bench_test(a_checkpoint_of_the_first_release_is_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
