/* Playback that outlives a change to its asset: by trp_animator_set_asset, and through a snapshot. */
#include "play/script.h"
#include "support/counting_allocator.h"
#include "support/pose_clip.h"

typedef struct saved_bytes {
    uint8_t bytes[8192];
} saved_bytes;

static saved_bytes save(const stage *s)
{
    saved_bytes saved = {0};
    assert_ok(trp_animator_save(s->animator, 0, saved.bytes, sizeof saved.bytes, ERR));
    return saved;
}

static trp_status restore(const stage *s, saved_bytes saved, trp_error *err)
{
    return trp_animator_restore(s->animator, 0, saved.bytes, sizeof saved.bytes, err);
}

/* The script's asset with a new clip first, and its own in reverse order. */
static trp_asset *shuffled_asset(void)
{
    trp_asset *asset = script_asset();
    trp_clip *clips = TRP_NEW(&asset->arena, trp_clip, CLIP_COUNT + 1);
    require(clips, "out of memory");
    clips[0] = encode_poses(asset, &(pose_keys){.name = "wave", .duration_s = 3, .key_count = 2});
    for (uint32_t i = 0; i < CLIP_COUNT; i++)
        clips[CLIP_COUNT - i] = asset->clips[i];
    asset->clips = clips;
    asset->info.clip_count++;
    return asset;
}

static void play_at_random(rng *r, const stage *s, uint32_t calls)
{
    for (uint32_t call = 0; call < calls; call++) {
        any_call(r, s);
        assert_ok(trp_animator_advance(s->animator, random_bits(r) >> 3 >> random_below(r, 8), ERR));
    }
}

/* For two seconds, in which machines, one-shots and waiting clips act by themselves. */
static void assert_play_alike(const stage *a, const stage *b)
{
    for (uint32_t step = 0; step < 8; step++) {
        require(hips_x(a) == hips_x(b), "the poses differ at step %u", step);
        event_log logs[2] = {0};
        trp_motion motions[2] = {0};
        for (uint32_t i = 0; i < 2; i++) {
            advance(i ? b : a, 0.25);
            log_events(i ? b : a, &logs[i]);
            add_motion(i ? b : a, &motions[i]);
        }
        assert_string_equal(logs[0].text, logs[1].text);
        assert_memory_equal(&motions[0], &motions[1], sizeof *motions);
    }
}

TEST(characters_play_on_bit_for_bit_when_clips_are_added_and_reordered)
{
    trp_asset *plain = script_asset(), *shuffled = shuffled_asset();
    for (uint64_t seed = 0; seed < 300; seed++) {
        const uint32_t slots = 2 + (uint32_t)(seed % 3);
        trp_asset *doomed = script_asset();
        stage stays = script_stage(plain, slots, NULL), moves = script_stage(doomed, slots, NULL);
        rng ours = {seed}, theirs = {seed};
        play_at_random(&ours, &stays, 10);
        play_at_random(&theirs, &moves, 10);
        assert_ok(trp_animator_set_asset(stays.animator, plain, ERR));
        assert_ok(trp_animator_set_asset(moves.animator, shuffled, ERR));
        moves.asset = shuffled;
        trp_asset_destroy(doomed);
        assert_play_alike(&stays, &moves);

        assert_ok(trp_animator_set_asset(moves.animator, plain, ERR));
        assert_memory_equal(save(&stays).bytes, save(&moves).bytes, sizeof(saved_bytes));
        trp_animator_destroy(stays.animator);
        trp_animator_destroy(moves.animator);
    }
    trp_asset_destroy(plain);
    trp_asset_destroy(shuffled);
}

TEST(a_snapshot_finds_its_clips_by_name)
{
    const stage from = script_stage(script_asset(), 3, NULL), to = script_stage(shuffled_asset(), 3, NULL);
    rng r = {7};
    for (uint32_t round = 0; round < 300; round++) {
        play_at_random(&r, &from, 4);
        assert_ok(restore(&from, save(&from), ERR));
        assert_ok(restore(&to, save(&from), ERR));
        assert_play_alike(&from, &to);
    }
    stage_close(&from);
    stage_close(&to);
}

