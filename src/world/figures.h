/* Reading bodies back, as the user's own vertices. */
#ifndef BW_WORLD_FIGURES_H
#define BW_WORLD_FIGURES_H

#include "world/world.h"

/* Gives an entity room for its figure, so that reading never allocates. False if there is none. */
bool bw_make_figure(bw_entity *entity);

/* Checks the bytes between a caller's vertices, and replaces 0 by those of packed ones. */
bw_status bw_adopt_stride(size_t *stride, bw_error *error);

#endif
