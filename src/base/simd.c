#include "base/simd.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

bw_simd bw_simd_choose(void)
{
#ifdef BW_HAS_AVX
    const char *asked = getenv("BILLOW_SIMD");
    bool wants_base = asked && strcmp(asked, "base") == 0;
    if (!wants_base && __builtin_cpu_supports("avx2"))
        return BW_SIMD_AVX2;
#endif
    return BW_SIMD_BASE;
}

const char *bw_simd_name(bw_simd simd)
{
    return simd == BW_SIMD_AVX2 ? "avx2" : "base";
}
