/* Bakes each clip: chooses its key times, then the coarsest rounding that measures within the bound. */
#include <float.h>

#include "asset/clip/layout.h"
#include "asset/edit/edit.h"
#include "bake/baker.h"
#include "bake/clip/named_curves.h"
#include "bake/clip/quantize.h"
#include "base/math3d.h"

/* Parts of the bound. The rest is left for the kernels' approximate slerp, and for peaks between the samples. */
static const float ALLOWED = 0.94F;
static const float FOR_KEY_TIMES = 0.5F;

typedef struct clip_job {
    trp_baker *baker;
    trp_skin_meter *meter;
    const trp_source_clip *source;
    float bound_m;
    double done_before, share; /* of all the clips' work */
    trp_arena *arena;          /* freed after each clip */
    trp_curves curves;
    trp_key_times times;
    float *leverage;         /* per track */
    trp_track_keys *sampled; /* per track */
    trp_clip_keys keys;
} clip_job;

static void report_progress(const clip_job *job, double done)
{
    trp_report_progress(job->baker->reader, "baking clips", job->done_before + job->share * done);
}

static trp_status place_keys(clip_job *job)
{
    const uint32_t key_count = trp_key_count(&job->times);
    const double duration_s = job->source->duration_s;
    trp_error *err = job->baker->reader->err;
    if (key_count > TRP_MAX_KEYS || duration_s > TRP_MAX_CLIP_SECONDS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "it is longer than a clip can be: cut it into several");
    job->keys = (trp_clip_keys){.name = job->source->name, .duration_s = duration_s, .key_count = key_count};
    if (job->times.even_spans != 0)
        return TRP_OK;

    trp_phase *phases = TRP_NEW(job->arena, trp_phase, key_count);
    if (!phases)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t key = 0; key < key_count; key++)
        phases[key] = trp_phase_at(job->times.uneven.list.items[key].place_s, duration_s);
    phases[key_count - 1] = TRP_PHASE_END;
    job->keys.key_phases = phases;
    return TRP_OK;
}

static bool is_storable(const trp_value *value)
{
    return fabsf(value->c[0]) + fabsf(value->c[1]) + fabsf(value->c[2]) + fabsf(value->c[3]) < TRP_LARGEST_KEY_VALUE;
}

static trp_status sample_keys(clip_job *job)
{
    trp_reader *reader = job->baker->reader;
    trp_curves *curves = &job->curves;
    const uint32_t key_count = job->keys.key_count, track_count = trp_track_count(curves->shape);
    const uint64_t value_count = (uint64_t)key_count * curves->moving_count;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_decompressed_bytes, value_count * sizeof(trp_value), "bytes of keys"));

    trp_value *values = TRP_NEW(job->arena, trp_value, (size_t)value_count);
    trp_value *pose = trp_curves_new_pose(curves, job->arena);
    job->leverage = TRP_NEW(job->arena, float, track_count);
    job->sampled = TRP_NEW(job->arena, trp_track_keys, track_count);
    if (!values || !pose || !job->leverage || !job->sampled)
        return TRP_FAIL_MEMORY(reader->err);

    for (uint32_t key = 0; key < key_count; key++) {
        trp_curves_sample(curves, trp_key_time(&job->times, key), pose);
        trp_skin_leverage(job->meter, pose, job->leverage);
        for (uint32_t i = 0; i < curves->moving_count; i++) {
            const trp_value *value = &pose[curves->moving[i].track_index];
            if (!is_storable(value))
                return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "a curve's values are too large");
            values[(size_t)i * key_count + key] = *value;
        }
    }
    for (uint32_t track_index = 0; track_index < track_count; track_index++)
        job->sampled[track_index].values = curves->still[track_index].c;
    for (uint32_t i = 0; i < curves->moving_count; i++)
        job->sampled[curves->moving[i].track_index] = (trp_track_keys){values[(size_t)i * key_count].c, 4, {0}};
    return TRP_OK;
}

static trp_status fit_keys(clip_job *job, float allowed_m, float *error_m)
{
    TRP_TRY(place_keys(job));
    TRP_TRY(sample_keys(job));
    const trp_quantize_job quantize = {job->meter,    &job->curves, &job->times, job->sampled,
                                       job->leverage, allowed_m,    job->arena};
    return trp_quantize(&quantize, &job->keys, error_m, job->baker->reader->err);
}

