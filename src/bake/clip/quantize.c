/* Every track gets the same tolerance at the skin. How their errors add up cannot be foreseen, so the clip is encoded
 * and measured, and first each limb's tolerances and then each segment's are scaled until it just fits. */
#include "bake/clip/quantize.h"

#include "asset/clip/layout.h"
#include "bake/clip/axis_leverage.h"
#include "base/error.h"
#include "base/math3d.h"

enum {
    MOST_ROUNDS = 11,
    FEW_TRACKS = 12, /* as a door or a lift has. Those get two more bits, which cost only a few bytes a key. */
    LEAST_SEGMENT_SHIFT = 5
};

/* One track's tolerance, as a part of what is allowed. The later ones also let fewer tracks pass for constants. */
static const float SHARES[] = {0.5F, 0.025F, 0};

/* Translations and scales count for more than rotations, since no joint below takes their errors back out. */
static const float VECTOR_WEIGHT = 2.5F;

/* Each round encodes the clip and measures it, so only a clip of one segment gets many. */
typedef struct effort {
    uint32_t balancing_rounds, loosening_rounds;
    float least_room; /* that is worth loosening for */
} effort;

static const effort FOR_FEW_TRACKS = {0, 0, 1}, FOR_ONE_SEGMENT = {2, 4, 1.03F}, FOR_MANY_SEGMENTS = {0, 2, 1.12F};

typedef struct search {
    float *scales;   /* these are per segment */
    float *errors_m; /* below 0: to be measured */
    float *passed;   /* the largest scale that has fitted, or 0 */
    uint32_t segment_count;
    effort effort;
} search;

static void set_tolerances(const trp_quantize_job *job, const trp_value *axis_parts, float tolerance_m,
                           trp_track_keys *tracks)
{
    const trp_pose_shape shape = job->curves->shape;
    tolerance_m /= job->curves->moving_count <= FEW_TRACKS ? 5 : 1;
    uint32_t moving_morphs = 0;
    for (uint32_t i = trp_morph_track(shape, 0); i < trp_track_count(shape); i++)
        moving_morphs += job->sampled[i].stride != 0;
    for (uint32_t i = 0; i < trp_track_count(shape); i++) {
        const trp_source_path path = trp_track_path(shape, i);
        /* Any vertex might be in every morph, so they share one tolerance. */
        const float weight = path == TRP_PATH_MORPH ? (float)TRP_MAX(moving_morphs, 1) : VECTOR_WEIGHT;
        tracks[i] = job->sampled[i];
        for (uint32_t c = 0; c < 4; c++) {
            const float part = path == TRP_PATH_ROTATION ? axis_parts[i / TRP_JOINT_CHANNELS].c[c] : weight;
            tracks[i].tolerances[c] = tolerance_m / fmaxf(job->leverage[i] * part, 1e-20F);
        }
    }
}

/* About what a track takes for some keys that are one segment, its ranges included. */
static double track_bits(const trp_track_keys *track, uint32_t components, uint32_t first_key, uint32_t key_count)
{
    double bits = 0;
    for (uint32_t c = 0; c < components; c++) {
        const float *values = &track->values[(size_t)first_key * track->stride + c];
        float low = *values, high = low;
        for (size_t key = 1; key < key_count; key++) {
            low = TRP_MIN(low, values[key * track->stride]);
            high = TRP_MAX(high, values[key * track->stride]);
        }
        int width;
        frexpf(trp_clamp((high - low) / (2 * track->tolerances[c] + 1e-30F), 0.5F, 0x1p23F), &width);
        bits += (double)width * key_count;
    }
    return bits > 0 ? bits + (double)(components * 8 * sizeof(trp_plane)) / TRP_GROUP_LANES : 0;
}

/* Short segments have narrow ranges, and long ones have few. */
static uint32_t choose_segment_shift(const trp_curves *curves, const trp_track_keys *tracks, uint32_t key_count)
{
    uint32_t best = TRP_MAX_SEGMENT_SHIFT;
    double fewest_bits = INFINITY;
    for (uint32_t shift = TRP_MAX_SEGMENT_SHIFT; shift >= LEAST_SEGMENT_SHIFT; shift--) {
        const uint32_t count = trp_segment_count(key_count, shift);
        double bits = 0;
        for (uint32_t segment = 0; segment < count; segment++) {
            for (const trp_curve *curve = curves->moving; curve < curves->moving + curves->moving_count; curve++)
                bits += track_bits(&tracks[curve->track_index], TRP_MIN(trp_path_components(curve->track->path), 3),
                                   segment << shift, trp_segment_length(key_count, shift, segment));
        }
        best = bits < fewest_bits ? shift : best;
        fewest_bits = fmin(bits, fewest_bits);
    }
    return best;
}

static void start_search(const trp_clip_keys *keys, const search *s)
{
    for (uint32_t i = 0; i < trp_segment_count(keys->key_count, keys->segment_shift); i++) {
        s->scales[i] = 1;
        s->errors_m[i] = -1;
        s->passed[i] = 0;
    }
}

