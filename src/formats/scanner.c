#include "formats/scanner.h"

#include "formats/decimal.h"

bw_status bw_scanner_start(bw_heap *heap, const char *file, bw_span bytes, bw_scanner *scanner,
                           bw_error *error)
{
    if (!bw_span_to_utf8(heap, &bytes))
        return BW_NO_MEMORY(error);
    *scanner = (bw_scanner){file, bytes.begin, bytes, error};
    return BW_OK;
}

void bw_scanner_drop_padding(bw_scanner *scanner)
{
    bw_span *rest = &scanner->rest;
    while (rest->end > rest->begin && (rest->end[-1] == 0 || rest->end[-1] == '\x1a'))
        rest->end--;
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

bw_place bw_scanner_place(const bw_scanner *scanner, const char *at)
{
    bw_place place = {scanner->file, 1, 1};
    for (const char *c = scanner->start; c < at; c++) {
        bool is_second_half = *c == '\n' && c > scanner->start && c[-1] == '\r';
        place.line += ends_line(*c) && !is_second_half;
        place.column = ends_line(*c) ? 1 : place.column + 1;
    }
    return place;
}

static bool at_word_end(bw_span text)
{
    if (text.begin == text.end)
        return true;
    if (*text.begin > ' ' && *text.begin <= '~')
        return false;
    return ends_line(*text.begin) || bw_span_skip_blank(&text);
}

bool bw_scanner_word_on_line(bw_scanner *scanner, bw_span *word)
{
    while (bw_span_skip_blank(&scanner->rest))
        continue;
    word->begin = scanner->rest.begin;
    while (!at_word_end(scanner->rest))
        scanner->rest.begin++;
    word->end = scanner->rest.begin;
    return word->begin < word->end;
}

bool bw_scanner_word(bw_scanner *scanner, bw_span *word)
{
    while (!bw_scanner_word_on_line(scanner, word)) {
        if (scanner->rest.begin == scanner->rest.end)
            return false;
        scanner->rest.begin++;
    }
    return true;
}

bw_span bw_scanner_rest_of_line(bw_scanner *scanner)
{
    bw_span line;
    bw_scanner_word_on_line(scanner, &line);
    for (bw_span word; bw_scanner_word_on_line(scanner, &word);)
        line.end = word.end;
    return line;
}

bw_status bw_scanner_number(const bw_scanner *scanner, bw_span word, double *value)
{
    if (bw_decimal_read(word, value))
        return BW_OK;
    bw_decimal_describe(word, scanner->error);
    bw_place_error(scanner->error, bw_scanner_place(scanner, word.begin));
    return BW_BAD_INPUT;
}
