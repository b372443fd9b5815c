/* Each animation becomes a clip, with its curves exactly as they are stored. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "import/gltf/accessor.h"

typedef struct channel_target {
    uint32_t node; /* TRP_NONE if the channel animates something else */
    trp_source_path path;
    uint32_t only_weight; /* TRP_NONE for all of the node's */
    const char *pointer;  /* or NULL */
} channel_target;

/* Tracks with one input accessor share their times. */
typedef struct clip_reader {
    trp_gltf *gltf;
    trp_source_clip *clip;
    const char *label;
    const json_t *samplers;
    uint32_t last_input;
    const double *last_times;
} clip_reader;

static bool parse_path(const char *text, trp_source_path *path)
{
    static const char *const names[] = {[TRP_PATH_ROTATION] = "rotation",
                                        [TRP_PATH_TRANSLATION] = "translation",
                                        [TRP_PATH_SCALE] = "scale",
                                        [TRP_PATH_MORPH] = "weights"};
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            *path = (trp_source_path)i;
            return true;
        }
    }
    return false;
}

/* Understands "/nodes/N/PATH" and "/nodes/N/weights/M". */
static void parse_pointer(const trp_gltf *gltf, const char *pointer, channel_target *target)
{
    static const char nodes[] = "/nodes/", weights[] = "/weights/";
    if (strncmp(pointer, nodes, strlen(nodes)) != 0)
        return;
    char *rest = NULL;
    const unsigned long node = strtoul(pointer + strlen(nodes), &rest, 10);
    if (node >= trp_gltf_count(gltf, "nodes") || rest[0] != '/')
        return;
    if (strncmp(rest, weights, strlen(weights)) == 0) {
        const unsigned long weight = strtoul(rest + strlen(weights), NULL, 10);
        if (weight < gltf->nodes[node].morph_count)
            *target = (channel_target){(uint32_t)node, TRP_PATH_MORPH, (uint32_t)weight, pointer};
    } else if (parse_path(rest + 1, &target->path)) {
        target->node = (uint32_t)node;
    }
}

static trp_status read_target(const clip_reader *c, const json_t *json, channel_target *target)
{
    *target = (channel_target){.node = TRP_NONE, .only_weight = TRP_NONE};
    const json_t *extension = trp_gltf_extension(json, "KHR_animation_pointer");
    const char *pointer = json_string_value(json_object_get(extension, "pointer"));
    const char *path = pointer ? pointer : json_string_value(json_object_get(json, "path"));
    if (!path)
        return TRP_GLTF_CORRUPT(c->gltf, "its target has no path");
    target->pointer = pointer && *pointer != '\0' ? pointer : NULL;
    if (pointer)
        parse_pointer(c->gltf, pointer, target);
    else if (parse_path(path, &target->path))
        TRP_TRY(trp_gltf_index(c->gltf, json, "node", "nodes", &target->node));
    if (target->node == TRP_NONE && !target->pointer)
        return trp_warn(c->gltf->reader,
                        "clip '%s' animates '%s', which is dropped: it has no node, or is no part of a pose", c->label,
                        path);
    return TRP_OK;
}

static trp_status read_times(clip_reader *c, const json_t *sampler, trp_source_track *track)
{
    uint32_t index = 0;
    trp_gltf_accessor input;
    TRP_TRY(trp_gltf_required_index(c->gltf, sampler, "input", "accessors", &index));
    TRP_TRY(trp_gltf_required_accessor(c->gltf, sampler, "input", 1, &input));
    if (input.count == 0)
        return TRP_GLTF_CORRUPT(c->gltf, "its sampler has no keys");
    if (index != c->last_input) {
        double *times = NULL;
        TRP_TRY(TRP_GLTF_NEW(c->gltf, times, input.count));
        for (uint32_t i = 0; i < input.count; i++) {
            times[i] = trp_gltf_float_at(&input, i, 0);
            if (!isfinite(times[i]) || (i > 0 && times[i] < times[i - 1]))
                return TRP_GLTF_CORRUPT(c->gltf, "the time of key %u is %s", i,
                                        isfinite(times[i]) ? "before that of the key before it" : "not finite");
        }
        if (times[0] < 0)
            TRP_TRY(
                trp_warn(c->gltf->reader, "clip '%s' starts at time zero, so its earlier keys do not play", c->label));
        c->clip->duration_s = fmax(c->clip->duration_s, times[input.count - 1]);
        c->last_input = index;
        c->last_times = times;
    }
    track->key_count = input.count;
    track->times = c->last_times;
    return TRP_OK;
}

static trp_status read_interpolation(const trp_gltf *gltf, const json_t *sampler, trp_interpolation *interpolation)
{
    const json_t *name = json_object_get(sampler, "interpolation");
    if (!name || trp_json_equals(name, "LINEAR"))
        *interpolation = TRP_INTERPOLATE_LINEAR;
    else if (trp_json_equals(name, "STEP"))
        *interpolation = TRP_INTERPOLATE_STEP;
    else if (trp_json_equals(name, "CUBICSPLINE"))
        *interpolation = TRP_INTERPOLATE_CUBIC;
    else
        return TRP_GLTF_CORRUPT(gltf, "its interpolation is not LINEAR, STEP or CUBICSPLINE");
    return TRP_OK;
}

