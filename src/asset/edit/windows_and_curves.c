/* Gives a clip windows and curves. */
#include "asset/clip/marks.h"
#include "asset/edit/edit.h"
#include "base/desc.h"
#include "base/math3d.h"

bool trp_window_fits(const trp_window *window, const trp_clip *clip)
{
    const double rounded_end_s = clip->info.duration_s * (1 + 1e-6);
    return window->start_s >= 0 && window->end_s >= window->start_s && window->end_s <= rounded_end_s &&
           isfinite(window->value);
}

bool trp_curve_is_sound(const trp_clip_curve *curve)
{
    bool sound = curve->keys && curve->key_count != 0;
    for (uint32_t i = 0; sound && i < curve->key_count; i++) {
        const trp_curve_key *key = &curve->keys[i];
        sound = isfinite(key->time_s) && isfinite(key->value) && (i == 0 || key[-1].time_s <= key->time_s);
    }
    return sound;
}

trp_status trp_add_windows(trp_asset *asset, trp_clip *clip, const trp_window *windows, uint32_t count, trp_error *err)
{
    if (count == 0)
        return TRP_OK;
    if (!windows)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "its windows are NULL");
    if (count > TRP_MAX_WINDOWS - clip->info.window_count)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a clip holds at most %d windows", TRP_MAX_WINDOWS);
    trp_window *list = TRP_LONGER(&asset->arena, trp_window, clip->info.windows, clip->info.window_count, count);
    if (!list)
        return TRP_FAIL_MEMORY(err);
    clip->info.windows = list;
    for (uint32_t i = 0; i < count; i++) {
        trp_window window = windows[i];
        TRP_TRY(trp_check_reserved(window.reserved, "trp_window", err));
        TRP_TRY(trp_keep_name(asset, &window.name, err));
        if (!trp_window_fits(&window, clip))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                            "window '%s' needs a finite value, and must run forwards within %g s", window.name,
                            clip->info.duration_s);
        list[clip->info.window_count++] = window;
    }
    return trp_list_marks(clip, &asset->arena) ? TRP_OK : TRP_FAIL_MEMORY(err);
}

trp_status trp_add_curves(trp_asset *asset, trp_clip *clip, const trp_clip_curve *curves, uint32_t count,
                          trp_error *err)
{
    if (count == 0)
        return TRP_OK;
    if (!curves)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "its curves are NULL");
    trp_clip_curve *list = TRP_LONGER(&asset->arena, trp_clip_curve, clip->info.curves, clip->info.curve_count, count);
    if (!list)
        return TRP_FAIL_MEMORY(err);
    clip->info.curves = list;
    for (uint32_t i = 0; i < count; i++) {
        trp_clip_curve curve = curves[i];
        TRP_TRY(trp_check_reserved(curve.reserved, "trp_clip_curve", err));
        TRP_TRY(trp_keep_name(asset, &curve.name, err));
        if (!trp_curve_is_sound(&curve))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "curve '%s' needs finite keys, in order of time", curve.name);
        curve.keys = TRP_COPY(&asset->arena, trp_curve_key, curve.keys, curve.key_count);
        if (!curve.keys)
            return TRP_FAIL_MEMORY(err);
        const uint32_t namesake = TRP_FIND_NAMED(list, clip->info.curve_count, curve.name);
        list[namesake != TRP_NONE ? namesake : clip->info.curve_count++] = curve;
    }
    return TRP_OK;
}
