/* A hierarchy that declares each joint's channels, then one line of channel values for each frame. */
#include "import/bvh/bvh.h"

#include <string.h>

#include "base/math3d.h"
#include "import/text/words.h"

enum {
    AXIS_COUNT = 3,
    PATH_COUNT = 3,
    MOST_CHANNELS = AXIS_COUNT * PATH_COUNT,
    FRAMES_PER_REPORT = 1024
};

typedef struct channel {
    trp_source_path path;
    uint32_t axis;
} channel;

/* One CHANNELS line. Frames list their values in the order of these. */
typedef struct channel_group {
    uint32_t node;
    uint32_t count;
    channel channels[MOST_CHANNELS];
    float *values[PATH_COUNT]; /* each path's track, or NULL */
} channel_group;

typedef struct bvh {
    trp_reader *reader;
    trp_words words;
    TRP_LIST(channel_group) groups;
    uint32_t channel_count;
} bvh;

static bool recognises(trp_bytes start)
{
    const char *text = (const char *)start.data;
    return trp_take_word(&(trp_words){.text = text, .at = text, .end = text + start.size}, "HIERARCHY");
}

/* A name may hold spaces, so it runs to the end of its line or to its opening brace. */
static trp_status read_joint_name(bvh *b, const char **name)
{
    trp_words_remain(&b->words);
    const char *start = b->words.at;
    size_t length = strcspn(start, "\n{");
    b->words.at += length;
    while (length > 0 && trp_is_blank(start[length - 1]))
        length--;
    return length > 0 ? trp_read_name(b->reader, start, length, name) : TRP_OK;
}

static trp_status open_joint(bvh *b, bool end_site, uint32_t *current)
{
    trp_source *source = b->reader->source;
    const char *name = NULL;
    TRP_TRY(read_joint_name(b, &name));
    TRP_TRY(trp_expect_word(&b->words, "{"));
    TRP_TRY(TRP_CHECK_LIMIT(b->reader, max_joints, (uint64_t)source->nodes.count + 1, "or more joints"));
    const char *parent_name = end_site ? source->nodes.items[*current].name : NULL;
    if (parent_name) {
        TRP_TRY(trp_reserve_decompressed(b->reader, strlen(parent_name)));
        name = trp_arena_printf(b->reader->arena, "%s_end", parent_name);
    }
    trp_source_node *node = TRP_PUSH(b->reader->arena, &source->nodes);
    if (!node || (parent_name && !name))
        return TRP_FAIL_MEMORY(b->reader->err);
    *node = (trp_source_node){.name = name, .parent = *current, .kind = TRP_JOINT_BONE, .rest = TRP_TRANSFORM_IDENTITY};
    *current = source->nodes.count - 1;
    return TRP_OK;
}

static trp_status read_channel(bvh *b, channel *found)
{
    static const char *const names[PATH_COUNT][AXIS_COUNT] = {
        [TRP_PATH_ROTATION] = {"Xrotation", "Yrotation", "Zrotation"},
        [TRP_PATH_TRANSLATION] = {"Xposition", "Yposition", "Zposition"},
        [TRP_PATH_SCALE] = {"Xscale", "Yscale", "Zscale"}};
    for (uint32_t i = 0; i < MOST_CHANNELS; i++) {
        *found = (channel){(trp_source_path)(i / AXIS_COUNT), i % AXIS_COUNT};
        if (trp_take_word(&b->words, names[found->path][found->axis]))
            return TRP_OK;
    }
    return trp_unexpected(&b->words, "a channel such as Xposition or Zrotation");
}

static trp_status read_channels(bvh *b, uint32_t node)
{
    for (uint32_t i = b->groups.count; i > 0 && b->groups.items[i - 1].node >= node; i--) {
        if (b->groups.items[i - 1].node == node)
            return TRP_FAIL_ON_LINE(&b->words, TRP_ERR_CORRUPT, "the joint has CHANNELS twice");
    }
    channel_group *group = TRP_PUSH(b->reader->scratch, &b->groups);
    if (!group)
        return TRP_FAIL_MEMORY(b->reader->err);
    group->node = node;
    TRP_TRY(trp_expect_count(&b->words, &group->count));
    if (group->count > MOST_CHANNELS)
        return TRP_FAIL_ON_LINE(&b->words, TRP_ERR_CORRUPT, "a joint cannot have %u channels", group->count);
    bool seen[PATH_COUNT][AXIS_COUNT] = {0};
    for (channel *c = group->channels; c < group->channels + group->count; c++) {
        TRP_TRY(read_channel(b, c));
        /* Rotations may come back to an axis, as in Z, X, Z. */
        if (seen[c->path][c->axis] && c->path != TRP_PATH_ROTATION)
            TRP_TRY(trp_warn(b->reader, "a joint lists one channel twice, and its first values are dropped"));
        seen[c->path][c->axis] = true;
    }
    b->channel_count += group->count;
    return TRP_OK;
}

