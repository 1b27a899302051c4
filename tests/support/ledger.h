/* An allocator that keeps accounts, and can be told to refuse. */
#ifndef BW_TESTS_LEDGER_H
#define BW_TESTS_LEDGER_H

#include "billow/base.h"

typedef struct ledger {
    int64_t requests; /* so far, refused ones included */
    int64_t refuse;   /* the request to refuse, from 1; 0 for none */
    int64_t bytes;    /* held now */
} ledger;

bw_allocator ledger_allocator(ledger *accounts);

/* Runs `attempt` with each of its requests refused in turn, and then with none. It must leak
 * nothing, and give BW_OUT_OF_MEMORY if and only if it was refused. Returns how many it makes. */
int64_t refuse_each_request(bw_status (*attempt)(const bw_allocator *allocator));

#endif
