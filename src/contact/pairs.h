/* Kernels over runs of pairs of one kind. They may read up to a block past the run's end. */
#ifndef BW_CONTACT_PAIRS_H
#define BW_CONTACT_PAIRS_H

#include "contact/contact.h"

/* Appends to the list those candidates between two shells that can touch during the flight. Only
 * the candidates' nodes need be set. */
BW_KERNEL(void, bw_sift_pairs, const bw_contact *contact, const bw_shell *first,
          const bw_shell *second, bw_pair_kind kind, const bw_pair *candidates, int32_t count,
          bw_pair_list *list);

/* Picks the pairs that touch or may in this interval, and renews every pair's axis. */
BW_KERNEL(void, bw_pick_touching, const bw_contact *contact, bw_pair_kind kind, bw_pair_list *list);

/* Writes the geometry of a touch for each pick. */
BW_KERNEL(void, bw_shape_touches, const bw_contact *contact, bw_pair_kind kind,
          const bw_pair_list *list, bw_touch *touches);

/* Picks the pairs that their axes do not part, by the clearance, at both ends of the interval. */
BW_KERNEL(void, bw_pick_unproven, const bw_nodes *nodes, bw_pair_kind kind, bw_pair_list *list);

#endif
