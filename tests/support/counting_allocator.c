#include "support/counting_allocator.h"

#include "support/test.h"

static void *allocate(void *user, size_t size)
{
    allocation_counts *counts = user;
    if (++counts->calls == counts->failing_call)
        return NULL;
    counts->bytes += size;
    counts->live_blocks++;
    return malloc(size);
}

static void release(void *user, void *block)
{
    allocation_counts *counts = user;
    counts->live_blocks--;
    free(block);
}

trp_allocator counting_allocator(allocation_counts *counts)
{
    return (trp_allocator){allocate, release, counts};
}

void fail_each_allocation(trp_status (*work)(const trp_allocator *allocator, void *context, trp_error *err),
                          void *context)
{
    for (uint64_t failing = 1;; failing++) {
        allocation_counts counts = {.failing_call = failing};
        const trp_allocator allocator = counting_allocator(&counts);
        trp_error err = {0};
        const trp_status status = work(&allocator, context, &err);
        require(counts.live_blocks == 0, "failing allocation %u leaks", (unsigned)failing);
        if (counts.calls < failing) {
            require(status == TRP_OK && failing > 1, "with nothing failing: '%s'", err.message);
            return;
        }
        require(status == TRP_ERR_MEMORY && err.message[0] != '\0', "failing allocation %u gave status %d, '%s'",
                (unsigned)failing, status, err.message);
    }
}
