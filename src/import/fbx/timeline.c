/* Chooses the instants at which a track is sampled. */
#include "import/fbx/playback.h"

#include <stdlib.h>

/* Times this close are one instant. Exporters round frame times to ticks, and some through a float. */
#define SAME_INSTANT_S 2e-5

/* How far to either side of a step its two values are taken. */
#define STEP_MARGIN_S 1e-9

/* A key is a kink if its slopes differ by this share, and a peak if it passes both neighbouring frames by this share
 * of its curve's range. */
#define KINK_SHARE 0.05F
#define PEAK_SHARE 0.1F

static double duration_of(const fbx_playback *playback)
{
    return playback->take->stop_s - playback->take->start_s;
}

/* The last frame is the clip's end, even where that is less than a frame after the one before. */
static double frame_time(const fbx_playback *playback, uint32_t frame)
{
    return frame + 1 == playback->frame_count ? duration_of(playback) : frame / playback->scene->frame_rate_hz;
}

void trp_fbx_start_timeline(fbx_playback *playback)
{
    playback->driven = playback->moving = false;
    playback->watched_slots = 0;
    playback->keyed_frames.count = playback->corners.count = playback->instants.count = 0;
}

static trp_status start_moving(fbx_playback *playback)
{
    trp_reader *reader = playback->scene->reader;
    const double frames = ceil(fmax(duration_of(playback) - SAME_INSTANT_S, 0) * playback->scene->frame_rate_hz) + 1;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)frames * sizeof(fbx_instant)));
    playback->moving = true;
    playback->frame_count = (uint32_t)fmin(frames, UINT32_MAX);
    for (uint32_t i = 0; i < playback->frame_count; i++) {
        if (!TRP_PUSH(reader->scratch, &playback->keyed_frames))
            return TRP_FAIL_MEMORY(reader->err);
    }
    return TRP_OK;
}

static bool is_in_take(const fbx_playback *playback, double time)
{
    return time > playback->take->start_s - SAME_INSTANT_S && time < playback->take->stop_s + SAME_INSTANT_S;
}

static trp_status add_corner(fbx_playback *playback, double time, bool steps)
{
    trp_reader *reader = playback->scene->reader;
    TRP_TRY(trp_reserve_decompressed(reader, sizeof(fbx_corner) + 2 * sizeof(fbx_instant)));
    fbx_corner *corner = TRP_PUSH(reader->scratch, &playback->corners);
    if (!corner)
        return TRP_FAIL_MEMORY(reader->err);
    *corner = (fbx_corner){time, steps};
    return TRP_OK;
}

/* Whether a key between two frames is just a point on a smooth curve, which the frames describe as well as they do
 * any other. Exporters add such keys by the hundred, and each one would cost every joint a key. */
static bool is_incidental(const fbx_playback *playback, fbx_curve *curve, const fbx_key *key, double time)
{
    if (curve->evenly_keyed || key == curve->keys || key[-1].span != FBX_SPAN_CUBIC || key->span != FBX_SPAN_CUBIC ||
        fabsf(key->slope_in - key->slope_out) > KINK_SHARE * fabsf(key->slope_out))
        return false;
    const double rate = playback->scene->frame_rate_hz, start = playback->take->start_s;
    const double frame = floor((time - start) * rate);
    const float before = trp_fbx_evaluate_curve(curve, start + frame / rate), own = trp_fbx_evaluate_curve(curve, time);
    const float after = trp_fbx_evaluate_curve(curve, start + (frame + 1) / rate);
    return fmaxf(own - fmaxf(before, after), fminf(before, after) - own) <= PEAK_SHARE * curve->range;
}

/* Adds the curve's keys at origin + direction * time. */
static trp_status add_keys(fbx_playback *playback, fbx_curve *curve, double origin, double direction)
{
    TRP_TRY(trp_reserve_decompressed(playback->scene->reader, curve->key_count));
    for (const fbx_key *key = curve->keys; key < curve->keys + curve->key_count; key++) {
        const double time = origin + direction * key->time, clip_time = time - playback->take->start_s;
        if (!is_in_take(playback, time))
            continue;
        const bool steps = key > curve->keys && key[-1].value != key->value &&
                           (key[-1].span == FBX_SPAN_HOLD || key->time - key[-1].time < SAME_INSTANT_S);
        const uint32_t frame = (uint32_t)lround(fabs(clip_time) * playback->scene->frame_rate_hz);
        if (!steps && frame < playback->frame_count && fabs(frame_time(playback, frame) - clip_time) < SAME_INSTANT_S)
            playback->keyed_frames.items[frame] = true;
        else if (steps || !is_incidental(playback, curve, key, time))
            TRP_TRY(add_corner(playback, time, steps));
    }
    return TRP_OK;
}

