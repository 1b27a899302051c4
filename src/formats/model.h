/* A model is what a mesh file holds: a mesh, and names for parts of it. */
#ifndef BW_FORMATS_MODEL_H
#define BW_FORMATS_MODEL_H

#include "billow/mesh.h"
#include "formats/unicode.h"

/* A run of faces that an object or a group holds. Several runs may share a name. */
typedef struct bw_part {
    const char *name;
    bool is_group; /* then each word of its name is also a name of it */
    int32_t first_face, end_face;
} bw_part;

/* A number for each vertex. Colours are "red", "green", "blue" and "alpha", from 0 to 1. */
typedef struct bw_channel {
    const char *name;
    BW_LIST(double) values;
} bw_channel;

/* All zeros is an empty model. Its arrays belong to the heap that it was read with. */
typedef struct bw_model {
    BW_LIST(double) positions;   /* three for each vertex */
    BW_LIST(double) uvs;         /* two for each */
    BW_LIST(int32_t) face_sizes; /* corners in each face */
    BW_LIST(int32_t) corners;    /* the vertex at each */
    BW_LIST(int32_t) corner_uvs; /* the UV at each, or -1 */
    BW_LIST(bw_part) parts;
    BW_LIST(bw_channel) channels;
} bw_model;

/* A view of the model's arrays. */
bw_mesh bw_model_mesh(const bw_model *model);

/* Drops the faces outside the parts called `name`, and the vertices and UVs that are then unused.
 * The rest keep their order. Errors name the field "object". */
bw_status bw_model_keep_part(bw_heap *heap, bw_model *model, const char *name, bw_error *error);

/* The vertices of the parts called `name`, in rising order. Errors name the field "group". */
bw_status bw_model_part_vertices(bw_heap *heap, const bw_model *model, const char *name,
                                 int32_t **vertices, int32_t *count, bw_error *error);

#endif
