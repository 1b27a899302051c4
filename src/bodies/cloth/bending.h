/* Bending and air: the slow forces on each triangle.
 *
 * Bending is Morley's plate element (1971) in the form of Grinspun, Gingold, Reisman and Zorin
 * (2006), "Computing discrete shape operators on general meshes". Side k of a triangle lies
 * opposite corner k. It has the angle a = share (fold - rest) + tilt, where the tilt is one unknown
 * of the edge, added on one side and taken away on the other. The triangle stores a.Q a / 2, so m =
 * Q a are its moments. Each evaluation moves the tilts by one damped Jacobi step toward equal
 * moments. */
#ifndef BW_BODIES_CLOTH_BENDING_H
#define BW_BODIES_CLOTH_BENDING_H

#include "bodies/cloth/air.h"

/* What depends on whether a side is free, shared, or clamped by a pinned neighbour. */
typedef struct bw_hinges {
    float share[3][BW_BLOCK];    /* of the fold: 0, 1/2 or 1 */
    float coupling[3][BW_BLOCK]; /* `winding` if shared, or 0 */
    float relaxation[3][BW_BLOCK];
} bw_hinges;

typedef struct bw_plates {
    int32_t nodes[3][BW_BLOCK], slots[3][BW_BLOCK];
    int32_t wings[3][BW_BLOCK]; /* the node across each side */
    int32_t twins[3][BW_BLOCK]; /* the place among the moments of the side that faces it */
    float diagonal[3][BW_BLOCK],
        off_diagonal[3][BW_BLOCK]; /* Q; the second is between the others */
    bw_hinges hinges;
    float rest[3][BW_BLOCK], tilt[3][BW_BLOCK], slow[3][BW_BLOCK]; /* rad */
    float area[BW_BLOCK];                                          /* at rest */
    int8_t winding[3][BW_BLOCK]; /* of the neighbour: 1 alike, -1 opposite, 0 if there is none */
    int8_t padding[BW_BLOCK];
} bw_plates;

/* Damping as in membrane.h. */
typedef struct bw_flex {
    float lead, follow;
} bw_flex;

bw_flex bw_flex_of(double damping, double seconds);

/* The first pass writes the blocks' moments. */
BW_KERNEL(void, bw_find_moments, bw_plates *plates, int32_t count, bw_flex flex,
          const bw_float4 *positions, float *moments);

typedef struct bw_plate_pass {
    const bw_float4 *positions, *velocities;
    const float *own_moments, *all_moments;
    const bw_breeze *breeze;
    float most_drag; /* kg/(m2 s): more would turn a triangle's velocity round while it is held */
} bw_plate_pass;

/* The second pass adds the forces of bending and of air to slots. */
BW_KERNEL(void, bw_add_plate_forces, bw_plates *plates, int32_t count, const bw_plate_pass *pass,
          bw_float4 *slots);

/* Sets the hinges. The fourth number of a pinned node's velocity is 0; NULL means that none is. */
void bw_set_hinges(bw_plates *plates, int32_t count, const bw_float4 *velocities);

/* The fold at a side, positive where the wing rises toward the triangle's front. */
double bw_fold(bw_vec3 corner, bw_vec3 from, bw_vec3 to, bw_vec3 wing);

double bw_bending_energy(const bw_plates *plates, int32_t count, const bw_float4 *positions);

#endif
