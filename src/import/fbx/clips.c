/* Samples every take into linear tracks. */
#include "import/fbx/playback.h"

enum {
    WIDEST_TURN_DEGREES = 90, /* between two keys, summed over the Euler angles */
    PIECE_DEGREES = 30,       /* what a wider turn is cut into */
    MOST_PIECES = 64
};

typedef struct sample {
    double time;
    float values[10]; /* a translation, a rotation and a scale; or one weight */
} sample;

enum {
    TRANSLATION_AT = 0,
    ROTATION_AT = 3,
    SCALE_AT = 7
};

typedef struct sampler {
    fbx_playback playback;
    trp_reader *reader;
    trp_source_clip *clip;
    TRP_LIST(sample) samples;
    const double *times; /* of the last track that moved, for the next to share if it can */
    uint32_t time_count;
} sampler;

static trp_status share_times(sampler *s)
{
    uint32_t same = 0;
    while (s->time_count == s->samples.count && same < s->time_count && s->times[same] == s->samples.items[same].time)
        same++;
    if (same == s->samples.count)
        return TRP_OK;
    double *times = TRP_NEW(s->reader->arena, double, s->samples.count);
    if (!times)
        return TRP_FAIL_MEMORY(s->reader->err);
    for (uint32_t i = 0; i < s->samples.count; i++)
        times[i] = s->samples.items[i].time;
    s->times = times;
    s->time_count = s->samples.count;
    return TRP_OK;
}

static bool samples_vary(const sampler *s, uint32_t first_value, uint32_t width)
{
    for (uint32_t i = 1; i < s->samples.count; i++) {
        for (uint32_t c = first_value; c < first_value + width; c++) {
            if (s->samples.items[i].values[c] != s->samples.items[0].values[c])
                return true;
        }
    }
    return false;
}

static trp_status add_track(sampler *s, uint32_t target, trp_source_path path, uint32_t first_value)
{
    static const double START = 0;
    const uint32_t width = trp_path_components(path);
    const uint32_t count = samples_vary(s, first_value, width) ? s->samples.count : 1;
    TRP_TRY(trp_reserve_decompressed(s->reader, (uint64_t)count * width * sizeof(float) + sizeof(trp_source_track)));
    if (count > 1)
        TRP_TRY(share_times(s));
    float *values = TRP_NEW(s->reader->arena, float, (size_t)count *width);
    trp_source_track *track = TRP_PUSH(s->reader->arena, &s->clip->tracks);
    if (!values || !track)
        return TRP_FAIL_MEMORY(s->reader->err);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t c = 0; c < width; c++)
            values[(size_t)i * width + c] = s->samples.items[i].values[first_value + c];
    }
    *track = (trp_source_track){target, path, TRP_INTERPOLATE_LINEAR, count, count > 1 ? s->times : &START, values};
    return TRP_OK;
}

static trp_status add_sample(sampler *s, sample value)
{
    sample *added = TRP_PUSH(s->reader->scratch, &s->samples);
    if (!added)
        return TRP_FAIL_MEMORY(s->reader->err);
    *added = value;
    return TRP_OK;
}

static trp_status sample_joint_at(sampler *s, uint32_t node, double clip_time, double time)
{
    const trp_transform local = trp_fbx_joint_transform(&s->playback, node, time);
    const trp_vec3 t = local.translation, scale = local.scale;
    const trp_quat r = local.rotation;
    return add_sample(s, (sample){clip_time, {t.x, t.y, t.z, r.x, r.y, r.z, r.w, scale.x, scale.y, scale.z}});
}

/* Into how many pieces to cut the span before instant i, so that slerp follows the Euler curves. */
static uint32_t count_pieces(const sampler *s, uint32_t node, uint32_t i, trp_vec3 from, trp_vec3 to)
{
    const fbx_instant *instants = s->playback.instants.items;
    const float degrees = fabsf(to.x - from.x) + fabsf(to.y - from.y) + fabsf(to.z - from.z);
    if (!(degrees > WIDEST_TURN_DEGREES) || instants[i].clip_time == instants[i - 1].clip_time)
        return 1;

    /* Where every frame has a key, a leap to a nearby orientation is an angle wrapping round, and not a spin. */
    const bool key_before = i >= 2 && instants[i - 2].keyed;
    const bool key_after = i + 1 < s->playback.instants.count && instants[i + 1].keyed;
    const fbx_rotation_order order = s->playback.scene->nodes.items[node].chain.order;
    if (instants[i - 1].keyed && instants[i].keyed && (key_before || key_after) &&
        trp_quat_angle(trp_fbx_euler_to_quat(from, order), trp_fbx_euler_to_quat(to, order)) < TRP_PI / 2)
        return 1;
    return (uint32_t)fminf(ceilf(degrees / PIECE_DEGREES), MOST_PIECES);
}

