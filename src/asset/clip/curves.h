/* Reading a clip's curves, and the contacts of its feet, which are curves too. */
#ifndef TRP_ASSET_CLIP_CURVES_H
#define TRP_ASSET_CLIP_CURVES_H

#include "asset/clip/clip.h"
#include "base/math3d.h"

static inline float trp_phase_seconds(const trp_clip *clip, trp_phase phase)
{
    return (float)(clip->info.duration_s * phase / TRP_PHASE_END);
}

static inline float trp_curve_value(const trp_clip_curve *curve, float time_s)
{
    uint32_t passed = 0;
    for (uint32_t high = curve->key_count; passed < high;) {
        const uint32_t middle = passed + (high - passed) / 2;
        if (curve->keys[middle].time_s <= time_s)
            passed = middle + 1;
        else
            high = middle;
    }
    if (passed == 0 || passed == curve->key_count)
        return curve->keys[passed - (passed != 0)].value;
    const trp_curve_key a = curve->keys[passed - 1], b = curve->keys[passed];
    return trp_lerp(a.value, b.value, (float)(((double)time_s - a.time_s) / ((double)b.time_s - a.time_s)));
}

#endif
