/* Filling in a bw_error. */
#ifndef BW_BASE_ERROR_H
#define BW_BASE_ERROR_H

#include "billow/base.h"

#define BW_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Returns from the calling function if `call` fails. */
#define BW_TRY(call)                                                                               \
    do {                                                                                           \
        bw_status tried = (call);                                                                  \
        if (tried != BW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* Describes a failure in `error`, which may be NULL. Messages read "what is wrong; what to do". */
void bw_describe(bw_error *error, bw_status status, const char *field, int32_t item,
                 const char *format, ...) BW_PRINTF(5);

/* These describe a failure and evaluate to its status. They are macros so that static analysis
 * sees which status that is. */
#define BW_FAIL(error, status, ...) (bw_describe(error, status, "", -1, __VA_ARGS__), status)
#define BW_REFUSE(error, field, item, ...)                                                         \
    (bw_describe(error, BW_BAD_INPUT, field, item, __VA_ARGS__), BW_BAD_INPUT)
#define BW_NO_MEMORY(error)                                                                        \
    BW_FAIL(error, BW_OUT_OF_MEMORY, "out of memory; use smaller meshes, or free some memory")

#endif