static trp_status sample_joint(sampler *s, uint32_t node)
{
    fbx_playback *playback = &s->playback;
    trp_fbx_start_timeline(playback);
    TRP_TRY(trp_fbx_watch_joint(playback, node));
    /* A bone without curves is still part of the take's pose, which may be played on a character at another rest. */
    playback->driven |=
        playback->take->drivers.count > 0 && s->reader->source->nodes.items[node].kind == TRP_JOINT_BONE;
    TRP_TRY(trp_fbx_finish_timeline(playback));
    if (!playback->driven)
        return TRP_OK;
    TRP_TRY(trp_fbx_check_joint_settings(playback, node));
    playback->scene->nodes.items[node].moves |= playback->moving;

    s->samples.count = 0;
    trp_vec3 last_angles = {0, 0, 0};
    for (uint32_t i = 0; i < playback->instants.count; i++) {
        const fbx_instant *now = &playback->instants.items[i];
        const trp_vec3 angles = trp_fbx_part_at(playback, node, FBX_ROTATION, now->time);
        const uint32_t pieces = i > 0 ? count_pieces(s, node, i, last_angles, angles) : 1;
        for (uint32_t piece = 1; piece < pieces; piece++) {
            const double clip_time = now[-1].clip_time + (now->clip_time - now[-1].clip_time) * piece / pieces;
            TRP_TRY(trp_reserve_decompressed(s->reader, sizeof(sample) + playback->watched_slots));
            TRP_TRY(sample_joint_at(s, node, clip_time, playback->take->start_s + clip_time));
        }
        TRP_TRY(sample_joint_at(s, node, now->clip_time, now->time));
        last_angles = angles;
    }
    const uint32_t helper = playback->scene->nodes.items[node].helper;
    TRP_TRY(add_track(s, helper != TRP_NONE ? helper : node, TRP_PATH_TRANSLATION, TRANSLATION_AT));
    TRP_TRY(add_track(s, helper != TRP_NONE ? helper : node, TRP_PATH_ROTATION, ROTATION_AT));
    return add_track(s, node, TRP_PATH_SCALE, SCALE_AT);
}

/* A custom property, once its timeline is finished. Of a vector, only X is kept. */
static trp_status sample_curve(sampler *s, uint32_t index, const char *name)
{
    const fbx_playback *playback = &s->playback;
    s->samples.count = 0;
    for (uint32_t i = 0; i < playback->instants.count; i++) {
        const fbx_instant *now = &playback->instants.items[i];
        TRP_TRY(add_sample(s, (sample){now->clip_time, {trp_fbx_channel_at(playback, index, now->time)}}));
    }
    TRP_TRY(add_track(s, 0, TRP_PATH_MORPH, 0));
    trp_source_curve *curve = TRP_PUSH(s->reader->arena, &s->clip->curves);
    if (!curve)
        return TRP_FAIL_MEMORY(s->reader->err);
    *curve = (trp_source_curve){name, s->clip->tracks.items[--s->clip->tracks.count]};
    return TRP_OK;
}

static trp_status sample_channel(sampler *s, uint32_t index)
{
    fbx_playback *playback = &s->playback;
    const fbx_channel *channel = &playback->scene->channels.items[index];
    trp_fbx_start_timeline(playback);
    TRP_TRY(trp_fbx_watch_slot(playback, fbx_channel_slot(playback->scene, index)));
    TRP_TRY(trp_fbx_finish_timeline(playback));
    if (playback->driven && channel->curve_name)
        return sample_curve(s, index, channel->curve_name);
    for (uint32_t shape = 0; playback->driven && shape < channel->shape_count; shape++) {
        TRP_TRY(trp_reserve_decompressed(s->reader, (uint64_t)playback->instants.count *
                                                        (channel->shape_count + playback->watched_slots)));
        s->samples.count = 0;
        for (uint32_t i = 0; i < playback->instants.count; i++) {
            const fbx_instant *now = &playback->instants.items[i];
            const float weight = trp_fbx_shape_weight(channel, shape, trp_fbx_channel_at(playback, index, now->time));
            TRP_TRY(add_sample(s, (sample){now->clip_time, {weight}}));
        }
        TRP_TRY(add_track(s, channel->first_morph + shape, TRP_PATH_MORPH, 0));
    }
    return TRP_OK;
}

trp_status trp_fbx_sample_clips(fbx_scene *scene)
{
    sampler s = {.reader = scene->reader};
    TRP_TRY(trp_fbx_start_playback(scene, &s.playback));
    for (uint32_t i = 0; i < scene->takes.count; i++) {
        fbx_take *take = &scene->takes.items[i];
        TRP_TRY(trp_fbx_select_take(&s.playback, take));
        s.clip = TRP_PUSH(s.reader->arena, &s.reader->source->clips);
        if (!s.clip)
            return TRP_FAIL_MEMORY(s.reader->err);
        *s.clip = (trp_source_clip){
            .name = take->name, .duration_s = take->stop_s - take->start_s, .frame_rate_hz = scene->frame_rate_hz};
        for (uint32_t node = 0; node < scene->nodes.count; node++)
            TRP_TRY(sample_joint(&s, node));
        for (uint32_t channel = 0; channel < scene->channels.count; channel++)
            TRP_TRY(sample_channel(&s, channel));
        trp_report_progress(s.reader, "reading clips", (double)(i + 1) / scene->takes.count);
    }
    return TRP_OK;
}
