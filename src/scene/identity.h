/* What tells one scene from another, so that a checkpoint is never resumed in the wrong one. Later
 * releases must find the same values. */
#ifndef BW_SCENE_IDENTITY_H
#define BW_SCENE_IDENTITY_H

#include "scene/tree.h"

typedef struct bw_identity {
    uint64_t settings;
    uint64_t files; /* the sum of bw_identity_of_file over those that the scene names */
} bw_identity;

/* Comments, layout, the order of keys and the length of the run do not count. */
uint64_t bw_identity_of_settings(const bw_value *root);

/* The file's folder does not count. */
uint64_t bw_identity_of_file(const char *path, bw_span bytes);

#endif