/* A node's weights are interleaved in one output, and each becomes a track. */
static trp_status add_tracks(const clip_reader *c, const json_t *sampler, trp_source_track track, uint32_t track_count)
{
    const uint32_t width = trp_path_components(track.path);
    const uint64_t value_count = (uint64_t)track.key_count * (track.interpolation == TRP_INTERPOLATE_CUBIC ? 3 : 1);
    trp_gltf_accessor output;
    TRP_TRY(trp_gltf_required_accessor(c->gltf, sampler, "output", width, &output));
    if (output.count != value_count * track_count)
        return TRP_GLTF_CORRUPT(c->gltf, "its output has a count of %u, but its %u keys need %llu", output.count,
                                track.key_count, (unsigned long long)(value_count * track_count));
    for (uint32_t t = 0; t < track_count; t++, track.target++) {
        TRP_TRY(trp_reserve_decompressed(c->gltf->reader, sizeof track));
        TRP_TRY(TRP_GLTF_NEW(c->gltf, track.values, value_count * width));
        for (uint32_t i = 0; i < value_count * width; i++)
            track.values[i] = trp_gltf_float_at(&output, i / width * track_count + t, i % width);
        trp_source_track *added = TRP_PUSH(c->gltf->reader->arena, &c->clip->tracks);
        if (!added)
            return TRP_FAIL_MEMORY(c->gltf->reader->err);
        *added = track;
    }
    return TRP_OK;
}

/* A custom property's curve has its name, and any other its whole pointer. A vector's each end in their index. */
static trp_status add_curves(const clip_reader *c, const json_t *sampler, const char *pointer, trp_source_track track)
{
    trp_reader *reader = c->gltf->reader;
    const char *extras = strstr(pointer, "/extras/"), *own = extras ? extras + strlen("/extras/") : "";
    const char *name = *own != '\0' ? own : pointer;
    track.path = TRP_PATH_MORPH;
    trp_gltf_accessor output;
    TRP_TRY(trp_gltf_required_accessor(c->gltf, sampler, "output", 0, &output));
    if (output.count != trp_track_value_count(&track))
        return trp_warn(reader, "clip '%s' animates '%s', which is dropped: it is no number or vector", c->label,
                        pointer);
    for (uint32_t component = 0; component < output.width; component++) {
        TRP_TRY(trp_reserve_decompressed(reader, sizeof track + strlen(name)));
        TRP_TRY(TRP_GLTF_NEW(c->gltf, track.values, output.count));
        for (uint32_t i = 0; i < output.count; i++)
            track.values[i] = trp_gltf_float_at(&output, i, component);
        const char *full = output.width == 1 ? trp_arena_printf(reader->arena, "%s", name)
                                             : trp_arena_printf(reader->arena, "%s/%u", name, component);
        trp_source_curve *curve = full ? TRP_PUSH(reader->arena, &c->clip->curves) : NULL;
        if (!curve)
            return TRP_FAIL_MEMORY(reader->err);
        *curve = (trp_source_curve){full, track};
    }
    return name != pointer ? TRP_OK
                           : trp_warn(reader,
                                      "clip '%s' animates '%s', which is no part of a pose: it is kept as a curve, for "
                                      "the game to apply",
                                      c->label, pointer);
}

static trp_status read_channel(clip_reader *c, const json_t *channel)
{
    uint32_t sampler_index = 0;
    TRP_TRY(trp_gltf_required_size(c->gltf, channel, "sampler", &sampler_index));
    const json_t *sampler = json_array_get(c->samplers, sampler_index);
    if (!sampler)
        return TRP_GLTF_CORRUPT(c->gltf, "there is no sampler %u", sampler_index);
    channel_target target;
    TRP_TRY(read_target(c, json_object_get(channel, "target"), &target));
    trp_source_track track = {.path = target.path};
    TRP_TRY(read_times(c, sampler, &track));
    if (target.node == TRP_NONE && !target.pointer)
        return TRP_OK;
    TRP_TRY(read_interpolation(c->gltf, sampler, &track.interpolation));
    if (target.node == TRP_NONE)
        return add_curves(c, sampler, target.pointer, track);

    const trp_gltf_node *node = &c->gltf->nodes[target.node];
    if (target.path != TRP_PATH_MORPH) {
        track.target = node->posed_node;
        return add_tracks(c, sampler, track, 1);
    }
    if (node->morph_count == 0)
        return trp_warn(c->gltf->reader, "clip '%s' animates the weights of node %u, which has no morph targets",
                        c->label, target.node);
    const bool all = target.only_weight == TRP_NONE;
    track.target = node->first_morph + (all ? 0 : target.only_weight);
    return add_tracks(c, sampler, track, all ? node->morph_count : 1);
}

static trp_status read_animation(trp_gltf *gltf, const json_t *json, uint32_t index)
{
    trp_reader *reader = gltf->reader;
    clip_reader c = {.gltf = gltf, .samplers = json_object_get(json, "samplers"), .last_input = TRP_NONE};
    c.clip = TRP_PUSH(reader->arena, &reader->source->clips);
    if (!c.clip)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_gltf_name(gltf, json_object_get(json, "name"), &c.clip->name));
    c.label = c.clip->name ? c.clip->name : trp_arena_printf(reader->scratch, "#%u", index);
    if (!c.label)
        return TRP_FAIL_MEMORY(reader->err);
    const json_t *channels = json_object_get(json, "channels");
    if (!json_is_array(channels))
        return TRP_GLTF_CORRUPT(gltf, "it has no array of channels");
    for (size_t i = 0; i < json_array_size(channels); i++)
        TRP_TRY(trp_gltf_within(gltf, "channels", i, read_channel(&c, json_array_get(channels, i))));
    trp_report_progress(reader, "reading clips", (index + 1.0) / trp_gltf_count(gltf, "animations"));
    return TRP_OK;
}

trp_status trp_gltf_read_animations(trp_gltf *gltf)
{
    return trp_gltf_for_each(gltf, "animations", read_animation);
}
