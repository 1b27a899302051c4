/* cmocka, and comparisons that fail on NaN, which cmocka's own let pass. */
#ifndef BW_TESTS_CHECK_H
#define BW_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

void check_between(double value, double least, double most, const char *what, const char *file,
                   int line);

#define assert_between(value, least, most)                                                         \
    check_between(value, least, most, #value, __FILE__, __LINE__)
#define assert_at_most(value, most) assert_between(value, -INFINITY, most)
#define assert_at_least(value, least) assert_between(value, least, INFINITY)
#define assert_near(value, exact, tolerance)                                                       \
    assert_between(value, (exact) - (tolerance), (exact) + (tolerance))

#endif
