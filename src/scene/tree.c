#include "scene/tree.h"

#include <stdalign.h>
#include <string.h>

enum {
    BLOCK_SIZE = 16384 /* bytes: one holds a usual scene */
};

static void *take(bw_tree *tree, size_t size)
{
    size = (size + alignof(bw_value) - 1) / alignof(bw_value) * alignof(bw_value);
    if (size > BLOCK_SIZE / 4)
        return bw_heap_take(tree->heap, size, 1);
    if (size > tree->spare_size) {
        char *block = bw_heap_take(tree->heap, BLOCK_SIZE, 1);
        if (!block)
            return NULL;
        tree->spare = block;
        tree->spare_size = BLOCK_SIZE;
    }
    tree->spare_size -= size;
    return tree->spare + tree->spare_size;
}

bw_value *bw_tree_value(bw_tree *tree, bw_value_kind kind, bw_place place)
{
    bw_value *value = take(tree, sizeof *value);
    if (value)
        *value =
            (bw_value){.kind = kind, .text = "", .key = "", .place = place, .key_place = place};
    return value;
}

char *bw_tree_text(bw_tree *tree, bw_span text)
{
    char *copy = take(tree, bw_span_size(text) + 1);
    if (copy)
        memcpy(copy, text.begin, bw_span_size(text));
    return copy;
}

void bw_value_append(bw_value *parent, bw_value *item)
{
    *(parent->last ? &parent->last->next : &parent->first) = item;
    parent->last = item;
    parent->count++;
    item->next = NULL;
}

void bw_value_remove(bw_value *parent, const bw_value *item)
{
    bw_value *other = parent->first;
    parent->first = parent->last = NULL;
    parent->count = 0;
    while (other) {
        bw_value *next = other->next;
        if (other != item)
            bw_value_append(parent, other);
        other = next;
    }
}

bw_value *bw_value_find(const bw_value *mapping, const char *key)
{
    if (!mapping || mapping->kind != BW_VALUE_MAPPING)
        return NULL;
    bw_value *item = mapping->first;
    while (item && !bw_same_word(item->key, key))
        item = item->next;
    return item;
}

bw_value *bw_value_item(const bw_value *list, int32_t index)
{
    if (list->kind != BW_VALUE_LIST || index < 0)
        return NULL;
    bw_value *item = list->first;
    for (; item && index > 0; index--)
        item = item->next;
    return item;
}
