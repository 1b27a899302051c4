/* Reads JSON into a tree that views its text. Every function takes NULL for a missing value. */
#ifndef BW_FORMATS_JSON_READER_H
#define BW_FORMATS_JSON_READER_H

#include "formats/unicode.h"

typedef struct bw_json {
    bw_span text; /* all of it, with its quotes or brackets */
    bw_span key;  /* without quotes; empty unless it is a member of an object */
    const struct bw_json *items;
    int32_t count;
} bw_json;

/* Errors begin with a place in `file`. */
bw_status bw_json_read(bw_heap *heap, const char *file, bw_span text, const bw_json **root,
                       bw_error *error);

const bw_json *bw_json_find(const bw_json *object, const char *key);
const bw_json *bw_json_item(const bw_json *array, int32_t index);
int32_t bw_json_count(const bw_json *array);

/* Whether it is this string, or this word without quotes, such as true. */
bool bw_json_is(const bw_json *value, const char *word);

/* These give `fallback` for a missing value. For a wrong one they give NAN, and -1. */
double bw_json_number(const bw_json *value, double fallback);
int32_t bw_json_index(const bw_json *value, int32_t fallback);

/* A string without its escapes, or "" for any other value. NULL if memory ran out. */
char *bw_json_string(bw_heap *heap, const bw_json *value);

/* The value of a hexadecimal number of `count` digits, or -1. It stops at a NUL. */
int32_t bw_hex_value(const char *digits, int32_t count);

#endif
