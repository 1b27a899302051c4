/* YAML, and so JSON, to a tree of values. */
#ifndef BW_HOST_SCENE_YAML_H
#define BW_HOST_SCENE_YAML_H

#include "scene/tree.h"

/* As bw_scene_host's parse. Aliases become copies, and "<<" merges mappings. Repeated keys are
 * kept, for the reader of the tree to refuse. An empty text gives a value of nothing. */
bw_status bw_yaml_parse(bw_tree *tree, bw_place origin, bw_span text, bw_value **root,
                        bw_error *error);

#endif
