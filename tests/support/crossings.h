/* Counts edges that pass through triangles. It shares no code with the library, so that it can
 * judge it; the benchmarks use it on other engines too. */
#ifndef BW_TESTS_CROSSINGS_H
#define BW_TESTS_CROSSINGS_H

#include <stdint.h>

/* `points` has x y z for each vertex, and `triangles` three vertices each. The last `obstacles` of
 * the triangles may cross each other uncounted. An edge that ends at a corner of a triangle, or
 * within a nanometre of its plane, does not cross it. Returns -1 if memory runs out. */
__attribute__((visibility("default"))) int64_t
count_crossings(const double *points, const int32_t *triangles, int32_t count, int32_t obstacles);

#endif
