#include "host/scene_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_READ = 1 << 16 /* bytes asked for at once */
};

static bw_status refuse_file(const char *path, const char *cause, bw_error *error)
{
    return BW_REFUSE(error, "path", -1, "cannot read '%.600s': %s; check the path", path, cause);
}

static bw_status refuse_size(const char *path, int32_t limit, bw_error *error)
{
    return BW_REFUSE(error, "path", -1,
                     "'%.600s' passes the limit of %d MB; check that it is the right file", path,
                     limit / 1000000);
}

static bw_status read_all(bw_heap *heap, int descriptor, const char *path, int32_t limit,
                          bw_span *bytes, bw_error *error)
{
    struct stat found;
    if (fstat(descriptor, &found) != 0)
        return refuse_file(path, strerror(errno), error);
    if (!S_ISREG(found.st_mode) && !S_ISFIFO(found.st_mode))
        return refuse_file(path, S_ISDIR(found.st_mode) ? "it is a folder" : "it is not a file",
                           error);
    if (found.st_size > limit)
        return refuse_size(path, limit, error);

    BW_LIST(char) text = {0};
    for (ssize_t got = 1; got != 0;) {
        int64_t expected = found.st_size > text.count ? found.st_size : text.count;
        if (!BW_RESERVE(heap, text, expected + LEAST_READ))
            return BW_NO_MEMORY(error);
        got = read(descriptor, text.items + text.count, (size_t)(text.capacity - text.count));
        if (got < 0 && errno != EINTR)
            return refuse_file(path, strerror(errno), error);
        text.count += got > 0 ? (int32_t)got : 0;
        if (text.count > limit)
            return refuse_size(path, limit, error);
    }
    *bytes = (bw_span){text.items, text.items + text.count};
    return BW_OK;
}

bw_status bw_scene_file_read(void *user, bw_heap *heap, const char *path, int32_t limit,
                             bw_span *bytes, bw_error *error)
{
    (void)user;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return refuse_file(path, strerror(errno), error);
    bw_status status = read_all(heap, descriptor, path, limit, bytes, error);
    close(descriptor);
    return status;
}

bool bw_scene_file_exists(void *user, const char *path)
{
    (void)user;
    return access(path, F_OK) == 0;
}
