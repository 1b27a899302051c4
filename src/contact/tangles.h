/* Crossings that exist already: from the start, or left by a pinch. The pairs at them are exempt
 * from contact, and soft rows shorten the contours along which the surfaces cross, after Volino and
 * Magnenat-Thalmann (2006), "Resolving surface collisions through intersection contour
 * minimization". These return false if memory ran out. */
#ifndef BW_CONTACT_TANGLES_H
#define BW_CONTACT_TANGLES_H

#include "contact/contact.h"

/* Looks for crossings wherever there may be some, and renews the nodes' marks. */
bool bw_find_tangles(bw_contact *contact);

bool bw_add_untangling_rows(bw_contact *contact);

#endif
