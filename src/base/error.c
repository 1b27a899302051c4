#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void bw_describe(bw_error *error, bw_status status, const char *field, int32_t item,
                 const char *format, ...)
{
    if (!error)
        return;
    error->status = status;
    error->item = item;
    snprintf(error->field, sizeof error->field, "%s", field);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
