#include "support/expect.h"

#include <string.h>

static bw_error latest;

bw_error *fault(void)
{
    return &latest;
}

void check_status(bw_status status, bw_status expected, const char *field, const char *words,
                  const char *file, int line)
{
    bool explained = latest.status == status && latest.message[0] != '\0' &&
                     (!field || strcmp(latest.field, field) == 0) &&
                     (!words || strstr(latest.message, words));
    if (status == expected && (status == BW_OK || explained))
        return;
    print_error("status %d, expected %d; the latest error is [%s] %s\n", (int)status, (int)expected,
                latest.field, latest.message);
    _fail(file, line);
}
