/* Inertial transitions keep every joint's place and speed. */
#include <troupe/troupe.h>

#include "pose/scene.h"
#include "support/counting_allocator.h"
#include "support/pose_clip.h"

enum {
    JOINTS = 12,
    MORPHS = 2,
    VALUES = JOINTS * 12 + MORPHS,
    LAYERS = 2,
    /* Both are told the same, but only the first is cut inertially. */
    EASED = 0,
    TWIN = 1
};

typedef struct pair {
    rng random;
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *poses[2];
} pair;

typedef struct values {
    float at[VALUES]; /* model matrices, then morph weights */
} values;

/* Clips of two keys, so that any corner in the motion is the transition's. */
static pair open_pair(uint64_t seed, const trp_allocator *allocator)
{
    pair made = {.random = {seed}};
    rng *r = &made.random;
    made.asset = random_asset(r, &(random_asset_desc){.joint_count = JOINTS, .morph_count = MORPHS});
    for (uint32_t clip = 0; clip < made.asset->info.clip_count; clip++) {
        trp_transform joints[2 * JOINTS];
        float morphs[2 * MORPHS];
        for (uint32_t i = 0; i < 2 * JOINTS; i++) {
            joints[i].translation = random_vec3(r, -0.3F, 0.3F);
            joints[i].rotation = trp_quat_slerp(TRP_QUAT_IDENTITY, random_rotation(r), 0.4F);
            joints[i].scale = random_vec3(r, 0.9F, 1.1F);
            morphs[i % (2 * MORPHS)] = random_between(r, 0, 1);
        }
        const char *name = made.asset->clips[clip].info.name;
        made.asset->clips[clip] =
            encode_poses(made.asset, &(pose_keys){name, 2, 2, .joints = joints, .morphs = morphs});
    }
    assert_ok(trp_animator_create(made.asset, TRP_DESC(trp_animator_desc, .character_count = 2, .allocator = allocator),
                                  &made.animator, ERR));
    for (uint32_t i = EASED; i <= TWIN; i++) {
        assert_ok(trp_pose_create(made.asset, TRP_DESC(trp_pose_desc, .allocator = allocator), &made.poses[i], ERR));
        assert_ok(trp_animator_play(made.animator, i, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
    }
    return made;
}

static void close_pair(const pair *self)
{
    trp_pose_destroy(self->poses[EASED]);
    trp_pose_destroy(self->poses[TWIN]);
    trp_animator_destroy(self->animator);
    trp_asset_destroy(self->asset);
}

/* Gives the pair a new animator, in which nothing plays yet. */
static void start_over(pair *self, uint32_t count, trp_animator_flags flags)
{
    trp_animator_destroy(self->animator);
    assert_ok(trp_animator_create(self->asset, TRP_DESC(trp_animator_desc, .character_count = count, .flags = flags),
                                  &self->animator, ERR));
}

static void advance(const pair *self, double seconds)
{
    assert_ok(trp_animator_advance(self->animator, trp_ticks_from_seconds(seconds), ERR));
}

static values values_of(trp_pose *pose)
{
    values seen;
    memcpy(seen.at, trp_pose_model(pose), JOINTS * sizeof(trp_mat34));
    memcpy(&seen.at[VALUES - MORPHS], trp_pose_morphs(pose), MORPHS * sizeof(float));
    return seen;
}

static values look(const pair *self, uint32_t character)
{
    assert_ok(trp_pose_evaluate(self->poses[character], self->animator, character, ERR));
    return values_of(self->poses[character]);
}

static float distance(values a, values b)
{
    float largest = 0;
    for (uint32_t i = 0; i < VALUES; i++) {
        assert_true(isfinite(a.at[i]) && isfinite(b.at[i]));
        largest = fmaxf(largest, fabsf(a.at[i] - b.at[i]));
    }
    return largest;
}

static values speeds(values before, values after, float step_s)
{
    for (uint32_t i = 0; i < VALUES; i++)
        after.at[i] = (after.at[i] - before.at[i]) / step_s;
    return after;
}

static void cut_both(const pair *self, uint32_t layer, uint32_t clip, float fade_s)
{
    trp_play_desc play = {sizeof play, clip, layer, .flags = TRP_PLAY_INERTIAL, .fade_s = fade_s};
    assert_ok(trp_animator_play(self->animator, EASED, &play, ERR));
    play.flags = TRP_PLAY_CUT;
    assert_ok(trp_animator_play(self->animator, TWIN, &play, ERR));
}

TEST(random_cuts_keep_place_and_speed_and_end_on_the_clip_without_allocating)
{
    const float step_s = 1e-4F;
    float twin_jumps = 0, twin_jolts = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        pair self = open_pair(seed, &allocator);
        const uint64_t allocations = counts.calls;
        for (uint32_t round = 0; round < 8; round++) {
            values seen[4][2];
            advance(&self, random_between(&self.random, 0, 0.2F)); /* mostly interrupts the one before */
            for (uint32_t moment = 0; moment < 4; moment++) {
                if (moment == 2)
                    cut_both(&self, random_below(&self.random, LAYERS), (round + (uint32_t)seed) % 4,
                             random_between(&self.random, 0.3F, 0.5F));
                advance(&self, moment % 2 ? step_s : 0);
                seen[moment][EASED] = look(&self, EASED);
                seen[moment][TWIN] = look(&self, TWIN);
            }
            const values speed = speeds(seen[0][EASED], seen[1][EASED], step_s);
            assert_near(distance(seen[1][EASED], seen[2][EASED]), 0, 2e-5);
            assert_near(distance(speed, speeds(seen[2][EASED], seen[3][EASED], step_s)), 0, 0.3);
            twin_jumps += distance(seen[1][TWIN], seen[2][TWIN]);
            twin_jolts += distance(speed, speeds(seen[2][TWIN], seen[3][TWIN], step_s));
        }
        advance(&self, 0.5);
        assert_near(distance(look(&self, EASED), look(&self, TWIN)), 0, 0);
        assert_int_equal(counts.calls, allocations);
        close_pair(&self);
    }
    assert_true(twin_jumps / 320 > 0.5F && twin_jolts / 320 > 3);
}

TEST(the_ease_does_not_depend_on_the_frame_rate)
{
    values seen[2];
    for (uint32_t run = 0; run < 2; run++) {
        const pair self = open_pair(1, NULL);
        const trp_state states[] = {{"first", .clip = "c0"}, {"second", .clip = "c1"}};
        const trp_transition leave = {"first", "second", .exit_time = 0.06F, .fade_s = 0.4F,
                                      .play_flags = TRP_PLAY_INERTIAL};
        trp_machine machine = 0;
        assert_ok(trp_animator_add_machine(self.animator,
                                           TRP_DESC(trp_machine_desc, .states = states, .state_count = 2,
                                                    .transitions = &leave, .transition_count = 1),
                                           &machine, ERR));
        assert_ok(trp_animator_start_machine(self.animator, EASED, 0, machine, 0, ERR));
        seen[run] = look(&self, EASED);
        for (uint32_t frames = run ? 50 : 1, frame = 0; frame < frames; frame++) {
            advance(&self, 0.2 / frames);
            seen[run] = look(&self, EASED);
        }
        trp_layer_status status = {.struct_size = sizeof status};
        assert_ok(trp_animator_get_layer(self.animator, EASED, 0, &status, ERR));
        assert_ok(trp_animator_play(self.animator, TWIN,
                                    TRP_DESC(trp_play_desc, .clip = 1, .flags = TRP_PLAY_CUT, .start_s = status.time_s),
                                    ERR));
        assert_true(distance(seen[run], look(&self, TWIN)) > 0.1F);
        close_pair(&self);
    }
    assert_near(distance(seen[0], seen[1]), 0, 1e-5);
}

TEST(joints_outside_the_mask_are_not_disturbed_and_an_inactive_character_waits)
{
    const pair self = open_pair(2, NULL);
    trp_mask last_joint = 0;
    assert_ok(trp_animator_add_mask(self.animator, TRP_DESC(trp_mask_desc, .range_first = JOINTS - 1, .range_count = 1),
                                    &last_joint, ERR));
    for (uint32_t i = EASED; i <= TWIN; i++)
        assert_ok(
            trp_animator_set_layer(self.animator, i, TRP_DESC(trp_layer_desc, .layer = 1, .mask = last_joint), ERR));
    look(&self, EASED);
    advance(&self, 0.3);
    cut_both(&self, 1, 2, 0.4F);
    advance(&self, 0.1);
    const values eased = look(&self, EASED), twin = look(&self, TWIN);
    for (uint32_t i = 0; i < (JOINTS - 1) * 12; i++)
        assert_near(eased.at[i], twin.at[i], 2e-4);
    assert_true(distance(eased, twin) > 0.05F);

    assert_ok(trp_animator_set_active(self.animator, EASED, false, ERR));
    advance(&self, 5);
    assert_ok(trp_animator_set_active(self.animator, EASED, true, ERR));
    assert_near(distance(look(&self, EASED), eased), 0, 1e-6);
    close_pair(&self);
}

TEST(a_step_in_the_old_clip_is_not_taken_for_a_speed)
{
    const pair self = open_pair(3, NULL);
    advance(&self, 2 - 1e-4); /* the loop is about to jump back */
    const values before = look(&self, EASED);
    cut_both(&self, 0, 1, 0.4F);
    const float gap = distance(before, look(&self, TWIN));
    advance(&self, 0.005);
    assert_true(distance(before, look(&self, EASED)) < gap / 20);
    close_pair(&self);
}

TEST(a_rollback_within_the_ease_replays_it)
{
    static const size_t CAPACITIES[] = {392, 512}; /* release 0.1's size, and room for the clips' names */
    for (size_t i = 0; i < TRP_COUNT_OF(CAPACITIES); i++) {
        const pair self = open_pair(4, NULL);
        uint8_t snapshot[512];
        look(&self, EASED);
        cut_both(&self, 0, 1, 0.4F);
        advance(&self, 0.05);
        const values saved = look(&self, EASED);
        assert_ok(trp_animator_save(self.animator, EASED, snapshot, CAPACITIES[i], ERR));
        for (uint32_t run = 0; run < 2; run++) {
            advance(&self, run ? 0.1 : 1);
            if (run)
                cut_both(&self, 0, 2, 0.4F);
            look(&self, EASED);
            assert_ok(
                trp_animator_restore(self.animator, EASED, snapshot, trp_animator_snapshot_size(self.animator), ERR));
            assert_near(distance(look(&self, EASED), saved), 0, 0);
        }
        close_pair(&self);
    }
}

TEST(no_old_ease_replays_after_a_removal_or_a_rollback)
{
    for (uint32_t rolls_back = 0; rolls_back < 2; rolls_back++) {
        const pair self = open_pair(5, NULL);
        uint8_t snapshot[4096];
        uint32_t added = 0;
        assert_ok(trp_animator_save(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        look(&self, EASED);
        cut_both(&self, 0, 1, 0.4F);
        advance(&self, 0.05);
        look(&self, EASED);
        if (rolls_back) {
            assert_ok(trp_animator_restore(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        } else {
            assert_ok(trp_animator_remove(self.animator, EASED, ERR));
            assert_ok(trp_animator_add(self.animator, &added, ERR));
        }
        values before = {{0}};
        assert_ok(trp_pose_evaluate(self.poses[TWIN], self.animator, EASED, ERR));
        memcpy(before.at, trp_pose_model(self.poses[TWIN]), JOINTS * sizeof(trp_mat34));
        memcpy(&before.at[VALUES - MORPHS], trp_pose_morphs(self.poses[TWIN]), MORPHS * sizeof(float));
        cut_both(&self, 0, 2, 0.4F);
        assert_near(distance(before, look(&self, EASED)), 0, 2e-5);
        close_pair(&self);
    }
}

TEST(a_seek_at_the_tick_of_a_cut_is_eased_with_it_and_no_number_of_cuts_pops)
{
    const pair self = open_pair(6, NULL);
    for (uint32_t round = 0; round < 60; round++) {
        advance(&self, 0.01);
        const values before = look(&self, EASED);
        cut_both(&self, 0, round % 4, 0.5F);
        if (round < 4)
            assert_ok(trp_animator_seek(self.animator, EASED, 0, 1, ERR));
        assert_near(distance(before, look(&self, EASED)), 0, 5e-5);
    }
    close_pair(&self);
}

enum {
    CHANGE_KINDS = 8
};

static void change(const pair *self, uint32_t character, uint32_t kind)
{
    trp_animator *animator = self->animator;
    if (kind == 0)
        assert_ok(trp_animator_stop(animator, character, 1, 0, ERR));
    if (kind == 1 || kind == 2)
        assert_ok(trp_animator_play(
            animator, character, TRP_DESC(trp_play_desc, .layer = 1, .clip = 3, .flags = kind == 1 ? TRP_PLAY_CUT : 0),
            ERR));
    if (kind == 3)
        assert_ok(trp_animator_set_weight(animator, character, 1, 0.1F, 0, ERR));
    if (kind == 4)
        assert_ok(trp_animator_set_layer(animator, character, TRP_DESC(trp_layer_desc, .layer = 1, .mask = 1), ERR));
    if (kind == 5)
        assert_ok(trp_animator_seek(animator, character, 1, 1.5, ERR));
    if (kind == 6)
        assert_ok(trp_animator_set_speed(animator, character, 1, -4, ERR));
    if (kind == 7)
        assert_ok(trp_animator_set_blend_point(animator, character, 1, 1, 0, ERR));
}

/* Layer 1 plays a blend space, at half weight. */
static pair open_layered_pair(uint32_t count)
{
    const pair self = open_pair(8, NULL);
    const trp_blend_point points[] = {{.clip = "c1"}, {.clip = "c2", .x = 1}};
    uint32_t handle = 0;
    assert_ok(trp_animator_add_mask(self.animator, TRP_DESC(trp_mask_desc, .range_count = 1), &handle, ERR));
    assert_ok(trp_animator_add_space(self.animator, TRP_DESC(trp_space_desc, .points = points, .point_count = 2),
                                     &handle, ERR));
    for (uint32_t i = EASED; i <= TWIN; i++) {
        assert_ok(trp_animator_play(self.animator, i,
                                    TRP_DESC(trp_play_desc, .layer = 1, .space = handle, .flags = TRP_PLAY_CUT), ERR));
        assert_ok(trp_animator_set_weight(self.animator, i, 1, 0.5F, 0, ERR));
    }
    while (trp_animator_count(self.animator) < count)
        assert_ok(trp_animator_add(self.animator, &handle, ERR));
    advance(&self, 0.3);
    return self;
}

TEST(whatever_else_changes_with_a_cut_is_eased_in_any_order_and_rolls_back)
{
    const float step_s = 1e-4F;
    for (uint32_t i = 0; i < CHANGE_KINDS * CHANGE_KINDS * 3; i++) {
        const uint32_t kinds[] = {i % CHANGE_KINDS, i / CHANGE_KINDS % CHANGE_KINDS};
        const uint32_t cut_at = i / CHANGE_KINDS / CHANGE_KINDS;
        if (kinds[1] > 4 && kinds[0] < 3)
            continue; /* the layer no longer plays what the second would change */
        const pair self = open_layered_pair(i == 0 ? 5000 : 2);
        const values earlier = look(&self, EASED);
        advance(&self, step_s);
        const values before = look(&self, EASED);
        for (uint32_t call = 0; call < 3; call++) {
            if (call == 2 - cut_at)
                cut_both(&self, 0, 1, 0.4F);
            else
                change(&self, EASED, kinds[call - (call > 2 - cut_at)]);
        }
        assert_near(distance(before, look(&self, EASED)), 0, 2e-5);
        uint8_t snapshot[4096];
        assert_ok(trp_animator_save(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        advance(&self, step_s);
        assert_near(distance(speeds(earlier, before, step_s), speeds(before, look(&self, EASED), step_s)), 0, 0.3);
        advance(&self, 0.1);
        const values later = look(&self, EASED);
        assert_ok(trp_animator_restore(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        advance(&self, step_s);
        advance(&self, 0.1);
        assert_near(distance(later, look(&self, EASED)), 0, 0);
        close_pair(&self);
    }
}

TEST(a_jump_on_the_other_side_of_the_frames_step_is_eased_too_and_rolls_back)
{
    static const uint32_t JUMPS[] = {0, 1, 3, 4, 5};
    for (uint32_t i = 0; i < 2 * TRP_COUNT_OF(JUMPS); i++) {
        const pair self = open_layered_pair(2);
        const values before = look(&self, EASED);
        uint8_t snapshot[4096];
        assert_ok(trp_animator_save(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        values later[2];
        for (uint32_t run = 0; run < 2; run++) {
            for (uint32_t call = 0; call < 2; call++) {
                advance(&self, call * 1e-4);
                if (call == i % 2)
                    cut_both(&self, 0, 1, 0.4F);
                else
                    change(&self, EASED, JUMPS[i / 2]);
            }
            assert_near(distance(before, look(&self, EASED)), 0, 1e-3);
            advance(&self, 0.02);
            later[run] = look(&self, EASED);
            cut_both(&self, 0, 2, 0.4F);
            assert_near(distance(later[run], look(&self, EASED)), 0, 2e-5);
            change(&self, EASED, JUMPS[i / 2]);
            assert_ok(trp_animator_restore(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        }
        assert_near(distance(later[0], later[1]), 0, 0);
        close_pair(&self);
    }
}

TEST(a_jump_that_has_been_posed_or_saved_is_not_taken_back)
{
    for (uint32_t way = 0; way < 3; way++) {
        const pair self = open_layered_pair(2);
        change(&self, EASED, 0);
        change(&self, TWIN, 0);
        const values jumped = look(&self, TWIN);
        uint8_t snapshot[4096];
        trp_mat34 matrices[JOINTS];
        trp_batch *batch = NULL;
        assert_ok(trp_batch_create(self.asset, TRP_DESC(trp_batch_desc, .matrices = TRP_MATRICES_MODEL), &batch, ERR));
        if (way == 0)
            look(&self, EASED);
        else if (way == 1)
            assert_ok(trp_animator_save(self.animator, EASED, snapshot, sizeof snapshot, ERR));
        else
            assert_ok(trp_batch_evaluate(batch, self.animator,
                                         TRP_DESC(trp_range_desc, .count = 1, .matrices = matrices), ERR));
        change(&self, EASED, 1);
        cut_both(&self, 0, 1, 0.4F);
        assert_near(distance(jumped, look(&self, EASED)), 0, 2e-5);
        trp_batch_destroy(batch);
        close_pair(&self);
    }
}

TEST(a_new_character_eases_from_its_first_clip)
{
    const pair self = open_pair(9, NULL);
    const values first = look(&self, TWIN);
    cut_both(&self, 0, 1, 0.4F);
    assert_near(distance(first, look(&self, EASED)), 0, 2e-5);
    close_pair(&self);
}

enum {
    SETS,
    SETS_ALL,
    REACHES,
    BLENDS,
    ADDS_TO_JOINT,
    ADDS_TO_MODEL,
    WAY_COUNT
};

/* Evaluates, and then changes the pose in a way that moves on with the time. */
static void pose_by_hand(const pair *self, trp_pose *pose, uint32_t way, float time_s)
{
    const uint32_t end = JOINTS - 1, middle = self->asset->joints[end].parent;
    trp_transform all[JOINTS], own = {{time_s, 1, 0}, trp_quat_axis_angle((trp_vec3){0, 0, 1}, 2 * time_s), {1, 1, 1}};
    assert_ok(trp_pose_evaluate(pose, self->animator, EASED, ERR));
    for (uint32_t i = 0; i < JOINTS; i++)
        all[i] = own;
    if (way == ADDS_TO_JOINT || way == ADDS_TO_MODEL) {
        if (way == ADDS_TO_JOINT)
            assert_ok(trp_pose_get_model(pose, middle, &own, ERR));
        else
            own = trp_matrix_to_transform(trp_pose_model(pose)[middle]);
        own.translation.y += 1 + time_s;
        assert_ok(trp_pose_set_model(pose, middle, &own, ERR));
    }
    if (way == SETS) {
        assert_ok(trp_pose_set_local(pose, middle, &own, ERR));
        assert_ok(trp_pose_set_morph(pose, 1, 2 + time_s, ERR));
    }
    if (way == SETS_ALL)
        assert_ok(trp_pose_set_transforms(pose, TRP_DESC(trp_transforms_desc, .relative_to = TRP_IN_MODEL), all, ERR));
    if (way == REACHES)
        assert_ok(trp_pose_reach(pose,
                                 TRP_DESC(trp_reach_desc, .root = self->asset->joints[middle].parent, .middle = middle,
                                          .end = end, .target = &own.translation),
                                 0.7F, ERR));
    if (way == BLENDS) {
        assert_ok(trp_pose_sample(self->poses[TWIN], 3, time_s, ERR));
        assert_ok(trp_pose_blend(pose, TRP_DESC(trp_blend_desc, .source = self->poses[TWIN]), 0.6F, ERR));
    }
}

static values finish(trp_pose *pose)
{
    trp_pose_palette(pose);
    return values_of(pose);
}

TEST(overrides_that_end_with_a_cut_keep_place_and_speed_and_roll_back)
{
    const float step_s = 1e-3F;
    for (uint32_t i = 0; i < 2 * WAY_COUNT; i++) {
        const pair self = open_pair(12, NULL);
        trp_pose *pose = self.poses[EASED];
        values seen[2], later[2];
        for (uint32_t frame = 0; frame < 2; frame++) {
            advance(&self, step_s);
            pose_by_hand(&self, pose, i / 2, 0.3F + (float)frame * step_s);
            seen[frame] = finish(pose);
        }
        uint8_t playback[4096], shown[4096];
        assert_ok(trp_animator_save(self.animator, EASED, playback, sizeof playback, ERR));
        assert_in_range(trp_pose_save(pose, shown, sizeof shown), 1, sizeof shown);
        for (uint32_t run = 0; run < 2; run++) {
            advance(&self, i % 2 ? step_s : 0); /* the cut comes before the clock moves, or after */
            cut_both(&self, 0, 1, 0.6F);
            advance(&self, i % 2 ? 0 : step_s);
            assert_ok(trp_pose_evaluate(pose, self.animator, EASED, ERR));
            const values next = i / 2 == ADDS_TO_MODEL ? finish(pose) : values_of(pose);
            assert_near(distance(speeds(seen[0], seen[1], step_s), speeds(seen[1], next, step_s)), 0, 0.2);
            assert_true(distance(next, look(&self, TWIN)) > 0.1F);
            advance(&self, 0.1);
            later[run] = look(&self, EASED);
            advance(&self, 0.6);
            assert_near(distance(look(&self, EASED), look(&self, TWIN)), 0, 0);
            assert_ok(trp_animator_restore(self.animator, EASED, playback, sizeof playback, ERR));
            assert_ok(trp_pose_restore(pose, shown, sizeof shown, ERR));
        }
        assert_near(distance(later[0], later[1]), 0, 0);
        close_pair(&self);
    }
}

TEST(overrides_that_go_on_through_a_cut_do_not_count_twice)
{
    for (uint32_t way = 0; way < WAY_COUNT; way++) {
        const pair self = open_pair(12, NULL);
        for (uint32_t frame = 0; frame < 8; frame++) {
            if (frame == 3 || frame == 5)
                cut_both(&self, 0, frame % 4, 0.4F);
            advance(&self, 0.02);
            trp_pose *fresh = NULL;
            assert_ok(trp_pose_create(self.asset, NULL, &fresh, ERR));
            pose_by_hand(&self, fresh, way, 0.02F * (float)frame);
            pose_by_hand(&self, self.poses[EASED], way, 0.02F * (float)frame);
            assert_near(distance(finish(self.poses[EASED]), finish(fresh)), 0, 2e-5);
            trp_pose_destroy(fresh);
        }
        close_pair(&self);
    }
}

TEST(any_buffer_that_release_0_1_took_is_enough_for_a_snapshot)
{
    const pair self = open_pair(10, NULL);
    cut_both(&self, 0, 1, 0.4F);
    advance(&self, 0.1);
    const values plain = look(&self, TWIN);
    const size_t old_size = 392;
    uint8_t snapshot[512];
    assert_in_range(trp_animator_snapshot_size(self.animator), old_size, sizeof snapshot);
    assert_fails(trp_animator_save(self.animator, EASED, snapshot, old_size - 1, ERR), TRP_ERR_ARGUMENT, "buffer");
    for (size_t size = old_size; size <= sizeof snapshot; size++) {
        assert_ok(trp_animator_save(self.animator, EASED, snapshot, size, ERR));
        assert_ok(trp_animator_restore(self.animator, TWIN, snapshot, size, ERR));
        assert_near(distance(look(&self, TWIN), plain), 0, 0);
    }
    close_pair(&self);
}

TEST(a_snapshot_in_lockstep_takes_every_running_ease_to_any_animator)
{
    pair self = open_pair(10, NULL);
    start_over(&self, 2, TRP_ANIMATOR_LOCKSTEP);
    for (uint32_t clip = 0; clip < 4; clip++) {
        cut_both(&self, clip / 3, clip, 0.4F);
        advance(&self, 0.05);
    }
    uint8_t snapshot[4096];
    const size_t size = trp_animator_snapshot_size(self.animator);
    assert_fails(trp_animator_save(self.animator, EASED, snapshot, 512, ERR), TRP_ERR_ARGUMENT, "buffer");
    assert_ok(trp_animator_save(self.animator, EASED, snapshot, sizeof snapshot, ERR));
    advance(&self, 0.1);
    const values eased = look(&self, EASED);
    assert_true(distance(eased, look(&self, TWIN)) > 0.1F);

    start_over(&self, 2, 0);
    assert_ok(trp_animator_restore(self.animator, TWIN, snapshot, size, ERR));
    advance(&self, 0.1);
    assert_near(distance(look(&self, TWIN), eased), 0, 0);
    close_pair(&self);
}

/* Whether two characters that get the same calls end alike, when only the first is looked at on the way. */
static bool stay_alike(trp_animator_flags flags, uint32_t count, uint64_t seed)
{
    pair self = open_pair(seed, NULL);
    start_over(&self, count, flags);
    uint8_t snapshots[2][4096] = {0};
    for (uint32_t call = 0; call < 40; call++) {
        const uint32_t kind = random_below(&self.random, 6);
        for (uint32_t i = EASED; i <= TWIN && kind < 4; i++)
            change(&self, i, kind);
        for (uint32_t i = EASED; i <= TWIN && kind >= 4; i++)
            assert_ok(trp_animator_play(
                self.animator, i, TRP_DESC(trp_play_desc, .clip = call % 4, .flags = TRP_PLAY_INERTIAL, .fade_s = 0.3F),
                ERR));
        if (random_below(&self.random, 4) == 0)
            look(&self, EASED);
        if (random_below(&self.random, 4) == 0)
            assert_ok(trp_animator_save(self.animator, EASED, snapshots[EASED], sizeof *snapshots, ERR));
        advance(&self, random_below(&self.random, 2) * 0.02);
    }
    for (uint32_t i = EASED; i <= TWIN; i++)
        assert_ok(trp_animator_save(self.animator, i, snapshots[i], sizeof *snapshots, ERR));
    const bool alike = memcmp(snapshots[EASED], snapshots[TWIN], sizeof *snapshots) == 0 &&
                       distance(look(&self, EASED), look(&self, TWIN)) == 0;
    close_pair(&self);
    return alike;
}

TEST(in_lockstep_nothing_depends_on_when_a_character_is_posed_or_saved)
{
    uint32_t alike_by_default = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        assert_true(stay_alike(TRP_ANIMATOR_LOCKSTEP, seed == 1 ? 5000 : 2, seed));
        alike_by_default += stay_alike(0, 2, seed);
    }
    assert_true(alike_by_default < 10); /* so these calls do tell the difference */
}

TEST(a_weight_that_is_set_on_every_step_leaves_room_for_cuts)
{
    const pair self = open_layered_pair(2);
    look(&self, EASED);
    cut_both(&self, 0, 1, 0.4F);
    for (uint32_t step = 0; step < 12; step++) {
        advance(&self, 0.01);
        assert_ok(trp_animator_set_weight(self.animator, EASED, 1, (float)step / 12, 0, ERR));
    }
    cut_both(&self, 0, 2, 0.4F);
    trp_layer_status status = {.struct_size = sizeof status};
    assert_ok(trp_animator_get_layer(self.animator, EASED, 0, &status, ERR));
    assert_false(status.fading);
    close_pair(&self);
}

TEST(any_number_of_characters_ease_at_once_and_room_is_used_again)
{
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    const pair self = open_pair(7, &allocator);
    enum {
        COUNT = 200
    };
    for (uint32_t added = 0; added + 1 < COUNT;)
        assert_ok(trp_animator_add(self.animator, &added, ERR));
    uint64_t allocations = 0;
    for (uint32_t first = 0; first < COUNT; first += COUNT / 4) {
        for (uint32_t character = first; character < first + COUNT / 4; character++) {
            assert_ok(trp_pose_evaluate(self.poses[TWIN], self.animator, character, ERR));
            assert_ok(trp_animator_play(self.animator, character,
                                        TRP_DESC(trp_play_desc, .clip = 1, .flags = TRP_PLAY_INERTIAL), ERR));
            assert_ok(trp_pose_evaluate(self.poses[EASED], self.animator, character, ERR));
            assert_matrices_near(trp_pose_model(self.poses[EASED]), trp_pose_model(self.poses[TWIN]), JOINTS, 2e-5F);
            trp_layer_status status = {.struct_size = sizeof status};
            assert_ok(trp_animator_get_layer(self.animator, character, 0, &status, ERR));
            assert_false(status.fading);
        }
        advance(&self, 0.2);
        allocations = first == 0 ? counts.calls : allocations;
    }
    assert_int_equal(counts.calls, allocations);
    close_pair(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cuts_keep_place_and_speed_and_end_on_the_clip_without_allocating),
        cmocka_unit_test(the_ease_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(joints_outside_the_mask_are_not_disturbed_and_an_inactive_character_waits),
        cmocka_unit_test(a_step_in_the_old_clip_is_not_taken_for_a_speed),
        cmocka_unit_test(a_rollback_within_the_ease_replays_it),
        cmocka_unit_test(no_old_ease_replays_after_a_removal_or_a_rollback),
        cmocka_unit_test(a_seek_at_the_tick_of_a_cut_is_eased_with_it_and_no_number_of_cuts_pops),
        cmocka_unit_test(whatever_else_changes_with_a_cut_is_eased_in_any_order_and_rolls_back),
        cmocka_unit_test(a_jump_on_the_other_side_of_the_frames_step_is_eased_too_and_rolls_back),
        cmocka_unit_test(a_jump_that_has_been_posed_or_saved_is_not_taken_back),
        cmocka_unit_test(a_new_character_eases_from_its_first_clip),
        cmocka_unit_test(overrides_that_end_with_a_cut_keep_place_and_speed_and_roll_back),
        cmocka_unit_test(overrides_that_go_on_through_a_cut_do_not_count_twice),
        cmocka_unit_test(any_buffer_that_release_0_1_took_is_enough_for_a_snapshot),
        cmocka_unit_test(a_snapshot_in_lockstep_takes_every_running_ease_to_any_animator),
        cmocka_unit_test(in_lockstep_nothing_depends_on_when_a_character_is_posed_or_saved),
        cmocka_unit_test(a_weight_that_is_set_on_every_step_leaves_room_for_cuts),
        cmocka_unit_test(any_number_of_characters_ease_at_once_and_room_is_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
