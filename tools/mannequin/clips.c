#include "clips.h"

#include <assert.h>
#include <stdlib.h>

#include "actions.h"
#include "gait.h"

static const struct {
    const char *name;
    float seconds;
    controls (*controls_at)(float seconds);
} CLIPS[CLIP_COUNT] = {
    {"idle", IDLE_SECONDS, action_idle},    {"walk", WALK_SECONDS, gait_walk},
    {"run", RUN_SECONDS, gait_run},         {"aim", AIM_SECONDS, action_aim},
    {"shoot", SHOOT_SECONDS, action_shoot}, {"reload", RELOAD_SECONDS, action_reload},
};

clip *clip_create(uint32_t index)
{
    clip *out = calloc(1, sizeof *out);
    if (!out)
        return NULL;
    const uint32_t frames = (uint32_t)lroundf(CLIPS[index].seconds * CLIP_KEYS_PER_SECOND);
    assert(frames > 0 && frames < CLIP_MAX_KEYS);
    out->name = CLIPS[index].name;
    out->key_count = frames + 1;
    for (uint32_t key = 0; key < out->key_count; key++) {
        out->times[key] = (float)key / CLIP_KEYS_PER_SECOND;
        const controls wanted = CLIPS[index].controls_at(key == frames ? 0 : out->times[key]);
        const pose posed = rig_solve(&wanted);
        for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
            const trp_quat previous = key == 0 ? TRP_QUAT_IDENTITY : out->rotations[j][key - 1];
            out->translations[j][key] = posed.local[j].translation;
            out->rotations[j][key] = trp_quat_align(trp_quat_normalize(posed.local[j].rotation), previous);
        }
    }
    return out;
}
