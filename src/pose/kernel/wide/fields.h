/* Decoding a clip's moving tracks between two keys, a block of eight at a time. asset/clip/keys.h describes them. */
#ifndef TRP_POSE_KERNEL_WIDE_FIELDS_H
#define TRP_POSE_KERNEL_WIDE_FIELDS_H

#include "pose/kernel/wide/algebra.h"
#include "pose/kernel/workspace.h"
#include "pose/layer.h"

/* Two neighbouring keys, and how far to go from one to the other. */
typedef struct key_pair {
    trp_coded_key before, after;
    float fraction;
    bool quick; /* they are in one segment, and its planes are short */
} key_pair;

TRP_VECTOR key_pair find_keys(trp_clip_place place)
{
    const trp_keys *keys = &place.clip->keys;
    const trp_key_span span = trp_clip_seek(place.clip, place.phase);
    const uint32_t index = trp_segment_of(keys, span.key), key = span.key - (index << keys->segment_shift);
    const trp_segment *segment = &keys->segments[index];
    const uint8_t *bytes = segment->keys + (size_t)key * segment->key_bytes;
    if (key + 1 == segment->key_count)
        return (key_pair){{segment->planes, bytes}, {segment[1].planes, segment[1].keys}, span.fraction, false};
    return (key_pair){
        {segment->planes, bytes}, {segment->planes, bytes + segment->key_bytes}, span.fraction, segment->short_planes};
}

TRP_VECTOR trp_wf decode_plane(const trp_plane *plane, const uint8_t *key, bool is_short)
{
    const uint8_t *low = key + (is_short ? plane->start : trp_lane_start(plane, 0));
    const trp_wf bits = trp_wf_unpack(low, key + trp_lane_start(plane, 4), !is_short, plane->picks);
    return trp_wf_madd(bits, trp_wf_load_upper_halves(plane->steps), trp_wf_load(plane->origins));
}

/* Slerp between two keys is slerp.h's method, fitted to keys up to 140 degrees apart. It comes within 9e-6 radians. */
typedef struct key_pace {
    trp_wf t, by_gap[3];
} key_pace;

TRP_VECTOR key_pace pace_between_keys(float t)
{
    const float spread = t * (1 - t), envelope = (0.5F - t) * spread;
    return (key_pace){trp_wf_splat(t),
                      {trp_wf_splat(envelope * 0.6700412F), trp_wf_splat(envelope * (0.2313820F - 0.4589472F * spread)),
                       trp_wf_splat(envelope * (0.2061336F + (0.7974976F * spread - 0.7554688F) * spread))}};
}

/* The first half of a block's slerp. Neighbouring keys share a hemisphere, so it needs no sign. */
TRP_VECTOR void start_block(const trp_track_block *block, const trp_plane *before, const trp_plane *after,
                            const key_pair *keys, bool quick, trp_key_arc *arc)
{
    const trp_wf one = trp_wf_splat(1);
    trp_wf a_squared = one, b_squared = one, dot = one;
    if (TRP_RARELY(block->fourth_plane != 0)) {
        const trp_wf a = decode_plane(&keys->before.planes[block->fourth_plane], keys->before.bytes, quick);
        const trp_wf b = decode_plane(&keys->after.planes[block->fourth_plane], keys->after.bytes, quick);
        trp_wf_store(arc->before[3], a);
        trp_wf_store(arc->after[3], b);
        a_squared = trp_wf_mul(a, a);
        b_squared = trp_wf_mul(b, b);
        dot = trp_wf_mul(a, b);
    }
    TRP_UNROLLED
    for (uint32_t i = 0; i < TRP_BLOCK_PLANES; i++) {
        const trp_wf a = decode_plane(&before[i], keys->before.bytes, quick);
        const trp_wf b = decode_plane(&after[i], keys->after.bytes, quick);
        trp_wf_store(arc->before[i], a);
        trp_wf_store(arc->after[i], b);
        a_squared = trp_wf_madd(a, a, a_squared);
        b_squared = trp_wf_madd(b, b, b_squared);
        dot = trp_wf_madd(a, b, dot);
    }
    const trp_wf per_lengths = trp_wf_inverse_sqrt(trp_wf_madd(a_squared, b_squared, trp_wf_splat(TINY)));
    trp_wf_store(arc->between.gap, trp_wf_nmadd(dot, per_lengths, one));
    trp_wf_store(arc->between.b_to_a, trp_wf_mul(a_squared, per_lengths));
}

