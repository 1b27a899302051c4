#include "support/mesh_samples.h"

#include <string.h>

bw_span sample_bytes(const sample *file)
{
    return (bw_span){file->bytes, file->bytes + file->size};
}

static void put_text(sample *file, const char *text)
{
    while (*text)
        file->bytes[file->size++] = *text++;
}

static void put_bits(sample *file, uint64_t bits, int32_t size, bool big_endian)
{
    for (int32_t i = 0; i < size; i++)
        file->bytes[file->size++] = (char)(bits >> 8 * (big_endian ? size - 1 - i : i));
}

static void put_float(sample *file, float value, bool big_endian)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_bits(file, bits, 4, big_endian);
}

sample sample_in_utf16(const char *ascii)
{
    sample file = {"\xff\xfe", 2};
    while (*ascii)
        put_bits(&file, (uint64_t)*ascii++, 2, false);
    return file;
}

sample sample_binary_ply(bool big_endian)
{
    static const struct {
        double x;
        float y;
        int16_t z;
    } points[] = {{0, 0, 0}, {1.5, 0, 0}, {1.5, 0, -2}, {0, 0.25f, -2}, {-1, 0, -1}};
    static const uint16_t reds[] = {65535, 65535, 13107, 0, 0};
    static const uint8_t faces[] = {0, 4, 0, 1, 2, 3,
                                    0, 3, 0, 3, 4}; /* each after its UVs' count */
    sample file = {0};
    put_text(&file,
             big_endian ? "ply\nformat binary_big_endian" : "ply\nformat binary_little_endian");
    put_text(&file, " 1.0\nelement face 2\nproperty list uchar float texcoord\n"
                    "property list uint16 uint16 vertex_index\nelement vertex 5\n"
                    "property float64 x\nproperty float y\nproperty short z\n"
                    "property ushort diffuse_red\nend_header\r\n");
    put_bits(&file, 8, 1, big_endian);
    for (int32_t i = 0; i < 8; i++)
        put_float(&file, (float)i / 8, big_endian);
    for (int32_t i = 1; i < BW_COUNT_OF(faces); i++)
        put_bits(&file, faces[i], i == 6 ? 1 : 2, big_endian);
    for (int32_t i = 0; i < BW_COUNT_OF(points); i++) {
        uint64_t bits;
        memcpy(&bits, &points[i].x, sizeof bits);
        put_bits(&file, bits, 8, big_endian);
        put_float(&file, points[i].y, big_endian);
        put_bits(&file, (uint64_t)points[i].z, 2, big_endian);
        put_bits(&file, reds[i], 2, big_endian);
    }
    return file;
}

sample sample_binary_stl(void)
{
    sample file = {"solid made by a program", 80};
    put_bits(&file, 2, 4, false);
    for (int32_t facet = 0; facet < 2; facet++) {
        const float values[] = {0, 0, 1, (float)-facet, 0, 0, 1.5f, 0, 0, 0, 0.25f, -2};
        for (int32_t i = 0; i < BW_COUNT_OF(values); i++)
            put_float(&file, values[i], false);
        put_bits(&file, 0, 2, false);
    }
    return file;
}
