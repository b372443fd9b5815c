#include "bake/edit/resample.h"

#include <string.h>

#include "bake/clip/breakpoints.h"
#include "base/math3d.h"
#include "import/shear.h"

static const double STRAIGHT_RATE_HZ = 30, CUBIC_RATE_HZ = 240;
static const float VISIBLE_SHEAR = 1e-3F;

trp_status trp_rig_curves(const trp_reader *reader, const trp_rig *rig, const trp_source_clip *clip, trp_curves *curves)
{
    const bool bound = trp_curves_bind(curves, clip, rig->shape, rig->rest, NULL, reader->scratch);
    return bound ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

double trp_frame_rate(const trp_source_clip *clip, const trp_curves *curves)
{
    if (clip->frame_rate_hz > 0)
        return fmin(clip->frame_rate_hz, 4 * CUBIC_RATE_HZ);
    return curves->cubic ? CUBIC_RATE_HZ : STRAIGHT_RATE_HZ;
}

/* The clip's corners and steps, with frames filled in between. */
static trp_status find_frames(const trp_reader *reader, const trp_curves *curves, double rate_hz,
                              trp_breakpoints *frames)
{
    trp_breakpoints corners;
    bool added = trp_breakpoints_find(&corners, curves, reader->scratch);
    for (uint32_t i = 0; added && i < corners.list.count; i++) {
        const trp_breakpoint *corner = &corners.list.items[i];
        if (i > 0 && curves->moving_count != 0 && trp_breakpoints_span(corner - 1, corner)) {
            const double from_s = corner[-1].time_s, span_s = corner->time_s - from_s;
            const uint32_t parts = (uint32_t)fmin(round(span_s * rate_hz), TRP_MAX_KEYS);
            for (uint32_t part = 1; added && part < parts; part++) {
                const double time_s = from_s + span_s * part / parts;
                added = trp_breakpoints_add(frames, (trp_breakpoint){time_s, time_s}, reader->scratch);
            }
        }
        added = added && trp_breakpoints_add(frames, *corner, reader->scratch);
    }
    return added ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status add_tracks(const trp_reader *reader, const trp_rewrite *rewrite, const trp_breakpoints *frames,
                             trp_source_clip *to)
{
    const uint32_t key_count = frames->list.count;
    const uint64_t bytes = (uint64_t)key_count * rewrite->count * sizeof(trp_transform);
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_decompressed_bytes, bytes, "bytes of keys"));
    double *times = TRP_NEW(reader->arena, double, key_count);
    if (!times)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t key = 0; key < key_count; key++)
        times[key] = frames->list.items[key].place_s;

    for (uint32_t i = 0; i < rewrite->count; i++) {
        for (trp_source_path path = TRP_PATH_ROTATION; path <= TRP_PATH_SCALE; path++) {
            if (!(rewrite->nodes[i].channels & 1U << path))
                continue;
            float *values = TRP_NEW(reader->arena, float, (size_t)key_count *trp_path_components(path));
            trp_source_track *track = values ? TRP_PUSH(reader->arena, &to->tracks) : NULL;
            if (!track)
                return TRP_FAIL_MEMORY(reader->err);
            *track = (trp_source_track){rewrite->nodes[i].node, path, TRP_INTERPOLATE_LINEAR, key_count, times, values};
        }
    }
    return TRP_OK;
}

/* Fills one node's tracks, and gives the next node's first. */
static const trp_source_track *write_key(const trp_source_track *track, uint32_t channels, uint32_t key,
                                         const trp_mat34 *local)
{
    const trp_transform transform = trp_mat34_decompose(local);
    trp_value values[TRP_JOINT_CHANNELS];
    trp_set_joint_in(values, 0, &transform);
    for (trp_source_path path = TRP_PATH_ROTATION; path <= TRP_PATH_SCALE; path++) {
        const size_t components = trp_path_components(path);
        if (channels & 1U << path)
            memcpy(&(track++)->values[key * components], values[path].c, components * sizeof(float));
    }
    return track;
}

trp_status trp_resample(trp_reader *reader, trp_rig *rig, const trp_source_clip *from, const trp_rewrite *rewrite,
                        trp_source_clip *to)
{
    if (rewrite->count == 0)
        return TRP_OK;
    /* Adding tracks may move the list, but the old one stays in its arena for the curves to read. */
    trp_curves curves;
    trp_breakpoints frames = {0};
    const uint32_t first_track = to->tracks.count;
    TRP_TRY(trp_rig_curves(reader, rig, from, &curves));
    TRP_TRY(find_frames(reader, &curves, trp_frame_rate(from, &curves), &frames));
    TRP_TRY(add_tracks(reader, rewrite, &frames, to));
    trp_value *pose = trp_curves_new_pose(&curves, reader->scratch);
    trp_mat34 *locals = TRP_NEW(reader->scratch, trp_mat34, rewrite->count);
    if (!pose || !locals)
        return TRP_FAIL_MEMORY(reader->err);

    const char *sheared = NULL;
    for (uint32_t key = 0; key < frames.list.count; key++) {
        trp_curves_sample(&curves, frames.list.items[key].time_s, pose);
        trp_rig_place(rig, pose);
        rewrite->compute(rewrite->user, frames.list.items[key].time_s, pose, locals);
        const trp_source_track *track = &to->tracks.items[first_track];
        for (uint32_t i = 0; i < rewrite->count; i++) {
            const char *name = reader->source->nodes.items[rewrite->nodes[i].node].name;
            if (!trp_mat34_is_finite(&locals[i]))
                return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "clip '%s' moves '%s' out of range", to->name, name);
            if (!sheared && trp_mat34_shears(&locals[i], VISIBLE_SHEAR))
                sheared = name;
            track = write_key(track, rewrite->nodes[i].channels, key, &locals[i]);
        }
    }
    return sheared ? trp_warn(reader, "clip '%s' shears joint '%s', which cannot hold that: the shear is dropped",
                              to->name, sheared)
                   : TRP_OK;
}
