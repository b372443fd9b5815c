#include "asset/gpu_tables/packed_track.h"

#include "asset/clip/layout.h"

/* Two cells. */
typedef struct packed_segment {
    float origins[4];
    uint16_t steps[4];
    uint8_t widths[4];
    uint32_t first_word;
} packed_segment;

/* Gives each component's field, or TRP_NONE where it is 1. */
static void list_fields(const trp_keys *keys, uint32_t group, uint32_t lane, uint32_t fields[4])
{
    const uint32_t track = trp_moving_track(keys->moving[group], lane);
    fields[0] = track;
    fields[1] = fields[2] = fields[3] = TRP_NONE;
    if (group >= keys->joint_group_count)
        return;
    const trp_track_form form = keys->blocks[track / TRP_GROUP_LANES].forms[track % TRP_GROUP_LANES];
    for (uint32_t c = 0; c < TRP_BLOCK_PLANES; c++) {
        fields[c] = TRP_NONE;
        fields[form == TRP_FORM_HOLDS_X >> c ? 3 : c] = trp_track_field(keys, track, c);
    }
    if (form == TRP_FORM_FOUR_FIELDS)
        fields[3] = trp_track_field(keys, track, 3);
}

static void write_keys(const trp_segment *segment, const uint32_t fields[4], const uint8_t widths[4], uint32_t *words)
{
    uint64_t bit = 0;
    for (size_t key = 0; key < segment->key_count; key++) {
        for (uint32_t c = 0; c < 4; bit += widths[c++]) {
            if (widths[c] == 0)
                continue;
            const trp_plane *plane = &segment->planes[fields[c] / TRP_GROUP_LANES];
            const uint32_t lane = fields[c] % TRP_GROUP_LANES;
            const uint64_t integer =
                trp_field_bits(plane, lane, segment->keys + key * segment->key_bytes) / trp_field_unit(plane, lane);
            words[bit / 32] |= (uint32_t)(integer << bit % 32);
            if (bit % 32 + widths[c] > 32)
                words[bit / 32 + 1] |= (uint32_t)(integer >> (32 - bit % 32));
        }
    }
}

uint64_t trp_pack_track(const trp_keys *keys, uint32_t group, uint32_t lane, uint64_t first_word, uint32_t *words)
{
    uint32_t fields[4];
    list_fields(keys, group, lane, fields);
    uint64_t word_count = (uint64_t)keys->segment_count * sizeof(packed_segment) / sizeof *words;
    for (size_t i = 0; i < keys->segment_count; i++) {
        const trp_segment *segment = &keys->segments[i];
        packed_segment packed = {.first_word = (uint32_t)(first_word + word_count)};
        uint64_t key_bits = 0;
        for (uint32_t c = 0; c < 4; c++) {
            const trp_field field =
                fields[c] != TRP_NONE ? trp_segment_field(segment, fields[c]) : (trp_field){.origin = 1};
            packed.origins[c] = field.origin;
            packed.steps[c] = field.step;
            key_bits += packed.widths[c] = field.width;
        }
        if (words) {
            memcpy((uint8_t *)words + i * sizeof packed, &packed, sizeof packed);
            write_keys(segment, fields, packed.widths, words + word_count);
        }
        word_count += (key_bits * segment->key_count + 31) / 32;
    }
    return word_count;
}
