#include "billow/base.h"

const char *bw_version(void)
{
    return BW_VERSION_TEXT;
}