/* Reads what follows ROOT, up to its closing brace. */
static trp_status read_tree(bvh *b)
{
    trp_words *words = &b->words;
    uint32_t current = TRP_NONE;
    TRP_TRY(open_joint(b, false, &current));
    for (uint32_t depth = 1; depth > 0;) {
        trp_source_node *node = &b->reader->source->nodes.items[current];
        const bool end_site = trp_take_word(words, "End") || trp_take_word(words, "EndSite");
        if (end_site || trp_take_word(words, "JOINT")) {
            TRP_TRY(TRP_CHECK_LIMIT(b->reader, max_nesting, ++depth, "or more joints nested in each other"));
            TRP_TRY(open_joint(b, end_site, &current));
        } else if (trp_take_word(words, "OFFSET")) {
            TRP_TRY(trp_expect_vec3(words, &node->rest.translation));
        } else if (trp_take_word(words, "CHANNELS")) {
            TRP_TRY(read_channels(b, current));
        } else if (trp_take_word(words, "}")) {
            current = node->parent;
            depth--;
        } else {
            return trp_unexpected(words, "OFFSET, CHANNELS, JOINT, End Site or }");
        }
    }
    return TRP_OK;
}

static trp_status add_track(bvh *b, trp_source_clip *clip, trp_source_track track, float **values)
{
    track.values = TRP_NEW(b->reader->arena, float, (size_t)track.key_count *trp_path_components(track.path));
    trp_source_track *added = track.values ? TRP_PUSH(b->reader->arena, &clip->tracks) : NULL;
    if (!added)
        return TRP_FAIL_MEMORY(b->reader->err);
    *added = track;
    *values = track.values;
    return TRP_OK;
}

static trp_status add_clip(bvh *b, uint32_t frame_count, double frame_s)
{
    trp_source_clip *clip = TRP_PUSH(b->reader->arena, &b->reader->source->clips);
    double *times = TRP_NEW(b->reader->arena, double, frame_count);
    if (!clip || !times)
        return TRP_FAIL_MEMORY(b->reader->err);
    for (uint32_t i = 0; i < frame_count; i++)
        times[i] = i * frame_s;
    clip->duration_s = times[frame_count - 1];
    clip->frame_rate_hz = frame_count > 1 ? 1 / frame_s : 0;

    for (uint32_t g = 0; g < b->groups.count; g++) {
        channel_group *group = &b->groups.items[g];
        for (uint32_t c = 0; c < group->count; c++) {
            const trp_source_track track = {
                .target = group->node, .path = group->channels[c].path, .key_count = frame_count, .times = times};
            if (!group->values[track.path])
                TRP_TRY(add_track(b, clip, track, &group->values[track.path]));
        }
    }
    return TRP_OK;
}