/* Adds the repetitions of a curve that fall within the take, after its keys or before them. */
static trp_status add_cycles(fbx_playback *playback, fbx_curve *curve, bool after)
{
    const fbx_extrapolation rule = after ? curve->after : curve->before;
    const fbx_key *first = curve->keys, *last = first + curve->key_count - 1;
    const double period = last->time - first->time, way = after ? 1 : -1;
    if (!fbx_extrapolation_cycles(rule) || period < 2 * FBX_STEP_DELAY_S)
        return TRP_OK;
    const fbx_take *take = playback->take;
    const double nearest = after ? take->start_s - last->time : first->time - take->stop_s;
    const int64_t skipped = (int64_t)fmax(floor(nearest / period) - 1, 0);
    const int64_t count = (int64_t)fmin(floor((nearest + duration_of(playback)) / period) + 1, rule.cycles);
    for (int64_t cycle = skipped; cycle < count; cycle++) {
        const double shift = way * (double)(cycle + 1) * period;
        if (rule.mode == FBX_EXTRAPOLATE_MIRROR && cycle % 2 == 0)
            TRP_TRY(add_keys(playback, curve, first->time + last->time + shift, -1));
        else
            TRP_TRY(add_keys(playback, curve, shift, 1));
        const double seam = after ? first->time + shift + (cycle == 0 ? FBX_STEP_DELAY_S : 0) : last->time + shift;
        if (rule.mode == FBX_EXTRAPOLATE_REPEAT && first->value != last->value && is_in_take(playback, seam))
            TRP_TRY(add_corner(playback, seam, true));
    }
    return TRP_OK;
}

static trp_status watch_curve(fbx_playback *playback, fbx_curve *curve)
{
    if (!curve || curve->constant)
        return TRP_OK;
    if (!playback->moving)
        TRP_TRY(start_moving(playback));
    TRP_TRY(add_keys(playback, curve, 0, 1));
    TRP_TRY(add_cycles(playback, curve, false));
    return add_cycles(playback, curve, true);
}

trp_status trp_fbx_watch_slot(fbx_playback *playback, uint32_t slot)
{
    playback->watched_slots++;
    for (const fbx_driver *driver = playback->drivers[slot]; driver; driver = driver->above) {
        playback->driven = true;
        playback->watched_slots++;
        for (uint32_t i = 0; i < 3; i++)
            TRP_TRY(watch_curve(playback, driver->curves[i]));
        TRP_TRY(watch_curve(playback, driver->layer->weight_curve));
    }
    return TRP_OK;
}

static trp_status add_instant(fbx_playback *playback, fbx_instant instant)
{
    fbx_instant *added = TRP_PUSH(playback->scene->reader->scratch, &playback->instants);
    if (!added)
        return TRP_FAIL_MEMORY(playback->scene->reader->err);
    *added = instant;
    return TRP_OK;
}

/* Merges the corners from *next on that lie at one instant, and adds it: twice if any of them steps. */
static trp_status add_corners_at(fbx_playback *playback, double clip_time, uint32_t *next)
{
    const fbx_corner *corners = playback->corners.items;
    const double earliest = corners[*next].time, reach = playback->take->start_s + clip_time + SAME_INSTANT_S;
    double latest;
    bool steps = false;
    do {
        latest = corners[*next].time;
        steps |= corners[(*next)++].steps;
    } while (*next < playback->corners.count && corners[*next].time < reach);
    if (steps && clip_time > 0)
        TRP_TRY(add_instant(playback, (fbx_instant){clip_time, earliest - STEP_MARGIN_S, true}));
    return add_instant(playback, (fbx_instant){clip_time, steps ? latest + STEP_MARGIN_S : latest, true});
}

static int by_time(const void *left, const void *right)
{
    const fbx_corner *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

trp_status trp_fbx_finish_timeline(fbx_playback *playback)
{
    const double start = playback->take->start_s;
    /* Evaluating counts against the limit too, so that a small file cannot ask for hours of it. */
    const uint64_t evaluations = playback->moving ? (uint64_t)playback->frame_count + playback->corners.count : 1;
    TRP_TRY(trp_reserve_decompressed(playback->scene->reader, evaluations * playback->watched_slots));
    if (!playback->moving)
        return playback->driven ? add_instant(playback, (fbx_instant){0, start, false}) : TRP_OK;

    const fbx_corner *corners = playback->corners.items;
    const uint32_t corner_count = playback->corners.count;
    if (corner_count > 1)
        qsort(playback->corners.items, corner_count, sizeof(fbx_corner), by_time);
    for (uint32_t frame = 0, next = 0; frame < playback->frame_count; frame++) {
        const double clip_time = frame_time(playback, frame);
        while (next < corner_count && corners[next].time - start <= clip_time - SAME_INSTANT_S)
            TRP_TRY(add_corners_at(playback, corners[next].time - start, &next));
        if (next < corner_count && corners[next].time - start < clip_time + SAME_INSTANT_S)
            TRP_TRY(add_corners_at(playback, clip_time, &next));
        else
            TRP_TRY(add_instant(playback,
                                (fbx_instant){clip_time, start + clip_time, playback->keyed_frames.items[frame]}));
    }
    return TRP_OK;
}
