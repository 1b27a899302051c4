#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64 /* a cache line, and the widest vector; a block's header takes one */
};

typedef struct bw_heap_block {
    struct bw_heap_block *previous, *next;
    size_t size;
} bw_heap_block;

static void *allocate_from_libc(void *user, size_t size, size_t alignment)
{
    (void)user;
    return aligned_alloc(alignment, size);
}

static void release_to_libc(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

bw_heap bw_heap_make(const bw_allocator *allocator)
{
    if (allocator && allocator->allocate && allocator->release)
        return (bw_heap){.allocator = *allocator};
    return (bw_heap){.allocator = {allocate_from_libc, release_to_libc, NULL}};
}

void *bw_heap_take(bw_heap *heap, size_t count, size_t size)
{
    bw_heap_block *block = NULL;
    size_t total = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + ALIGNMENT;
    if (size == 0 || count <= SIZE_MAX / 2 / size)
        block = heap->allocator.allocate(heap->allocator.user, total, ALIGNMENT);
    if (!block) {
        heap->failed = true;
        return NULL;
    }
    memset(block, 0, total);
    *block = (bw_heap_block){.next = heap->blocks, .size = total};
    if (heap->blocks)
        heap->blocks->previous = block;
    heap->blocks = block;
    heap->bytes += total;
    return (char *)block + ALIGNMENT;
}

void *bw_heap_copy(bw_heap *heap, const void *source, size_t count, size_t size)
{
    void *copy = bw_heap_take(heap, count, size);
    if (copy && count > 0)
        memcpy(copy, source, count * size);
    return copy;
}

void bw_heap_give_back(bw_heap *heap, void *memory)
{
    if (!memory)
        return;
    bw_heap_block *block = (void *)((char *)memory - ALIGNMENT);
    if (block->previous)
        block->previous->next = block->next;
    else
        heap->blocks = block->next;
    if (block->next)
        block->next->previous = block->previous;
    heap->bytes -= block->size;
    heap->allocator.release(heap->allocator.user, block, block->size);
}

void bw_heap_free(bw_heap *heap)
{
    bw_allocator allocator = heap->allocator;
    bw_heap_block *block = heap->blocks;
    *heap = (bw_heap){.allocator = allocator};
    while (block) {
        bw_heap_block *next = block->next;
        allocator.release(allocator.user, block, block->size);
        block = next;
    }
}

bool bw_heap_reserve(bw_heap *heap, void *array_pointer, int32_t *capacity, int64_t needed,
                     size_t size)
{
    if (needed <= *capacity)
        return true;
    if (needed > INT32_MAX) {
        heap->failed = true;
        return false;
    }
    int64_t grown = (int64_t)*capacity + *capacity / 2 + 8;
    if (grown < needed || grown > INT32_MAX)
        grown = needed;
    void *larger = bw_heap_take(heap, (size_t)grown, size);
    if (!larger)
        return false;
    void *old;
    memcpy((void *)&old, array_pointer, sizeof old);
    if (old)
        memcpy(larger, old, (size_t)*capacity * size);
    bw_heap_give_back(heap, old);
    memcpy(array_pointer, (const void *)&larger, sizeof larger);
    *capacity = (int32_t)grown;
    return true;
}
