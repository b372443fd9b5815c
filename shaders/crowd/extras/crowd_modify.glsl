// Modifiers, as src/asset/modifier.h sets them out. They need joints that the walk has yet to reach, so the chain, which
// is every joint that one reads or turns, is posed ahead of it into the character's scratch.
#include "crowd_blend.glsl"
#include "crowd_rotations.glsl"

trp_transform read_local(uint place)
{
    uint cell = subject.scratch + frame.extras.scratch_chain + 3u * place;
    return trp_transform(uintBitsToFloat(POSED(cell)), uintBitsToFloat(POSED(cell + 1u).xyz),
                         uintBitsToFloat(POSED(cell + 2u).xyz));
}

void write_rotation(uint place, vec4 rotation)
{
    POSED(subject.scratch + frame.extras.scratch_chain + 3u * place) = floatBitsToUint(rotation);
}

void write_local(uint place, trp_transform local)
{
    uint cell = subject.scratch + frame.extras.scratch_chain + 3u * place;
    write_rotation(place, local.rotation);
    POSED(cell + 1u) = uvec4(floatBitsToUint(local.translation), 0u);
    POSED(cell + 2u) = uvec4(floatBitsToUint(local.scale), 0u);
}

#include "crowd_aim.glsl"
#include "crowd_feet.glsl"

uint rule_cell(uint modifier)
{
    return frame.extras.rules + modifier * RULE_CELLS;
}

// Gives its weight. A pose that is shown has had its modifiers.
float read_modifier(uint modifier, out vec4 value)
{
    uint cell = frame.extras.values + modifier * frame.extras.value_stride + 3u * subject.number;
    uvec4 fade = extras[cell + 2u]; // anchor, rate, weights
    uvec2 elapsed = trp_ticks_since(fade.xy, subject.clock);
    float ticks = float(elapsed.y) * 4294967296.0 + float(elapsed.x);
    float done = fade.z == 0u ? 1.0 : min(ticks * uintBitsToFloat(fade.z), 1.0);
    value = extras_floats(cell) * (1.0 - done) + extras_floats(cell + 1u) * done;
    vec2 weights = unpackUnorm2x16(fade.w);
    return subject.shown != 0u ? 0.0 : weights.x * (1.0 - done) + weights.y * done;
}

bool has_modified_joints()
{
    if (!HAS_EXTRA(EXTRAS_MODIFIERS))
        return false;
    vec4 value;
    for (uint i = 0u; i < frame.extras.rule_count; i++) {
        if (extras[rule_cell(i)].x != RULE_MORPH && read_modifier(i, value) > 0.0)
            return true;
    }
    return false;
}

void override_joint(uvec4 rule, vec4 value, float weight)
{
    trp_transform local = read_local(rule.y);
    if (rule.x == RULE_ROTATION)
        local.rotation = trp_quat_slerp(local.rotation, unit_rotation(value), weight);
    else if (rule.x == RULE_TRANSLATION)
        local.translation = local.translation * (1.0 - weight) + value.xyz * weight;
    else
        local.scale = local.scale * (1.0 - weight) + value.xyz * weight;
    write_local(rule.y, local);
}

void modify_joints(trp_mat34 placement)
{
    for (uint place = 0u; place < frame.extras.chain_count; place++) {
        uvec4 entry = extras[frame.extras.chain + place];
        write_local(place, blend_joint(entry.x, entry.y, entry.z));
    }
    for (uint i = 0u; i < frame.extras.rule_count; i++) {
        uvec4 rule = extras[rule_cell(i)];
        vec4 value;
        float weight = read_modifier(i, value);
        if (weight > 0.0 && rule.x == RULE_AIM)
            aim(rule_cell(i), placement, value.xyz, weight);
        else if (HAS_EXTRA(EXTRAS_FEET) && weight > 0.0 && rule.x == RULE_FEET)
            place_feet(rule_cell(i), placement, weight);
        else if (weight > 0.0 && rule.x != RULE_MORPH)
            override_joint(rule, value, weight);
    }
}

void modify_morphs(uint count, uint first_cell)
{
    for (uint i = 0u; i < frame.extras.rule_count; i++) {
        uvec4 rule = extras[rule_cell(i)];
        if (rule.x == RULE_MORPH && rule.y < count) {
            vec4 value;
            float weight = read_modifier(i, value);
            float blended = uintBitsToFloat(POSED(first_cell + (rule.y >> 2u))[rule.y & 3u]);
            POSED(first_cell + (rule.y >> 2u))[rule.y & 3u] =
                floatBitsToUint(blended * (1.0 - weight) + value.x * weight);
        }
    }
}

// A joint of the chain is not blended again, unless a mesh-space layer needs that for its children.
trp_transform final_joint(bool is_modified, uint joint, uint parent_slot, uint slot)
{
    if (!HAS_EXTRA(EXTRAS_MODIFIERS))
        return blend_joint(joint, parent_slot, slot);
    uint place = is_modified ? extras[joint].y : NOT_IN_CHAIN;
    trp_transform local = trp_transform(TRP_QUAT_IDENTITY, vec3(0.0), vec3(1.0));
    if (place == NOT_IN_CHAIN || subject.needs_facings)
        local = blend_joint(joint, parent_slot, slot);
    if (place != NOT_IN_CHAIN)
        local = read_local(place);
    return local;
}
