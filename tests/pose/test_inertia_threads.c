/* A horde whose machines cut back and forth, which threads advance, give orders to and pose. */
#include <troupe/troupe.h>

#include "base/crc32.h"
#include "play/animator.h"
#include "play/change_tracking.h"
#include "pose/scene.h"

enum {
    COUNT = 2 * TRP_BLOCK_CHARACTERS + 50,
    JOINTS = 4,
    READERS = 3
};

typedef struct horde {
    trp_animator *animator;
    trp_pose *poses[READERS];
    uint32_t hashes[READERS];
} horde;

/* Every reader poses and saves the same characters, which marks them as seen. */
static void read_horde(void *context, uint32_t reader)
{
    horde *self = context;
    for (uint32_t i = 0; i < COUNT; i += 29) {
        uint8_t snapshot[4096] = {0};
        require(trp_pose_evaluate(self->poses[reader], self->animator, i, NULL) == TRP_OK &&
                    trp_animator_save(self->animator, i, snapshot, sizeof snapshot, NULL) == TRP_OK,
                "a reader failed");
        self->hashes[reader] =
            self->hashes[reader] * 31 + trp_crc32(snapshot, sizeof snapshot) +
            trp_crc32((const uint8_t *)trp_pose_model(self->poses[reader]), JOINTS * sizeof(trp_mat34));
    }
}

static void start_machines(trp_animator *animator)
{
    const trp_parameter pace = {.name = "pace"};
    const trp_state states[] = {{"first", .clip = "c0"}, {"second", .clip = "c1", .speed_parameter = "pace"}};
    const trp_transition ways[] = {
        {"first", "second", {{"pace", TRP_IS_ABOVE, 1.8F}}, .fade_s = 0.3F, .play_flags = TRP_PLAY_INERTIAL},
        {"second", "first", .exit_time = 0.03F, .fade_s = 0.1F}};
    trp_machine machine = 0;
    assert_ok(trp_animator_add_machine(
        animator, &(trp_machine_desc){sizeof(trp_machine_desc), 1, 2, 2, &pace, states, ways}, &machine, ERR));
    for (uint32_t i = 0; i < COUNT; i++)
        assert_ok(trp_animator_start_machine(animator, i, 0, machine, 0, ERR));
}

static uint32_t run_horde(const trp_scheduler *scheduler)
{
    static float paces[COUNT];
    rng random = {11};
    trp_asset *asset = random_asset(&random, &(random_asset_desc){.joint_count = JOINTS});
    horde self = {0};
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = COUNT, .scheduler = scheduler),
                                  &self.animator, ERR));
    for (uint32_t i = 0; i < READERS; i++)
        assert_ok(trp_pose_create(asset, NULL, &self.poses[i], ERR));
    start_machines(self.animator);
    assert_ok(trp_animator_attach_tracker(self.animator, ERR));
    for (uint32_t frame = 0; frame < 6; frame++) {
        for (uint32_t i = 0; i < COUNT; i++)
            paces[i] = random_between(&random, 0, 2);
        assert_ok(trp_animator_set_parameters(self.animator, (trp_characters){.count = COUNT}, 0, paces, ERR));
        /* After a step of 0, the next orders change cuts that a crowd has taken: first one that stays, then not. */
        assert_ok(trp_animator_advance(self.animator, frame % 2 ? 0 : TRP_TICKS_PER_SECOND / 10, ERR));
        if (frame <= 3)
            trp_change_set_clear(&self.animator->cuts.changes, self.animator->cuts.count);
        if (frame == 3)
            trp_animator_detach_tracker(self.animator);
    }
    if (scheduler)
        scheduler->run(scheduler->user, read_horde, &self, READERS);
    else
        read_horde(&self, 0);
    for (uint32_t i = 0; i < READERS; i++) {
        assert_true(!scheduler || self.hashes[i] == self.hashes[0]);
        trp_pose_destroy(self.poses[i]);
    }
    trp_animator_destroy(self.animator);
    trp_asset_destroy(asset);
    return self.hashes[0];
}

static void run_backwards(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t task_count)
{
    ++*(uint32_t *)user;
    while (task_count-- > 0)
        task(context, task_count);
}

TEST(a_horde_that_cuts_still_shares_its_work_out)
{
    uint32_t rounds = 0;
    const uint32_t alone = run_horde(NULL);
    assert_int_equal(run_horde(&(trp_scheduler){run_backwards, &rounds, READERS, 0}), alone);
    assert_true(rounds >= 12);
    skip_without_threads();
    trp_thread_pool *pool = NULL;
    assert_ok(trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = READERS), &pool, ERR));
    assert_int_equal(run_horde(trp_thread_pool_scheduler(pool)), alone);
    trp_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_that_cuts_still_shares_its_work_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
