#include "bake/clip/curve.h"

#include "base/math3d.h"

_Static_assert((int)TRP_PATH_ROTATION == (int)TRP_CHANNEL_ROTATION &&
                   (int)TRP_PATH_TRANSLATION == (int)TRP_CHANNEL_TRANSLATION &&
                   (int)TRP_PATH_SCALE == (int)TRP_CHANNEL_SCALE,
               "a joint's paths are its channels");

/* Lerp, or for rotations short-way slerp. */
static trp_value mix_values(trp_source_path path, const trp_value *a, const trp_value *b, float fraction)
{
    if (fraction == 0)
        return *a;
    if (path == TRP_PATH_ROTATION)
        return (trp_value){.rotation = trp_quat_slerp(a->rotation, b->rotation, fraction)};
    trp_value mixed;
    for (uint32_t c = 0; c < 4; c++)
        mixed.c[c] = (float)(a->c[c] + ((double)b->c[c] - a->c[c]) * fraction);
    return mixed;
}

static trp_value finished(const trp_source_track *track, trp_value value)
{
    if (track->path == TRP_PATH_ROTATION)
        value.rotation = trp_quat_normalize(value.rotation);
    return value;
}

trp_value trp_track_key(const trp_source_track *track, uint32_t key)
{
    const float *floats = trp_track_key_floats(track, key);
    trp_value value = {{0}};
    for (uint32_t c = 0; c < trp_path_components(track->path); c++)
        value.c[c] = floats[c];
    return finished(track, value);
}

static trp_value hermite(const trp_source_track *track, uint32_t key, double t)
{
    const uint32_t components = trp_path_components(track->path);
    const double span_s = track->times[key + 1] - track->times[key];
    const float *from = trp_track_key_floats(track, key), *to = trp_track_key_floats(track, key + 1);
    const float *leaving = from + components, *arriving = to - components;
    const double ease = t * t * (3 - 2 * t);
    trp_value value = {{0}};
    for (uint32_t c = 0; c < components; c++) {
        const double bend = span_s * t * (1 - t) * (leaving[c] * (1 - t) - arriving[c] * t);
        value.c[c] = (float)(from[c] * (1 - ease) + to[c] * ease + bend);
    }
    return finished(track, value);
}

trp_value trp_curve_at(trp_curve *curve, double time_s)
{
    const trp_source_track *track = curve->track;
    uint32_t key = curve->key;
    while (key > 0 && track->times[key] > time_s)
        key--;
    while (key + 1 < track->key_count && track->times[key + 1] <= time_s)
        key++;
    curve->key = key;
    if (key + 1 == track->key_count || time_s <= track->times[key] || track->interpolation == TRP_INTERPOLATE_STEP)
        return trp_track_key(track, key);

    const double fraction = (time_s - track->times[key]) / (track->times[key + 1] - track->times[key]);
    if (track->interpolation == TRP_INTERPOLATE_CUBIC)
        return hermite(track, key, fraction);
    const trp_value from = trp_track_key(track, key), to = trp_track_key(track, key + 1);
    return mix_values(track->path, &from, &to, (float)fraction);
}

static bool moves(const trp_source_track *track)
{
    const uint32_t components = trp_path_components(track->path);
    const bool cubic = track->interpolation == TRP_INTERPOLATE_CUBIC;
    const float *first = trp_track_key_floats(track, 0);
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float *value = trp_track_key_floats(track, key);
        for (uint32_t c = 0; c < components; c++) {
            if (value[c] != first[c])
                return true;
            if (cubic && ((value - components)[c] != 0 || (value - 2 * components)[c] != 0))
                return true;
        }
    }
    return false;
}

bool trp_curves_bind(trp_curves *curves, const trp_source_clip *clip, trp_pose_shape shape, const trp_value *rest,
                     const uint32_t *joint_of_node, trp_arena *arena)
{
    const uint32_t track_count = trp_track_count(shape);
    *curves = (trp_curves){.shape = shape,
                           .duration_s = clip->duration_s,
                           .frame_rate_hz = clip->frame_rate_hz,
                           .still = TRP_COPY(arena, trp_value, rest, track_count),
                           .moving = TRP_NEW(arena, trp_curve, track_count)};
    if (!curves->still || !curves->moving)
        return false;

    /* Of several tracks with one target, the last counts. */
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        const trp_source_track *track = &clip->tracks.items[i];
        if (track->path == TRP_PATH_MORPH) {
            curves->moving[trp_morph_track(shape, track->target)].track = track;
            continue;
        }
        const uint32_t joint = joint_of_node ? joint_of_node[track->target] : track->target;
        if (joint != TRP_NONE)
            curves->moving[joint * TRP_JOINT_CHANNELS + track->path].track = track;
    }
    for (uint32_t track_index = 0; track_index < track_count; track_index++) {
        trp_curve curve = {curves->moving[track_index].track, track_index, 0};
        if (!curve.track)
            continue;
        curves->still[track_index] = trp_curve_at(&curve, 0);
        if (moves(curve.track)) {
            curves->moving[curves->moving_count++] = curve;
            curves->cubic = curves->cubic || curve.track->interpolation == TRP_INTERPOLATE_CUBIC;
        }
    }
    return true;
}

trp_value *trp_curves_new_pose(const trp_curves *curves, trp_arena *arena)
{
    return TRP_COPY(arena, trp_value, curves->still, trp_track_count(curves->shape));
}

void trp_curves_sample(trp_curves *curves, double time_s, trp_value *pose)
{
    for (uint32_t i = 0; i < curves->moving_count; i++)
        pose[curves->moving[i].track_index] = trp_curve_at(&curves->moving[i], time_s);
}

void trp_curves_mix(const trp_curves *curves, const trp_value *a, const trp_value *b, float fraction, trp_value *pose)
{
    for (uint32_t i = 0; i < curves->moving_count; i++) {
        const trp_curve *curve = &curves->moving[i];
        pose[curve->track_index] =
            mix_values(curve->track->path, &a[curve->track_index], &b[curve->track_index], fraction);
    }
}
