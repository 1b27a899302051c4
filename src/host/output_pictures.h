/* The formats that are drawn: png, gif and mp4. */
#ifndef BW_HOST_OUTPUT_PICTURES_H
#define BW_HOST_OUTPUT_PICTURES_H

#include "formats/reel.h"

#define BW_PICTURE_FORMATS (BW_FORMAT_PNG | BW_FORMAT_GIF | BW_FORMAT_MP4)

/* Draws a reel of one frame or more. A format that fails does not stop the others; the first
 * failure is returned. The caller checks the reel. */
bw_status bw_pictures_write(const bw_output_def *def, bw_reel *reel, bw_error *error);

#endif
