/* Builds a tree from values in the order in which a file lists them, within limits that keep any
 * file from taking much time or memory. */
#ifndef BW_SCENE_BUILDER_H
#define BW_SCENE_BUILDER_H

#include "scene/tree.h"

enum {
    BW_DEEPEST = 32 /* lists and mappings inside one another; a scene needs eight */
};

/* One thing that the builder was told. An alias repeats a run of them. */
typedef struct bw_build_step {
    bool closes; /* the list or mapping that is open */
    bw_value_kind kind;
    const char *text;
    bw_place place;
} bw_build_step;

typedef struct bw_anchor {
    const char *name;
    int32_t first_step;
} bw_anchor;

/* Set `tree` and `error`, and the rest to zero. */
typedef struct bw_builder {
    bw_tree *tree;
    bw_error *error;
    bw_value *root; /* NULL until a value comes */
    bw_value *open[BW_DEEPEST];
    int32_t open_steps[BW_DEEPEST]; /* the step that opened each */
    int32_t depth;
    const bw_value *key; /* that waits for its value, or NULL */
    BW_LIST(bw_build_step) steps;
    BW_LIST(bw_anchor) anchors;
    int64_t repeat_work; /* spent on aliases and merges */
} bw_builder;

/* Adds a key or a value. A list or mapping stays open until it is closed. `anchor` may be NULL. */
bw_status bw_builder_add(bw_builder *builder, bw_value_kind kind, bw_span text, const char *anchor,
                         bw_place place);

/* Closes the innermost list or mapping. A mapping then gains the keys that it lacks from the
 * mapping, or list of mappings, under its key "<<". */
bw_status bw_builder_close(bw_builder *builder);

/* Adds a copy of the value that has this anchor. */
bw_status bw_builder_repeat(bw_builder *builder, const char *anchor, bw_place place);

#endif
