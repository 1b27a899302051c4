/* A series of numbered files in one folder, such as sheet/sheet_0000.ply, sheet/sheet_0001.ply. */
#ifndef BW_HOST_OUTPUT_SERIES_H
#define BW_HOST_OUTPUT_SERIES_H

#include "host/output_file.h"

typedef struct bw_series {
    const char *root;   /* the output folder */
    const char *folder; /* under the root */
    const char *stem;   /* before the number, and parted from it by "_" unless it is empty */
    const char *ending;
} bw_series;

/* Makes the folder, and removes the files of this series that bear Billow's signature. */
bw_status bw_series_clear(const bw_series *series, bw_error *error);

bw_status bw_series_begin(const bw_series *series, int32_t number, bw_output_file *file,
                          bw_error *error);

/* Makes one file a hard link to an earlier one. False where the file system will not. */
bool bw_series_link(const bw_series *series, int32_t number, int32_t earlier);

#endif
