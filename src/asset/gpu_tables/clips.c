#include "asset/gpu_tables/clips.h"

#include <string.h>

#include "asset/clip/map.h"
#include "asset/gpu_tables/packed_track.h"

/* With no cells it only counts. */
typedef struct flat_writer {
    const trp_asset *asset;
    const trp_shared_table *shared; /* NULL for layout 1, which applies maps to the keys */
    trp_cell *cells;
    uint32_t first_cell;
    uint64_t word_count; /* from the buffer's start */
    uint32_t first_map;
    uint32_t rest_values; /* the cell of joint 0's rotation, which its other channels and the other joints follow */
} flat_writer;

/* Gives the word where they start. */
static uint32_t append(flat_writer *writer, const void *words, uint32_t count)
{
    const uint64_t start = writer->word_count;
    if (writer->cells)
        memcpy((uint8_t *)writer->cells + 4 * start - sizeof(trp_cell) * writer->first_cell, words, (size_t)4 * count);
    writer->word_count += count;
    return (uint32_t)start;
}

static void pad_to_cell(flat_writer *writer)
{
    while (writer->word_count % 4)
        append(writer, &(uint32_t){0}, 1);
}

static uint32_t append_cell(flat_writer *writer, trp_cell cell)
{
    pad_to_cell(writer);
    return append(writer, &cell, 4) / 4;
}

static uint32_t reserve_cells(flat_writer *writer, uint32_t count)
{
    const uint32_t first = (uint32_t)((writer->word_count + 3) / 4);
    for (uint32_t i = 0; i < count; i++)
        append_cell(writer, (trp_cell){{0}});
    return first;
}

static void set_cell(const flat_writer *writer, uint32_t index, trp_cell cell)
{
    if (writer->cells)
        writer->cells[index - writer->first_cell] = cell;
}

static trp_cell channel_of(const trp_transform *transform, trp_channel channel)
{
    const trp_quat q = transform->rotation;
    const trp_vec3 v = channel == TRP_CHANNEL_SCALE ? transform->scale : transform->translation;
    return channel == TRP_CHANNEL_ROTATION ? (trp_cell){.floats = {q.x, q.y, q.z, q.w}}
                                           : (trp_cell){.floats = {v.x, v.y, v.z, 0}};
}

static trp_cell key_of(const trp_clip *clip, uint32_t key, uint32_t joint, trp_channel channel)
{
    const trp_transform transform = trp_clip_joint_key(clip, key, joint);
    return channel_of(&transform, channel);
}

static uint32_t rest_track(const flat_writer *writer, uint32_t joint, trp_channel channel)
{
    return writer->rest_values + joint * TRP_JOINT_CHANNELS + channel;
}

static bool packs_keys(const flat_writer *writer)
{
    return writer->shared && writer->shared->packed;
}

static uint32_t append_packed_track(flat_writer *writer, const trp_keys *keys, uint32_t group, uint32_t lane)
{
    const uint32_t cell = reserve_cells(writer, 0);
    pad_to_cell(writer);
    const uint64_t word_count = trp_pack_track(keys, group, lane, writer->word_count, NULL);
    if (writer->cells) {
        uint32_t *words = (uint32_t *)&writer->cells[cell - writer->first_cell];
        trp_pack_track(keys, group, lane, writer->word_count, memset(words, 0, (size_t)word_count * sizeof *words));
    }
    writer->word_count += word_count;
    return cell | TRP_TRACK_MOVES;
}

static uint32_t append_joint_track(flat_writer *writer, const trp_asset *rig, const trp_clip *clip, uint32_t joint,
                                   trp_channel channel)
{
    const trp_cell first = key_of(clip, 0, joint, channel);
    if (!trp_clip_joint_moves(clip, joint, channel)) {
        const trp_cell rest = channel_of(&rig->joints[joint].rest, channel);
        const bool at_rest = rig == writer->asset && memcmp(first.words, rest.words, sizeof rest.words) == 0;
        return at_rest ? rest_track(writer, joint, channel) : append_cell(writer, first);
    }
    if (packs_keys(writer))
        return append_packed_track(writer, &clip->keys, joint / TRP_GROUP_LANES * TRP_JOINT_CHANNELS + channel,
                                   joint % TRP_GROUP_LANES);
    const uint32_t track = append_cell(writer, first);
    for (uint32_t key = 1; key < clip->info.key_count; key++)
        append_cell(writer, writer->cells ? key_of(clip, key, joint, channel) : first);
    return track | TRP_TRACK_MOVES;
}

