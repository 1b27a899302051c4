/* Seeded random numbers, the same on every machine. */
#ifndef BW_TESTS_DICE_H
#define BW_TESTS_DICE_H

#include "billow/base.h"

typedef struct dice {
    uint64_t state;
} dice;

/* The high bits of Knuth's linear congruential generator for MMIX. */
static inline double roll(dice *random, double least, double most)
{
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return least + (most - least) * ((double)(random->state >> 11) * 0x1p-53);
}

static inline bw_vec3 roll_vector(dice *random, double reach)
{
    bw_vec3 vector;
    vector.x = roll(random, -reach, reach);
    vector.y = roll(random, -reach, reach);
    vector.z = roll(random, -reach, reach);
    return vector;
}

#endif
