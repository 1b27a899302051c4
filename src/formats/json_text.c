#include "formats/json_text.h"

#include "formats/unicode.h"

#include <math.h>

void bw_put_json_string(bw_sink *sink, const char *text)
{
    bw_put_byte(sink, '"');
    for (bw_span rest = bw_span_of(text); rest.begin < rest.end;) {
        const char *begin = rest.begin;
        uint32_t character = bw_span_take(&rest);
        if (character == BW_NOT_UTF8) {
            bw_put_text(sink, "\\ufffd");
        } else if (character < ' ') {
            bw_put_text(sink, character < 16 ? "\\u000" : "\\u001");
            bw_put_byte(sink, (uint8_t) "0123456789abcdef"[character % 16]);
        } else {
            if (character == '"' || character == '\\')
                bw_put_byte(sink, '\\');
            bw_put_bytes(sink, begin, (size_t)(rest.begin - begin));
        }
    }
    bw_put_byte(sink, '"');
}

void bw_put_json_float(bw_sink *sink, float value)
{
    /* From 0.1 up, nine places are the nine digits that a float needs. */
    double scaled = value;
    int32_t exponent = 0;
    for (; scaled != 0 && fabs(scaled) < 0.1; exponent--)
        scaled *= 10;
    bw_put_decimal(sink, scaled);
    if (exponent < 0) {
        bw_put_byte(sink, 'e');
        bw_put_integer(sink, exponent);
    }
}