static uint32_t append_morph_track(flat_writer *writer, const trp_clip *clip, uint32_t morph)
{
    if (packs_keys(writer) && trp_clip_morph_moves(clip, morph))
        return append_packed_track(writer, &clip->keys, clip->keys.joint_group_count + morph / TRP_GROUP_LANES,
                                   morph % TRP_GROUP_LANES);
    const uint32_t track = append(writer, &(float){trp_clip_morph_key(clip, 0, morph)}, 1);
    if (!trp_clip_morph_moves(clip, morph))
        return track;
    for (uint32_t key = 1; key < clip->info.key_count; key++)
        append(writer, &(float){trp_clip_morph_key(clip, key, morph)}, 1);
    return track | TRP_TRACK_MOVES;
}

/* A NULL clip is the rest pose. */
static uint32_t append_tracks(flat_writer *writer, const trp_asset *asset, const trp_clip *clip)
{
    const uint32_t tracks = reserve_cells(writer, asset->info.joint_count + asset->info.morph_count);
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        trp_cell entry = {{0}};
        for (trp_channel channel = 0; channel < TRP_JOINT_CHANNELS; channel++)
            entry.words[channel] =
                clip ? append_joint_track(writer, asset, clip, joint, channel) : rest_track(writer, joint, channel);
        set_cell(writer, tracks + joint, entry);
    }
    for (uint32_t i = 0; i < asset->info.morph_count; i++) {
        const trp_morph *morph = &asset->morphs[i];
        const uint32_t track = clip ? append_morph_track(writer, clip, i) : append(writer, &morph->rest_weight, 1);
        set_cell(writer, tracks + asset->info.joint_count + i, (trp_cell){{track, morph->joint}});
    }
    return tracks;
}

/* Gives the clip's first header cell. */
static trp_cell append_keys(flat_writer *writer, const trp_clip *clip)
{
    trp_clip written = *clip;
    if (writer->shared)
        written.map = NULL;
    const trp_asset *rig = writer->shared ? trp_clip_rig(writer->asset, clip) : writer->asset;
    trp_cell keys = {{clip->info.key_count, append_tracks(writer, rig, &written)}};
    if (clip->key_phases) {
        keys.words[2] = append(writer, clip->key_phases, clip->info.key_count);
        keys.words[3] = append(writer, clip->buckets, trp_clip_bucket_count(clip));
    }
    return keys;
}

static uint32_t map_cell(const flat_writer *writer, const trp_clip_map *map)
{
    const trp_asset *asset = writer->asset;
    return writer->first_map + (uint32_t)(map - asset->clip_maps) * (asset->info.joint_count + asset->info.morph_count);
}

static void append_map(flat_writer *writer, const trp_clip_map *map)
{
    const trp_asset_info *info = &writer->asset->info;
    for (uint32_t joint = 0; joint < info->joint_count; joint++) {
        const trp_joint_source *s = &map->joints[joint];
        trp_cell entry = {{s->channels != 0 ? s->joint : 0, s->channels}};
        if (trp_source_adjusts(s, TRP_CHANNEL_ROTATION) || trp_source_adjusts(s, TRP_CHANNEL_TRANSLATION) ||
            trp_source_adjusts(s, TRP_CHANNEL_SCALE)) {
            entry.words[2] = append_cell(writer, (trp_cell){.floats = {s->turn.x, s->turn.y, s->turn.z, s->turn.w}});
            append_cell(writer, (trp_cell){.floats = {s->offset.x, s->offset.y, s->offset.z, s->stretch}});
            append_cell(writer, (trp_cell){.floats = {s->growth.x, s->growth.y, s->growth.z}});
        }
        set_cell(writer, map_cell(writer, map) + joint, entry);
    }
    for (uint32_t i = 0; i < info->morph_count; i++) {
        const uint32_t track = map->morphs[i] == TRP_NONE ? TRP_NONE : map->source->info.joint_count + map->morphs[i];
        set_cell(writer, map_cell(writer, map) + info->joint_count + i, (trp_cell){{track}});
    }
}

