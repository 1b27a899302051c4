#include "support/ledger.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(void *user, size_t size, size_t alignment)
{
    ledger *accounts = user;
    assert_int_equal(size % alignment, 0);
    if (++accounts->requests == accounts->refuse)
        return NULL;
    void *memory = aligned_alloc(alignment, size);
    if (!memory)
        return NULL;
    accounts->bytes += (int64_t)size;
    return memset(memory, 0xa5, size); /* so that nothing can rely on fresh memory being zero */
}

static void release(void *user, void *memory, size_t size)
{
    ledger *accounts = user;
    accounts->bytes -= (int64_t)size;
    free(memory);
}

bw_allocator ledger_allocator(ledger *accounts)
{
    return (bw_allocator){allocate, release, accounts};
}

int64_t refuse_each_request(bw_status (*attempt)(const bw_allocator *allocator))
{
    for (int64_t refuse = 1;; refuse++) {
        ledger accounts = {.refuse = refuse};
        bw_allocator allocator = ledger_allocator(&accounts);
        bw_status status = attempt(&allocator);
        bool refused = accounts.requests >= refuse;
        if (accounts.bytes != 0 || status != (refused ? BW_OUT_OF_MEMORY : BW_OK))
            fail_msg("refusing request %lld of %lld gave status %d and left %lld bytes",
                     (long long)refuse, (long long)accounts.requests, (int)status,
                     (long long)accounts.bytes);
        if (!refused)
            return accounts.requests;
    }
}
