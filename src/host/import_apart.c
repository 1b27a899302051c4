#include "host/import_apart.h"

#include "base/error.h"
#include "host/assimp_rig.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the import may take: an allowance, and more for each byte of the file. Packed arrays grow a
 * hundredfold in assimp's hands. */
#define LEAST_MEMORY 5e8 /* bytes */
#define MEMORY_A_BYTE 300.0
#define LEAST_TIME 20.0 /* s of processor time */
#define TIME_A_BYTE 5e-6

static void lower_limit(int resource, double most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || (double)limit.rlim_cur <= most)
        return;
    limit.rlim_cur = (rlim_t)most;
    setrlimit(resource, &limit);
}

/* Bytes of address space in use, or infinity where the system does not say. */
static double memory_in_use(void)
{
    char pages[64] = "";
    int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return INFINITY;
    ssize_t got = read(descriptor, pages, sizeof pages - 1);
    close(descriptor);
    return got > 0 ? (double)strtoull(pages, NULL, 10) * (double)sysconf(_SC_PAGESIZE) : INFINITY;
}

/* A crash must end this process alone: quietly, and without the caller's handlers. */
static void confine(double file_size)
{
    static const int signals[] = {SIGSEGV, SIGBUS,  SIGFPE, SIGILL, SIGABRT,
                                  SIGXCPU, SIGPIPE, SIGINT, SIGTERM};
    for (int32_t i = 0; i < BW_COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, LEAST_TIME + TIME_A_BYTE * file_size);
    lower_limit(RLIMIT_AS, memory_in_use() + LEAST_MEMORY + MEMORY_A_BYTE * file_size);
}

/* Writes or reads all `size` bytes, or gives false. */
static bool pass(int descriptor, bool sends, void *bytes, size_t size)
{
    for (char *at = bytes; size > 0;) {
        ssize_t done = sends ? write(descriptor, at, size) : read(descriptor, at, size);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        at += done;
        size -= (size_t)done;
    }
    return true;
}

/* Both ends of the pipe run this. It passes the outcome, and if that is good, each list. */
static bool pass_rig(int descriptor, bool sends, bw_heap *heap, bw_rig *rig, bw_error *outcome)
{
    if (!pass(descriptor, sends, outcome, sizeof *outcome))
        return false;
    for (int32_t i = 0; outcome->status == BW_OK && i < BW_RIG_LISTS; i++) {
        bw_rig_list list = bw_rig_list_at(rig, i);
        if (!pass(descriptor, sends, list.count, sizeof *list.count) || *list.count < 0 ||
            (*list.count > *list.capacity &&
             !bw_heap_reserve(heap, list.items_pointer, list.capacity, *list.count,
                              list.item_size)) ||
            !pass(descriptor, sends, bw_rig_list_items(list), *list.count * list.item_size))
            return false;
    }
    return true;
}

static _Noreturn void serve(int pipe_end, const char *format, bw_span bytes)
{
    int descriptor = fcntl(pipe_end, F_DUPFD, STDERR_FILENO + 1);
    bw_heap heap = bw_heap_make(NULL);
    bw_rig rig = {0};
    bw_error outcome = {0};
    confine((double)bw_span_size(bytes));
    outcome.status = bw_assimp_import(&heap, format, bytes, &rig, &outcome);
    _exit(pass_rig(descriptor, true, &heap, &rig, &outcome) ? 0 : 1);
}

static bw_status refuse_start(bw_error *error)
{
    return BW_FAIL(error, BW_OUT_OF_MEMORY,
                   "cannot start a process to read it: %s; close some others", strerror(errno));
}

bw_status bw_import_apart(bw_heap *heap, const char *format, bw_span bytes, bw_rig *rig,
                          bw_error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return refuse_start(error);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        serve(ends[1], format, bytes);
    }
    bw_status status = child < 0 ? refuse_start(error) : BW_OK;
    close(ends[1]);
    bw_error outcome = {0};
    bool is_whole = child > 0 && pass_rig(ends[0], false, heap, rig, &outcome);
    close(ends[0]);
    BW_TRY(status);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;

    if (heap->failed || outcome.status == BW_OUT_OF_MEMORY)
        return BW_NO_MEMORY(error);
    if (!is_whole)
        return BW_FAIL(error, BW_BAD_INPUT,
                       "assimp crashed on it, or passed its limit of memory or time; the file may "
                       "be damaged, so export it again");
    if (outcome.status != BW_OK)
        return BW_FAIL(error, BW_BAD_INPUT, "%.900s", outcome.message);
    return bw_rig_check(rig, error);
}
