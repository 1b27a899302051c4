/* Numbers from the bytes of a binary file, in either byte order. */
#ifndef BW_FORMATS_UNPACK_H
#define BW_FORMATS_UNPACK_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* `size` is at most 8. */
static inline uint64_t bw_unpack_bits(const char *at, int32_t size, bool big_endian)
{
    uint64_t bits = 0;
    for (int32_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)at[big_endian ? i : size - 1 - i];
    return bits;
}

/* `size` is 4 or 8. */
static inline double bw_unpack_real(const char *at, int32_t size, bool big_endian)
{
    uint64_t bits = bw_unpack_bits(at, size, big_endian);
    uint32_t half = (uint32_t)bits;
    double wide;
    float narrow;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &half, sizeof narrow);
    return size == 8 ? wide : narrow;
}

#endif
