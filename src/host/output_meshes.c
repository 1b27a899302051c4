#include "host/output_meshes.h"

#include "formats/actor.h"
#include "formats/write_obj.h"
#include "formats/write_ply.h"
#include "host/output_roster.h"
#include "host/output_series.h"

typedef struct mesh_format {
    bw_format bit;
    const char *ending;
    void (*write)(bw_sink *sink, const bw_figure *figure);
} mesh_format;

static const mesh_format mesh_formats[] = {{BW_FORMAT_PLY, "ply", bw_write_ply},
                                           {BW_FORMAT_OBJ, "obj", bw_write_obj}};

/* How a figure stood in the frame before. Even a still one can be teleported. */
typedef struct stance {
    bool still;
    bw_pose pose;
} stance;

struct bw_mesh_files {
    const bw_output_def *def;
    stance *stances;
    bw_output_file file;
};

bw_mesh_files *bw_mesh_files_make(bw_heap *heap, const bw_output_def *def, int32_t figure_count)
{
    bw_mesh_files *files = BW_NEW(heap, bw_mesh_files, 1);
    stance *stances = BW_NEW(heap, stance, figure_count);
    if (!files || !stances)
        return NULL;
    files->def = def;
    files->stances = stances;
    return files;
}

static bool has_stayed(const bw_figure *figure, const stance *before)
{
    return figure->rigid && figure->still && before->still &&
           bw_same_pose(&figure->pose, &before->pose);
}

static bw_status write_figure(bw_mesh_files *files, const mesh_format *format,
                              const bw_figure *figure, int32_t number, bool is_repeat,
                              bw_error *error)
{
    bw_series series = {files->def->folder, figure->name, figure->name, format->ending};
    if (number == 0)
        BW_TRY(bw_series_clear(&series, error));
    if (is_repeat && bw_series_link(&series, number, number - 1))
        return BW_OK;
    BW_TRY(bw_series_begin(&series, number, &files->file, error));
    format->write(&files->file.sink, figure);
    return bw_output_file_commit(&files->file, error);
}

bw_status bw_mesh_files_write(bw_mesh_files *files, const bw_frame *frame, int32_t number,
                              bw_error *error)
{
    for (int32_t i = 0; i < frame->figure_count; i++) {
        const bw_figure *figure = frame->figures[i];
        if (!bw_is_written(figure))
            continue;
        bool is_repeat = has_stayed(figure, &files->stances[i]);
        for (int32_t k = 0; k < BW_COUNT_OF(mesh_formats); k++)
            if (files->def->formats & mesh_formats[k].bit)
                BW_TRY(write_figure(files, &mesh_formats[k], figure, number, is_repeat, error));
        files->stances[i] = (stance){figure->still, figure->pose};
    }
    return BW_OK;
}
