#include "host/output_spool.h"

#include "formats/write_glb.h"
#include "host/output_pictures.h"

#include <errno.h>
#include <unistd.h>

static bool fetch(void *user, uint64_t offset, void *bytes, size_t count)
{
    bw_spool *spool = user;
    for (size_t done = 0; done < count;) {
        ssize_t got = pread(spool->file.descriptor, (char *)bytes + done, count - done,
                            (off_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            spool->cause = got == 0 ? EIO : errno;
            return false;
        }
    }
    return true;
}

bw_status bw_spool_write(bw_spool *spool, bw_heap *heap, const bw_output_def *def,
                         const bw_frame *frame, bw_error *error)
{
    if (!(def->formats & (BW_FORMAT_GLB | BW_PICTURE_FORMATS)))
        return BW_OK;
    if (!spool->file.is_open) {
        spool->reel = (bw_reel){.up = def->up, .fps = def->fps, .fetch = fetch, .user = spool};
        if (!bw_reel_cast(&spool->reel, heap, frame))
            return BW_NO_MEMORY(error);
        BW_TRY(bw_output_file_begin_scratch(&spool->file, def->folder, "reel", error));
    }
    bw_reel_record(&spool->reel, frame, &spool->file.sink);
    return bw_output_file_check(&spool->file, error);
}

static bw_status check_reads(const bw_spool *spool, bw_error *error)
{
    if (spool->reel.failed)
        return bw_output_failure(error, "read", spool->file.path.text, spool->cause);
    return BW_OK;
}

static bw_status write_glb(bw_spool *spool, const bw_output_def *def, bw_error *error)
{
    bw_output_file *file = &spool->glb;
    BW_TRY(bw_output_file_begin(file, def->folder, "scene.glb", error));
    BW_TRY(bw_write_glb(&file->sink, &spool->reel, &def->allocator, error));
    BW_TRY(check_reads(spool, error));
    return bw_output_file_commit(file, error);
}

bw_status bw_spool_finish(bw_spool *spool, const bw_output_def *def, bw_error *error)
{
    bw_outcome outcome = {.error = error};
    bool has_frames = spool->reel.frame_count > 0;
    if (has_frames && (def->formats & BW_FORMAT_GLB))
        bw_outcome_note(&outcome, write_glb(spool, def, outcome.error));
    bw_output_file_discard(&spool->glb);
    if (has_frames && (def->formats & BW_PICTURE_FORMATS))
        bw_outcome_note(&outcome, bw_pictures_write(def, &spool->reel, outcome.error));
    bw_outcome_note(&outcome, check_reads(spool, outcome.error));
    bw_output_file_discard(&spool->file);
    return outcome.status;
}
