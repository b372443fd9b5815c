// How far a character's clips carry it, as src/play/events/root_motion.c works it out. A move is x and z along the
// ground, and then a turn about +Y.
#include "crowd_common.glsl"

layout(std430, binding = BINDING_CLIPS) readonly restrict buffer clip_block
{
    uvec4 clips[];
};

layout(std430, binding = BINDING_RECORDS) readonly restrict buffer record_block
{
    uvec4 records[];
};

// The root joint; for each clip, the word of its first motion key and how many it has; then the keys, three floats each.
layout(std430, binding = BINDING_MOTION) readonly restrict buffer motion_block
{
    uint motion[];
};

#define TRP_CLIPS(cell) clips[cell]
#define TRP_CLIP_TABLE frame.clip_table
#define TRP_CLIP_MAPS (CLIP_MAPS != 0u)
#define TRP_RECORDS(cell) records[cell]
#include "trp_records.glsl"

const float TURN = 6.28318531;

float wrapped(float angle)
{
    return angle - roundEven(angle * (1.0 / TURN)) * TURN;
}

// The sine and the cosine. GLSL's own may be out by a thousandth, which is a metre in a kilometre.
vec2 sine_and_cosine(float angle)
{
    float h = 0.5 * wrapped(angle), hh = h * h, h4 = hh * hh;
    float s = h * ((1.0 - hh / 6.0) + h4 * ((1.0 / 120.0 - hh / 5040.0) + h4 * (1.0 / 362880.0 - hh / 40530000.0)));
    float c = (1.0 - hh / 2.0) + h4 * ((1.0 / 24.0 - hh / 720.0) + h4 * (1.0 / 40320.0 - hh / 3696000.0));
    return vec2(2.0 * s * c, 1.0 - 2.0 * s * s);
}

vec2 turned(vec2 along, float angle)
{
    vec2 turn = sine_and_cosine(angle);
    return turn.y * along + turn.x * vec2(along.y, -along.x);
}

vec3 then(vec3 first, vec3 second)
{
    return vec3(first.xy + turned(second.xy, first.z), first.z + second.z);
}

vec3 undone(vec3 move)
{
    return vec3(turned(-move.xy, -move.z), -move.z);
}

// Equal moves end on a circle, so their sum is its chord.
vec3 repeated(vec3 move, float times)
{
    float half_turn = 0.5 * wrapped(move.z);
    float chord = abs(half_turn) > 1e-12 ? sine_and_cosine(times * half_turn).x / sine_and_cosine(half_turn).x : times;
    return vec3(turned(move.xy, (times - 1.0) * half_turn) * chord, 2.0 * times * half_turn);
}

vec3 motion_key(uint word)
{
    return uintBitsToFloat(uvec3(motion[word], motion[word + 1u], motion[word + 2u]));
}

vec3 clip_move(uvec2 keys, uint phase)
{
    float place = float(phase) / float(TRP_PHASE_END) * float(keys.y - 1u);
    uint key = min(uint(place), keys.y - 2u);
    return mix(motion_key(keys.x + 3u * key), motion_key(keys.x + 3u * key + 3u), place - float(key));
}

// The phase, and the number of the cycle.
uvec2 slot_place(uvec4 clock, uint settings, uvec2 elapsed)
{
    uvec2 position = trp_advance_position(clock.xy, clock.zw, elapsed);
    uint phase = trp_phase_at(position, (settings >> 16u) & 0xFFu);
    if (((settings >> 24u) & TRP_SLOT_BY_FOOTFALLS) == 0u)
        return uvec2(phase, position.y);
    phase = trp_phase_by_footfalls(settings & 0xFFFFu, phase);
    return uvec2(phase, position.y + (phase < trp_phase_by_footfalls(settings & 0xFFFFu, 0u) ? 1u : 0u));
}

vec3 slot_move(uvec4 clock, uint settings, uvec2 from, uvec2 to)
{
    uvec2 keys = uvec2(motion[1u + 2u * (settings & 0xFFFFu)], motion[2u + 2u * (settings & 0xFFFFu)]);
    if (keys.y == 0u)
        return vec3(0.0);
    uvec2 start = slot_place(clock, settings, from), end = slot_place(clock, settings, to);
    vec3 move = undone(clip_move(keys, start.x));
    if (((settings >> 16u) & 0xFFu) == 0u && start.y != end.y) {
        vec3 cycle = then(clip_move(keys, TRP_PHASE_END), undone(clip_move(keys, 0u)));
        move = then(move, repeated(cycle, float(int(end.y - start.y))));
    }
    return then(move, clip_move(keys, end.x));
}

float ticks_of(uvec2 ticks)
{
    return float(ticks.y) * 4294967296.0 + float(ticks.x);
}

vec3 piece_move(uint character, uvec2 from, uvec2 to)
{
    vec3 move = vec3(0.0);
    for (uint layer = 0u; layer < TRP_LAYERS; layer++) {
        uint cell = (character * TRP_LAYERS + layer) * TRP_LAYER_CELLS;
        uvec4 timing = records[cell], header = records[cell + 1u];
        uvec2 start = trp_ticks_since(timing.xy, from), end = trp_ticks_since(timing.xy, to);
        float middle = 0.5 * (ticks_of(start) + ticks_of(end));
        float mask = uintBitsToFloat(trp_clips_word(frame.masks + (header.z & 0xFFFFu) * frame.mask_stride + motion[0]));
        float hold = ((header.z >> 16u) & 3u) == TRP_BLEND_ADDITIVE ? 0.0 : mask * trp_ramp(header.xy, timing.w, middle);
        vec3 layer_move = vec3(0.0);
        float total = 0.0;
        for (uint slot = 0u; hold > 0.0 && slot < header.z >> 24u; slot++) {
            uvec4 settings = records[cell + 3u + 2u * slot];
            float weight = trp_ramp(settings.xy, timing.z, middle);
            total += weight;
            if (weight > 0.0)
                layer_move = mix(layer_move, slot_move(records[cell + 2u + 2u * slot], settings.z, start, end), weight / total);
        }
        move = mix(move, layer_move, hold * (total > 0.999999 ? 1.0 : total));
    }
    return move;
}
