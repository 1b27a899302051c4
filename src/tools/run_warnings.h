/* Warnings about a run's files, as against its world. */
#ifndef BW_TOOLS_RUN_WARNINGS_H
#define BW_TOOLS_RUN_WARNINGS_H

#include "billow/scene.h"

/* Of vertices that no face uses, where a point cache is written. */
bw_status bw_warn_of_loose_vertices(bw_scene *scene, const bw_frame *frame, uint32_t formats,
                                    bw_error *error);

/* Of frames from before a checkpoint that are no longer there. */
void bw_warn_of_lost_files(bw_scene *scene, const char *folder, int32_t count);

#endif
