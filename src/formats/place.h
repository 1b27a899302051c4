/* Places in input files, and errors that point at them. */
#ifndef BW_FORMATS_PLACE_H
#define BW_FORMATS_PLACE_H

#include "base/error.h"

typedef struct bw_place {
    const char *file;
    int32_t line, column; /* from 1; a line of 0 means the file as a whole */
} bw_place;

/* Writes "file:line:column: label" and then `text`, on one line. */
void bw_place_format(char *line, size_t size, bw_place place, const char *label, const char *text);

/* Puts a place in front of the message that `error`, which may be NULL, already holds. */
void bw_place_error(bw_error *error, bw_place place);

/* Describes bad input at a place, and evaluates to BW_BAD_INPUT. */
#define BW_REFUSE_AT(error, place, ...)                                                            \
    (bw_describe(error, BW_BAD_INPUT, "", -1, __VA_ARGS__), bw_place_error(error, place),          \
     BW_BAD_INPUT)

#endif
