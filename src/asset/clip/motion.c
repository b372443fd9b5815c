#include "asset/clip/motion.h"

#include <troupe/events.h>

#include "asset/asset.h"
#include "base/error.h"
#include "base/trig.h"

trp_move trp_move_then(trp_move first, trp_move second)
{
    const double cosine = first.yaw != 0 ? trp_cos(first.yaw) : 1, sine = first.yaw != 0 ? trp_sin(first.yaw) : 0;
    return (trp_move){first.x + cosine * second.x + sine * second.z, first.z - sine * second.x + cosine * second.z,
                      first.yaw + second.yaw};
}

trp_move trp_move_undone(trp_move move)
{
    return trp_move_then((trp_move){0, 0, -move.yaw}, (trp_move){-move.x, -move.z, 0});
}

static trp_move repeated(trp_move move, int64_t times)
{
    trp_move sum = {0}, doubled = times < 0 ? trp_move_undone(move) : move;
    for (int64_t left = times < 0 ? -times : times; left != 0; left /= 2) {
        if (left % 2)
            sum = trp_move_then(sum, doubled);
        doubled = trp_move_then(doubled, doubled);
    }
    return sum;
}

trp_move trp_clip_move(const trp_clip *clip, trp_phase phase)
{
    if (clip->motion_count == 0)
        return (trp_move){0};
    const double place = (double)phase / TRP_PHASE_END * (clip->motion_count - 1);
    const uint32_t key = TRP_MIN((uint32_t)place, clip->motion_count - 2);
    const trp_motion_key a = clip->motion[key], b = clip->motion[key + 1];
    return trp_move_mix((trp_move){a.x, a.z, a.yaw}, (trp_move){b.x, b.z, b.yaw}, place - key);
}

trp_move trp_clip_move_between(const trp_clip *clip, trp_phase from, trp_phase to, int64_t loops)
{
    trp_move move = trp_move_undone(trp_clip_move(clip, from));
    if (loops != 0) {
        const trp_move cycle =
            trp_move_then(trp_clip_move(clip, TRP_PHASE_END), trp_move_undone(trp_clip_move(clip, 0)));
        move = trp_move_then(move, repeated(cycle, loops));
    }
    return trp_move_then(move, trp_clip_move(clip, to));
}

trp_status trp_asset_motion(const trp_asset *asset, uint32_t clip, double from_s, double to_s, trp_motion *motion,
                            trp_error *err)
{
    TRP_TRY(trp_check_clip(asset, clip, err));
    if (!motion || !(fabs(from_s) + fabs(to_s) <= TRP_MAX_CLIP_SECONDS))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the motion needs somewhere to go, and times within %d s of 0",
                        TRP_MAX_CLIP_SECONDS);
    const double duration_s = fmax(asset->clips[clip].info.duration_s, 1e-9);
    const double first = floor(from_s / duration_s), last = floor(to_s / duration_s);
    const trp_move move =
        trp_clip_move_between(&asset->clips[clip], trp_phase_at(from_s - first * duration_s, duration_s),
                              trp_phase_at(to_s - last * duration_s, duration_s), (int64_t)(last - first));
    *motion = (trp_motion){{(float)move.x, 0, (float)move.z}, (float)move.yaw};
    return TRP_OK;
}
