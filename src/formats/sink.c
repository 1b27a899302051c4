#include "formats/sink.h"

#include <math.h>

enum {
    PLACES = 9,
    BILLION = 1000000000
};

void bw_sink_start(bw_sink *sink, bw_drain_fn *drain, void *user)
{
    sink->drain = drain;
    sink->user = user;
    sink->drained = 0;
    sink->held = 0;
    sink->failed = false;
}

bool bw_sink_flush(bw_sink *sink)
{
    if (sink->drain && !sink->failed && sink->held > 0)
        sink->failed = !sink->drain(sink->user, sink->buffer, sink->held);
    sink->drained += sink->held;
    sink->held = 0;
    return !sink->failed;
}

void bw_put_bytes(bw_sink *sink, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        if (sink->held == sizeof sink->buffer)
            bw_sink_flush(sink);
        size_t room = sizeof sink->buffer - sink->held;
        size_t piece = count - done < room ? count - done : room;
        memcpy(sink->buffer + sink->held, (const uint8_t *)bytes + done, piece);
        sink->held += piece;
        done += piece;
    }
}

void bw_put_text(bw_sink *sink, const char *text)
{
    bw_put_bytes(sink, text, strlen(text));
}

static void put_digits(bw_sink *sink, uint64_t value, int32_t least_count)
{
    uint8_t digits[20];
    int32_t count = 0;
    for (; value > 0 || count < least_count; value /= 10)
        digits[count++] = (uint8_t)('0' + value % 10);
    while (count > 0)
        bw_put_byte(sink, digits[--count]);
}

void bw_put_integer(bw_sink *sink, int64_t value)
{
    if (value < 0)
        bw_put_byte(sink, '-');
    put_digits(sink, value < 0 ? -(uint64_t)value : (uint64_t)value, 1);
}

void bw_put_decimal(bw_sink *sink, double value)
{
    /* Billionths must fit in 64 bits, so huge numbers get an exponent. */
    double size = isfinite(value) ? fabs(value) : 0;
    int32_t exponent = 0;
    for (; size >= BILLION; exponent++)
        size /= 10;
    uint64_t billionths = (uint64_t)llrint(size * BILLION);

    if (value < 0 && billionths > 0)
        bw_put_byte(sink, '-');
    put_digits(sink, billionths / BILLION, 1);
    uint64_t fraction = billionths % BILLION;
    if (fraction > 0) {
        int32_t places = PLACES;
        for (; fraction % 10 == 0; places--)
            fraction /= 10;
        bw_put_byte(sink, '.');
        put_digits(sink, fraction, places);
    }
    if (exponent > 0) {
        bw_put_byte(sink, 'e');
        put_digits(sink, (uint64_t)exponent, 1);
    }
}
