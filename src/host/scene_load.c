/* Loads scenes from YAML files on the disk. */
#include "host/import_apart.h"
#include "host/scene_camera.h"
#include "host/scene_file.h"
#include "host/scene_yaml.h"
#include "scene/scene.h"

bw_status bw_scene_load(const bw_scene_def *def, bw_scene **scene, bw_error *error)
{
    const bw_scene_host host = {bw_scene_file_read,   bw_yaml_parse,   bw_read_camera,
                                bw_scene_file_exists, bw_import_apart, NULL};
    return bw_scene_build(def, &host, scene, error);
}
