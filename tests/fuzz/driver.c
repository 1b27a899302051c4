/* With libFuzzer, this joins a target to it, and FUZZ_SOW=FOLDER writes the seeds there first.
 * Without, it is a test: each seed is read whole, and then cut short at every byte. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MEMORY = 16 << 20 /* bytes: keeps each run quick, and tries the paths for running out */
};

static int32_t seed_count;

void fuzz_fail(const char *what)
{
    fprintf(stderr, "this does not hold: %s\n", what);
    abort();
}

static void *allocate(void *user, size_t size, size_t alignment)
{
    size_t *held = user;
    void *memory = size <= MOST_MEMORY - *held ? aligned_alloc(alignment, size) : NULL;
    *held += memory ? size : 0;
    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    *(size_t *)user -= size;
    free(memory);
}

static bw_status try_input(bw_span bytes, bw_error *error)
{
    size_t held = 0;
    bw_heap heap = bw_heap_make(&(bw_allocator){allocate, release, &held});
    *error = (bw_error){0};
    bw_status status = fuzz_read(&heap, bytes, error);
    bw_heap_free(&heap);
    FUZZ_REQUIRE(held == 0);
    if (status == BW_OK)
        return status;
    bool is_cut = strlen(error->message) + 1 == sizeof error->message;
    if (error->status != status || strchr(error->message, '\n') ||
        !(is_cut || strchr(error->message, ';')))
        fuzz_fail(error->message);
    return status;
}

#ifdef BW_LIBFUZZER

int LLVMFuzzerInitialize(const int *count, char **const *words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_seed(bw_span bytes)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", getenv("FUZZ_SOW"), seed_count++);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file && fwrite(bytes.begin, 1, bw_span_size(bytes), file) == bw_span_size(bytes));
    FUZZ_REQUIRE(fclose(file) == 0);
}

int LLVMFuzzerInitialize(const int *count, char **const *words)
{
    (void)count;
    (void)words;
    if (getenv("FUZZ_SOW"))
        fuzz_sow();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bw_error error;
    try_input((bw_span){(const char *)data, (const char *)data + size}, &error);
    return 0;
}

#else

enum {
    MOST_CUTS = 2000 /* of one seed */
};

void fuzz_seed(bw_span bytes)
{
    bw_error error;
    if (try_input(bytes, &error) != BW_OK)
        fuzz_fail(error.message);
    seed_count++;
    for (size_t size = 1; size < bw_span_size(bytes); size += 1 + bw_span_size(bytes) / MOST_CUTS) {
        char *cut = malloc(size); /* of its own, so that a sanitizer sees a read past its end */
        FUZZ_REQUIRE(cut);
        memcpy(cut, bytes.begin, size);
        try_input((bw_span){cut, cut + size}, &error);
        free(cut);
    }
}

int main(void)
{
    fuzz_sow();
    return seed_count > 0 ? 0 : 1;
}

#endif