static trp_status keep_motion(const clip_job *job, trp_clip *clip)
{
    trp_asset *asset = job->baker->asset;
    if (job->source->motion_count == 0)
        return TRP_OK;
    clip->motion = TRP_COPY(&asset->arena, trp_motion_key, job->source->motion, job->source->motion_count);
    if (!clip->motion)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    clip->motion_count = job->source->motion_count;
    clip->info.memory_bytes = trp_clip_memory_bytes(asset, clip);
    return TRP_OK;
}

static trp_status bake_clip(clip_job *job, trp_clip *clip)
{
    trp_reader *reader = job->baker->reader;
    trp_asset *asset = job->baker->asset;
    const float bound_m = job->bound_m, allowed_m = ALLOWED * bound_m;
    if (!trp_curves_bind(&job->curves, job->source, job->meter->shape, job->meter->rest, job->baker->joint_of_node,
                         job->arena) ||
        !trp_choose_key_times(&job->times, &job->curves, job->meter, FOR_KEY_TIMES * allowed_m, job->arena))
        return TRP_FAIL_MEMORY(reader->err);

    report_progress(job, 0.3);
    float error_m;
    TRP_TRY(fit_keys(job, allowed_m, &error_m));
    if (error_m > allowed_m && trp_use_every_key(&job->times))
        TRP_TRY(fit_keys(job, allowed_m, &error_m));
    report_progress(job, 0.9);
    TRP_TRY(trp_clip_encode(asset, &job->keys, &asset->arena, clip, reader->err));
    TRP_TRY(keep_motion(job, clip));
    TRP_TRY(trp_bake_named_curves(job->baker, job->source, job->arena, clip));
    TRP_TRY(trp_find_contacts(asset, clip, reader->err));
    clip->info.error_m = fminf(error_m, FLT_MAX);
    if (error_m <= bound_m)
        return TRP_OK;
    /* Whole micrometres, which read the same in every locale. */
    return trp_warn(reader, "clip '%s' errs by up to %.0f micrometres at the skin, and the bound is %.0f",
                    job->source->name, ceil(clip->info.error_m * 1e6), bound_m * 1e6);
}

static trp_status bake_each_clip(trp_baker *baker, trp_skin_meter *meter, float bound_m)
{
    trp_reader *reader = baker->reader;
    trp_asset *asset = baker->asset;
    const trp_source *source = reader->source;
    double total_s = 0, done_s = 0;
    for (uint32_t i = 0; i < source->clips.count; i++)
        total_s += source->clips.items[i].duration_s;

    uint64_t memory_bytes = 0;
    for (uint32_t i = 0; i < source->clips.count; i++) {
        trp_arena arena = trp_arena_make(&asset->arena.allocator);
        clip_job job = {
            .baker = baker, .meter = meter, .source = &source->clips.items[i], .bound_m = bound_m, .arena = &arena};
        job.done_before = total_s > 0 ? done_s / total_s : 0;
        job.share = total_s > 0 ? job.source->duration_s / total_s : 0;
        report_progress(&job, 0);
        const trp_status status = bake_clip(&job, &asset->clips[asset->info.clip_count]);
        trp_arena_free(&arena);
        if (status != TRP_OK) {
            trp_error_prefix(reader->err, "clip '%s'", job.source->name);
            return status;
        }
        done_s += job.source->duration_s;
        memory_bytes += asset->clips[asset->info.clip_count++].info.memory_bytes;
        TRP_TRY(TRP_CHECK_LIMIT(reader, max_decompressed_bytes, memory_bytes, "bytes of clips"));
    }
    trp_report_progress(reader, "baking clips", 1);
    return TRP_OK;
}

trp_status trp_bake_clips(trp_baker *baker, float bound_m)
{
    trp_reader *reader = baker->reader;
    trp_asset *asset = baker->asset;
    const uint32_t count = asset->info.clip_count + reader->source->clips.count;
    if (count > TRP_MAX_CLIPS)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "%u clips, and an asset holds at most %d", count, TRP_MAX_CLIPS);
    if (count == 0)
        return TRP_OK;

    trp_skin_meter meter;
    trp_clip *clips = TRP_NEW(&asset->arena, trp_clip, count);
    if (!clips || !trp_skin_meter_make(&meter, asset, reader->arena))
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < asset->info.clip_count; i++)
        clips[i] = asset->clips[i];
    asset->clips = clips;
    return bake_each_clip(baker, &meter, bound_m);
}
