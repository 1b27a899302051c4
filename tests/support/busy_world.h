/* A small world with something of every kind of state in it. */
#ifndef BW_TESTS_BUSY_WORLD_H
#define BW_TESTS_BUSY_WORLD_H

#include "billow/billow.h"

/* NULL if memory ran out. It is always the same. `allocator` may be NULL. */
bw_world *make_busy_world(const bw_allocator *allocator);

/* Makes the checksum of a snapshot that has been changed right again. */
void reseal_snapshot(unsigned char *bytes, size_t size);

#endif
