// Samples flat clips. Define TRP_CLIPS(cell) first, to read one uvec4 of that buffer.
#ifndef TRP_CLIPS_GLSL
#define TRP_CLIPS_GLSL

#include "trp_math.glsl"
#include "trp_wide.glsl"

// A phase is a place in a clip: 0 is its first frame and this its last.
#define TRP_PHASE_END 0x80000000u
#define TRP_PHASE_TO_FLOAT 4.656612873e-10

// Set in a track's address if it has a value for every key.
#define TRP_TRACK_MOVES 0x80000000u

// Layout 2 packs the keys of moving tracks, and has maps.
#ifndef TRP_PACKED_KEYS
#define TRP_PACKED_KEYS 0
#endif

// Troupe's own crowds keep several tables in one buffer, and may play a clip of another rig through a map.
#ifndef TRP_CLIP_TABLE
#define TRP_CLIP_TABLE 0u
#define TRP_CLIP_MAPS (TRP_PACKED_KEYS != 0)
#endif

// A clip and a place in it, ready for sampling any joint.
struct trp_cursor {
    uint tracks;
    uint key;
    float fraction; // of the way to the next key
    uint map;       // 0 for none
#if TRP_PACKED_KEYS
    uint segments; // the last one's number times 32, plus the shift from a key to its segment
#endif
};

uint trp_clips_word(uint word)
{
    return TRP_CLIPS(word >> 2u)[word & 3u];
}

uint trp_joint_count()
{
    return TRP_CLIPS(TRP_CLIP_TABLE).x;
}

// The rest pose is one more clip, after the asset's own.
uint trp_rest_clip()
{
    return TRP_CLIPS(TRP_CLIP_TABLE).z;
}

uint trp_clip_cell(uint clip_index)
{
    return TRP_CLIP_TABLE + 1u + 4u * clip_index;
}

trp_cursor trp_rest_cursor()
{
    trp_cursor cursor;
    cursor.tracks = TRP_CLIPS(TRP_CLIP_TABLE).w;
    cursor.key = 0u;
    cursor.fraction = 0.0;
    cursor.map = 0u;
#if TRP_PACKED_KEYS
    cursor.segments = 0u;
#endif
    return cursor;
}

trp_cursor trp_seek(uint clip_index, uint phase)
{
    uvec4 header = TRP_CLIPS(trp_clip_cell(clip_index)); // key count, tracks, key phases, buckets
    trp_cursor cursor;
    cursor.tracks = header.y;
    cursor.map = TRP_CLIP_MAPS ? TRP_CLIPS(trp_clip_cell(clip_index) + 1u).z : 0u;
#if TRP_PACKED_KEYS
    cursor.segments = TRP_CLIPS(trp_clip_cell(clip_index) + 1u).w;
#endif
    if (phase >= TRP_PHASE_END) {
        cursor.key = header.x - 2u;
        cursor.fraction = 1.0;
    } else if (header.z == 0u) {
        uvec2 place = trp_wide_product(phase << 1u, header.x - 1u);
        cursor.key = place.y;
        cursor.fraction = float(place.x >> 1u) * TRP_PHASE_TO_FLOAT;
    } else {
        uint bucket_shift = TRP_CLIPS(trp_clip_cell(clip_index) + 1u).x;
        uint key = trp_clips_word(header.w + (phase >> bucket_shift));
        while (trp_clips_word(header.z + key + 1u) <= phase)
            key++;
        uint start = trp_clips_word(header.z + key);
        cursor.key = key;
        cursor.fraction = float(phase - start) / float(trp_clips_word(header.z + key + 1u) - start);
    }
    return cursor;
}

// The phase of a clip at a phase that counts strides from its first footfall.
uint trp_phase_by_footfalls(uint clip_index, uint stride_phase)
{
    uint cell = trp_clip_cell(clip_index);
    uint count = TRP_CLIPS(cell + 1u).y;
    uvec2 place = trp_wide_product(stride_phase << 1u, count);
    uint start = trp_clips_word(4u * (cell + 2u) + place.y);
    uint next = trp_clips_word(4u * (cell + 2u) + (place.y + 1u < count ? place.y + 1u : 0u));
    uint span = count == 1u ? TRP_PHASE_END : (next - start) & (TRP_PHASE_END - 1u);
    return (start + trp_wide_product(place.x, span).y) & (TRP_PHASE_END - 1u);
}

#if TRP_PACKED_KEYS
// Four words as one number, shifted right by up to 31 bits.
uvec4 trp_shift_words(uvec4 words, uint count)
{
    return (words >> count) | ((uvec4(words.yzw, 0u) << 1u) << (31u - count));
}

vec4 trp_unpack_key(uint track, uint segments, uint key)
{
    uint shift = segments & 31u, segment = min(key >> shift, segments >> 5u);
    uint cell = (track & ~TRP_TRACK_MOVES) + 2u * segment;
    uvec4 header = TRP_CLIPS(cell + 1u); // two words of steps, the widths, and the first key's word
    uvec4 widths = uvec4(header.z, header.z >> 8u, header.z >> 16u, header.z >> 24u) & 255u;
    uint first_bit = (key - (segment << shift)) * (widths.x + widths.y + widths.z + widths.w);
    uint word = header.w + (first_bit >> 5u);
    uvec4 from_x = trp_shift_words(uvec4(trp_clips_word(word), trp_clips_word(word + 1u), trp_clips_word(word + 2u),
                                         trp_clips_word(word + 3u)),
                                   first_bit & 31u);
    uvec4 from_y = trp_shift_words(from_x, widths.x), from_z = trp_shift_words(from_y, widths.y);
    uvec4 integers = uvec4(from_x.x, from_y.x, from_z.x, trp_shift_words(from_z, widths.z).x);
    integers &= (uvec4(1u, 1u, 1u, 1u) << widths) - 1u;
    uvec4 steps = uvec4(header.x << 16u, header.x, header.y << 16u, header.y) & 0xFFFF0000u;
    return uintBitsToFloat(TRP_CLIPS(cell)) + uintBitsToFloat(steps) * vec4(integers);
}

