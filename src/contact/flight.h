/* Keeping the lists of near pairs whole.
 *
 * Each node has a planned flight, straight and steady, and a tube about it. The lists hold every
 * pair that can touch while all nodes stay in their tubes. A node that strays gets a new plan, and
 * only its own pairs are looked for again. These return false if memory ran out. */
#ifndef BW_CONTACT_FLIGHT_H
#define BW_CONTACT_FLIGHT_H

#include "contact/contact.h"

/* Covers the coming interval, as the velocities foretell it. */
bool bw_plan_flight(bw_contact *contact);

/* Covers the nodes' ends. */
bool bw_cover_ends(bw_contact *contact);

/* Flags a shell's primitives that have a node with one of `marks`, and all the boxes above them. */
void bw_flag_primitives(const bw_contact *contact, bw_shell *shell, uint8_t marks);

/* Boxes a shell's primitives at both ends of the plan, and builds its tree. */
BW_KERNEL(void, bw_fit_boxes, bw_shell *shell, const bw_float4 *from, const bw_float4 *to);

/* These walk the trees for a shard, and look only where one of the two primitives is flagged. The
 * first appends to its pairs, and the second lists its crossings at the start of the interval. */
BW_KERNEL(void, bw_walk_for_pairs, const bw_contact *contact, bw_shard *shard);
BW_KERNEL(void, bw_walk_for_crossings, const bw_contact *contact, bw_shard *shard);

#endif
