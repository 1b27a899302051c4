/* Reading decimal numbers, correctly rounded and whatever the locale. */
#ifndef BW_FORMATS_DECIMAL_H
#define BW_FORMATS_DECIMAL_H

#include "formats/unicode.h"

enum {
    BW_DECIMAL_DIGITS = 40 /* kept of a number; a double needs 17 */
};

/* The whole number `digits`, times ten to the `exponent`. */
typedef struct bw_decimal {
    char digits[BW_DECIMAL_DIGITS];
    int32_t digit_count;
    int64_t exponent;
    bool negative;
} bw_decimal;

/* Takes a number such as -1.5e3, .5 or 5. from the front of `text`, if one is there. */
bool bw_decimal_take(bw_span *text, bw_decimal *decimal);

/* The nearest double, which is infinite if the number is too large. */
double bw_decimal_value(const bw_decimal *decimal);

/* True if the whole word is a finite number. Otherwise `value` becomes NaN. */
bool bw_decimal_read(bw_span word, double *value);

/* Says why a word in a mesh file is not one. The message has no place. */
void bw_decimal_describe(bw_span word, bw_error *error);

/* True if `rest`, which follows a number, shows that it was written with a decimal comma. */
bool bw_decimal_comma_follows(bw_span rest);

#endif
