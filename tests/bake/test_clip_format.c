/* Encoding, seeking, saving and loading clips, with the runtime alone. */
#include <troupe/events.h>

#include "asset/clip/layout.h"
#include "asset/file/troupe_file.h"
#include "support/pose_clip.h"
#include "support/random_asset.h"
#include "support/test.h"

enum {
    JOINTS = 11,
    KEYS = 6
};

static const trp_phase UNEVEN[KEYS] = {0, 1000, 1U << 29, 1U << 29, (1U << 30) + 7, TRP_PHASE_END};

typedef struct fixture {
    trp_asset *asset;
    trp_transform poses[KEYS][JOINTS];
    float tolerances[JOINTS * TRP_JOINT_CHANNELS];
} fixture;

static void make_fixture(fixture *f, uint64_t seed)
{
    rng r = {seed};
    f->asset = random_asset(&r, &(random_asset_desc){.joint_count = JOINTS, .clip_count = 1});
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        for (uint32_t key = 0; key < KEYS; key++) {
            f->poses[key][joint].translation = random_vec3(&r, -1, 1);
            f->poses[key][joint].rotation = random_rotation(&r);
            f->poses[key][joint].scale = f->asset->joints[joint].rest.scale;
        }
    }
    for (uint32_t i = 0; i < TRP_COUNT_OF(f->tolerances); i++)
        f->tolerances[i] = 0.01F / (float)(1 << random_below(&r, 20));
    f->asset->clips[0] =
        encode_poses(f->asset, &(pose_keys){"clip", 2, KEYS, UNEVEN, f->poses[0], NULL, f->tolerances});
}

TEST(every_mix_of_widths_decodes_to_within_the_tolerance)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        fixture f;
        make_fixture(&f, seed);
        const trp_clip *clip = &f.asset->clips[0];
        for (uint32_t i = 0; i < KEYS * JOINTS; i++) {
            const uint32_t key = i / JOINTS, joint = i % JOINTS;
            const trp_transform decoded = trp_clip_joint_key(clip, key, joint), *exact = &f.poses[key][joint];
            const float *tolerances = &f.tolerances[joint * TRP_JOINT_CHANNELS];
            assert_vec3_near(decoded.translation, exact->translation.x, exact->translation.y, exact->translation.z,
                             tolerances[TRP_CHANNEL_TRANSLATION] + 3e-7);
            assert_near(trp_quat_angle(decoded.rotation, exact->rotation), 0,
                        4 * tolerances[TRP_CHANNEL_ROTATION] + 1e-6);
        }
        assert_ptr_equal(clip->keys.constants[TRP_CHANNEL_SCALE], f.asset->rest_lanes[0].scale);
        trp_asset_destroy(f.asset);
    }
}

/* Twenty-two tracks move, which leaves two lanes spare. */
TEST(constants_in_spare_lanes_take_no_room_and_do_not_move)
{
    fixture f;
    make_fixture(&f, 1);
    for (uint32_t key = 0; key < KEYS; key++) {
        f.poses[key][1].scale = f.poses[key][2].scale = (trp_vec3){4, 5, 6};
        f.poses[key][9].scale = (trp_vec3){1e-40F, 2, 3};
    }
    const trp_clip clip = encode_poses(f.asset, &(pose_keys){"clip", 2, 4, NULL, f.poses[0], NULL, f.tolerances});
    assert_true(clip.keys.block_count == 3 && clip.keys.segment_count == 1);
    assert_ptr_equal(clip.keys.constants[TRP_JOINT_CHANNELS + TRP_CHANNEL_SCALE], f.asset->rest_lanes[1].scale);
    assert_false(trp_clip_joint_moves(&clip, 9, TRP_CHANNEL_SCALE));
    assert_true(trp_clip_joint_moves(&clip, 9, TRP_CHANNEL_TRANSLATION));
    assert_vec3_near(trp_clip_joint_key(&clip, 3, 9).scale, 0, 2, 3, 0); /* a subnormal would slow the kernels */
    assert_vec3_near(trp_clip_joint_key(&clip, 3, 2).scale, 4, 5, 6, 0);
    trp_asset_destroy(f.asset);
}

TEST(a_seek_finds_the_later_key_of_a_step)
{
    fixture f;
    make_fixture(&f, 1);
    const trp_clip *clip = &f.asset->clips[0];
    assert_int_equal(trp_clip_seek(clip, UNEVEN[2] - 1).key, 1);
    assert_int_equal(trp_clip_seek(clip, UNEVEN[2]).key, 3);
    assert_near(trp_clip_seek(clip, UNEVEN[2]).fraction, 0, 0);
    assert_near(trp_clip_seek(clip, 250).fraction, 0.25, 0);
    assert_int_equal(trp_clip_seek(clip, TRP_PHASE_END - 1).key, KEYS - 2);
    trp_asset_destroy(f.asset);
}