TEST(a_clip_of_a_new_length_keeps_its_share_and_its_speed)
{
    for (uint32_t by_snapshot = 0; by_snapshot < 2; by_snapshot++) {
        const stage old = stage_open(0), fresh = stage_open(0);
        fresh.asset->clips[IDLE].info.duration_s = 8;
        fresh.asset->clips[RUN].info.duration_s = 2;
        add_gaits(&fresh, TRP_SYNC_TIME);
        PLAY(&old, .clip = IDLE, .speed = 2, .flags = TRP_PLAY_CUT);
        PLAY(&old, .layer = 1, .space = add_gaits(&old, TRP_SYNC_TIME), .x = 4, .flags = TRP_PLAY_CUT);
        advance(&old, 0.25);
        assert_ok(by_snapshot ? restore(&fresh, save(&old), ERR)
                              : trp_animator_set_asset(old.animator, fresh.asset, ERR));
        const stage *now = by_snapshot ? &fresh : &old;
        advance(now, 0.5);
        assert_near(layer_status(now, 0).progress, 0.125 + 0.125, 1e-6);
        assert_near(layer_status(now, 0).speed, 2, 1e-6);
        assert_near(layer_status(now, 1).progress, 0.5 + 0.25, 1e-6);
        stage_close(&old);
        stage_close(&fresh);
    }
}

TEST(a_clip_that_is_in_use_and_gone_is_named_and_nothing_changes)
{
    const stage s = stage_open(0), lacking = stage_open(0);
    lacking.asset->clips[RELOAD].info.name = "rearm";
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    PLAY(&s, .layer = 1, .clip = RELOAD, .flags = TRP_PLAY_ONCE);
    advance(&s, 0.5);
    const saved_bytes before = save(&s);
    assert_fails(trp_animator_set_asset(s.animator, lacking.asset, ERR), TRP_ERR_NOT_FOUND,
                 "'reload', which character 0");
    assert_memory_equal(before.bytes, save(&s).bytes, sizeof before);
    assert_fails(restore(&lacking, before, ERR), TRP_ERR_ARGUMENT, "layer 1 plays a clip that this asset lacks");

    advance(&s, 2);
    assert_ok(trp_animator_set_asset(s.animator, lacking.asset, ERR));
    assert_int_equal(layer_status(&s, 1).clip, TRP_NONE);
    assert_near(layer_status(&s, 0).progress, 0.5, 1e-6);
    stage_close(&s);
    stage_close(&lacking);
}

TEST(blend_spaces_and_machines_must_suit_the_new_asset)
{
    const stage s = script_stage(script_asset(), 2, NULL);
    trp_asset *fresh = script_asset();
    fresh->clips[TURN].info.name = "spin";
    assert_fails(trp_animator_set_asset(s.animator, fresh, ERR), TRP_ERR_NOT_FOUND, "'turn', which state machine 1");
    fresh->clips[WALK].footfall_count = 1;
    assert_fails(trp_animator_set_asset(s.animator, fresh, ERR), TRP_ERR_ARGUMENT, "blend space 1: clip 'walk' has 1");
    fresh->clips[RUN].info.name = "jog";
    assert_fails(trp_animator_set_asset(s.animator, fresh, ERR), TRP_ERR_NOT_FOUND, "'run', which blend space 1");
    stage_close(&s);
    trp_asset_destroy(fresh);
}

TEST(a_clip_may_lose_its_footfalls)
{
    stage s = script_stage(script_asset(), 3, NULL);
    trp_asset *old = s.asset;
    s.asset = script_asset();
    s.asset->clips[WALK].footfall_count = 0;
    PLAY(&s, .space = 1, .x = 2, .flags = TRP_PLAY_CUT);
    assert_ok(trp_animator_set_asset(s.animator, s.asset, ERR));
    advance(&s, 0.25);
    assert_near(clip_progress(&s, WALK), 0.25, 1e-6);
    assert_ok(restore(&s, save(&s), ERR));
    stage_close(&s);
    trp_asset_destroy(old);
}

TEST(unpolled_events_of_a_changed_clip_are_reported_lost)
{
    const stage s = script_stage(script_asset(), 3, NULL);
    trp_asset *unmarked = stage_asset();
    PLAY(&s, .clip = WALK, .flags = TRP_PLAY_CUT);
    advance(&s, 0.6);
    assert_ok(trp_animator_set_asset(s.animator, unmarked, ERR));
    assert_events(&s, "LOST ");
    advance(&s, 0.6);
    assert_events(&s, "LOOP ");
    stage_close(&s);
    trp_asset_destroy(unmarked);
}

