/* A sink whose bytes stay in memory. */
#ifndef BW_TESTS_CAPTURED_H
#define BW_TESTS_CAPTURED_H

#include "base/heap.h"
#include "formats/sink.h"

typedef struct captured {
    bw_sink sink;
    bw_heap *heap;
    BW_LIST(char) bytes;
} captured;

captured *captured_start(bw_heap *heap);

/* Everything put so far, with a zero byte after it. */
const char *captured_text(captured *capture);

#endif