TRP_VECTOR trp_wf mix_keys(const trp_key_arc *arc, uint32_t field, trp_wf of_a, trp_wf of_b)
{
    return trp_wf_madd(trp_wf_load(arc->after[field]), of_b, trp_wf_mul(trp_wf_load(arc->before[field]), of_a));
}

/* Writes the block's values to four rows. Lanes that hold vectors are mixed plainly. */
TRP_VECTOR void finish_block(const trp_track_block *block, const trp_key_arc *arc, const key_pace *pace, float *values,
                             size_t row)
{
    const trp_wf gap = trp_wf_load(arc->between.gap);
    const trp_wf paced = trp_wf_madd(
        trp_wf_madd(trp_wf_madd(pace->by_gap[2], gap, pace->by_gap[1]), gap, pace->by_gap[0]), gap, pace->t);
    const trp_wf vector = trp_wf_bytes_equal(block->forms, TRP_FORM_VECTOR);
    const trp_wf of_a = trp_wf_sub(trp_wf_splat(1), trp_wf_select(vector, pace->t, paced));
    const trp_wf of_b = trp_wf_select(vector, pace->t, trp_wf_mul(paced, trp_wf_load(arc->between.b_to_a)));
    trp_wf mixed[4] = {mix_keys(arc, 0, of_a, of_b), mix_keys(arc, 1, of_a, of_b), mix_keys(arc, 2, of_a, of_b),
                       trp_wf_add(of_a, of_b)};
    if (TRP_RARELY(block->fourth_plane != 0))
        mixed[3] = mix_keys(arc, 3, of_a, of_b);
    uint64_t forms;
    memcpy(&forms, block->forms, sizeof forms);
    if (forms & UINT64_C(0x0101010101010101) * TRP_FORM_HOLDS_XYZ) {
        const trp_wf held = mixed[3];
        TRP_UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            const trp_wf holds = trp_wf_bytes_equal(block->forms, TRP_FORM_HOLDS_X >> i);
            mixed[3] = trp_wf_select(holds, mixed[i], mixed[3]);
            mixed[i] = trp_wf_select(holds, held, mixed[i]);
        }
    }
    TRP_UNROLLED
    for (uint32_t i = 0; i < 4; i++)
        trp_wf_store(values + i * row, mixed[i]);
}

/* The square roots and divisions are slow to answer, so they are all started before any is needed. */
TRP_VECTOR void decode_run(const trp_track_block *blocks, key_pair keys, bool quick, size_t first, size_t end,
                           const trp_workspace *workspace)
{
    const trp_plane *before = keys.before.planes + first * TRP_BLOCK_PLANES,
                    *after = keys.after.planes + first * TRP_BLOCK_PLANES;
    trp_key_arc *arcs = workspace->key_arcs, *arc = arcs;
    const trp_track_block *block = blocks + first, *last = blocks + end;
    do {
        start_block(block, before, quick ? before : after, &keys, quick, arc++);
        before += TRP_BLOCK_PLANES;
        after += TRP_BLOCK_PLANES;
    } while (++block != last);
    const key_pace pace = pace_between_keys(keys.fraction);
    float *values = workspace->moving_values + first * TRP_GROUP_LANES;
    const size_t row = workspace->moving_row;
    block = blocks + first;
    do {
        finish_block(block, arcs++, &pace, values, row);
        values += TRP_GROUP_LANES;
    } while (++block != last);
}

static TRP_NO_INLINE void decode_slowly(trp_clip_place place, size_t first, size_t end, const trp_workspace *workspace)
{
    decode_run(place.clip->keys.blocks, find_keys(place), false, first, end, workspace);
}

/* Decodes the blocks from `first` up to `end` into the workspace's moving_values. There must be some. */
TRP_VECTOR void decode_blocks(trp_clip_place place, size_t first, size_t end, const trp_workspace *workspace)
{
    const key_pair keys = find_keys(place);
    if (keys.quick)
        decode_run(place.clip->keys.blocks, keys, true, first, end, workspace);
    else
        decode_slowly(place, first, end, workspace);
}

#endif