/* The stage's rig with the leg first, no helper, a toe, and a sword in the hand. */
static trp_asset *larger_rig(void)
{
    const char *const names[] = {"hips", "leg", "toe", "spine", "chest", "arm", "hand", "sword", "head"};
    const uint32_t parents[] = {TRP_NONE, 0, 1, 0, 3, 4, 5, 6, 4};
    trp_asset *asset = trp_asset_create(NULL);
    require(asset, "out of memory");
    asset->info.joint_count = TRP_COUNT_OF(names);
    asset->joints = TRP_NEW(&asset->arena, trp_joint, TRP_COUNT_OF(names));
    require(asset->joints, "out of memory");
    for (uint32_t i = 0; i < TRP_COUNT_OF(names); i++)
        asset->joints[i] = (trp_joint){
            .name = names[i], .parent = parents[i], .owner = i, .kind = TRP_JOINT_BONE, .rest = TRP_TRANSFORM_IDENTITY};
    assert_ok(trp_asset_finish_joints(asset, ERR));
    return asset;
}

TEST(masks_follow_their_joints_and_a_feed_gets_every_record)
{
    const stage s = stage_open(0);
    stage fresh = {larger_rig(), NULL};
    assert_ok(
        trp_animator_create(fresh.asset, TRP_DESC(trp_animator_desc, .character_count = 1), &fresh.animator, ERR));
    add_upper_body(&fresh);
    assert_ok(trp_animator_set_layer(s.animator, 0, TRP_DESC(trp_layer_desc, .mask = add_upper_body(&s)), ERR));
    assert_ok(restore(&fresh, save(&s), ERR));

    trp_feed *feed;
    trp_feed_update update = {.struct_size = sizeof update};
    assert_ok(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_ok(trp_feed_take(feed, &update, ERR));
    assert_ok(trp_animator_set_asset(s.animator, fresh.asset, ERR));
    assert_ok(trp_feed_take(feed, &update, ERR));
    assert_int_equal(update.change_count, 4);
    assert_int_equal(update.mask_count, 2);
    const float expected[2][16] = {{1, 1, 1, 1, 1, 1, 1, 1, 1}, {0, 0, 0, 1, 1, 1, 1, 1, 1}};
    assert_int_equal(update.mask_stride, 16);
    assert_memory_equal(update.masks, expected, sizeof expected);
    trp_feed_destroy(feed);
    stage_close(&s);
    stage_close(&fresh);
}

TEST(a_move_that_runs_out_of_memory_changes_nothing)
{
    trp_asset *fresh = shuffled_asset();
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    const stage s = script_stage(script_asset(), 3, &allocator);
    rng r = {3};
    play_at_random(&r, &s, 10);
    const saved_bytes before = save(&s);
    uint32_t failures = 0;
    for (;; failures++) {
        counts.failing_call = counts.calls + 1 + failures;
        const trp_status status = trp_animator_set_asset(s.animator, fresh, NULL);
        if (status == TRP_OK)
            break;
        assert_int_equal(status, TRP_ERR_MEMORY);
        assert_memory_equal(before.bytes, save(&s).bytes, sizeof before);
    }
    assert_int_not_equal(failures, 0);
    stage_close(&s);
    assert_int_equal(counts.live_blocks, 0);
    trp_asset_destroy(fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_play_on_bit_for_bit_when_clips_are_added_and_reordered),
        cmocka_unit_test(a_snapshot_finds_its_clips_by_name),
        cmocka_unit_test(a_clip_of_a_new_length_keeps_its_share_and_its_speed),
        cmocka_unit_test(a_clip_that_is_in_use_and_gone_is_named_and_nothing_changes),
        cmocka_unit_test(blend_spaces_and_machines_must_suit_the_new_asset),
        cmocka_unit_test(a_clip_may_lose_its_footfalls),
        cmocka_unit_test(unpolled_events_of_a_changed_clip_are_reported_lost),
        cmocka_unit_test(masks_follow_their_joints_and_a_feed_gets_every_record),
        cmocka_unit_test(a_move_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