// The two keys around a cursor. A constant track gives its value twice.
void trp_read_keys(uint track, trp_cursor cursor, out vec4 before, out vec4 after)
{
    if (track < TRP_TRACK_MOVES) {
        before = uintBitsToFloat(TRP_CLIPS(track));
        after = before;
    } else {
        before = trp_unpack_key(track, cursor.segments, cursor.key);
        after = trp_unpack_key(track, cursor.segments, cursor.key + 1u);
    }
}
#else
// The two keys around a cursor. A constant track gives its value twice, since a branch would hold up the other reads.
void trp_read_keys(uint track, trp_cursor cursor, out vec4 before, out vec4 after)
{
    uint moves = track >> 31u;
    uint cell = (track & ~TRP_TRACK_MOVES) + moves * cursor.key;
    before = uintBitsToFloat(TRP_CLIPS(cell));
    after = uintBitsToFloat(TRP_CLIPS(cell + moves));
}
#endif

// A joint of the clip's own rig.
trp_transform trp_sample_tracks(trp_cursor cursor, uint joint)
{
    uvec4 tracks = TRP_CLIPS(cursor.tracks + joint);
    vec4 before, after;
    trp_transform local;
    trp_read_keys(tracks.y, cursor, before, after);
    local.translation = mix(before.xyz, after.xyz, cursor.fraction);
    trp_read_keys(tracks.z, cursor, before, after);
    local.scale = mix(before.xyz, after.xyz, cursor.fraction);
    trp_read_keys(tracks.x, cursor, before, after);
#if TRP_PACKED_KEYS
    before = normalize(before);
    after = normalize(after);
#endif
    local.rotation = trp_quat_slerp(before, after, cursor.fraction);
    return local;
}

trp_transform trp_rest_joint(uint joint)
{
    uint cell = trp_clip_cell(trp_rest_clip() + 1u) + 3u * joint;
    trp_transform local;
    local.rotation = uintBitsToFloat(TRP_CLIPS(cell));
    local.translation = uintBitsToFloat(TRP_CLIPS(cell + 1u).xyz);
    local.scale = uintBitsToFloat(TRP_CLIPS(cell + 2u).xyz);
    return local;
}

// Relative to the joint's parent.
trp_transform trp_sample_joint(trp_cursor cursor, uint joint)
{
    if (!TRP_CLIP_MAPS)
        return trp_sample_tracks(cursor, joint);
    uvec4 source = cursor.map != 0u ? TRP_CLIPS(cursor.map + joint) : uvec4(joint, 7u, 0u, 0u);
    trp_transform local = trp_sample_tracks(cursor, source.x);
    if (source.z != 0u) {
        vec4 turn = uintBitsToFloat(TRP_CLIPS(source.z)), shift = uintBitsToFloat(TRP_CLIPS(source.z + 1u));
        vec3 arm = 2.0 * cross(turn.xyz, local.translation);
        local.translation = shift.xyz + shift.w * (local.translation + turn.w * arm + cross(turn.xyz, arm));
        local.rotation = trp_quat_mul(turn, local.rotation);
        local.scale *= uintBitsToFloat(TRP_CLIPS(source.z + 2u).xyz);
    }
    trp_transform rest = trp_rest_joint(joint);
    local.rotation = (source.y & 1u) != 0u ? local.rotation : rest.rotation;
    local.translation = (source.y & 2u) != 0u ? local.translation : rest.translation;
    local.scale = (source.y & 4u) != 0u ? local.scale : rest.scale;
    return local;
}

float trp_sample_morph(trp_cursor cursor, uint morph)
{
    uint entry = cursor.tracks + trp_joint_count() + morph;
    if (TRP_CLIP_MAPS && cursor.map != 0u) {
        uint source = TRP_CLIPS(cursor.map + trp_joint_count() + morph).x;
        entry = source != 0xFFFFFFFFu ? cursor.tracks + source : trp_rest_cursor().tracks + trp_joint_count() + morph;
    }
    uint track = TRP_CLIPS(entry).x;
    if (track < TRP_TRACK_MOVES)
        return uintBitsToFloat(trp_clips_word(track));
#if TRP_PACKED_KEYS
    vec4 before, after;
    trp_read_keys(track, cursor, before, after);
    return mix(before.x, after.x, cursor.fraction);
#else
    uint word = track - TRP_TRACK_MOVES + cursor.key;
    return mix(uintBitsToFloat(trp_clips_word(word)), uintBitsToFloat(trp_clips_word(word + 1u)), cursor.fraction);
#endif
}

// The joint that holds a morph.
uint trp_morph_joint(uint morph)
{
    return TRP_CLIPS(trp_rest_cursor().tracks + trp_joint_count() + morph).y;
}

#endif
