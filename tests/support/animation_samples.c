#include "support/animation_samples.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VALUES(...) (const float[]){__VA_ARGS__}, BW_COUNT_OF(((const float[]){__VA_ARGS__}))

enum {
    BYTE = 5121,
    SIGNED_SHORT = 5122,
    SHORT = 5123,
    FLOAT = 5126
};

/* The JSON of each has a comma after it. */
typedef struct arrays {
    file_sample accessors, views, buffer;
    int32_t view_count;
} arrays;

bw_span file_sample_bytes(const file_sample *file)
{
    return (bw_span){file->bytes, file->bytes + file->size};
}

static void put_bytes(file_sample *file, const void *bytes, size_t size)
{
    if (file->size + size >= sizeof file->bytes)
        abort();
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

BW_PRINTF(2) static void put_json(file_sample *file, const char *format, ...)
{
    char text[sizeof file->bytes];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++)
        put_bytes(file, *at == '\'' ? "\"" : at, 1);
}

static void put_whole(file_sample *file, uint32_t value, int32_t size, bool is_big_endian)
{
    for (int32_t i = 0; i < size; i++)
        put_bytes(file, &(uint8_t){(uint8_t)(value >> 8 * (is_big_endian ? size - 1 - i : i))}, 1);
}

static void put_floats(file_sample *file, const float *values, int32_t count, bool is_big_endian)
{
    for (int32_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_whole(file, bits, 4, is_big_endian);
    }
}

static int32_t add_view(arrays *all, int32_t type, const char *more, const float *values,
                        int32_t count)
{
    size_t start = all->buffer.size;
    if (type == FLOAT)
        put_floats(&all->buffer, values, count, false);
    for (int32_t i = 0; type != FLOAT && i < count; i++)
        put_whole(&all->buffer, (uint32_t)(int32_t)values[i], type == BYTE ? 1 : 2, false);
    put_json(&all->views, "{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s},", start,
             all->buffer.size - start, more);
    put_whole(&all->buffer, 0, (int32_t)(-all->buffer.size & 3), false);
    return all->view_count++;
}

static void add(arrays *all, const char *shape, int32_t type, const float *values, int32_t count)
{
    put_json(&all->accessors, "{'bufferView':%d,'componentType':%d,%s},",
             add_view(all, type, "", values, count), type, shape);
}

static arrays make_arrays(void)
{
    arrays all = {0};
    put_json(&all.accessors, "{'bufferView':%d,'componentType':5122,'count':3,'type':'VEC3'},",
             add_view(&all, SIGNED_SHORT, ",'byteStride':8",
                      VALUES(1, 0, 0, 9, 0, 1, 0, 9, 0, 0, 1, 9)));
    add(&all, "'count':2,'type':'SCALAR'", FLOAT, VALUES(0.5f, 2.5f));
    add(&all, "'count':2,'type':'VEC3'", FLOAT, VALUES(0, 0, 0, 4, 0, 0));
    add(&all, "'count':6,'type':'VEC3'", FLOAT,
        VALUES(9, 9, 9, 0, 0, 0, 0, 3, 0, 0, 0, 1, 4, 0, 0, 9, 9, 9));
    add(&all, "'count':2,'type':'VEC4','normalized':true", SIGNED_SHORT,
        VALUES(0, 0, 0, 32767, -16384, -16384, -16384, -16384));
    add(&all, "'count':3,'type':'VEC4'", BYTE, VALUES(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0));
    add(&all, "'count':3,'type':'VEC4','normalized':true", BYTE,
        VALUES(255, 0, 0, 0, 255, 0, 0, 0, 204, 51, 0, 0));
    int32_t places = add_view(&all, BYTE, "", VALUES(2));
    put_json(&all.accessors,
             "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"
             "'indices':{'bufferView':%d,'componentType':5121},'values':{'bufferView':%d}}},",
             places, add_view(&all, FLOAT, "", VALUES(0, 0, 2)));
    add(&all, "'count':4,'type':'SCALAR'", FLOAT, VALUES(0, 1, 1, 0.5f));
    add(&all, "'count':3,'type':'VEC2','normalized':true", SHORT, VALUES(0, 0, 65535, 0, 0, 13107));
    add(&all, "'count':3,'type':'VEC3'", FLOAT, VALUES(1, 0, 0, 0, 0, 1, 0, 0, 1));
    add(&all, "'count':3,'type':'SCALAR'", SHORT, VALUES(0, 1, 2));
    float binds[32] = {[29] = -1};
    for (int32_t i = 0; i < 16; i += 5)
        binds[i] = binds[16 + i] = 1;
    add(&all, "'count':2,'type':'MAT4'", FLOAT, binds, 32);
    all.accessors.bytes[--all.accessors.size] = all.views.bytes[--all.views.size] = '\0';
    return all;
}

file_sample sample_gltf_buffer(void)
{
    return make_arrays().buffer;
}

static void put_base64(file_sample *file, const file_sample *data)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = (const uint8_t *)data->bytes;
    put_json(file, "data:application/octet-stream;base64,");
    for (size_t bit = 0; bit < 8 * data->size; bit += 6)
        put_bytes(file, &digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63],
                  1);
    put_bytes(file, "==", (3 - data->size % 3) % 3);
}

file_sample sample_gltf(const char *members, const char *uri)
{
    arrays all = make_arrays();
    file_sample json = {0}, glb = {0};
    put_json(&json,
             "{%s,'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],\n'accessors':[%s],\n"
             "'bufferViews':[%s],\n'buffers':[{'byteLength':%zu",
             members, all.accessors.bytes, all.views.bytes, all.buffer.size);
    if (uri) {
        put_json(&json, ",'uri':'%s", uri);
        if (!*uri)
            put_base64(&json, &all.buffer);
        put_json(&json, "'}]}");
        return json;
    }
    put_json(&json, "}]}%*s", (int)((1 - json.size) & 3), "");
    put_bytes(&glb, "glTF\2\0\0", 8);
    put_whole(&glb, (uint32_t)(28 + json.size + all.buffer.size), 4, false);
    put_whole(&glb, (uint32_t)json.size, 4, false);
    put_json(&glb, "JSON%s", json.bytes);
    put_whole(&glb, (uint32_t)all.buffer.size, 4, false);
    put_bytes(&glb, "BIN", 4);
    put_bytes(&glb, all.buffer.bytes, all.buffer.size);
    return glb;
}

file_sample sample_pc2(const float *points, int32_t vertices, int32_t frames, float spacing)
{
    file_sample file = {0};
    put_bytes(&file, "POINTCACHE2\0\1\0\0", 16);
    put_whole(&file, vertices, 4, false);
    put_floats(&file, VALUES(1001, spacing), false);
    put_whole(&file, frames, 4, false);
    put_floats(&file, points, 3 * vertices * frames, false);
    return file;
}

file_sample sample_mdd(const float *points, int32_t vertices, int32_t frames, const float *times)
{
    file_sample file = {0};
    put_whole(&file, frames, 4, true);
    put_whole(&file, vertices, 4, true);
    put_floats(&file, times, frames, true);
    put_floats(&file, points, 3 * vertices * frames, true);
    return file;
}
