/* A heap owns the blocks taken from it, so that one call frees them all. It remembers a failure,
 * so that a run of allocations needs one check at its end. */
#ifndef BW_BASE_HEAP_H
#define BW_BASE_HEAP_H

#include "billow/base.h"

typedef struct bw_heap {
    bw_allocator allocator;
    struct bw_heap_block *blocks;
    size_t bytes;
    bool failed;
} bw_heap;

/* An empty heap. `allocator` may be NULL. A heap may be copied to move it. */
bw_heap bw_heap_make(const bw_allocator *allocator);

/* Zeroed memory, aligned to a cache line; NULL if there is none. A count of 0 is allowed. */
void *bw_heap_take(bw_heap *heap, size_t count, size_t size);
void *bw_heap_copy(bw_heap *heap, const void *source, size_t count, size_t size);

/* Frees one block. NULL is allowed. */
void bw_heap_give_back(bw_heap *heap, void *memory);

/* Frees every block. The heap itself may lie in one of them. */
void bw_heap_free(bw_heap *heap);

/* Makes the array at *array_pointer hold at least `needed` items, keeping its contents and zeroing
 * the rest. It grows by half at least. On failure the array is unchanged. */
bool bw_heap_reserve(bw_heap *heap, void *array_pointer, int32_t *capacity, int64_t needed,
                     size_t size);

#define BW_NEW(heap, type, count) ((type *)bw_heap_take(heap, (size_t)(count), sizeof(type)))
#define BW_COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* A growing array. All zeros is an empty one. */
#define BW_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        int32_t count, capacity;                                                                   \
    }

#define BW_RESERVE(heap, list, needed)                                                             \
    ((needed) <= (list).capacity || bw_heap_reserve(heap, (void *)&(list).items, &(list).capacity, \
                                                    needed, sizeof(__typeof__(*(list).items))))

/* Appends a value. Evaluates to false if there was no memory. */
#define BW_PUSH(heap, list, ...)                                                                   \
    (BW_RESERVE(heap, list, (int64_t)(list).count + 1) &&                                          \
     ((list).items[(list).count] = (__VA_ARGS__), ++(list).count))

#endif
