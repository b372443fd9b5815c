/* A scheduler with threads of its own. The caller works too, so no task waits for a thread to wake. */
#include <troupe/batch.h>

#include "base/desc.h"
#include "base/memory.h"
#include "base/platform.h"

enum {
    MAX_THREADS = 1024,
    /* Waking a thread takes as long as posing a few hundred characters, so one that has just run out of work looks
     * for more this many times, for some tens of microseconds, before it sleeps. */
    SPIN_COUNT = 2000
};

/* One call of run. It lives on the caller's stack. */
typedef struct task_round {
    void (*task)(void *context, uint32_t index);
    void *context;
    uint32_t task_count, started, finished;
} task_round;

/* The monitor guards the round and `stopping`. Whoever changes either calls announce. */
struct trp_thread_pool {
    trp_arena arena; /* owns the pool itself */
    trp_scheduler scheduler;
    trp_monitor *monitor;
    trp_thread **threads;
    uint32_t running_count;
    task_round *round;
    bool stopping;
    trp_atomic changes;
};

static void announce(trp_thread_pool *pool)
{
    trp_atomic_increment(&pool->changes);
    trp_monitor_wake_all(pool->monitor);
}

/* Called, and returns, with the lock held. */
static void await_change(trp_thread_pool *pool)
{
    const uint32_t seen = trp_atomic_load(&pool->changes);
    trp_monitor_unlock(pool->monitor);
    for (uint32_t i = 0; i < SPIN_COUNT && trp_atomic_load(&pool->changes) == seen; i++)
        trp_platform_pause();
    trp_monitor_lock(pool->monitor);
    if (trp_atomic_load(&pool->changes) == seen)
        trp_monitor_wait(pool->monitor);
}

/* Runs a task if there is one to start, and otherwise waits. Called, and returns, with the lock held. */
static void work_or_wait(trp_thread_pool *pool)
{
    task_round *current = pool->round;
    if (!current || current->started == current->task_count) {
        await_change(pool);
        return;
    }
    const uint32_t index = current->started++;
    trp_monitor_unlock(pool->monitor);
    current->task(current->context, index);
    trp_monitor_lock(pool->monitor);
    if (++current->finished == current->task_count) {
        pool->round = NULL;
        announce(pool);
    }
}

static void serve(void *argument)
{
    trp_thread_pool *pool = argument;
    trp_monitor_lock(pool->monitor);
    while (!pool->stopping)
        work_or_wait(pool);
    trp_monitor_unlock(pool->monitor);
}

static void run(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t task_count)
{
    if (task_count == 0)
        return;
    trp_thread_pool *pool = user;
    task_round mine = {.task = task, .context = context, .task_count = task_count};
    trp_monitor_lock(pool->monitor);
    while (pool->round)
        work_or_wait(pool);
    pool->round = &mine;
    announce(pool);
    while (pool->round == &mine)
        work_or_wait(pool);
    trp_monitor_unlock(pool->monitor);
}

static trp_status start_threads(trp_thread_pool *pool, trp_error *err)
{
    pool->threads = TRP_NEW(&pool->arena, trp_thread *, pool->scheduler.thread_count);
    trp_monitor *monitor = trp_arena_alloc(&pool->arena, 1, trp_monitor_size());
    if (!pool->threads || !monitor || !trp_monitor_init(monitor))
        return TRP_FAIL_MEMORY(err);
    pool->monitor = monitor;
    for (; pool->running_count + 1 < pool->scheduler.thread_count; pool->running_count++) {
        trp_thread *thread = pool->threads[pool->running_count] = trp_arena_alloc(&pool->arena, 1, trp_thread_size());
        if (!thread)
            return TRP_FAIL_MEMORY(err);
        if (!trp_thread_start(thread, serve, pool))
            return TRP_FAIL(err, TRP_ERR_LIMIT, "the system gave only %u of %u threads", pool->running_count + 1,
                            pool->scheduler.thread_count);
    }
    return TRP_OK;
}

trp_status trp_thread_pool_create(const trp_thread_pool_desc *desc, trp_thread_pool **pool, trp_error *err)
{
    if (!pool)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a thread pool needs somewhere to go");
    trp_thread_pool_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_thread_pool_desc, &options, desc, err));
    if (options.thread_count > MAX_THREADS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "%u threads were asked for, limit is %d", options.thread_count,
                        MAX_THREADS);

    trp_arena arena = trp_arena_make(options.allocator);
    trp_thread_pool *made = TRP_NEW(&arena, trp_thread_pool, 1);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    const uint32_t count = options.thread_count ? options.thread_count : trp_platform_processor_count();
    *made = (trp_thread_pool){.arena = arena, .scheduler = {.run = run, .user = made, .thread_count = count}};
    const trp_status status = start_threads(made, err);
    if (status == TRP_OK)
        *pool = made;
    else
        trp_thread_pool_destroy(made);
    return status;
}

void trp_thread_pool_destroy(trp_thread_pool *pool)
{
    if (!pool)
        return;
    if (pool->monitor) {
        trp_monitor_lock(pool->monitor);
        pool->stopping = true;
        announce(pool);
        trp_monitor_unlock(pool->monitor);
        for (uint32_t i = 0; i < pool->running_count; i++)
            trp_thread_join(pool->threads[i]);
        trp_monitor_destroy(pool->monitor);
    }
    trp_arena arena = pool->arena;
    trp_arena_free(&arena);
}

const trp_scheduler *trp_thread_pool_scheduler(const trp_thread_pool *pool)
{
    return pool ? &pool->scheduler : NULL;
}
