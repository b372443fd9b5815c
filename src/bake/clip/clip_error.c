#include "bake/clip/clip_error.h"

#include <math.h>

typedef struct player {
    const trp_clip *clip;
    trp_curves *curves;
    trp_skin_meter *meter;
    const float *known_m; /* these two are per segment */
    float *errors_m;
    uint32_t key; /* the one in `from` */
    trp_value *from, *to, *played, *exact;
} player;

static void decode_track(const player *p, uint32_t key, uint32_t track_index, trp_value *pose)
{
    const trp_pose_shape shape = p->curves->shape;
    if (trp_track_path(shape, track_index) == TRP_PATH_MORPH) {
        pose[track_index].c[0] = trp_clip_morph_key(p->clip, key, track_index - trp_morph_track(shape, 0));
        return;
    }
    const trp_transform local = trp_clip_joint_key(p->clip, key, track_index / TRP_JOINT_CHANNELS);
    trp_set_joint_in(pose, track_index / TRP_JOINT_CHANNELS, &local);
}

/* A joint is decoded whole, so only for the first of its tracks. */
static uint32_t track_after(const player *p, uint32_t track_index)
{
    const bool morph = trp_track_path(p->curves->shape, track_index) == TRP_PATH_MORPH;
    return morph ? track_index + 1 : track_index - track_index % TRP_JOINT_CHANNELS + TRP_JOINT_CHANNELS;
}

static void decode_moving(const player *p, uint32_t key, trp_value *pose)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < p->curves->moving_count; i++) {
        const uint32_t track_index = p->curves->moving[i].track_index;
        if (track_index >= done) {
            decode_track(p, key, track_index, pose);
            done = track_after(p, track_index);
        }
    }
}

static void measure_at(player *p, double time_s)
{
    const trp_key_span span = trp_clip_seek(p->clip, trp_phase_at(time_s, p->clip->info.duration_s));
    /* A span from one segment to the next counts for both. */
    const uint32_t from = trp_segment_of(&p->clip->keys, span.key), to = trp_segment_of(&p->clip->keys, span.key + 1);
    if (p->known_m[from] >= 0 && p->known_m[to] >= 0)
        return;
    if (span.key != p->key) {
        trp_value *spare = p->from;
        p->from = p->to;
        p->to = spare;
        if (p->key == TRP_NONE || span.key != p->key + 1)
            decode_moving(p, span.key, p->from);
        decode_moving(p, span.key + 1, p->to);
        p->key = span.key;
    }
    trp_curves_mix(p->curves, p->from, p->to, span.fraction, p->played);
    trp_curves_sample(p->curves, time_s, p->exact);
    const float error_m = trp_skin_error(p->meter, p->exact, p->played);
    p->errors_m[from] = fmaxf(p->errors_m[from], error_m);
    p->errors_m[to] = fmaxf(p->errors_m[to], error_m);
}

bool trp_measure_clip(const trp_clip *clip, trp_curves *curves, const trp_key_times *times, trp_skin_meter *meter,
                      trp_arena *arena, float *errors_m)
{
    player p = {.clip = clip,
                .curves = curves,
                .meter = meter,
                .known_m = TRP_COPY(arena, float, errors_m, clip->keys.segment_count),
                .errors_m = errors_m,
                .key = TRP_NONE,
                .from = trp_curves_new_pose(curves, arena),
                .to = trp_curves_new_pose(curves, arena),
                .played = trp_curves_new_pose(curves, arena),
                .exact = trp_curves_new_pose(curves, arena)};
    if (!p.known_m || !p.from || !p.to || !p.played || !p.exact)
        return false;
    for (uint32_t track_index = 0; track_index < trp_track_count(curves->shape);
         track_index = track_after(&p, track_index))
        decode_track(&p, 0, track_index, p.played);

    const trp_breakpoint *first = times->table.list.items, *last = first + times->table.list.count - 1;
    const double keys_per_second = curves->duration_s > 0 ? times->even_spans / curves->duration_s : 0;
    measure_at(&p, last->time_s);
    for (const trp_breakpoint *breakpoint = first; breakpoint < last; breakpoint++) {
        if (!trp_breakpoints_span(breakpoint, breakpoint + 1))
            continue;
        const double span_s = breakpoint[1].time_s - breakpoint->time_s;
        const uint32_t parts = (uint32_t)fmax(1, round(span_s * keys_per_second)) * (curves->cubic ? 4 : 2);
        for (uint32_t part = 0; part < parts; part++)
            measure_at(&p, breakpoint->time_s + span_s * part / parts);
        /* The key before a step is never played itself, so come as near to it as matters. */
        if (breakpoint + 1 < last && !trp_breakpoints_span(breakpoint + 1, breakpoint + 2))
            measure_at(&p, breakpoint->time_s + span_s * 0.99);
    }
    for (uint32_t i = 0; i < clip->keys.segment_count; i++)
        errors_m[i] = fmaxf(errors_m[i], 0);
    return true;
}
