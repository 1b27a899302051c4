/* Files that appear whole or not at all: each is written beside its place, and then renamed. */
#ifndef BW_HOST_OUTPUT_FILE_H
#define BW_HOST_OUTPUT_FILE_H

#include "base/error.h"
#include "formats/sink.h"

typedef struct bw_output_path {
    char text[4096];
} bw_output_path;

typedef struct bw_output_file {
    bw_output_path path;  /* where it will appear */
    bw_output_path draft; /* where it is until then */
    bool is_open;
    int descriptor;
    int cause; /* errno of the write that failed */
    bw_sink sink;
} bw_output_file;

/* The first failure among steps that all run, whatever became of the others. Each step is given
 * `error`, which becomes NULL once it describes a failure. */
typedef struct bw_outcome {
    bw_status status;
    bw_error *error;
} bw_outcome;

/* Returns whether the step succeeded. */
static inline bool bw_outcome_note(bw_outcome *outcome, bw_status status)
{
    if (status != BW_OK && outcome->status == BW_OK)
        *outcome = (bw_outcome){status, NULL};
    return status == BW_OK;
}

bw_status bw_output_path_format(bw_output_path *path, bw_error *error, const char *format, ...)
    BW_PRINTF(3);

/* Describes a failure to `verb` a path, for a cause from errno. Returns BW_IO_FAILED. */
bw_status bw_output_failure(bw_error *error, const char *verb, const char *path, int cause);

/* Makes a folder, and those above it, where they are missing. */
bw_status bw_output_make_folder(const char *folder, bw_error *error);

/* Starts a file, whose bytes go into its sink. The struct must stay where it is until the file is
 * committed or discarded. */
bw_status bw_output_file_begin(bw_output_file *file, const char *folder, const char *name,
                               bw_error *error);

/* Reports whether everything drained from the sink so far was written. */
bw_status bw_output_file_check(const bw_output_file *file, bw_error *error);

/* Puts the file in its place, or on failure discards it. */
bw_status bw_output_file_commit(bw_output_file *file, bw_error *error);

/* Does nothing to a file that is all zeros, committed or discarded. */
void bw_output_file_discard(bw_output_file *file);

/* Starts a file without a name, which can be read back through its descriptor, and which vanishes
 * when it is discarded or the process dies. */
bw_status bw_output_file_begin_scratch(bw_output_file *file, const char *folder, const char *name,
                                       bw_error *error);

#endif
