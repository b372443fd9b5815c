/* Work on many characters, shared out among the scheduler's threads by blocks of characters. A character's state is
 * written only by its block's task, in the same order on any number of threads, so the results are the same. */
#ifndef TRP_PLAY_BULK_H
#define TRP_PLAY_BULK_H

#include "play/animator.h"

enum {
    TRP_BUSY_GROUP_NS = 2500 /* a guess at the work in a group of timers that has some due */
};

/* `worker` is the animator or a shallow copy of it, with a clock of its own: a task may write only that, and what
 * belongs to its own characters. */
typedef void trp_block_task(trp_animator *worker, const void *context, uint32_t first, uint32_t end);

/* Covers the characters from first up to end. cost_ns is a rough guess at the whole, which decides whether waking
 * threads is worth it. */
void trp_run_blocks(const trp_animator *animator, uint32_t first, uint32_t end, uint64_t cost_ns, trp_block_task *task,
                    const void *context);

typedef struct trp_bulk_job {
    trp_characters characters;
    uint32_t each_ns;
    void (*prefetch)(const trp_animator *animator, uint32_t character);
    void (*visit)(trp_animator *worker, const struct trp_bulk_job *job, uint32_t character, uint32_t item);
    trp_block_task *task; /* NULL, or a task that sets up its scratch and then calls trp_visit_characters */
    const void *input;    /* the rest are for `visit` */
    void *output, *scratch;
    uint32_t parameter;
} trp_bulk_job;

/* Visits each character, those that are listed twice in the order of the list. */
void trp_run_bulk(const trp_animator *animator, const trp_bulk_job *job);
void trp_visit_characters(trp_animator *worker, const void *job, uint32_t first, uint32_t end);

/* The first check of every bulk call. `items` is its array with an item for each character. */
trp_status trp_check_characters(const trp_animator *animator, trp_characters characters, const void *items,
                                trp_error *err);

/* Starts to fetch all that changing one of a character's layers reads. */
void trp_prefetch_character(const trp_animator *animator, uint32_t character);

#endif
