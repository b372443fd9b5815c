#include "play/stage.h"

#include <stdio.h>

#include "support/pose_clip.h"

static void add_joints(trp_asset *asset)
{
    const char *const names[JOINT_COUNT] = {"hips", "spine", "chest", "head", "arm#shear", "arm", "hand", "leg"};
    const uint32_t parents[JOINT_COUNT] = {TRP_NONE, HIPS, SPINE, CHEST, CHEST, ARM_HELPER, ARM, HIPS};
    asset->info.joint_count = asset->drawn_joint_count = JOINT_COUNT;
    asset->joints = TRP_NEW(&asset->arena, trp_joint, JOINT_COUNT);
    require(asset->joints, "out of memory");
    for (uint32_t i = 0; i < JOINT_COUNT; i++) {
        asset->joints[i] = (trp_joint){.name = names[i],
                                       .parent = parents[i],
                                       .owner = i == ARM_HELPER ? ARM : i,
                                       .kind = i == ARM_HELPER ? TRP_JOINT_HELPER : TRP_JOINT_BONE,
                                       .rest = TRP_TRANSFORM_IDENTITY};
    }
    assert_ok(trp_asset_finish_joints(asset, ERR));
}

static void add_clips(trp_asset *asset)
{
    const char *const names[CLIP_COUNT] = {"idle", "walk", "run", "reload", "turn", "still"};
    const double durations_s[CLIP_COUNT] = {4, 1, 0.5, 2, 1, 0};
    asset->info.clip_count = CLIP_COUNT;
    asset->clips = TRP_NEW(&asset->arena, trp_clip, CLIP_COUNT);
    require(asset->clips, "out of memory");
    for (uint32_t clip = 0; clip < CLIP_COUNT; clip++) {
        trp_transform keys[2][JOINT_COUNT];
        for (uint32_t i = 0; i < JOINT_COUNT; i++)
            keys[0][i] = keys[1][i] = TRP_TRANSFORM_IDENTITY;
        keys[0][HIPS].translation.x = 10 * (float)clip;
        keys[1][HIPS].translation.x = 10 * (float)clip + (clip == STILL ? 0.0F : 1.0F);
        asset->clips[clip] = encode_poses(
            asset, &(pose_keys){.name = names[clip], .duration_s = durations_s[clip], .key_count = 2, .joints = *keys});
    }
}

static void give_motion(trp_asset *asset, uint32_t clip, float length_m, float yaw)
{
    enum {
        KEY_COUNT = 65
    };
    trp_motion_key *keys = TRP_NEW(&asset->arena, trp_motion_key, KEY_COUNT);
    require(keys, "out of memory");
    for (uint32_t i = 0; i < KEY_COUNT; i++) {
        const float share = (float)i / (KEY_COUNT - 1), angle = share * yaw;
        keys[i] = yaw == 0 ? (trp_motion_key){0, share * length_m, 0}
                           : (trp_motion_key){(1 - cosf(angle)) * length_m / yaw, sinf(angle) * length_m / yaw, angle};
    }
    asset->clips[clip].motion = keys;
    asset->clips[clip].motion_count = KEY_COUNT;
}

trp_asset *stage_asset(void)
{
    trp_asset *asset = trp_asset_create(NULL);
    require(asset, "out of memory");
    add_joints(asset);
    add_clips(asset);
    give_motion(asset, WALK, 1.5F, 0);
    give_motion(asset, RUN, 2, 0);
    give_motion(asset, TURN, (float)(TRP_PI / 2), (float)(TRP_PI / 2));
    assert_ok(trp_asset_set_footfalls(asset, WALK, (const float[]){0.1F, 0.6F}, 2, ERR));
    assert_ok(trp_asset_set_footfalls(asset, RUN, (const float[]){0.35F, 0.05F}, 2, ERR));
    return asset;
}

stage stage_open(uint32_t slots_per_layer)
{
    stage s = {stage_asset(), NULL};
    assert_ok(trp_animator_create(s.asset,
                                  TRP_DESC(trp_animator_desc, .character_count = 2, .slots_per_layer = slots_per_layer),
                                  &s.animator, ERR));
    return s;
}

