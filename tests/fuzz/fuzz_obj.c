#include "mesh_target.h"
#include "support/mesh_samples.h"

bw_status fuzz_read(bw_heap *heap, bw_span bytes, bw_error *error)
{
    return fuzz_mesh(heap, "a.obj", bytes, error);
}

void fuzz_sow(void)
{
    sample wide = sample_in_utf16(SAMPLE_OBJ);
    fuzz_seed(bw_span_of(SAMPLE_OBJ));
    fuzz_seed(sample_bytes(&wide));
    fuzz_seed(
        bw_span_of("mtllib a.mtl\r\nv 0 0 0 1\r\nv 1e0 -.5 +2.\r\nv 0 \\\r\n1 0\r\nvn 0 0 1\r\n"
                   "usemtl x\r\ns off\r\nf -3//1 -2//1 -1//1 # one\r\nl 1 2\r\n"));
}
