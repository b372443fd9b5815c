// A character's joints and morphs before its modifiers: its layers and eases, or else the pose that it shows.
#include "crowd_extras.glsl"
#include "crowd_model.glsl"

layout(std430, binding = BINDING_RECORDS) readonly restrict buffer record_block
{
    uvec4 records[];
};

layout(std430, binding = BINDING_PALETTES) restrict buffer palette_block
{
    uvec4 palettes[];
};

// The character in hand.
struct posing {
    uint number;
    uvec2 clock; // which waits while it is inactive
    uint shown, eases;
    uint scratch; // the first cell of its own, where matrices and then model rotations wait for a joint's later children
    bool needs_facings;
};

posing subject;

#define TRP_POSE_SLOTS frame.model.stack_size
#define TRP_FACINGS(cell) POSED(subject.scratch + 3u * TRP_POSE_SLOTS + (cell))
#define TRP_RECORDS(cell) records[cell]
#include "crowd_clips.glsl"

// `character` counts from the start of the page, and job.y is the number of the page's first.
void begin_character(uint character, uint scratch)
{
    uvec2 now = uvec2(frame.now_low, frame.now_high);
    uvec2 clock = trp_is_active(character) ? now : records[character * TRP_LAYERS * TRP_LAYER_CELLS].xy;
    trp_resolve(character, now);
    uint number = job.y + character;
    subject = posing(number, clock, shown_rows(number), ease_rows(number), scratch, has_mesh_space_layer());
}

trp_transform blend_joint(uint joint, uint parent_slot, uint slot)
{
    if (subject.shown != 0u)
        return extras_transform(subject.shown + 3u * joint);
    // A joint that no clip moves, such as a shield's, is at rest in any blend.
    trp_transform local = trp_rest_joint(joint);
    if (model_cells[frame.model.moving_joints + joint].x != 0u || subject.needs_facings)
        local = trp_pose_joint(joint, parent_slot, slot);
    if (subject.eases != 0u) {
        trp_transform gap = extras_transform(subject.eases + 3u * joint);
        local = trp_transform(trp_quat_mul(gap.rotation, local.rotation), local.translation + gap.translation,
                              local.scale + gap.scale);
    }
    return local;
}

float blend_morph(uint morph)
{
    if (subject.shown != 0u)
        return extras_floats(subject.shown + 3u * trp_joint_count() + morph).x;
    float weight = trp_pose_morph(morph);
    if (subject.eases != 0u)
        weight += extras_floats(subject.eases + 3u * trp_joint_count() + morph).x;
    return weight;
}
