/* Helping with a word that is not one of those known. */
#ifndef BW_SCENE_SPELLING_H
#define BW_SCENE_SPELLING_H

#include "billow/base.h"

typedef struct bw_advice {
    char text[512];
} bw_advice;

/* The index of `word`, in any letter case, in a list that ends with NULL or is NULL; or -1. */
int32_t bw_word_index(const char *word, const char *const *known);

/* "did you mean 'position'?" if a known word is near, and otherwise "use one of a, b, c". */
bw_advice bw_advise(const char *word, const char *const *known);

#endif
