// Reads the clock into one character's playback records. Define these first, beside what trp_clips.glsl needs:
//   TRP_RECORDS(cell)  reads one uvec4 of the records
//   TRP_LAYERS         the animator's layer_count, as a uint
//   TRP_SLOTS          and its slots_per_layer
// A 64-bit integer is a uvec2, low word first.
#ifndef TRP_RECORDS_GLSL
#define TRP_RECORDS_GLSL

#include "trp_clips.glsl"

#define TRP_LAYER_CELLS (2u + 2u * TRP_SLOTS)

#define TRP_BLEND_OVERRIDE 0u
#define TRP_BLEND_ADDITIVE 1u
#define TRP_BLEND_MESH_SPACE 2u

#define TRP_PLAY_CLAMP 1u
#define TRP_PLAY_PING_PONG 2u

#define TRP_REFERENCE_OWN_CLIP 0xFFFEu
#define TRP_REFERENCE_REST 0xFFFFu
#define TRP_LAYER_INACTIVE 0x80u
#define TRP_SLOT_BY_FOOTFALLS 0x01u

struct trp_layer {
    float weight; // 0 if it shows nothing
    uint mask;
    uint blend;
    uint slot_count;
    uint cell; // of its record
};

struct trp_sample {
    trp_cursor cursor;
    float share; // its weight over the sum of its own and all before it; 0 if the slot shows nothing
};

// What trp_resolve found. A layer's samples start at layer * TRP_SLOTS. Keep these small: with a kilobyte of such
// arrays NVIDIA's driver ran so few threads at once that posing took four times as long.
TRP_PER_THREAD trp_layer trp_layers[TRP_LAYERS];
TRP_PER_THREAD trp_sample trp_samples[TRP_LAYERS * TRP_SLOTS];

uvec2 trp_ticks_since(uvec2 anchor, uvec2 now)
{
    uvec2 elapsed = uvec2(now.x - anchor.x, now.y - anchor.y - (now.x < anchor.x ? 1u : 0u));
    return elapsed.y >= 0x80000000u ? uvec2(0u, 0u) : elapsed;
}

// position + floor(elapsed * rate / 2^32), for a signed rate.
uvec2 trp_advance_position(uvec2 position, uvec2 rate, uvec2 elapsed)
{
    uint top = elapsed.y * rate.y - (rate.y >= 0x80000000u ? elapsed.x : 0u);
    uvec2 moved = trp_wide_add(position, uvec2(trp_wide_product(elapsed.x, rate.x).y, top));
    moved = trp_wide_add(moved, trp_wide_product(elapsed.x, rate.y));
    return trp_wide_add(moved, trp_wide_product(elapsed.y, rate.x));
}

uint trp_phase_at(uvec2 position, uint mode)
{
    uint phase = position.x >> 1u;
    if (mode == TRP_PLAY_CLAMP && position.y != 0u)
        return position.y >= 0x80000000u ? 0u : TRP_PHASE_END;
    return mode == TRP_PLAY_PING_PONG && (position.y & 1u) != 0u ? TRP_PHASE_END - phase : phase;
}

float trp_ramp(uvec2 ends, uint rate, float elapsed)
{
    vec2 values = uintBitsToFloat(ends);
    float done = elapsed * uintBitsToFloat(rate);
    return rate == 0u || done >= 1.0 ? values.y : values.x * (1.0 - done) + values.y * done;
}

bool trp_is_active(uint character)
{
    return ((TRP_RECORDS(character * TRP_LAYERS * TRP_LAYER_CELLS + 1u).z >> 16u) & TRP_LAYER_INACTIVE) == 0u;
}

// motion is a slot's position and rate, and settings its second cell.
trp_cursor trp_slot_cursor(uvec4 motion, uvec4 settings, uvec2 elapsed)
{
    uint clip_index = settings.z & 0xFFFFu;
    uint phase = trp_phase_at(trp_advance_position(motion.xy, motion.zw, elapsed), (settings.z >> 16u) & 0xFFu);
    if (((settings.z >> 24u) & TRP_SLOT_BY_FOOTFALLS) != 0u)
        phase = trp_phase_by_footfalls(clip_index, phase);
    return trp_seek(clip_index, phase);
}

// What an additive layer takes away from one of its samples.
trp_sample trp_reference_sample(trp_layer layer, uint slot, float share)
{
    trp_sample reference;
    reference.cursor = trp_rest_cursor();
    reference.share = share;
    uint source = TRP_RECORDS(layer.cell + 1u).w & 0xFFFFu;
    if (share > 0.0 && source != TRP_REFERENCE_REST) {
        uvec4 settings = TRP_RECORDS(layer.cell + 3u + 2u * slot);
        reference.cursor = trp_seek(source == TRP_REFERENCE_OWN_CLIP ? settings.z & 0xFFFFu : source, settings.w);
    }
    return reference;
}

void trp_resolve_layer(uint layer, uint cell, uvec2 now, bool running)
{
    uvec4 timing = TRP_RECORDS(cell);       // anchor, fade rate, weight rate
    uvec4 header = TRP_RECORDS(cell + 1u);  // weight from and to; mask, flags and slot count; reference clip
    uvec2 elapsed = running ? trp_ticks_since(timing.xy, now) : uvec2(0u, 0u);
    float ticks = float(elapsed.y) * 4294967296.0 + float(elapsed.x);

    trp_layer resolved;
    resolved.mask = header.z & 0xFFFFu;
    resolved.blend = (header.z >> 16u) & 3u;
    resolved.slot_count = header.z >> 24u;
    resolved.cell = cell;
    float total = 0.0;
#pragma unroll
    for (uint slot = 0u; slot < TRP_SLOTS; slot++) {
        uvec4 settings = TRP_RECORDS(cell + 3u + 2u * slot); // weights; clip, mode and flags; reference phase
        float weight = slot < resolved.slot_count ? trp_ramp(settings.xy, timing.z, ticks) : 0.0;
        trp_sample found;
        found.cursor = trp_rest_cursor();
        found.share = 0.0;
        if (weight > 0.0) {
            found.cursor = trp_slot_cursor(TRP_RECORDS(cell + 2u + 2u * slot), settings, elapsed);
            found.share = total > 0.0 ? weight / (total + weight) : 1.0;
            total += weight;
        }
        trp_samples[layer * TRP_SLOTS + slot] = found;
    }
    resolved.weight = min(trp_ramp(header.xy, timing.w, ticks) * (total > 0.999999 ? 1.0 : total), 1.0);
    trp_layers[layer] = resolved;
}

// Works out what a character is playing at the tick `now`.
void trp_resolve(uint character, uvec2 now)
{
    bool running = trp_is_active(character);
#pragma unroll
    for (uint layer = 0u; layer < TRP_LAYERS; layer++)
        trp_resolve_layer(layer, (character * TRP_LAYERS + layer) * TRP_LAYER_CELLS, now, running);
}

#endif
