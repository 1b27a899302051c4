#include "formats/decimal.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = 15,        /* a double holds any whole number of this length exactly */
    EXACT_POWER = 22,         /* and ten to this power */
    LARGEST_EXPONENT = 100000 /* far past the range of a double */
};

/* Takes a sign if there is one, and says if it was a minus. Word processors type U+2212. */
static bool take_minus(bw_span *text)
{
    if (bw_span_skip(text, "+"))
        return false;
    return bw_span_skip(text, "-") || bw_span_skip(text, "\xe2\x88\x92");
}

static bool digit_is_next(bw_span text)
{
    return text.begin < text.end && bw_is_digit(*text.begin);
}

static bool take_digits(bw_span *text, bool after_point, bw_decimal *decimal)
{
    bool any = digit_is_next(*text);
    for (; digit_is_next(*text); text->begin++) {
        decimal->exponent -= after_point;
        if (decimal->digit_count == BW_DECIMAL_DIGITS)
            decimal->exponent++;
        else if (decimal->digit_count > 0 || *text->begin != '0')
            decimal->digits[decimal->digit_count++] = *text->begin;
    }
    return any;
}

static int32_t take_exponent(bw_span *text)
{
    bw_span rest = *text;
    if (!bw_span_skip(&rest, "e") && !bw_span_skip(&rest, "E"))
        return 0;
    bool negative = take_minus(&rest);
    if (!digit_is_next(rest))
        return 0;
    int32_t exponent = 0;
    for (; digit_is_next(rest); rest.begin++)
        if (exponent < LARGEST_EXPONENT)
            exponent = 10 * exponent + (*rest.begin - '0');
    *text = rest;
    return negative ? -exponent : exponent;
}

bool bw_decimal_take(bw_span *text, bw_decimal *decimal)
{
    bw_span rest = *text;
    *decimal = (bw_decimal){.negative = take_minus(&rest)};
    bool whole = take_digits(&rest, false, decimal);
    bool fraction = bw_span_skip(&rest, ".") && take_digits(&rest, true, decimal);
    if (!whole && !fraction)
        return false;
    decimal->exponent += take_exponent(&rest);
    *text = rest;
    return true;
}

/* With both factors exact, their product or quotient is rounded once, and so correctly (Clinger,
 * "How to read floating point numbers accurately", 1990). */
static double exact_magnitude(const bw_decimal *decimal)
{
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t whole = 0;
    for (int32_t i = 0; i < decimal->digit_count; i++)
        whole = 10 * whole + (decimal->digits[i] - '0');
    if (decimal->exponent < 0)
        return (double)whole / powers[-decimal->exponent];
    return (double)whole * powers[decimal->exponent];
}

/* The text given to strtod has no decimal point, which is all that a locale changes. */
static double general_magnitude(const bw_decimal *decimal)
{
    char text[BW_DECIMAL_DIGITS + 32];
    snprintf(text, sizeof text, "0%.*se%lld", decimal->digit_count, decimal->digits,
             (long long)decimal->exponent);
    return strtod(text, NULL);
}

double bw_decimal_value(const bw_decimal *decimal)
{
    bool exact = decimal->digit_count <= EXACT_DIGITS && decimal->exponent >= -EXACT_POWER &&
                 decimal->exponent <= EXACT_POWER;
    double magnitude = exact ? exact_magnitude(decimal) : general_magnitude(decimal);
    return decimal->negative ? -magnitude : magnitude;
}

bool bw_decimal_comma_follows(bw_span rest)
{
    return bw_span_skip(&rest, ",") && digit_is_next(rest);
}

bool bw_decimal_read(bw_span word, double *value)
{
    bw_decimal decimal;
    bool is_whole = bw_decimal_take(&word, &decimal) && word.begin == word.end;
    double found = is_whole ? bw_decimal_value(&decimal) : NAN;
    *value = isfinite(found) ? found : NAN;
    return isfinite(found);
}

void bw_decimal_describe(bw_span word, bw_error *error)
{
    bw_span rest = word;
    bw_decimal decimal;
    bw_decimal_take(&rest, &decimal);
    bw_describe(error, BW_BAD_INPUT, "", -1, "'%.*s' %s", bw_span_quoted(word), word.begin,
                bw_decimal_comma_follows(rest)
                    ? "has a comma; export with decimal points, and with spaces between the numbers"
                    : "is not a finite number; repair the mesh and export it again");
}