/* In a clip that is thrown away. */
static trp_status measure(const trp_quantize_job *job, const trp_clip_keys *keys, search *s, trp_error *err)
{
    trp_arena trial = trp_arena_make(&job->arena->allocator);
    trp_clip clip;
    trp_status status = trp_clip_encode(job->meter->asset, keys, &trial, &clip, err);
    if (status == TRP_OK) {
        s->segment_count = clip.keys.segment_count; /* only one, if the clip turned out to be still */
        if (!trp_measure_clip(&clip, job->curves, job->times, job->meter, &trial, s->errors_m))
            status = TRP_FAIL_MEMORY(err);
    }
    trp_arena_free(&trial);
    return status;
}

/* Scales each joint's tolerances by the room that it and the joints below it leave, so that every limb uses the bound.
 */
static trp_status balance_limbs(const trp_quantize_job *job, const trp_clip_keys *keys, search *s,
                                trp_track_keys *tracks, trp_error *err)
{
    const trp_asset *asset = job->meter->asset;
    float *limbs_m = memset(job->meter->worst_m, 0, asset->info.joint_count * sizeof *limbs_m);
    start_search(keys, s);
    TRP_TRY(measure(job, keys, s, err));
    for (uint32_t joint = asset->info.joint_count; joint-- > 0;) {
        const uint32_t parent = asset->joints[joint].parent;
        if (parent != TRP_NONE)
            limbs_m[parent] = TRP_MAX(limbs_m[parent], limbs_m[joint]);
        const float factor = trp_clamp(job->allowed_m / (limbs_m[joint] + 1e-30F), 0.5F, 3);
        for (uint32_t i = 0; i < 4 * TRP_JOINT_CHANNELS; i++)
            tracks[joint * TRP_JOINT_CHANNELS + i / 4].tolerances[i % 4] *= factor;
    }
    return TRP_OK;
}

static float next_scale(const search *s, uint32_t segment, uint32_t round, float allowed_m)
{
    const float scale = s->scales[segment], room = allowed_m / s->errors_m[segment];
    if (room >= 1) {
        s->passed[segment] = scale;
        return round < s->effort.loosening_rounds && room > s->effort.least_room ? scale * fminf(0.96F * room, 2)
                                                                                 : scale;
    }
    if (s->passed[segment] != 0 && s->passed[segment] < scale)
        return s->passed[segment];
    /* Each round cuts deeper, so that few are needed however many segments there are. */
    return scale * fmaxf(room, 0.25F) * (0.98F - 0.008F * (float)(round * round));
}

/* False if every scale stays. */
static bool rescale(const search *s, uint32_t round, float allowed_m)
{
    bool changed = false;
    for (uint32_t i = 0; i < s->segment_count; i++) {
        const float scale = next_scale(s, i, round, allowed_m);
        if (scale != s->scales[i]) {
            s->errors_m[i] = -1;
            s->scales[i] = scale;
            changed = true;
        }
    }
    return changed;
}

static trp_status fit_segments(const trp_quantize_job *job, const trp_clip_keys *keys, uint32_t rounds, search *s,
                               float *error_m, trp_error *err)
{
    start_search(keys, s);
    for (uint32_t round = 0; round < rounds; round++) {
        if (round != 0 && !rescale(s, round - 1, job->allowed_m))
            break;
        TRP_TRY(measure(job, keys, s, err));
    }
    *error_m = 0;
    for (uint32_t i = 0; i < s->segment_count; i++)
        *error_m = fmaxf(*error_m, s->errors_m[i]);
    return TRP_OK;
}

trp_status trp_quantize(const trp_quantize_job *job, trp_clip_keys *keys, float *error_m, trp_error *err)
{
    trp_track_keys *tracks = TRP_NEW(job->arena, trp_track_keys, trp_track_count(job->curves->shape));
    const trp_value *axis_parts = trp_axis_leverage(job->meter, job->curves, job->arena);
    if (!tracks || !axis_parts)
        return TRP_FAIL_MEMORY(err);
    set_tolerances(job, axis_parts, SHARES[0] * job->allowed_m, tracks);
    keys->segment_shift = choose_segment_shift(job->curves, tracks, keys->key_count);
    const uint32_t count = trp_segment_count(keys->key_count, keys->segment_shift);
    search s = {TRP_NEW(job->arena, float, count), TRP_NEW(job->arena, float, count), TRP_NEW(job->arena, float, count),
                count, count == 1 ? FOR_ONE_SEGMENT : FOR_MANY_SEGMENTS};
    if (job->curves->moving_count <= FEW_TRACKS)
        s.effort = FOR_FEW_TRACKS;
    if (!s.scales || !s.errors_m || !s.passed)
        return TRP_FAIL_MEMORY(err);
    keys->joints = tracks;
    keys->morphs = tracks + trp_morph_track(job->curves->shape, 0);
    keys->segment_scales = s.scales;
    *error_m = INFINITY;
    for (uint32_t i = 0; i < TRP_COUNT_OF(SHARES) && *error_m > job->allowed_m; i++) {
        set_tolerances(job, axis_parts, SHARES[i] * job->allowed_m, tracks);
        keys->compensate = i == 0;
        for (uint32_t k = 0; i == 0 && k < s.effort.balancing_rounds; k++)
            TRP_TRY(balance_limbs(job, keys, &s, tracks, err));
        TRP_TRY(fit_segments(job, keys, SHARES[i] > 0 ? MOST_ROUNDS : 1, &s, error_m, err));
    }
    return TRP_OK;
}