void stage_close(const stage *s)
{
    trp_animator_destroy(s->animator);
    trp_asset_destroy(s->asset);
}

trp_mask add_upper_body(const stage *s)
{
    const char *const spine = "spine";
    trp_mask mask;
    assert_ok(trp_animator_add_mask(s->animator, TRP_DESC(trp_mask_desc, .subtree_count = 1, .subtrees = &spine), &mask,
                                    ERR));
    return mask;
}

trp_space add_space(const stage *s, const trp_blend_point *points, uint32_t count, trp_sync sync)
{
    trp_space space;
    assert_ok(trp_animator_add_space(
        s->animator, TRP_DESC(trp_space_desc, .point_count = count, .points = points, .sync = sync), &space, ERR));
    return space;
}

trp_space add_gaits(const stage *s, trp_sync sync)
{
    const trp_blend_point points[] = {{.clip = "run", .x = 4}, {.clip = "idle"}, {.clip = "walk", .x = 1.5F}};
    return add_space(s, points, TRP_COUNT_OF(points), sync);
}

void advance(const stage *s, double seconds)
{
    assert_ok(trp_animator_advance(s->animator, trp_ticks_from_seconds(seconds), ERR));
}

trp_layer_status layer_status(const stage *s, uint32_t layer)
{
    trp_layer_status status = {.struct_size = sizeof status};
    assert_ok(trp_animator_get_layer(s->animator, 0, layer, &status, ERR));
    return status;
}

float clip_weight(const stage *s, uint32_t clip)
{
    trp_recipe recipe;
    trp_animator_recipe(s->animator, 0, &recipe);
    if (recipe.layer_count == 0)
        return 0;
    float share = 0;
    for (uint32_t i = 0; i < recipe.layers[0].sample_count; i++) {
        const trp_recipe_sample *sample = &recipe.layers[0].samples[i];
        share = trp_lerp(share, sample->clip == &s->asset->clips[clip] ? 1 : 0, sample->mix);
    }
    return share * recipe.layers[0].weight;
}

double clip_progress(const stage *s, uint32_t clip)
{
    trp_recipe recipe;
    trp_animator_recipe(s->animator, 0, &recipe);
    for (uint32_t i = recipe.layer_count ? recipe.layers[0].sample_count : 0; i-- > 0;) {
        if (recipe.layers[0].samples[i].clip == &s->asset->clips[clip])
            return (double)recipe.layers[0].samples[i].phase / TRP_PHASE_END;
    }
    require(false, "clip %u does not show", clip);
}

float hips_x(const stage *s)
{
    trp_pose *pose;
    assert_ok(trp_pose_create(s->asset, TRP_DESC(trp_pose_desc, .kernel = TRP_KERNEL_REFERENCE), &pose, ERR));
    assert_ok(trp_pose_evaluate(pose, s->animator, 0, ERR));
    const float x = trp_pose_model(pose)[HIPS].m[0][3];
    trp_pose_destroy(pose);
    return x;
}

void log_events(const stage *s, event_log *log)
{
    const char *const kinds[] = {[TRP_EVENT_LOOP] = "LOOP", [TRP_EVENT_END] = "END", [TRP_EVENT_LOST] = "LOST"};
    for (const trp_event *event; (event = trp_animator_poll_event(s->animator, 0));) {
        const size_t length = strlen(log->text), room = sizeof log->text - length;
        const int added = snprintf(log->text + length, room, "%s ", *event->name ? event->name : kinds[event->kind]);
        require((size_t)added < room, "too many events");
    }
}

void assert_events(const stage *s, const char *expected)
{
    event_log log = {0};
    log_events(s, &log);
    assert_string_equal(log.text, expected);
}

void add_motion(const stage *s, trp_motion *sum)
{
    trp_motion motion;
    assert_ok(trp_animator_take_motion(s->animator, 0, &motion, ERR));
    const trp_quat heading = trp_quat_axis_angle((trp_vec3){0, 1, 0}, sum->yaw);
    sum->translation = trp_vec3_add(sum->translation, trp_quat_rotate(heading, motion.translation));
    sum->yaw += motion.yaw;
}
