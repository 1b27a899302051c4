/* Assertions on statuses and vectors. */
#ifndef BW_TESTS_EXPECT_H
#define BW_TESTS_EXPECT_H

#include "base/vec3.h"
#include "support/check.h"

/* Takes the last argument of a call, to be shown if the assertion around that call fails. */
bw_error *fault(void);

void check_status(bw_status status, bw_status expected, const char *field, const char *words,
                  const char *file, int line);

#define assert_ok(call) check_status(call, BW_OK, NULL, NULL, __FILE__, __LINE__)

/* The call, given fault(), must blame `field` and have `words` in its message. NULL allows any. */
#define assert_refused(call, field, words)                                                         \
    check_status(call, BW_BAD_INPUT, field, words, __FILE__, __LINE__)

#define assert_close(point, exact, tolerance)                                                      \
    assert_at_most(bw_length(bw_sub(point, exact)), tolerance)

#define assert_within_share(value, exact, share)                                                   \
    assert_near(value, exact, fabs((double)(exact)) * (share))

/* Unlike a compound literal, this can be a macro's argument. */
static inline bw_vec3 xyz(double x, double y, double z)
{
    return (bw_vec3){x, y, z};
}

#endif