/* Rotations compose in the joint's own order, the first outermost. A position replaces that axis of the offset. */
static trp_status read_joint_frame(bvh *b, const channel_group *group, size_t frame)
{
    static const trp_vec3 axes[AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const trp_vec3 offset = b->reader->source->nodes.items[group->node].rest.translation;
    float keys[PATH_COUNT][4] = {[TRP_PATH_TRANSLATION] = {offset.x, offset.y, offset.z}, [TRP_PATH_SCALE] = {1, 1, 1}};
    trp_quat rotation = TRP_QUAT_IDENTITY;
    for (uint32_t i = 0; i < group->count; i++) {
        const channel c = group->channels[i];
        double value = 0;
        TRP_TRY(trp_expect_number(&b->words, &value));
        if (c.path != TRP_PATH_ROTATION)
            keys[c.path][c.axis] = (float)value;
        else if (value != 0)
            rotation = trp_quat_mul(rotation, trp_quat_axis_angle(axes[c.axis], (float)(value * (TRP_PI / 180))));
    }
    memcpy(keys[TRP_PATH_ROTATION], &rotation, sizeof rotation);
    for (uint32_t path = 0; path < PATH_COUNT; path++) {
        const size_t width = trp_path_components((trp_source_path)path);
        if (group->values[path])
            memcpy(group->values[path] + frame * width, keys[path], width * sizeof(float));
    }
    return TRP_OK;
}

/* A frame may be wrapped over lines. One that ends within a line shows that values have slipped between channels. */
static trp_status read_frame(bvh *b, uint32_t frame)
{
    trp_words_remain(&b->words);
    const trp_words start = b->words;
    for (uint32_t g = 0; g < b->groups.count; g++)
        TRP_TRY(read_joint_frame(b, &b->groups.items[g], frame));
    const char *after = b->words.at + strspn(b->words.at, " \t");
    if (after < b->words.end && *after != '\n')
        return TRP_FAIL_ON_LINE(&start, TRP_ERR_CORRUPT, "it does not have one value for each of the %u channels",
                                b->channel_count);
    return TRP_OK;
}

static trp_status read_motion_header(trp_words *words, uint32_t *frame_count, double *frame_s)
{
    TRP_TRY(trp_expect_word(words, "MOTION"));
    TRP_TRY(trp_expect_word(words, "Frames"));
    trp_take_word(words, ":");
    TRP_TRY(trp_expect_count(words, frame_count));
    TRP_TRY(trp_expect_word(words, "Frame"));
    TRP_TRY(trp_expect_word(words, "Time"));
    trp_take_word(words, ":");
    TRP_TRY(trp_expect_number(words, frame_s));
    if (*frame_count > 1 && *frame_s < 1.0 / TRP_TICKS_PER_SECOND)
        return TRP_FAIL_ON_LINE(words, TRP_ERR_CORRUPT, "the frame time must be more than zero");
    return TRP_OK;
}

static trp_status read_motion(bvh *b)
{
    uint32_t frame_count = 0;
    double frame_s = 0;
    TRP_TRY(read_motion_header(&b->words, &frame_count, &frame_s));
    if (frame_count > 0 && b->channel_count > 0) {
        /* The shortest value is a blank and a digit. */
        if ((uint64_t)frame_count * b->channel_count * 2 > (uint64_t)(b->words.end - b->words.at))
            return TRP_FAIL(b->reader->err, TRP_ERR_TRUNCATED, "the file ends early: it has no room for its %u frames",
                            frame_count);
        const uint64_t seconds = (uint64_t)fmin(ceil((frame_count - 1) * fabs(frame_s)), 1e18);
        TRP_TRY(TRP_CHECK_LIMIT(b->reader, max_clip_seconds, seconds, "seconds in a clip"));
        TRP_TRY(add_clip(b, frame_count, fabs(frame_s)));
    }
    for (uint32_t frame = 0; frame < frame_count && b->channel_count > 0; frame++) {
        const trp_status status = read_frame(b, frame);
        if (status != TRP_OK) {
            trp_error_prefix(b->reader->err, "frame %u of %u", frame + 1, frame_count);
            return status;
        }
        if (frame % FRAMES_PER_REPORT == 0)
            trp_report_progress(b->reader, "reading frames", (double)frame / frame_count);
    }
    if (trp_words_remain(&b->words))
        return trp_warn(b->reader, "the file says that it has %u frames, so what follows from line %zu is dropped",
                        frame_count, trp_line_number(&b->words));
    return TRP_OK;
}

static trp_status read_bvh(trp_reader *reader)
{
    trp_text text;
    TRP_TRY(trp_read_legacy_text(reader, reader->bytes, &text));
    bvh b = {.reader = reader, .words = {reader, text.chars, text.chars, text.chars + text.size}};
    reader->source->format = "BVH";
    TRP_TRY(trp_expect_word(&b.words, "HIERARCHY"));
    TRP_TRY(trp_expect_word(&b.words, "ROOT"));
    do
        TRP_TRY(read_tree(&b));
    while (trp_take_word(&b.words, "ROOT"));
    return read_motion(&b);
}

const trp_format trp_bvh_format = {.recognises = recognises, .read = read_bvh};
