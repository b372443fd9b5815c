#include "base/platform.h"
#include "pose/scene.h"
#include "support/counting_allocator.h"

enum {
    CHARACTERS = 203
};

static trp_thread_pool *new_pool(uint32_t thread_count)
{
    skip_without_threads();
    trp_thread_pool *pool = NULL;
    assert_ok(trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = thread_count), &pool, ERR));
    return pool;
}

static void assert_scheduler_changes_nothing(const trp_scheduler *scheduler)
{
    const scene s = random_scene(7, &(random_asset_desc){.joint_count = 30, .scaled = true}, CHARACTERS);
    trp_mat34 *alone = batch_matrices(&s, TRP_DESC(trp_batch_desc, .scheduler = NULL));
    for (uint32_t i = 0; i < 5; i++) {
        trp_mat34 *shared = batch_matrices(&s, TRP_DESC(trp_batch_desc, .scheduler = scheduler));
        assert_memory_equal(shared, alone, sizeof *alone * CHARACTERS * s.asset->info.palette_count);
        free(shared);
    }
    free(alone);
    destroy_scene(&s);
}

TEST(results_do_not_depend_on_the_number_of_threads)
{
    for (uint32_t thread_count = 0; thread_count <= 5; thread_count++) {
        trp_thread_pool *pool = new_pool(thread_count);
        assert_scheduler_changes_nothing(trp_thread_pool_scheduler(pool));
        trp_thread_pool_destroy(pool);
    }
}

static void run_backwards(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t task_count)
{
    *(uint32_t *)user = task_count;
    while (task_count-- > 0)
        task(context, task_count);
}

TEST(a_game_can_lend_its_own_scheduler)
{
    uint32_t task_count = 0;
    assert_scheduler_changes_nothing(&(trp_scheduler){run_backwards, &task_count, .thread_count = 3});
    assert_int_equal(task_count, 3);
}

typedef struct meeting {
    trp_monitor *monitor;
    uint32_t absent;
} meeting;

static void wait_for_everyone(void *context, uint32_t index)
{
    (void)index;
    meeting *m = context;
    trp_monitor_lock(m->monitor);
    m->absent--;
    trp_monitor_wake_all(m->monitor);
    while (m->absent != 0)
        trp_monitor_wait(m->monitor);
    trp_monitor_unlock(m->monitor);
}

TEST(a_pool_really_runs_its_tasks_at_once)
{
    trp_arena arena = trp_arena_make(NULL);
    meeting m = {trp_arena_alloc(&arena, 1, trp_monitor_size()), 4};
    require(m.monitor && trp_monitor_init(m.monitor), "out of memory");
    trp_thread_pool *pool = new_pool(4);
    const trp_scheduler *scheduler = trp_thread_pool_scheduler(pool);
    scheduler->run(scheduler->user, wait_for_everyone, &m, 4);
    assert_int_equal(m.absent, 0);
    trp_thread_pool_destroy(pool);
    trp_monitor_destroy(m.monitor);
    trp_arena_free(&arena);
}

enum {
    ROUNDS = 100,
    TASKS = 7
};

typedef struct caller {
    const trp_scheduler *scheduler;
    uint32_t runs[TASKS];
} caller;

static void count_run(void *context, uint32_t index)
{
    ((caller *)context)->runs[index]++;
}

static void call_often(void *argument)
{
    caller *c = argument;
    for (uint32_t i = 0; i < ROUNDS; i++)
        c->scheduler->run(c->scheduler->user, count_run, c, TASKS);
}

TEST(two_threads_can_share_a_pool)
{
    trp_thread_pool *pool = new_pool(3);
    caller first = {.scheduler = trp_thread_pool_scheduler(pool)}, second = first;
    trp_arena arena = trp_arena_make(NULL);
    trp_thread *thread = trp_arena_alloc(&arena, 1, trp_thread_size());
    require(thread && trp_thread_start(thread, call_often, &second), "no thread");
    call_often(&first);
    trp_thread_join(thread);
    for (uint32_t i = 0; i < TASKS; i++) {
        assert_int_equal(first.runs[i], ROUNDS);
        assert_int_equal(second.runs[i], ROUNDS);
    }
    trp_arena_free(&arena);
    trp_thread_pool_destroy(pool);
}

static trp_status create_pool(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    trp_thread_pool *pool = NULL;
    const trp_status status =
        trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = 3, .allocator = allocator), &pool, err);
    trp_thread_pool_destroy(pool);
    return status;
}

TEST(a_pool_that_cannot_be_made_says_why_and_leaks_nothing)
{
    skip_without_threads();
    fail_each_allocation(create_pool, NULL);
    trp_thread_pool *pool = NULL;
    assert_fails(trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = 5000), &pool, ERR),
                 TRP_ERR_LIMIT, "limit is 1024");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_do_not_depend_on_the_number_of_threads),
        cmocka_unit_test(a_game_can_lend_its_own_scheduler),
        cmocka_unit_test(a_pool_really_runs_its_tasks_at_once),
        cmocka_unit_test(two_threads_can_share_a_pool),
        cmocka_unit_test(a_pool_that_cannot_be_made_says_why_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
