/* A fuzz target is one file, fuzz_NAME.c, that defines fuzz_read and fuzz_sow. */
#ifndef BW_TESTS_FUZZ_H
#define BW_TESTS_FUZZ_H

#include "formats/unicode.h"

/* Reads one input. `heap` is freed afterwards, and its allocator refuses to hold much. The driver
 * checks that a refusal is one line that says what to do. */
bw_status fuzz_read(bw_heap *heap, bw_span bytes, bw_error *error);

/* Calls fuzz_seed with each input to start from. fuzz_read must accept them all. */
void fuzz_sow(void);

void fuzz_seed(bw_span bytes);

/* Ends the program, as a finding, unless the claim holds. */
#define FUZZ_REQUIRE(claim) ((claim) ? (void)0 : fuzz_fail(#claim))
_Noreturn void fuzz_fail(const char *what);

#endif
