/* Reading binary numbers of either byte order, at any alignment. */
#ifndef BW_FORMATS_BINARY_H
#define BW_FORMATS_BINARY_H

#include "billow/base.h"

#include <string.h>

/* A whole number of `size` bytes, which is at most four. */
static inline uint32_t bw_unsigned_at(const void *bytes, int32_t size, bool is_big_endian)
{
    const uint8_t *at = bytes;
    uint32_t value = 0;
    for (int32_t i = 0; i < size; i++)
        value = value << 8 | at[is_big_endian ? i : size - 1 - i];
    return value;
}

static inline float bw_float_at(const void *bytes, bool is_big_endian)
{
    uint32_t bits = bw_unsigned_at(bytes, 4, is_big_endian);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
