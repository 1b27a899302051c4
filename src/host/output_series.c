#include "host/output_series.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_DIGITS = 4,
    SIGNED_WITHIN = 128 /* bytes from the start of a file, in every format */
};

static bw_status find_folder(const bw_series *series, bw_output_path *folder, bw_error *error)
{
    return bw_output_path_format(folder, error, "%s/%s", series->root, series->folder);
}

static bw_status find_name(const bw_series *series, int32_t number, bw_output_path *name,
                           bw_error *error)
{
    return bw_output_path_format(name, error, "%s%s%0*d.%s", series->stem,
                                 series->stem[0] ? "_" : "", LEAST_DIGITS, (int)number,
                                 series->ending);
}

static bool is_in_series(const bw_series *series, const char *name)
{
    size_t stem_length = strlen(series->stem);
    if (strncmp(name, series->stem, stem_length) != 0)
        return false;
    name += stem_length;
    if (stem_length > 0 && *name++ != '_')
        return false;
    size_t digits = strspn(name, "0123456789");
    return digits >= LEAST_DIGITS && name[digits] == '.' &&
           strcmp(name + digits + 1, series->ending) == 0;
}

static bool is_signed(int folder, const char *name)
{
    struct stat found;
    if (fstatat(folder, name, &found, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(found.st_mode))
        return false;
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char start[SIGNED_WITHIN];
    ssize_t count = read(file, start, sizeof start);
    close(file);
    return count > 0 && memmem(start, (size_t)count, BW_SIGNATURE, strlen(BW_SIGNATURE));
}

bw_status bw_series_clear(const bw_series *series, bw_error *error)
{
    bw_output_path folder;
    BW_TRY(find_folder(series, &folder, error));
    BW_TRY(bw_output_make_folder(folder.text, error));
    DIR *listing = opendir(folder.text);
    if (!listing)
        return bw_output_failure(error, "list", folder.text, errno);

    bw_status status = BW_OK;
    int descriptor = dirfd(listing);
    for (const struct dirent *entry; status == BW_OK && (entry = readdir(listing));) {
        bool is_stale = is_in_series(series, entry->d_name) && is_signed(descriptor, entry->d_name);
        if (is_stale && unlinkat(descriptor, entry->d_name, 0) != 0)
            status = bw_output_failure(error, "remove the old frames in", folder.text, errno);
    }
    closedir(listing);
    return status;
}

bw_status bw_series_begin(const bw_series *series, int32_t number, bw_output_file *file,
                          bw_error *error)
{
    bw_output_path folder, name;
    BW_TRY(find_folder(series, &folder, error));
    BW_TRY(find_name(series, number, &name, error));
    return bw_output_file_begin(file, folder.text, name.text, error);
}

static bool find_path(const bw_series *series, int32_t number, bw_output_path *path)
{
    bw_output_path name;
    return find_name(series, number, &name, NULL) == BW_OK &&
           bw_output_path_format(path, NULL, "%s/%s/%s", series->root, series->folder, name.text) ==
               BW_OK;
}

bool bw_series_link(const bw_series *series, int32_t number, int32_t earlier)
{
    bw_output_path from, to;
    return find_path(series, earlier, &from) && find_path(series, number, &to) &&
           link(from.text, to.text) == 0;
}
