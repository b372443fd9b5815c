/* Exact mode: one long seeded scenario has one hash, on every kernel, processor, compiler and number of threads. */
#include <troupe/events.h>
#include <troupe/modifiers.h>
#include <troupe/movement.h>

#include "pose/scene.h"

enum {
    CHARACTERS = 19, /* two packets, and three that go through the hierarchy singly */
    FRAMES = 240,
    VERTICES = 45
};

/* A change to the arithmetic of playing or posing changes this, and breaks games' recorded replays. Think twice. */
static const uint64_t RECORDED_HASH = UINT64_C(0x5A63315AADAFA4AD);

typedef struct run {
    scene scene;
    rng r;
    random_playback playback;
    trp_kernel kernel;
    trp_modifier aim;
    uint64_t hash;
    uint32_t event_count;
} run;

/* FNV-1a. */
static void hash_bytes(run *self, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        self->hash = (self->hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
}

static void start(run *self)
{
    static const trp_motion_key motion[] = {{0, 0, 0}, {0.1F, 0.7F, 0.4F}, {0.5F, 1.3F, 1.1F}};
    const random_asset_desc desc = {.joint_count = 21,
                                    .undrawn_count = 3,
                                    .morph_count = 5,
                                    .vertex_count = VERTICES,
                                    .scaled = true,
                                    .uneven_keys = true,
                                    .steps = true};
    trp_asset *asset = self->scene.asset = random_asset(&self->r, &desc);
    for (uint32_t clip = 0; clip < 3; clip++) {
        asset->clips[clip].motion = motion;
        asset->clips[clip].motion_count = TRP_COUNT_OF(motion);
        assert_ok(trp_asset_add_event(asset, clip, "step", 0.3F, ERR));
    }
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = CHARACTERS, .layer_count = 3),
                                  &self->scene.animator, ERR));
    trp_animator *animator = self->scene.animator;
    self->playback = (random_playback){asset, animator, 3, add_random_masks(&self->r, asset, animator), false};
    const trp_modifier_desc *aim = TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_AIM,
                                            .aim = TRP_DESC(trp_aim_desc, .joint = 4, .max_angle = 1));
    assert_ok(trp_animator_add_modifier(animator, aim, &self->aim, ERR));
    for (uint32_t character = 0; character < CHARACTERS; character++)
        assert_ok(trp_animator_watch(animator, character, NULL, ERR));
    assert_ok(trp_animator_place(animator, (trp_characters){.count = 1}, &(trp_placement){{3, 0, 1}, 0.7F, 1}, ERR));
}

static void play_frame(run *self)
{
    trp_animator *animator = self->scene.animator;
    for (uint32_t i = 0; i < 3; i++)
        random_call(&self->r, &self->playback, random_below(&self->r, CHARACTERS));
    const uint32_t chosen = random_below(&self->r, CHARACTERS), clip = random_below(&self->r, 4);
    const trp_vec3 target = random_vec3(&self->r, -2, 2);
    if (chosen % 2)
        assert_ok(trp_animator_play(
            animator, chosen, TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_INERTIAL, .fade_s = 0.3F), ERR));
    if (chosen % 3 == 0)
        assert_ok(trp_animator_modify(
            animator, (trp_characters){.first = chosen, .count = 1},
            TRP_DESC(trp_modify_desc, .modifier = self->aim, .values = &target, .fade_s = 0.2F), 0.8F, ERR));
    assert_ok(trp_animator_advance(animator, random_below(&self->r, TRP_TICKS_PER_SECOND / 20), ERR));

    for (uint32_t character = 0; character < CHARACTERS; character++) {
        trp_motion motion;
        assert_ok(trp_animator_take_motion(animator, character, &motion, ERR));
        hash_bytes(self, &motion, sizeof motion);
        for (const trp_event *event; (event = trp_animator_poll_event(animator, character)); self->event_count++)
            hash_bytes(self, (const int64_t[]){event->age, event->kind, event->layer, event->clip}, sizeof(int64_t[4]));
    }
    trp_placement placement;
    assert_ok(trp_animator_get_placements(animator, (trp_characters){.count = 1}, &placement, ERR));
    hash_bytes(self, &placement, sizeof placement);
}

static void reach_and_skin(run *self, trp_pose *pose)
{
    const trp_asset *asset = self->scene.asset;
    const trp_vec3 target = random_vec3(&self->r, -0.3F, 0.3F);
    uint32_t end = asset->drawn_joint_count - 1;
    while (asset->joints[end].parent == 0)
        end--;
    const uint32_t middle = asset->joints[end].parent;
    assert_ok(trp_pose_reach(
        pose,
        TRP_DESC(trp_reach_desc, .root = asset->joints[middle].parent, .middle = middle, .end = end, .target = &target),
        0.7F, ERR));
    trp_vec3 vertices[2][VERTICES];
    assert_ok(
        trp_skin(asset,
                 TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose), .morph_weights = trp_pose_morphs(pose),
                          .positions = vertices[0], .normals = vertices[1], .kernel = self->kernel),
                 ERR));
    hash_bytes(self, trp_pose_model(pose), asset->info.joint_count * sizeof(trp_mat34));
    hash_bytes(self, vertices, sizeof vertices);
}

static uint64_t scenario_hash(trp_kernel kernel, const trp_scheduler *scheduler)
{
    run self = {.scene.count = CHARACTERS, .r = {16}, .kernel = kernel};
    start(&self);
    trp_pose *pose = new_pose(self.scene.asset, kernel);
    const size_t each = self.scene.asset->info.palette_count;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(&self);
        trp_mat34 *palettes =
            batch_matrices(&self.scene, TRP_DESC(trp_batch_desc, .kernel = kernel, .scheduler = scheduler));
        hash_bytes(&self, palettes, CHARACTERS * each * sizeof *palettes);
        assert_ok(trp_pose_evaluate(pose, self.scene.animator, frame % CHARACTERS, ERR));
        assert_true(trp_mat34_is_finite(&palettes[(frame % CHARACTERS + 1) * each - 1]));
        assert_memory_equal(trp_pose_palette(pose), &palettes[frame % CHARACTERS * each], each * sizeof *palettes);
        reach_and_skin(&self, pose);
        free(palettes);
    }
    assert_true(self.event_count > 100);
    trp_pose_destroy(pose);
    destroy_scene(&self.scene);
    return self.hash;
}

static void assert_recorded(uint64_t hash, trp_kernel kernel)
{
    require(hash == RECORDED_HASH, "%s gives 0x%08X%08X", trp_kernel_name(kernel), (unsigned)(hash >> 32),
            (unsigned)hash);
}

TEST(every_kernel_gives_the_recorded_hash)
{
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_EXACT)
    {
        assert_recorded(scenario_hash(kernel, NULL), kernel);
    }
}

TEST(threads_give_it_too)
{
    skip_without_threads();
    trp_thread_pool *pool = NULL;
    assert_ok(trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = 2), &pool, ERR));
    assert_recorded(scenario_hash(TRP_KERNEL_EXACT, trp_thread_pool_scheduler(pool)), TRP_KERNEL_EXACT);
    trp_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_recorded_hash),
        cmocka_unit_test(threads_give_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
