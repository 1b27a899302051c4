/* An input is a list of changes to a real snapshot, which then gets a good checksum again. A world
 * that accepts it must be able to step and to be read. */
#include "fuzz.h"

#include "support/busy_world.h"

#include <string.h>

enum {
    CHANGE_BYTES = 3, /* a place in two bytes, and its new value */
    ROOM = 1 << 16
};

static bw_world *world; /* made once, since each restore replaces all its state */

static size_t copy_real_snapshot(unsigned char *bytes)
{
    static unsigned char real[ROOM];
    static size_t size;
    if (size == 0) {
        world = make_busy_world(NULL);
        FUZZ_REQUIRE(bw_world_step(world, 0.2, NULL) == BW_OK);
        FUZZ_REQUIRE(bw_world_save(world, real, ROOM, &size, NULL) == BW_OK);
    }
    memcpy(bytes, real, size);
    return size;
}

bw_status fuzz_read(bw_heap *heap, bw_span bytes, bw_error *error)
{
    (void)heap;
    static unsigned char snapshot[ROOM];
    size_t size = copy_real_snapshot(snapshot);
    const unsigned char *change = (const unsigned char *)bytes.begin;
    for (size_t i = 0; i < bw_span_size(bytes) / CHANGE_BYTES; i++, change += CHANGE_BYTES)
        snapshot[(size_t)(change[0] << 8 | change[1]) % size] = change[2];
    reseal_snapshot(snapshot, size);

    const bw_frame *frame;
    bw_status status = bw_world_restore(world, snapshot, size, error);
    if (status == BW_OK)
        status = bw_world_step(world, 0.001, error);
    FUZZ_REQUIRE(bw_world_get_frame(world, &frame, NULL) == BW_OK);
    return status;
}

void fuzz_sow(void)
{
    static const char same_magic[] = {0, 0, 'B', 0, 1, 'I'}, other_layout[] = {0, 20, 0};
    fuzz_seed((bw_span){same_magic, same_magic + sizeof same_magic});
    fuzz_seed((bw_span){other_layout, other_layout + sizeof other_layout});
}
