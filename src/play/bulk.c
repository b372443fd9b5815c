#include "play/bulk.h"

#include "play/machine/machine.h"
#include "play/movement/course.h"

enum {
    WORTH_THREADS_NS = 50000,
    TASKS_PER_THREAD = 4, /* so that a thread that wakes late holds up nobody */
    BATCH = 256,
    PREFETCH_DISTANCE = 6
};

typedef struct block_run {
    const trp_animator *animator;
    uint32_t first, end;
    uint32_t block_count, task_count;
    trp_block_task *task;
    const void *context;
} block_run;

static uint32_t task_start(const block_run *run, uint32_t task)
{
    const uint64_t block = run->first / TRP_BLOCK_CHARACTERS + (uint64_t)run->block_count * task / run->task_count;
    return (uint32_t)TRP_MAX(run->first, TRP_MIN(block * TRP_BLOCK_CHARACTERS, run->end));
}

static void run_task(void *context, uint32_t task)
{
    const block_run *run = context;
    trp_animator worker = *run->animator;
    run->task(&worker, run->context, task_start(run, task), task_start(run, task + 1));
}

void trp_run_blocks(const trp_animator *animator, uint32_t first, uint32_t end, uint64_t cost_ns, trp_block_task *task,
                    const void *context)
{
    const trp_scheduler *scheduler = &animator->scheduler;
    if (first == end)
        return;
    block_run run = {animator, first, end, .task = task, .context = context};
    run.block_count = (end - 1) / TRP_BLOCK_CHARACTERS - first / TRP_BLOCK_CHARACTERS + 1;
    run.task_count = (uint32_t)TRP_MIN(run.block_count, (uint64_t)scheduler->thread_count * TASKS_PER_THREAD);
    if (scheduler->thread_count > 1 && run.task_count > 1 && cost_ns >= WORTH_THREADS_NS)
        scheduler->run(scheduler->user, run_task, &run, run.task_count);
    else
        task((trp_animator *)animator, context, first, end);
}

/* Every task reads the whole list, and picks out its own characters. */
static void visit_listed(trp_animator *worker, const trp_bulk_job *job, uint32_t first, uint32_t end)
{
    const uint32_t *list = job->characters.list;
    for (uint32_t next = 0; next < job->characters.count;) {
        uint32_t items[BATCH], count = 0;
        for (; next < job->characters.count && count < BATCH; next++) {
            items[count] = next;
            count += list[next] - first < end - first;
        }
        for (uint32_t i = 0; i < count + PREFETCH_DISTANCE; i++) {
            if (i < count)
                job->prefetch(worker, list[items[i]]);
            if (i >= PREFETCH_DISTANCE)
                job->visit(worker, job, list[items[i - PREFETCH_DISTANCE]], items[i - PREFETCH_DISTANCE]);
        }
    }
}

void trp_visit_characters(trp_animator *worker, const void *job, uint32_t first, uint32_t end)
{
    const trp_bulk_job *ours = job;
    trp_owed_ways owed;
    trp_begin_owing_ways(worker, &owed);
    if (ours->characters.list)
        visit_listed(worker, ours, first, end);
    for (uint32_t character = first; !ours->characters.list && character < end; character++)
        ours->visit(worker, ours, character, character - ours->characters.first);
    trp_end_owing_ways(worker);
}

void trp_run_bulk(const trp_animator *animator, const trp_bulk_job *job)
{
    const trp_characters who = job->characters;
    trp_run_blocks(animator, who.first, who.list ? animator->character_count : who.first + who.count,
                   (uint64_t)who.count * job->each_ns, job->task ? job->task : trp_visit_characters, job);
}

trp_status trp_check_characters(const trp_animator *animator, trp_characters characters, const void *items,
                                trp_error *err)
{
    if (!animator || (characters.count && !items))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or the array is NULL");
    if (characters.list && characters.first != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "with a list of characters, first must be 0");
    if (!characters.list && (uint64_t)characters.first + characters.count > animator->character_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there are not %u characters from %u on: the animator has %u",
                        characters.count, characters.first, animator->character_count);
    uint32_t doubtful = animator->last_removed != TRP_NONE;
    for (uint32_t i = 0; characters.list && i < characters.count; i++)
        doubtful |= characters.list[i] >= animator->character_count;
    for (uint32_t i = 0; doubtful && characters.list && i < characters.count; i++)
        TRP_TRY(trp_check_layer(animator, characters.list[i], 0, err));
    return TRP_OK;
}

void trp_prefetch_character(const trp_animator *animator, uint32_t character)
{
    const trp_storage *storage = &animator->storage;
    const uint32_t index = character * animator->layer_count;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_record *record = trp_record_at(animator, index + layer);
        TRP_PREFETCH(record);
        if (!(animator->machine_layers >> layer & 1))
            continue;
        TRP_PREFETCH(trp_slots_of(record) + 1);
        TRP_PREFETCH(&storage->controls[index + layer]);
        TRP_PREFETCH(&storage->controls[index + layer].state);
    }
    TRP_PREFETCH(&storage->timers.items[index]);
    TRP_PREFETCH(&storage->timers.lines[index / TRP_TIMERS_PER_LINE]);
    TRP_PREFETCH(&storage->changes.bits[index / 64]);
    if (storage->parameters)
        TRP_PREFETCH(trp_parameters_of(animator, character));
    if (storage->events) {
        TRP_PREFETCH(&storage->event_timers.items[index]);
        TRP_PREFETCH(&storage->cue_cursors[index]);
        TRP_PREFETCH(&storage->event_timers.lines[index / TRP_TIMERS_PER_LINE]);
    }
    if (storage->courses)
        TRP_PREFETCH(&storage->course_changes.bits[character / 64]);
    trp_prefetch_movement(animator, character);
}
