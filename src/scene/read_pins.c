#include "scene/read_pins.h"

#include "billow/pin.h"
#include "scene/read_motion.h"
#include "scene/sections.h"

#include <string.h>

static bw_status read_group(bw_loader *loader, const bw_value *group, const bw_surface *surface,
                            int32_t **vertices, int32_t *count)
{
    bw_error *error = loader->error;
    BW_TRY(bw_expect_text(group, "group", "the name of a group in the mesh file", error));
    if (surface->made)
        return BW_REFUSE_AT(error, group->place,
                            "a grid or disc has no groups; select by 'vertices' or 'box'");
    bw_status status =
        bw_model_part_vertices(loader->heap, &surface->model, group->text, vertices, count, error);
    return bw_blame(status, group, error);
}

/* Gathers the vertices that a pin lists, and then those of its group. */
static bw_status read_vertices(bw_loader *loader, const bw_value *pin, const bw_surface *surface,
                               bw_pin_def *def)
{
    const bw_value *list = bw_value_find(pin, "vertices");
    const bw_value *group = bw_value_find(pin, "group");
    int32_t *grouped = NULL;
    int32_t grouped_count = 0;
    if (list)
        BW_TRY(bw_expect_list(list, "vertices", "a list such as [0, 63]", loader->error));
    if (group)
        BW_TRY(read_group(loader, group, surface, &grouped, &grouped_count));

    int32_t *vertices = BW_NEW(loader->heap, int32_t, (list ? list->count : 0) + grouped_count);
    if (!vertices)
        return BW_NO_MEMORY(loader->error);
    int32_t count = 0;
    for (const bw_value *item = list ? list->first : NULL; item; item = item->next)
        BW_TRY(bw_read_index(item, "a vertex", surface->mesh.vertex_count - 1, &vertices[count++],
                             loader->error));
    for (int32_t i = 0; i < grouped_count; i++)
        vertices[count++] = grouped[i];
    def->vertices = vertices;
    def->vertex_count = count;
    return BW_OK;
}

static bw_status read_box(const bw_value *box, bw_pin_def *def, bw_error *error)
{
    if (!box)
        return BW_OK;
    if (box->kind != BW_VALUE_LIST || box->count != 2)
        return bw_refuse_form(box, "box", "two corners, as in [[-1, 0.9, -1], [1, 1.1, 1]]", error);
    def->has_box = true;
    BW_TRY(bw_read_vector(box->first, "a corner", "m", &def->box_min, error));
    return bw_read_vector(box->last, "a corner", "m", &def->box_max, error);
}

static bw_status read_ridden(bw_loader *loader, const bw_value *pin, const char *const *names,
                             bw_pin_def *def)
{
    const bw_value *to = bw_value_find(pin, "to");
    if (!to)
        return BW_OK;
    BW_TRY(bw_refuse_both(pin, "motion", "to", loader->error));
    BW_TRY(bw_refuse_both(pin, "keyframes", "to", loader->error));
    int32_t index = 0;
    BW_TRY(bw_read_choice(to, "'to'", names, &index, loader->error));
    def->to = loader->scene->bodies[index].id;
    return BW_OK;
}

static bw_status read_pin(bw_loader *loader, const bw_value *pin, const bw_surface *surface,
                          const char *const *names, bw_pin_def *def)
{
    bw_error *error = loader->error;
    if (pin->kind != BW_VALUE_MAPPING)
        return bw_refuse_form(pin, "a pin", "one such as {vertices: [0, 63]}", error);
    bw_pin_defaults(def, sizeof *def);
    BW_TRY(bw_section_read(&bw_pin_section, pin, def, error));
    BW_TRY(read_vertices(loader, pin, surface, def));
    BW_TRY(read_box(bw_value_find(pin, "box"), def, error));
    if (def->vertex_count == 0 && !def->has_box)
        return BW_REFUSE_AT(error, pin->place,
                            "the pin holds nothing; give it 'vertices', 'box' or 'group'");
    BW_TRY(read_ridden(loader, pin, names, def));
    return bw_read_motion(loader, pin, (bw_keyframe){0}, &def->motion);
}

bw_status bw_read_pins(bw_loader *loader, const bw_value *list, bw_body cloth,
                       const bw_surface *surface, const char *const *names)
{
    bw_error *error = loader->error;
    BW_TRY(bw_expect_list(list, "pins", "a list such as [{vertices: [0, 63]}]", error));
    for (const bw_value *pin = list->first; pin; pin = pin->next) {
        bw_pin_def def;
        BW_TRY(read_pin(loader, pin, surface, names, &def));
        BW_TRY(
            bw_blame_field(bw_pin_add(loader->scene->world, cloth, &def, NULL, error), pin, error));
    }
    return BW_OK;
}
