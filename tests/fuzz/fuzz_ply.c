#include "mesh_target.h"
#include "support/mesh_samples.h"

bw_status fuzz_read(bw_heap *heap, bw_span bytes, bw_error *error)
{
    return fuzz_mesh(heap, "a.ply", bytes, error);
}

void fuzz_sow(void)
{
    sample forms[] = {sample_in_utf16(SAMPLE_PLY), sample_binary_ply(false),
                      sample_binary_ply(true)};
    fuzz_seed(bw_span_of(SAMPLE_PLY));
    for (int32_t i = 0; i < BW_COUNT_OF(forms); i++)
        fuzz_seed(sample_bytes(&forms[i]));
}
