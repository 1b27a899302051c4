/* Takes words and numbers from a text file. Places are worked out only when one is asked for. */
#ifndef BW_FORMATS_SCANNER_H
#define BW_FORMATS_SCANNER_H

#include "formats/place.h"
#include "formats/unicode.h"

typedef struct bw_scanner {
    const char *file;
    const char *start; /* of the text */
    bw_span rest;
    bw_error *error;
} bw_scanner;

#define BW_REFUSE_SCANNED(scanner, at, ...)                                                        \
    BW_REFUSE_AT((scanner)->error, bw_scanner_place(scanner, at), __VA_ARGS__)

/* Starts on UTF-8 or UTF-16, past any byte-order mark. */
bw_status bw_scanner_start(bw_heap *heap, const char *file, bw_span bytes, bw_scanner *scanner,
                           bw_error *error);

/* Leaves out the zeros or the Ctrl-Z with which some programs end a text. */
void bw_scanner_drop_padding(bw_scanner *scanner);

bw_place bw_scanner_place(const bw_scanner *scanner, const char *at);

/* These take the next word, if there is one: on this line, or on any. */
bool bw_scanner_word_on_line(bw_scanner *scanner, bw_span *word);
bool bw_scanner_word(bw_scanner *scanner, bw_span *word);

/* Takes what is left of the line, but not its end, and gives it without blanks round it. */
bw_span bw_scanner_rest_of_line(bw_scanner *scanner);

/* Refuses a word that is not a finite number. */
bw_status bw_scanner_number(const bw_scanner *scanner, bw_span word, double *value);

#endif
