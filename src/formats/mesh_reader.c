#include "formats/mesh_reader.h"

#include "formats/obj_reader.h"

#include <string.h>

typedef struct format {
    const char *ending;
    bw_status (*read)(bw_heap *, const char *, bw_span, bw_model *, bw_error *);
} format;

static const format *format_of(const char *file)
{
    static const format formats[] = {{".obj", bw_obj_read}};
    const char *ending = strrchr(file, '.');
    for (int32_t i = 0; ending && i < BW_COUNT_OF(formats); i++)
        if (bw_same_word(ending, formats[i].ending))
            return &formats[i];
    return NULL;
}

bool bw_mesh_file_is_known(const char *file)
{
    return format_of(file) != NULL;
}

bw_status bw_mesh_file_read(bw_heap *heap, const char *file, bw_span bytes, bw_model *model,
                            bw_error *error)
{
    return format_of(file)->read(heap, file, bytes, model, error);
}
