/* Where an encoder puts its bytes: a buffer that drains into a callback. It remembers a failure, so
 * that a whole file needs one check at its end. Nothing here depends on the locale. */
#ifndef BW_FORMATS_SINK_H
#define BW_FORMATS_SINK_H

#include "billow/base.h"

#include <string.h>

/* What a file says near its start, where its format has room. */
#define BW_SIGNATURE "Written by Billow"

/* Takes all `count` bytes, or returns false. */
typedef bool bw_drain_fn(void *user, const void *bytes, size_t count);

/* Reads back `count` of the bytes that were drained, or returns false. */
typedef bool bw_fetch_fn(void *user, uint64_t offset, void *bytes, size_t count);

typedef struct bw_sink {
    bw_drain_fn *drain; /* NULL: bytes are only counted */
    void *user;
    uint64_t drained;
    size_t held;
    bool failed;
    uint8_t buffer[1 << 15];
} bw_sink;

void bw_sink_start(bw_sink *sink, bw_drain_fn *drain, void *user);

/* Drains what is held. False if any bytes were ever refused. */
bool bw_sink_flush(bw_sink *sink);

/* How many bytes have been put. */
static inline uint64_t bw_sink_size(const bw_sink *sink)
{
    return sink->drained + sink->held;
}

void bw_put_bytes(bw_sink *sink, const void *bytes, size_t count);

static inline void bw_put_byte(bw_sink *sink, uint8_t byte)
{
    if (sink->held == sizeof sink->buffer)
        bw_sink_flush(sink);
    sink->buffer[sink->held++] = byte;
}

/* Binary numbers are little-endian. */
static inline void bw_put_uint32(bw_sink *sink, uint32_t value)
{
    if (sink->held + sizeof value > sizeof sink->buffer)
        bw_sink_flush(sink);
    uint8_t *at = sink->buffer + sink->held;
    for (size_t i = 0; i < sizeof value; i++)
        at[i] = (uint8_t)(value >> 8 * i);
    sink->held += sizeof value;
}

static inline void bw_put_float(bw_sink *sink, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bw_put_uint32(sink, bits);
}

static inline void bw_put_double(bw_sink *sink, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bw_put_uint32(sink, (uint32_t)bits);
    bw_put_uint32(sink, (uint32_t)(bits >> 32));
}

void bw_put_text(bw_sink *sink, const char *text);
void bw_put_integer(bw_sink *sink, int64_t value);

/* A finite number in decimal, to nine places, without trailing zeros. */
void bw_put_decimal(bw_sink *sink, double value);

#endif
