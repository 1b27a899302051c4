/* The formats that are written at the end, from a reel kept in a scratch file. */
#ifndef BW_HOST_OUTPUT_SPOOL_H
#define BW_HOST_OUTPUT_SPOOL_H

#include "formats/reel.h"
#include "host/output_file.h"

/* It starts as all zeros, and must stay where it is. Frames are ignored unless `def` asks for one
 * of these formats. */
typedef struct bw_spool {
    bw_output_file file;
    bw_output_file glb;
    bw_reel reel;
    int cause; /* errno of the read that failed */
} bw_spool;

bw_status bw_spool_write(bw_spool *spool, bw_heap *heap, const bw_output_def *def,
                         const bw_frame *frame, bw_error *error);

/* Writes every format from the frames that were kept, and removes the scratch file. */
bw_status bw_spool_finish(bw_spool *spool, const bw_output_def *def, bw_error *error);

#endif