static trp_bytes save_marked(const fixture *f, trp_arena *arena)
{
    static const trp_motion_key motion[] = {{0, 0, 0}, {1, 2, 0.5F}, {2, 3, 7}};
    trp_clip *clip = &f->asset->clips[0];
    clip->motion = motion;
    clip->motion_count = TRP_COUNT_OF(motion);
    assert_ok(trp_asset_set_footfalls(f->asset, 0, (const float[]){1.5F, 0.5F}, 2, ERR));
    assert_ok(trp_asset_add_event(f->asset, 0, "bang", 1, ERR));
    trp_bytes bytes;
    assert_ok(trp_asset_encode(f->asset, arena, &bytes, ERR));
    return bytes;
}

TEST(a_clip_comes_back_from_a_file_as_it_was)
{
    fixture f;
    make_fixture(&f, 2);
    trp_arena arena = trp_arena_make(NULL);
    const trp_bytes bytes = save_marked(&f, &arena);
    trp_asset *loaded = NULL;
    assert_ok(trp_asset_load_memory(bytes.data, bytes.size, NULL, &loaded, ERR));

    const trp_clip *before = &f.asset->clips[0], *after = &loaded->clips[0];
    assert_int_equal(after->info.memory_bytes, before->info.memory_bytes);
    assert_memory_equal(after->key_phases, UNEVEN, sizeof UNEVEN);
    assert_memory_equal(after->buckets, before->buckets, trp_clip_bucket_count(before) * sizeof(uint32_t));
    assert_memory_equal(after->footfalls, before->footfalls, sizeof before->footfalls);
    assert_memory_equal(after->motion, before->motion, 3 * sizeof(trp_motion_key));
    assert_string_equal(trp_asset_event(loaded, 0, 0, NULL), "bang");
    assert_ptr_equal(after->keys.constants[TRP_CHANNEL_SCALE], loaded->rest_lanes[0].scale);
    for (uint32_t i = 0; i < KEYS * JOINTS; i++) {
        const trp_transform a = trp_clip_joint_key(before, i / JOINTS, i % JOINTS);
        const trp_transform b = trp_clip_joint_key(after, i / JOINTS, i % JOINTS);
        assert_memory_equal(&a, &b, sizeof a);
    }
    trp_asset_destroy(loaded);
    trp_asset_destroy(f.asset);
    trp_arena_free(&arena);
}

static void play_through(const trp_asset *asset)
{
    for (uint32_t c = 0; c < asset->info.clip_count; c++) {
        for (uint32_t part = 0; part <= 8; part++) {
            const trp_key_span span = trp_clip_seek(&asset->clips[c], part * (TRP_PHASE_END / 8));
            assert_true(span.key + 1 < asset->clips[c].info.key_count && span.fraction >= 0 && span.fraction <= 1);
            for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
                const trp_transform local = trp_clip_joint_key(&asset->clips[c], span.key + 1, joint);
                assert_true(trp_transform_is_finite(&local));
            }
        }
    }
}

/* The checksum is made good each time, so that the clip's own checks are all that stand in the way. */
TEST(a_changed_byte_is_refused_or_plays_safely)
{
    fixture f;
    make_fixture(&f, 3);
    trp_arena arena = trp_arena_make(NULL);
    const trp_bytes bytes = save_marked(&f, &arena);
    uint8_t *changed = TRP_NEW(&arena, uint8_t, bytes.size);
    require(changed, "out of memory");
    uint32_t refused_for_clips = 0;
    for (size_t i = 0; i < 2 * bytes.size; i++) {
        memcpy(changed, bytes.data, bytes.size);
        changed[i / 2] = i % 2 ? 0x7F : changed[i / 2] ^ 0xFF;
        trp_seal_troupe_file(changed, bytes.size);
        trp_asset *loaded = NULL;
        trp_error err;
        if (trp_asset_load_memory(changed, bytes.size, NULL, &loaded, &err) == TRP_OK)
            play_through(loaded);
        else
            refused_for_clips += strstr(err.message, "clip") != NULL;
        trp_asset_destroy(loaded);
    }
    assert_true(refused_for_clips > 40);
    trp_asset_destroy(f.asset);
    trp_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_of_widths_decodes_to_within_the_tolerance),
        cmocka_unit_test(constants_in_spare_lanes_take_no_room_and_do_not_move),
        cmocka_unit_test(a_seek_finds_the_later_key_of_a_step),
        cmocka_unit_test(a_clip_comes_back_from_a_file_as_it_was),
        cmocka_unit_test(a_changed_byte_is_refused_or_plays_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
