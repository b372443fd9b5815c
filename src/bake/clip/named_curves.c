#include "bake/clip/named_curves.h"

#include "asset/edit/edit.h"
#include "bake/clip/curve.h"

enum {
    CUBIC_PIECES = 8
};

/* A key in the middle of a level stretch says nothing, and a curve that was sampled on every frame has many. */
static void append(trp_curve_key *keys, uint32_t *count, double time_s, float value)
{
    const bool level = *count >= 2 && keys[*count - 1].value == value && keys[*count - 2].value == value;
    *count += !level;
    keys[*count - 1] = (trp_curve_key){(float)time_s, value};
}

static bool straighten(const trp_source_track *track, trp_arena *arena, trp_clip_curve *curve)
{
    const uint32_t pieces = track->interpolation == TRP_INTERPOLATE_CUBIC ? CUBIC_PIECES : 1;
    trp_curve_key *keys = TRP_NEW(arena, trp_curve_key, (size_t)track->key_count * (pieces + 1));
    trp_curve exact = {.track = track};
    for (uint32_t key = 0; keys && key < track->key_count; key++) {
        const double time_s = track->times[key];
        for (uint32_t piece = 1; key != 0 && piece < pieces; piece++) {
            const double between_s = time_s - (time_s - track->times[key - 1]) * (pieces - piece) / pieces;
            append(keys, &curve->key_count, between_s, trp_curve_at(&exact, between_s).c[0]);
        }
        if (key != 0 && track->interpolation == TRP_INTERPOLATE_STEP)
            append(keys, &curve->key_count, time_s, *trp_track_key_floats(track, key - 1));
        append(keys, &curve->key_count, time_s, *trp_track_key_floats(track, key));
    }
    curve->keys = keys;
    return keys != NULL;
}

trp_status trp_bake_named_curves(const trp_baker *baker, const trp_source_clip *source, trp_arena *scratch,
                                 trp_clip *clip)
{
    trp_clip_curve *curves = TRP_NEW(scratch, trp_clip_curve, source->curves.count);
    if (!curves)
        return TRP_FAIL_MEMORY(baker->reader->err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->curves.count; i++) {
        trp_clip_curve curve = {.name = source->curves.items[i].name};
        if (!straighten(&source->curves.items[i].track, scratch, &curve))
            return TRP_FAIL_MEMORY(baker->reader->err);
        if (trp_curve_is_sound(&curve))
            curves[count++] = curve;
        else
            TRP_TRY(trp_warn(baker->reader, "curve '%s' is not finite, and is dropped", curve.name));
    }
    return trp_add_curves(baker->asset, clip, curves, count, baker->reader->err);
}
