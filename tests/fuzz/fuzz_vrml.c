#include "mesh_target.h"
#include "support/mesh_samples.h"

bw_status fuzz_read(bw_heap *heap, bw_span bytes, bw_error *error)
{
    return fuzz_mesh(heap, "a.wrl", bytes, error);
}

void fuzz_sow(void)
{
    fuzz_seed(bw_span_of(SAMPLE_VRML_1));
    fuzz_seed(bw_span_of(SAMPLE_VRML_2));
}
