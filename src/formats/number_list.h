/* Reads a text file of numbers, such as a column that a spreadsheet or a script wrote. */
#ifndef BW_FORMATS_NUMBER_LIST_H
#define BW_FORMATS_NUMBER_LIST_H

#include "formats/unicode.h"

/* Reads exactly `count` numbers, one for each vertex, between spaces or on lines of their own. The
 * first line may be a title, and '#' begins a comment. */
bw_status bw_number_list_read(bw_heap *heap, const char *file, bw_span bytes, int32_t count,
                              double *values, bw_error *error);

#endif
