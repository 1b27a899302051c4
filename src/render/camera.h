/* The table of fields of a bw_camera. */
#ifndef BW_RENDER_CAMERA_H
#define BW_RENDER_CAMERA_H

#include "base/fields.h"
#include "billow/output.h"

/* `has_position` and `has_target` are not in it: whoever sets those two fields sets them too. */
extern const bw_schema bw_camera_schema;

/* Copies a caller's camera, which may be NULL, over the defaults, and checks it. */
bw_status bw_camera_adopt(const bw_camera *given, bw_camera *camera, bw_error *error);

#endif
