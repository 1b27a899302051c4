/* Reading the files of a scene from the disk. */
#ifndef BW_HOST_SCENE_FILE_H
#define BW_HOST_SCENE_FILE_H

#include "formats/unicode.h"

/* As bw_scene_host's read_file. A pipe is read too, so that another program can write the scene. */
bw_status bw_scene_file_read(void *user, bw_heap *heap, const char *path, int32_t limit,
                             bw_span *bytes, bw_error *error);

bool bw_scene_file_exists(void *user, const char *path);

#endif
