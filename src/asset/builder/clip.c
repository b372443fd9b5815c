/* A clip's tracks share their key times, so each is sampled at the times of them all, which changes no curve. */
#include <stdlib.h>
#include <string.h>

#include "asset/builder/builder.h"
#include "asset/clip/encode.h"
#include "base/math3d.h"

/* Of a quaternion's or a scale's components, and of the model's size for a translation: about 16 bits. */
static const float TOLERANCE = 1e-5F;

/* Twice a phase, plus 1 for the value from there on, or 0 for the value just before a jump. */
typedef uint64_t instant;

typedef struct clip_draft {
    const trp_builder *builder;
    const trp_clip_desc *desc;
    trp_arena scratch;
    double duration_s;
    instant *instants; /* in order */
    size_t count;
} clip_draft;

static uint32_t components_of(const trp_track *track)
{
    return track->kind == TRP_TRACK_ROTATION ? 4 : 3;
}

static trp_status check_track(const clip_draft *draft, const trp_track *track)
{
    trp_error *err = draft->builder->err;
    const double end_s = draft->desc->duration_s;
    TRP_TRY(trp_check_bone(draft->builder, track->bone));
    if (track->kind > TRP_TRACK_SCALE || track->stepped > 1)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "kind must be a trp_track_kind, and stepped 0 or 1");
    if (!track->values || track->key_count == 0 || track->key_count > TRP_MAX_KEYS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it needs values, and from 1 to %d keys", TRP_MAX_KEYS);
    if (!track->times_s && track->key_count > 1 && end_s == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "it has no times_s, so the clip needs a duration_s");
    for (uint32_t key = 0; key < track->key_count; key++) {
        const float *value = &track->values[key * components_of(track)];
        float length = 0;
        for (uint32_t i = 0; i < components_of(track); i++)
            length += value[i] * value[i];
        if (!isfinite(length) || (track->kind == TRP_TRACK_ROTATION && length < 1e-12F))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "key %u is %s", key,
                            isfinite(length) ? "a rotation of length 0" : "not finite, or too large");
        const float time_s = track->times_s ? track->times_s[key] : 0;
        if (!(time_s >= (key != 0 && track->times_s ? track->times_s[key - 1] : 0)))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "key %u is at %g s, which is out of order", key, time_s);
        /* A float may be a rounding past the duration that it stands for. */
        if (time_s > (end_s != 0 ? end_s * (1 + 1e-6) : TRP_MAX_CLIP_SECONDS))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "key %u is at %g s, past the clip's end", key, time_s);
    }
    return TRP_OK;
}

static trp_phase even_phase(size_t key, size_t count)
{
    return count > 1 ? (trp_phase)(((uint64_t)key * TRP_PHASE_END + (count - 1) / 2) / (count - 1)) : 0;
}

static trp_phase phase_of(const clip_draft *draft, const trp_track *track, uint32_t key)
{
    return track->times_s ? trp_phase_at(track->times_s[key], draft->duration_s) : even_phase(key, track->key_count);
}

static int compare_instants(const void *left, const void *right)
{
    const instant a = *(const instant *)left, b = *(const instant *)right;
    return (a > b) - (a < b);
}

/* `instants` has room for two for each key, and for the clip's two ends. */
static void gather_instants(clip_draft *draft)
{
    instant *instants = draft->instants;
    size_t count = 0;
    instants[count++] = 1;
    instants[count++] = 2 * (instant)TRP_PHASE_END + 1;
    for (uint32_t i = 0; i < draft->desc->track_count; i++) {
        const trp_track *track = &draft->desc->tracks[i];
        for (uint32_t key = 0; key < track->key_count; key++) {
            const trp_phase phase = phase_of(draft, track, key);
            instants[count++] = 2 * (instant)phase + 1;
            if (key != 0 && phase != 0 && (track->stepped || phase == phase_of(draft, track, key - 1)))
                instants[count++] = 2 * (instant)phase;
        }
    }
    qsort(instants, count, sizeof *instants, compare_instants);
    for (size_t i = 0; i < count; i++) {
        if (draft->count == 0 || instants[i] != instants[draft->count - 1])
            instants[draft->count++] = instants[i];
    }
}

static void mix_keys(const trp_track *track, uint32_t from, uint32_t to, float share, float *value)
{
    const float *a = &track->values[from * components_of(track)], *b = &track->values[to * components_of(track)];
    if (track->kind == TRP_TRACK_ROTATION) {
        const trp_quat start = trp_quat_normalize((trp_quat){a[0], a[1], a[2], a[3]});
        const trp_quat mixed =
            share == 0 ? start : trp_quat_slerp(start, trp_quat_normalize((trp_quat){b[0], b[1], b[2], b[3]}), share);
        memcpy(value, &mixed, sizeof mixed);
        return;
    }
    for (uint32_t i = 0; i < 3; i++)
        value[i] = trp_lerp(a[i], b[i], share);
}

