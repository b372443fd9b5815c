#include "clips.h"

#include <assert.h>
#include <stdlib.h>

#include "actions.h"
#include "gait.h"

static const struct {
    const char *name;
    float seconds;
    controls (*controls_at)(float seconds);
    float speed; /* at which it travels */
} CLIPS[CLIP_COUNT] = {
    {"idle", IDLE_SECONDS, action_idle, 0},
    {"walk", WALK_SECONDS, gait_walk, 0},
    {"run", RUN_SECONDS, gait_run, 0},
    {"aim", AIM_SECONDS, action_aim, 0},
    {"shoot", SHOOT_SECONDS, action_shoot, 0},
    {"reload", RELOAD_SECONDS, action_reload, 0},
    {"march", WALK_SECONDS, gait_walk, WALK_SPEED},
    {"charge", RUN_SECONDS, gait_run, RUN_SPEED},
    {"strike", STRIKE_SECONDS, action_strike, 0},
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
