/* The life of an output. */
#include "billow/output.h"

#include "host/output_def.h"
#include "host/output_file.h"
#include "host/output_meshes.h"
#include "host/output_mp4.h"
#include "host/output_roster.h"
#include "host/output_spool.h"

struct bw_output {
    bw_heap heap;
    bw_output_def def;
    bw_camera camera;
    bw_roster roster;
    bw_mesh_files *meshes; /* NULL until the first frame */
    bw_spool spool;
    int32_t frame_count;
};

static bw_status prepare(bw_output *output, const bw_output_def *def, const bw_camera *camera,
                         bw_error *error)
{
    output->def = *def;
    output->camera = *camera;
    output->def.camera = &output->camera;
    output->def.folder = bw_heap_copy(&output->heap, def->folder, strlen(def->folder) + 1, 1);
    if (!output->def.folder)
        return BW_NO_MEMORY(error);
    return bw_output_make_folder(def->folder, error);
}

bw_status bw_output_open(const bw_output_def *def, bw_output **output, bw_error *error)
{
    if (!output)
        return BW_REFUSE(error, "output", -1, "there is no place for the output; pass one");
    *output = NULL;
    bw_output_def whole;
    bw_camera camera;
    BW_TRY(bw_output_def_adopt(def, &whole, &camera, error));
    bw_output_path ffmpeg;
    if (whole.formats & BW_FORMAT_MP4)
        BW_TRY(bw_find_ffmpeg(&ffmpeg, error));

    bw_heap heap = bw_heap_make(&whole.allocator);
    bw_output *made = BW_NEW(&heap, bw_output, 1);
    if (!made)
        return BW_NO_MEMORY(error);
    made->heap = heap;
    bw_status status = prepare(made, &whole, &camera, error);
    if (status == BW_OK)
        *output = made;
    else
        bw_heap_free(&made->heap);
    return status;
}

static bw_status meet_bodies(bw_output *output, const bw_frame *first, bw_error *error)
{
    BW_TRY(bw_roster_make(&output->heap, first, &output->roster, error));
    output->meshes = bw_mesh_files_make(&output->heap, &output->def, first->figure_count);
    return output->meshes ? BW_OK : BW_NO_MEMORY(error);
}

bw_status bw_output_write(bw_output *output, const bw_frame *frame, bw_error *error)
{
    if (!output || !frame)
        return BW_REFUSE(error, "frame", -1, "the output or the frame is NULL; pass both");
    if (!output->meshes)
        BW_TRY(meet_bodies(output, frame, error));
    BW_TRY(bw_roster_check(&output->roster, frame, error));
    BW_TRY(bw_mesh_files_write(output->meshes, frame, output->frame_count, error));
    BW_TRY(bw_spool_write(&output->spool, &output->heap, &output->def, frame, error));
    output->frame_count++;
    return BW_OK;
}

bw_status bw_output_close(bw_output *output, bw_error *error)
{
    if (!output)
        return BW_OK;
    bw_status status = bw_spool_finish(&output->spool, &output->def, error);
    if (output->def.progress)
        output->def.progress(output->def.progress_user, 1);
    bw_heap_free(&output->heap);
    return status;
}
