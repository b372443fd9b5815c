// Poses a whole character in one thread. A joint's parent is usually the step before, and still in registers; the few
// that are needed again wait on a stack. Threads share nothing, and a skeleton may be of any size.
#include "crowd_model.glsl"

layout(std430, binding = BINDING_CLIPS) readonly restrict buffer clip_block
{
    uvec4 clips[];
};

layout(std430, binding = BINDING_RECORDS) readonly restrict buffer record_block
{
    uvec4 records[];
};

layout(std430, binding = BINDING_PALETTES) restrict buffer palette_block
{
    uvec4 palettes[];
};

// The first cell of the character's own, where matrices and then model rotations wait for a joint's later children.
uint walk_scratch;

#define TRP_POSE_SLOTS frame.model.stack_size
#define TRP_FACINGS(cell) palettes[walk_scratch + 3u * TRP_POSE_SLOTS + (cell)]
#define TRP_CLIPS(cell) clips[cell]
#define TRP_CLIP_TABLE frame.clip_table
#define TRP_CLIP_MAPS CLIP_MAPS
#define TRP_RECORDS(cell) records[cell]
#define TRP_MASK(mask, joint) uintBitsToFloat(trp_clips_word(frame.masks + (mask) * frame.mask_stride + (joint)))
#include "trp_pose.glsl"

struct box {
    vec3 low, high;
};

trp_mat34 read_matrix(uint cell)
{
    return trp_mat34_from_rows(uintBitsToFloat(palettes[cell]), uintBitsToFloat(palettes[cell + 1u]),
                               uintBitsToFloat(palettes[cell + 2u]));
}

void write_matrix(uint cell, trp_mat34 matrix)
{
    palettes[cell] = floatBitsToUint(matrix.x);
    palettes[cell + 1u] = floatBitsToUint(matrix.y);
    palettes[cell + 2u] = floatBitsToUint(matrix.z);
}

void write_bindings(uint first, uint count, trp_mat34 joint, uint palette)
{
    for (uint cell = first; cell < first + count * INVERSE_BIND_CELLS; cell += INVERSE_BIND_CELLS) {
        trp_mat34 inverse_bind =
            trp_mat34_from_rows(model_floats(cell), model_floats(cell + 1u), model_floats(cell + 2u));
        write_matrix(palette + 3u * model_cells[cell + 3u].x, trp_mat34_mul(joint, inverse_bind));
    }
}

// Writes the palette of the character that trp_resolve last read. If asked, gives a box around its vertices.
box walk_joints(uint walk, uint step_count, trp_mat34 placement, uint first_cell, bool measure)
{
    walk_scratch = first_cell + frame.model.posed_scratch;
    box extent = box(vec3(1e30), vec3(-1e30));
    trp_mat34 matrix = placement;
    uint held_stack_index = NO_STACK_INDEX;
    for (uint i = 0u; i < step_count; i++) {
        uvec4 walk_step = model_cells[walk + i];
        uint parent_stack_index = (walk_step.x >> 16u) & 0xFFu, stack_index = walk_step.x >> 24u;
        if (parent_stack_index == NO_STACK_INDEX)
            matrix = placement;
        else if (parent_stack_index != held_stack_index)
            matrix = read_matrix(walk_scratch + 3u * parent_stack_index);
        else if (stack_index != parent_stack_index)
            write_matrix(walk_scratch + 3u * parent_stack_index, matrix);
        held_stack_index = stack_index;

        trp_transform local = trp_pose_joint(walk_step.x & 0xFFFFu, parent_stack_index, stack_index);
        matrix = trp_mat34_mul(matrix, trp_mat34_from_transform(local));
        write_bindings(walk_step.y, walk_step.z, matrix, first_cell + frame.model.appearance_cells);
        if (measure && walk_step.z > 0u) {
            vec3 stretch = vec3(length(matrix.x.xyz), length(matrix.y.xyz), length(matrix.z.xyz));
            vec3 reach = stretch * uintBitsToFloat(walk_step.w);
            extent.low = min(extent.low, trp_mat34_origin(matrix) - reach);
            extent.high = max(extent.high, trp_mat34_origin(matrix) + reach);
        }
    }
    return extent;
}

void write_morphs(uint count, uint first_cell)
{
    vec4 weights = vec4(0.0);
    for (uint morph = 0u; morph < count; morph++) {
        weights[morph & 3u] = trp_pose_morph(morph);
        if ((morph & 3u) == 3u || morph + 1u == count)
            palettes[first_cell + (morph >> 2u)] = floatBitsToUint(weights);
    }
}
