#include "clips.h"

#include <assert.h>
#include <stdlib.h>

#include "actions.h"
#include "gait.h"

static const struct {
    const char *name;
    controls (*controls_at)(float seconds);
    float seconds;
    float speed; /* at which it travels */
} CLIPS[CLIP_COUNT] = {
    {"idle", action_idle, IDLE_SECONDS, 0},
    {"walk", gait_walk, WALK_SECONDS, 0},
    {"run", gait_run, RUN_SECONDS, 0},
    {"aim", action_aim, AIM_SECONDS, 0},
    {"shoot", action_shoot, SHOOT_SECONDS, 0},
    {"reload", action_reload, RELOAD_SECONDS, 0},
    {"march", gait_march, WALK_SECONDS, WALK_SPEED},
    {"charge", gait_charge, RUN_SECONDS, RUN_SPEED},
    {"strike", action_strike, WALK_SECONDS, WALK_SPEED},
};

clip *clip_sample(const char *name, float seconds, pose (*pose_at)(uint32_t index, float seconds), uint32_t index)
{
    clip *out = calloc(1, sizeof *out);
    if (!out)
        return NULL;
    const uint32_t frames = (uint32_t)lroundf(seconds * CLIP_KEYS_PER_SECOND);
    assert(frames > 0 && frames < CLIP_MAX_KEYS);
    out->name = name;
    out->key_count = frames + 1;
    for (uint32_t key = 0; key < out->key_count; key++) {
        out->times[key] = (float)key / CLIP_KEYS_PER_SECOND;
        const pose posed = pose_at(index, out->times[key]);
        for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
            const trp_quat previous = key == 0 ? TRP_QUAT_IDENTITY : out->rotations[j][key - 1];
            out->translations[j][key] = posed.local[j].translation;
            out->rotations[j][key] = trp_quat_align(trp_quat_normalize(posed.local[j].rotation), previous);
        }
    }
    return out;
}

/* The last key is the same pose as the first. */
static pose looped_pose(uint32_t index, float seconds)
{
    const bool is_last = seconds > CLIPS[index].seconds - 0.5F / CLIP_KEYS_PER_SECOND;
    const controls wanted = CLIPS[index].controls_at(is_last ? 0 : seconds);
    return rig_solve(&wanted);
}

clip *clip_create(uint32_t index)
{
    clip *out = clip_sample(CLIPS[index].name, CLIPS[index].seconds, looped_pose, index);
    if (out)
        out->travel_m = CLIPS[index].speed * CLIPS[index].seconds;
    return out;
}
