/* An allocator that counts, and that can fail on purpose. */
#ifndef TESTS_SUPPORT_COUNTING_ALLOCATOR_H
#define TESTS_SUPPORT_COUNTING_ALLOCATOR_H

#include <troupe/base.h>

typedef struct allocation_counts {
    uint64_t calls;
    uint64_t bytes; /* ever asked for */
    int64_t live_blocks;
    uint64_t failing_call; /* counted from 1; 0: none fails */
} allocation_counts;

trp_allocator counting_allocator(allocation_counts *counts);

/* Runs `work` again and again, failing each of its allocations in turn, until it succeeds. Every failure must be
 * TRP_ERR_MEMORY with a message, and nothing may leak, so `work` destroys whatever it makes. */
void fail_each_allocation(trp_status (*work)(const trp_allocator *allocator, void *context, trp_error *err),
                          void *context);

#endif
