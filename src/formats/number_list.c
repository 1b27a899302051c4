#include "formats/number_list.h"

#include "formats/decimal.h"
#include "formats/scanner.h"

#include <string.h>

/* Drops the quotes, brackets and separators that CSV and JSON put round a number. */
static bw_span bare(bw_span word)
{
    while (bw_span_skip(&word, "[") || bw_span_skip(&word, "\""))
        continue;
    while (word.end > word.begin && (word.end[-1] == ',' || word.end[-1] == ';' ||
                                     word.end[-1] == ']' || word.end[-1] == '"'))
        word.end--;
    return word;
}

bw_status bw_number_list_read(bw_heap *heap, const char *file, bw_span bytes, int32_t count,
                              double *values, bw_error *error)
{
    bw_scanner scanner;
    BW_TRY(bw_scanner_start(heap, file, bytes, &scanner, error));
    bw_scanner_drop_padding(&scanner);
    int32_t found = 0;
    bool has_title = false;
    for (bw_span word; bw_scanner_word(&scanner, &word);) {
        word = bare(word);
        if (word.begin == word.end)
            continue;
        bool is_comment = *word.begin == '#';
        bool is_title = !is_comment && !has_title && found == 0 &&
                        !bw_decimal_take(&(bw_span){word.begin, word.end}, &(bw_decimal){0});
        has_title |= is_title;
        if (is_comment || is_title)
            bw_scanner_rest_of_line(&scanner);
        else if (found == count)
            return BW_REFUSE_SCANNED(&scanner, word.begin,
                                     "there are more numbers than the mesh's %d vertices; write "
                                     "one for each vertex, and nothing else",
                                     count);
        else if (!bw_decimal_read(word, &values[found++]))
            return BW_REFUSE_SCANNED(&scanner, word.begin,
                                     "'%.*s' %s; write a single column, with decimal points, under "
                                     "one title line at most",
                                     bw_span_quoted(word), word.begin,
                                     memchr(word.begin, ',', bw_span_size(word))
                                         ? "has a comma"
                                         : "is not a finite number");
    }
    if (found < count)
        return BW_REFUSE_SCANNED(&scanner, scanner.rest.end,
                                 "there are %d numbers for the mesh's %d vertices; write one for "
                                 "each vertex",
                                 found, count);
    return BW_OK;
}
