#include "support/tape.h"

#include "support/check.h"

static bool fetch(void *user, uint64_t offset, void *bytes, size_t count)
{
    const captured *store = user;
    assert_true(offset + count <= (uint64_t)store->bytes.count);
    memcpy(bytes, store->bytes.items + offset, count);
    return true;
}

tape *tape_start(stage *scene, bw_up up)
{
    tape *recording = BW_NEW(&scene->heap, tape, 1);
    captured *store = captured_start(&scene->heap);
    *recording = (tape){{.up = up, .fps = 10, .fetch = fetch, .user = store}, scene, store};
    return recording;
}

void tape_record(tape *recording)
{
    stage *scene = recording->scene;
    if (recording->reel.frame_count == 0)
        assert_true(bw_reel_cast(&recording->reel, &scene->heap, &scene->frame));
    assert_true(bw_reel_record(&recording->reel, &scene->frame, &recording->store->sink));
}
