#include "formats/place.h"

#include "formats/unicode.h"

#include <stdio.h>
#include <string.h>

/* Messages quote the input, whose control characters must not reach a terminal, and a quotation
 * may have been cut in the middle of a character. */
static void make_printable(char *line)
{
    for (bw_span rest = bw_span_of(line); rest.begin < rest.end;) {
        char *at = line + (rest.begin - line);
        uint32_t character = bw_span_take(&rest);
        if (character < ' ' || (character >= 0x7f && character < 0xa0) || character == BW_NOT_UTF8)
            memset(at, '?', (size_t)(rest.begin - at));
    }
}

void bw_place_format(char *line, size_t size, bw_place place, const char *label, const char *text)
{
    char numbers[32] = "";
    if (place.line > 0)
        snprintf(numbers, sizeof numbers, ":%d:%d", place.line, place.column);
    if (snprintf(line, size, "%s%s: %s%s", place.file, numbers, label, text) < 0)
        line[0] = '\0';
    make_printable(line);
}

void bw_place_error(bw_error *error, bw_place place)
{
    if (!error)
        return;
    char line[sizeof error->message];
    bw_place_format(line, sizeof line, place, "", error->message);
    memcpy(error->message, line, strlen(line) + 1);
}