static void resample(const clip_draft *draft, const trp_track *track, float *values)
{
    uint32_t key = 0; /* the last that has been reached, or the first */
    for (size_t i = 0; i < draft->count; i++) {
        while (key + 1 < track->key_count && 2 * (instant)phase_of(draft, track, key + 1) < draft->instants[i])
            key++;
        const uint32_t next = TRP_MIN(key + 1, track->key_count - 1);
        const trp_phase now = (trp_phase)(draft->instants[i] / 2), start = phase_of(draft, track, key),
                        end = phase_of(draft, track, next);
        const bool holds = track->stepped || now <= start || end == start;
        mix_keys(track, key, next, holds ? 0 : (float)(now - start) / (float)(end - start),
                 &values[i * components_of(track)]);
    }
}

static trp_status add_track(clip_draft *draft, const trp_track *track, trp_track_keys *channels)
{
    static const trp_channel channel_of[] = {TRP_CHANNEL_TRANSLATION, TRP_CHANNEL_ROTATION, TRP_CHANNEL_SCALE};
    const trp_builder *builder = draft->builder;
    const uint32_t joint = builder->joint_of_bone[track->bone];
    trp_track_keys *keys = &channels[joint * TRP_JOINT_CHANNELS + channel_of[track->kind]];
    if (keys->values)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "bone '%s' has a track of this kind already",
                        builder->asset->joints[joint].name);
    float *values = TRP_NEW(&draft->scratch, float, draft->count *components_of(track));
    if (!values)
        return TRP_FAIL_MEMORY(builder->err);
    resample(draft, track, values);
    const float size =
        trp_working_size(builder->asset) / trp_rest_scale(&builder->rest, builder->asset->joints[joint].parent);
    const float tolerance = TOLERANCE * (track->kind == TRP_TRACK_TRANSLATION ? size : 1);
    *keys = (trp_track_keys){values, components_of(track), {tolerance, tolerance, tolerance, tolerance}};
    return TRP_OK;
}

/* Gives false if the keys are evenly spaced, as nearly as times in floats can be. */
static bool list_phases(const clip_draft *draft, trp_phase *phases)
{
    const int64_t rounding = TRP_PHASE_END >> 22;
    bool uneven = false;
    for (size_t i = 0; i < draft->count; i++) {
        phases[i] = (trp_phase)(draft->instants[i] / 2);
        uneven = uneven || llabs((int64_t)phases[i] - even_phase(i, draft->count)) > rounding;
    }
    return uneven;
}

static trp_status encode(clip_draft *draft, const char *name, trp_clip *clip)
{
    const trp_builder *builder = draft->builder;
    const trp_clip_desc *desc = draft->desc;
    uint64_t key_total = 0;
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const trp_track *track = &desc->tracks[i];
        TRP_TRY(trp_blame(builder, check_track(draft, track), "track", i, NULL));
        key_total += track->key_count;
        if (desc->duration_s == 0 && track->times_s)
            draft->duration_s = fmax(draft->duration_s, track->times_s[track->key_count - 1]);
    }
    draft->instants =
        key_total < SIZE_MAX ? trp_arena_alloc(&draft->scratch, (size_t)key_total + 1, 2 * sizeof(instant)) : NULL;
    if (!draft->instants)
        return TRP_FAIL_MEMORY(builder->err);
    gather_instants(draft);
    if (draft->count > TRP_MAX_KEYS)
        return TRP_FAIL(builder->err, TRP_ERR_LIMIT, "its tracks have keys at more than %d times", TRP_MAX_KEYS);

    trp_asset *asset = builder->asset;
    trp_phase *phases = TRP_NEW(&draft->scratch, trp_phase, draft->count);
    trp_track_keys *channels =
        TRP_NEW(&draft->scratch, trp_track_keys, (size_t)asset->info.joint_count * TRP_JOINT_CHANNELS);
    if (!phases || !channels)
        return TRP_FAIL_MEMORY(builder->err);
    for (uint32_t i = 0; i < desc->track_count; i++)
        TRP_TRY(trp_blame(builder, add_track(draft, &desc->tracks[i], channels), "track", i, NULL));
    const trp_clip_keys keys = {.name = name,
                                .duration_s = draft->duration_s,
                                .key_count = (uint32_t)draft->count,
                                .key_phases = list_phases(draft, phases) ? phases : NULL,
                                .joints = channels,
                                .segment_shift = TRP_MAX_SEGMENT_SHIFT};
    return trp_clip_encode(asset, &keys, &asset->arena, clip, builder->err);
}

trp_status trp_build_clip(trp_builder *builder, const trp_clip_desc *desc, uint32_t index)
{
    if (desc->track_count != 0 && !desc->tracks)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "tracks is NULL, and track_count is not 0");
    if (!(desc->duration_s >= 0 && desc->duration_s <= TRP_MAX_CLIP_SECONDS))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "duration_s is %g, and must be from 0 to %d", desc->duration_s,
                        TRP_MAX_CLIP_SECONDS);
    const char *name;
    TRP_TRY(trp_asset_copy_name(builder->asset, desc->name, index, &name, builder->err));
    clip_draft draft = {.builder = builder,
                        .desc = desc,
                        .scratch = trp_arena_make(builder->desc.allocator),
                        .duration_s = desc->duration_s};
    const trp_status status = encode(&draft, name, &builder->asset->clips[index]);
    trp_arena_free(&draft.scratch);
    return status;
}
