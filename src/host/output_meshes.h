/* The formats with one file for each body in each frame. */
#ifndef BW_HOST_OUTPUT_MESHES_H
#define BW_HOST_OUTPUT_MESHES_H

#include "base/heap.h"
#include "billow/output.h"

typedef struct bw_mesh_files bw_mesh_files;

/* NULL if memory ran out. `def` must outlive it. */
bw_mesh_files *bw_mesh_files_make(bw_heap *heap, const bw_output_def *def, int32_t figure_count);

/* Frames come in order, from 0. */
bw_status bw_mesh_files_write(bw_mesh_files *files, const bw_frame *frame, int32_t number,
                              bw_error *error);

#endif
