#include "formats/model.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

bw_mesh bw_model_mesh(const bw_model *model)
{
    bool has_uvs = model->uvs.count > 0;
    return (bw_mesh){.size = sizeof(bw_mesh),
                     .vertex_count = model->positions.count / 3,
                     .face_count = model->face_sizes.count,
                     .uv_count = model->uvs.count / 2,
                     .positions = model->positions.items,
                     .face_sizes = model->face_sizes.items,
                     .corners = model->corners.items,
                     .uvs = has_uvs ? model->uvs.items : NULL,
                     .corner_uvs = has_uvs ? model->corner_uvs.items : NULL};
}

static bool part_is_called(const bw_part *part, const char *name)
{
    for (const char *word = part->name; part->is_group && *word; word += strspn(word, " \t")) {
        size_t length = strcspn(word, " \t");
        if (length == strlen(name) && memcmp(word, name, length) == 0)
            return true;
        word += length;
    }
    return strcmp(part->name, name) == 0;
}

static bw_status refuse_name(const bw_model *model, const char *field, const char *name,
                             bw_error *error)
{
    char names[300] = "";
    size_t used = 0;
    for (int32_t i = 0; i < model->parts.count && used < sizeof names; i++) {
        const bw_part *part = &model->parts.items[i];
        char quoted[64];
        snprintf(quoted, sizeof quoted, "'%.60s'", part->name);
        if (part->first_face < part->end_face && !strstr(names, quoted))
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                                     quoted);
    }
    return BW_REFUSE(error, field, -1, "the mesh has no object or group called '%.60s'; %s%s", name,
                     used ? "it has " : "export it with its groups, as 'o' or 'g' lines", names);
}

/* Makes a flag for each face, set where it lies in a part called `name`. */
static bw_status choose_faces(bw_heap *heap, const bw_model *model, const char *field,
                              const char *name, bool **chosen, bw_error *error)
{
    *chosen = BW_NEW(heap, bool, model->face_sizes.count);
    if (!*chosen)
        return BW_NO_MEMORY(error);
    bool any = false;
    for (int32_t i = 0; i < model->parts.count; i++) {
        const bw_part *part = &model->parts.items[i];
        if (!part_is_called(part, name))
            continue;
        for (int32_t face = part->first_face; face < part->end_face; face++)
            any = (*chosen)[face] = true;
    }
    return any ? BW_OK : refuse_name(model, field, name, error);
}

/* Drops the faces that are not chosen. False if memory ran out. */
static bool keep_faces(bw_heap *heap, bw_model *model, const bool *chosen)
{
    int32_t *kept_before = BW_NEW(heap, int32_t, model->face_sizes.count + 1);
    if (!kept_before)
        return false;
    int32_t faces = 0;
    int32_t corners = 0;
    for (int32_t face = 0, first = 0; face < model->face_sizes.count; face++) {
        int32_t size = model->face_sizes.items[face];
        for (int32_t k = 0; chosen[face] && k < size; k++, corners++) {
            model->corners.items[corners] = model->corners.items[first + k];
            model->corner_uvs.items[corners] = model->corner_uvs.items[first + k];
        }
        if (chosen[face])
            model->face_sizes.items[faces++] = size;
        kept_before[face + 1] = faces;
        first += size;
    }
    for (int32_t i = 0; i < model->parts.count; i++) {
        bw_part *part = &model->parts.items[i];
        part->first_face = kept_before[part->first_face];
        part->end_face = kept_before[part->end_face];
    }
    model->face_sizes.count = faces;
    model->corners.count = model->corner_uvs.count = corners;
    return true;
}

/* Drops the rows of `width` values that no index refers to. False if memory ran out. */
static bool keep_used_rows(bw_heap *heap, double *values, int32_t *value_count, int32_t width,
                           int32_t *indices, int32_t index_count)
{
    int32_t rows = *value_count / width;
    int32_t *new_row = BW_NEW(heap, int32_t, rows);
    if (!new_row)
        return false;
    for (int32_t i = 0; i < index_count; i++)
        if (indices[i] >= 0)
            new_row[indices[i]] = 1;
    *value_count = 0;
    for (int32_t row = 0; row < rows; row++) {
        if (!new_row[row])
            continue;
        new_row[row] = *value_count / width;
        for (int32_t k = 0; k < width; k++)
            values[(*value_count)++] = values[row * width + k];
    }
    for (int32_t i = 0; i < index_count; i++)
        if (indices[i] >= 0)
            indices[i] = new_row[indices[i]];
    return true;
}

bw_status bw_model_keep_part(bw_heap *heap, bw_model *model, const char *name, bw_error *error)
{
    bool *chosen = NULL;
    BW_TRY(choose_faces(heap, model, "object", name, &chosen, error));
    bool done =
        keep_faces(heap, model, chosen) &&
        keep_used_rows(heap, model->positions.items, &model->positions.count, 3,
                       model->corners.items, model->corners.count) &&
        (model->uvs.count == 0 || keep_used_rows(heap, model->uvs.items, &model->uvs.count, 2,
                                                 model->corner_uvs.items, model->corner_uvs.count));
    return done ? BW_OK : BW_NO_MEMORY(error);
}

bw_status bw_model_part_vertices(bw_heap *heap, const bw_model *model, const char *name,
                                 int32_t **vertices, int32_t *count, bw_error *error)
{
    bool *chosen = NULL;
    BW_TRY(choose_faces(heap, model, "group", name, &chosen, error));
    int32_t vertex_count = model->positions.count / 3;
    int32_t *list = BW_NEW(heap, int32_t, vertex_count);
    if (!list)
        return BW_NO_MEMORY(error);

    /* Flag the vertices, then pack their indices over the flags. */
    const int32_t *corner = model->corners.items;
    for (int32_t face = 0; face < model->face_sizes.count; face++)
        for (int32_t k = 0; k < model->face_sizes.items[face]; k++, corner++)
            list[*corner] |= chosen[face];
    *count = 0;
    for (int32_t vertex = 0; vertex < vertex_count; vertex++)
        if (list[vertex])
            list[(*count)++] = vertex;
    *vertices = list;
    return BW_OK;
}
