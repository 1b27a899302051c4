/* Sheets are far too light to pass a heavy solid's weight on by rows between them. So the solid
 * leans directly on what lies behind them, across the thickness that they take up. */
#ifndef BW_CONTACT_TRAPPED_H
#define BW_CONTACT_TRAPPED_H

#include "contact/contact.h"

/* The summed gaps of the layers between the closest points of a touch that has no sheet. */
float bw_trapped_thickness(const bw_contact *contact, const bw_touch *touch, const bw_shell *first,
                           const bw_shell *second);

#endif
