#include "support/captured.h"

#include "support/check.h"

static bool keep(void *user, const void *bytes, size_t count)
{
    captured *capture = user;
    if (!BW_RESERVE(capture->heap, capture->bytes, capture->bytes.count + (int64_t)count + 1))
        return false;
    memcpy(capture->bytes.items + capture->bytes.count, bytes, count);
    capture->bytes.count += (int32_t)count;
    return true;
}

captured *captured_start(bw_heap *heap)
{
    captured *capture = BW_NEW(heap, captured, 1);
    capture->heap = heap;
    bw_sink_start(&capture->sink, keep, capture);
    return capture;
}

const char *captured_text(captured *capture)
{
    assert_true(bw_sink_flush(&capture->sink));
    return capture->bytes.items ? capture->bytes.items : "";
}
