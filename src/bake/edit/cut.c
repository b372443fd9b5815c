/* Cuts named clips out of long takes. */
#include <math.h>
#include <string.h>

#include "bake/edit/stages.h"

/* A length that is typed or printed may be rounded up by this much. */
static const double ROUNDING_S = 1e-3;

static trp_status find_take(const trp_reader *reader, const char *name, uint32_t take_count, uint32_t *take)
{
    *take = 0;
    if (!name && take_count == 1)
        return TRP_OK;
    if (!name)
        return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there are %u takes, so it must name its own", take_count);
    while (*take < take_count && strcmp(reader->source->clips.items[*take].name, name) != 0)
        ++*take;
    return *take < take_count ? TRP_OK : TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there is no take named '%s'", name);
}

/* How many of the track's keys are at or before the time. */
static uint32_t keys_until(const trp_source_track *track, double time_s)
{
    uint32_t low = 0, high = track->key_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Keeps the keys on either side of the cut, so that the curve within it is exactly the take's. */
static bool cut_track(trp_source_track *track, double start_s, double end_s, trp_arena *arena)
{
    const uint32_t first = TRP_MAX(keys_until(track, start_s), 1) - 1;
    const uint32_t count = TRP_MIN(keys_until(track, end_s) + 1, track->key_count) - first;
    double *times = TRP_NEW(arena, double, count);
    if (!times)
        return false;
    for (uint32_t key = 0; key < count; key++)
        times[key] = track->times[first + key] - start_s;
    const size_t values_per_key = trp_track_value_count(track) / track->key_count;
    track->values += first * values_per_key * trp_path_components(track->path);
    track->times = times;
    track->key_count = count;
    return true;
}

static trp_status cut_clip(const trp_reader *reader, const trp_clip_cut *cut, const trp_source_clip *take,
                           trp_source_clip *clip)
{
    if (cut->in_frames && !(take->frame_rate_hz > 0))
        return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "take '%s' has no frame rate: give seconds", take->name);
    const double per_second = cut->in_frames ? take->frame_rate_hz : 1;
    if (cut->end / per_second > take->duration_s + ROUNDING_S)
        return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "it ends after take '%s', which lasts %.6g %s", take->name,
                        take->duration_s * per_second, cut->in_frames ? "frames" : "seconds");
    const double end_s = fmin(cut->end / per_second, take->duration_s), start_s = fmin(cut->start / per_second, end_s);

    *clip = (trp_source_clip){
        .name = cut->name, .duration_s = end_s - start_s, .frame_rate_hz = take->frame_rate_hz, .is_cut = true};
    for (uint32_t i = 0; i < take->tracks.count; i++) {
        trp_source_track *track = TRP_PUSH(reader->arena, &clip->tracks);
        if (!track)
            return TRP_FAIL_MEMORY(reader->err);
        *track = take->tracks.items[i];
        if (!cut_track(track, start_s, end_s, reader->arena))
            return TRP_FAIL_MEMORY(reader->err);
    }
    for (uint32_t i = 0; i < take->curves.count; i++) {
        trp_source_curve *curve = TRP_PUSH(reader->arena, &clip->curves);
        if (curve)
            *curve = take->curves.items[i];
        if (!curve || !cut_track(&curve->track, start_s, end_s, reader->arena))
            return TRP_FAIL_MEMORY(reader->err);
    }
    return TRP_OK;
}

static trp_status add_cut(const trp_reader *reader, const trp_clip_cut *cut, uint32_t take_count, bool *was_cut)
{
    trp_source *source = reader->source;
    uint32_t take;
    TRP_TRY(find_take(reader, cut->take, take_count, &take));
    was_cut[take] = true;
    trp_source_clip *clip = TRP_PUSH(reader->arena, &source->clips);
    return clip ? cut_clip(reader, cut, &source->clips.items[take], clip) : TRP_FAIL_MEMORY(reader->err);
}

trp_status trp_cut_clips(trp_reader *reader)
{
    const trp_import_desc *desc = reader->desc;
    trp_source *source = reader->source;
    if (desc->cut_count == 0)
        return TRP_OK;
    const uint32_t take_count = source->clips.count;
    bool *was_cut = TRP_NEW(reader->scratch, bool, take_count);
    if (!was_cut)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < desc->cut_count; i++) {
        const trp_status status = add_cut(reader, &desc->cuts[i], take_count, was_cut);
        if (status != TRP_OK) {
            trp_error_prefix(reader->err, "cut '%s'", desc->cuts[i].name);
            return status;
        }
    }

    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->clips.count; i++) {
        if (i < take_count && was_cut[i])
            continue;
        const char *name = source->clips.items[i].name;
        for (uint32_t earlier = 0; i >= take_count && earlier < kept; earlier++) {
            if (strcmp(source->clips.items[earlier].name, name) == 0)
                return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "cut '%s': another clip has that name", name);
        }
        source->clips.items[kept++] = source->clips.items[i];
    }
    source->clips.count = kept;
    return TRP_OK;
}
