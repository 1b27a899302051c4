/* Snapshots: all that changes in a world, as bytes. docs/snapshots.md gives the format.
 *
 * A snapshot does not hold meshes, fabrics or motions. It is restored into the world that it came
 * from, or into one that was built by the same calls. */
#ifndef BILLOW_SNAPSHOT_H
#define BILLOW_SNAPSHOT_H

#include "billow/base.h"

/* Sets *size to the snapshot's size, and writes it if `bytes` is not NULL. A buffer that is too
 * small is refused. Saving does not change the run. */
BW_API bw_status bw_world_save(const bw_world *world, void *bytes, size_t capacity, size_t *size,
                               bw_error *error);

/* The run then goes on exactly as it did after the save, if this release made the snapshot. Damaged
 * bytes, and those of a world with other bodies, are refused and change nothing. */
BW_API bw_status bw_world_restore(bw_world *world, const void *bytes, size_t size, bw_error *error);

#endif
