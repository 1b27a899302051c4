#include "scene/builder.h"

#include "scene/values.h"

#include <string.h>

enum {
    MOST_STEPS = 2000000, /* about 300 MB of tree */
    MOST_ANCHORS = 1000,
    MOST_REPEAT_WORK = 500000 /* values copied and keys compared; aliases can double at each line */
};

static bool opens(bw_build_step step)
{
    return !step.closes && (step.kind == BW_VALUE_LIST || step.kind == BW_VALUE_MAPPING);
}

static bw_status spend(bw_builder *builder, int64_t work, bw_place place)
{
    builder->repeat_work += work;
    if (builder->repeat_work <= MOST_REPEAT_WORK)
        return BW_OK;
    return BW_REFUSE_AT(builder->error, place,
                        "the aliases pass the limit of %d repeated values; use fewer of them",
                        MOST_REPEAT_WORK);
}

/* An empty document, as a last "---" makes, does not count as one. */
static bw_status set_root(bw_builder *builder, bw_value *value)
{
    if (value->kind == BW_VALUE_NOTHING)
        return BW_OK;
    if (builder->root)
        return BW_REFUSE_AT(builder->error, value->place,
                            "a second document begins here; keep one in a file");
    builder->root = value;
    return BW_OK;
}

static bw_status attach(bw_builder *builder, bw_value *value)
{
    if (builder->depth == 0)
        return set_root(builder, value);
    bw_value *parent = builder->open[builder->depth - 1];
    if (parent->kind == BW_VALUE_MAPPING && !builder->key) {
        if (value->kind == BW_VALUE_LIST || value->kind == BW_VALUE_MAPPING)
            return BW_REFUSE_AT(builder->error, value->place,
                                "a list or mapping stands where a key should; write 'key: value'");
        builder->key = value;
        return BW_OK;
    }
    if (builder->key) {
        value->key = builder->key->text;
        value->key_place = builder->key->place;
        builder->key = NULL;
    }
    bw_value_append(parent, value);
    return BW_OK;
}

static bw_status add_value(bw_builder *builder, bw_build_step step)
{
    bw_value *value = bw_tree_value(builder->tree, step.kind, step.place);
    if (!value)
        return BW_NO_MEMORY(builder->error);
    value->text = step.text;
    BW_TRY(attach(builder, value));
    if (!opens(step))
        return BW_OK;
    if (builder->depth == BW_DEEPEST)
        return BW_REFUSE_AT(builder->error, step.place,
                            "the nesting passes the limit of %d levels; check the brackets",
                            BW_DEEPEST);
    builder->open_steps[builder->depth] = builder->steps.count - 1;
    builder->open[builder->depth++] = value;
    return BW_OK;
}

static bw_status merge_one(bw_builder *builder, bw_value *mapping, const bw_value *source)
{
    if (source->kind != BW_VALUE_MAPPING)
        return bw_refuse_form(source, "'<<'", "a mapping to merge, such as *name", builder->error);
    for (bw_value *item = source->first, *next = NULL; item; item = next) {
        next = item->next;
        BW_TRY(spend(builder, mapping->count, source->place));
        if (!bw_value_find(mapping, item->key))
            bw_value_append(mapping, item);
    }
    return BW_OK;
}

static bw_status merge(bw_builder *builder, bw_value *mapping)
{
    const bw_value *sources = bw_value_find(mapping, "<<");
    if (!sources)
        return BW_OK;
    bw_value_remove(mapping, sources);
    if (sources->kind != BW_VALUE_LIST)
        return merge_one(builder, mapping, sources);
    for (const bw_value *source = sources->first; source; source = source->next)
        BW_TRY(merge_one(builder, mapping, source));
    return BW_OK;
}

static bw_status take_step(bw_builder *builder, bw_build_step step)
{
    if (builder->steps.count == MOST_STEPS)
        return BW_REFUSE_AT(builder->error, step.place,
                            "the file passes the limit of %d values; select vertices by 'box' or "
                            "'group', not by long lists",
                            MOST_STEPS);
    if (!BW_PUSH(builder->tree->heap, builder->steps, step))
        return BW_NO_MEMORY(builder->error);
    return step.closes ? merge(builder, builder->open[--builder->depth]) : add_value(builder, step);
}

static bw_status add_anchor(bw_builder *builder, const char *name, bw_place place)
{
    if (builder->anchors.count == MOST_ANCHORS)
        return BW_REFUSE_AT(builder->error, place,
                            "the file passes the limit of %d anchors; use fewer of them",
                            MOST_ANCHORS);
    bw_anchor anchor = {bw_tree_text(builder->tree, bw_span_of(name)), builder->steps.count};
    if (!anchor.name || !BW_PUSH(builder->tree->heap, builder->anchors, anchor))
        return BW_NO_MEMORY(builder->error);
    return BW_OK;
}

bw_status bw_builder_add(bw_builder *builder, bw_value_kind kind, bw_span text, const char *anchor,
                         bw_place place)
{
    if (anchor)
        BW_TRY(add_anchor(builder, anchor, place));
    const char *copy = kind == BW_VALUE_TEXT ? bw_tree_text(builder->tree, text) : "";
    if (!copy)
        return BW_NO_MEMORY(builder->error);
    return take_step(builder, (bw_build_step){false, kind, copy, place});
}

bw_status bw_builder_close(bw_builder *builder)
{
    const bw_value *value = builder->open[builder->depth - 1];
    return take_step(builder, (bw_build_step){true, value->kind, "", value->place});
}

/* The first step of the latest value with this anchor, or -1 if there is none or it is open. */
static int32_t find_anchor(const bw_builder *builder, const char *name)
{
    int32_t first = -1;
    for (int32_t i = builder->anchors.count - 1; i >= 0 && first < 0; i--)
        if (strcmp(builder->anchors.items[i].name, name) == 0)
            first = builder->anchors.items[i].first_step;
    for (int32_t level = 0; level < builder->depth; level++)
        if (builder->open_steps[level] == first)
            return -1;
    return first;
}

bw_status bw_builder_repeat(bw_builder *builder, const char *anchor, bw_place place)
{
    int32_t index = find_anchor(builder, anchor);
    if (index < 0)
        return BW_REFUSE_AT(builder->error, place,
                            "no finished value is marked '&%.60s'; mark one earlier in the file",
                            anchor);
    int32_t depth = builder->depth;
    do {
        BW_TRY(spend(builder, 1, place));
        BW_TRY(take_step(builder, builder->steps.items[index++]));
    } while (builder->depth > depth);
    return BW_OK;
}