static void append_clip(flat_writer *writer, uint32_t index)
{
    const trp_clip *clip = &writer->asset->clips[index];
    const trp_shared_table *shared = writer->shared;
    trp_cell header[TRP_CLIP_HEADER_CELLS] = {
        shared && shared->lent_keys && clip->lender ? shared->lent_keys[index] : append_keys(writer, clip),
        {{clip->bucket_shift, clip->footfall_count, shared && clip->map ? map_cell(writer, clip->map) : 0}}};
    if (packs_keys(writer))
        header[1].words[3] = (clip->keys.segment_count - 1) << 5 | clip->keys.segment_shift;
    for (uint32_t i = 0; i < clip->footfall_count; i++)
        header[2 + i / 4].words[i % 4] = clip->footfalls[i];
    for (uint32_t i = 0; i < TRP_CLIP_HEADER_CELLS; i++)
        set_cell(writer, writer->first_cell + trp_clip_header_cell(index) + i, header[i]);
}

/* In depth-first order, a joint's parent is the latest one whose depth is one less. */
static void append_rig(flat_writer *writer)
{
    const trp_asset *asset = writer->asset;
    const uint32_t header = reserve_cells(writer, 1 + asset->drawn_joint_count), joints = header + 1;
    const uint32_t inverse_binds = reserve_cells(writer, 0);
    for (uint32_t i = 0; i < asset->info.palette_count; i++)
        append(writer, &asset->bindings[i].inverse_bind, sizeof(trp_mat34) / 4);
    if (!writer->cells)
        return;

    uint32_t binding = 0, depth_count = 0;
    for (uint32_t joint = 0; joint < asset->drawn_joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent, first_binding = binding;
        const uint32_t depth =
            parent == TRP_NONE ? 0 : writer->cells[joints + parent - writer->first_cell].words[1] + 1;
        while (binding < asset->info.palette_count && asset->bindings[binding].joint == joint)
            binding++;
        set_cell(writer, joints + joint, (trp_cell){{parent, depth, first_binding, binding - first_binding}});
        depth_count = TRP_MAX(depth_count, depth + 1);
    }
    set_cell(writer, header,
             (trp_cell){{asset->drawn_joint_count, asset->info.palette_count, inverse_binds, depth_count}});
}

uint64_t trp_flatten_shared_clips(const trp_asset *asset, const trp_shared_table *table, trp_cell *cells)
{
    const trp_asset_info *info = &asset->info;
    const uint32_t first = table ? table->first_cell : 0;
    flat_writer writer = {
        .asset = asset, .shared = table, .cells = cells, .first_cell = first, .word_count = 4 * (uint64_t)first};
    reserve_cells(&writer, trp_clip_header_cell(info->clip_count + 1));

    writer.rest_values = reserve_cells(&writer, 0);
    for (uint32_t joint = 0; joint < info->joint_count; joint++) {
        for (trp_channel channel = 0; channel < TRP_JOINT_CHANNELS; channel++)
            append_cell(&writer, channel_of(&asset->joints[joint].rest, channel));
    }
    append_rig(&writer);
    const uint32_t rest_tracks = append_tracks(&writer, asset, NULL);
    set_cell(&writer, first, (trp_cell){{info->joint_count, info->morph_count, info->clip_count, rest_tracks}});
    set_cell(&writer, first + trp_clip_header_cell(info->clip_count), (trp_cell){{2, rest_tracks}});

    const uint32_t map_count = table ? asset->clip_map_count : 0;
    writer.first_map = reserve_cells(&writer, map_count * (info->joint_count + info->morph_count));
    for (uint32_t i = 0; i < map_count; i++)
        append_map(&writer, &asset->clip_maps[i]);
    for (uint32_t i = 0; i < info->clip_count; i++)
        append_clip(&writer, i);
    reserve_cells(&writer, packs_keys(&writer)); /* shaders read four words for a key, however short it is */
    pad_to_cell(&writer);
    return writer.word_count / 4 - first;
}

uint64_t trp_flatten_clips(const trp_asset *asset, trp_cell *cells)
{
    return trp_flatten_shared_clips(asset, NULL, cells);
}

uint64_t trp_flatten_packed_clips(const trp_asset *asset, trp_cell *cells)
{
    return trp_flatten_shared_clips(asset, &(trp_shared_table){.packed = true}, cells);
}
