/* A tree of values, each with its place in a file. It is all that scenes know of YAML. */
#ifndef BW_SCENE_TREE_H
#define BW_SCENE_TREE_H

#include "formats/place.h"
#include "formats/unicode.h"

typedef enum bw_value_kind {
    BW_VALUE_NOTHING,
    BW_VALUE_TEXT, /* numbers and flags too */
    BW_VALUE_LIST,
    BW_VALUE_MAPPING
} bw_value_kind;

typedef struct bw_value {
    bw_value_kind kind;
    int32_t count;    /* of its items */
    const char *text; /* "" unless it is text */
    const char *key;  /* "" unless it is an item of a mapping */
    bw_place place, key_place;
    struct bw_value *first, *last; /* its items */
    struct bw_value *next;         /* the item after it */
} bw_value;

/* Values are small and many, so they are cut from large blocks of a heap. */
typedef struct bw_tree {
    bw_heap *heap;
    char *spare;
    size_t spare_size;
} bw_tree;

/* These give NULL if memory ran out. */
bw_value *bw_tree_value(bw_tree *tree, bw_value_kind kind, bw_place place);
char *bw_tree_text(bw_tree *tree, bw_span text);

void bw_value_append(bw_value *parent, bw_value *item);
void bw_value_remove(bw_value *parent, const bw_value *item);

/* The item of a mapping with this key in any letter case, or NULL. `mapping` may be NULL. */
bw_value *bw_value_find(const bw_value *mapping, const char *key);

/* The item of a list at this index, or NULL. */
bw_value *bw_value_item(const bw_value *list, int32_t index);

#endif
