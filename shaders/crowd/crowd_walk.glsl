// Poses a whole character in one thread. A joint's parent is usually the step before, and still in registers; the few
// that are needed again wait on a stack. Threads share nothing, and a skeleton may be of any size.
// Where RUNS is set, a walk is too long for one dispatch, and job.z says which part of it this one takes.
#include "crowd_model.glsl"
#include "crowd_modify.glsl"

struct box {
    vec3 low, high;
    float stretch; // the most of any joint
};

trp_mat34 read_matrix(uint cell)
{
    return trp_mat34_from_rows(uintBitsToFloat(POSED(cell)), uintBitsToFloat(POSED(cell + 1u)),
                               uintBitsToFloat(POSED(cell + 2u)));
}

void write_matrix(uint cell, trp_mat34 matrix)
{
    POSED(cell) = floatBitsToUint(matrix.x);
    POSED(cell + 1u) = floatBitsToUint(matrix.y);
    POSED(cell + 2u) = floatBitsToUint(matrix.z);
}

void take_in(inout box extent, trp_mat34 matrix, vec3 center, vec3 half_size)
{
    vec3 middle = trp_mat34_point(matrix, center);
    vec3 reach = trp_mat34_direction(trp_mat34_from_rows(abs(matrix.x), abs(matrix.y), abs(matrix.z)), half_size);
    extent.low = min(extent.low, middle - reach);
    extent.high = max(extent.high, middle + reach);
}

void write_bindings(uint first, uint count, trp_mat34 joint, uint palette, bool measure, inout box extent)
{
    for (uint cell = first; cell < first + count * INVERSE_BIND_CELLS; cell += INVERSE_BIND_CELLS) {
        trp_mat34 inverse_bind =
            trp_mat34_from_rows(model_floats(cell), model_floats(cell + 1u), model_floats(cell + 2u));
        trp_mat34 matrix = trp_mat34_mul(joint, inverse_bind);
        uvec4 place = model_cells[cell + 3u];
        write_matrix(palette + 3u * place.w, matrix);
        if (measure)
            take_in(extent, matrix, uintBitsToFloat(place.xyz), model_floats(cell + 4u).xyz);
    }
}

// The first and the one past the last of the steps or morphs that this dispatch takes. Run 0 is for the modifiers.
uvec2 share_of(uint count)
{
    if (RUNS == 0u)
        return uvec2(0u, count);
    return min((max(uvec2(job.z, job.z + 1u), 1u) - 1u) * frame.steps_per_run, count);
}

// Whether the dispatch ends the character's pose.
bool is_last_run()
{
    return RUNS == 0u || job.z + 1u == job.w;
}

// Writes the palette of the character in hand. If asked, gives a box around its vertices.
box walk_joints(level_layout level, trp_mat34 placement, uint first_cell, bool measure)
{
    bool is_modified = has_modified_joints();
    box extent = box(vec3(1e30), vec3(-1e30), 0.0);
    if (RUNS != 0u && job.z > 0u) {
        trp_mat34 kept = read_matrix(subject.scratch + frame.scratch_extent);
        extent = box(kept.x.xyz, kept.y.xyz, kept.z.x);
    }
    trp_mat34 matrix = placement;
    uint held_stack_index = NO_STACK_INDEX;
    uvec2 steps = share_of(level.step_count);
    for (uint i = steps.x; i < steps.y; i++) {
        uvec4 walk_step = model_cells[level.walk + i];
        uint parent_stack_index = (walk_step.x >> 16u) & 0xFFu, stack_index = walk_step.x >> 24u;
        if (parent_stack_index == NO_STACK_INDEX)
            matrix = placement;
        else if (parent_stack_index != held_stack_index)
            matrix = read_matrix(subject.scratch + 3u * parent_stack_index);
        else if (stack_index != parent_stack_index)
            write_matrix(subject.scratch + 3u * parent_stack_index, matrix);
        held_stack_index = stack_index;

        trp_transform local = final_joint(is_modified, walk_step.x & 0xFFFFu, parent_stack_index, stack_index);
        matrix = trp_mat34_mul(matrix, trp_mat34_from_transform(local));
        write_bindings(walk_step.y, walk_step.z, matrix, first_cell + frame.model.appearance_cells, measure, extent);
        if (EXTRAS != 0u && measure && level.morph_count > 0u) {
            vec3 stretch = vec3(length(matrix.x.xyz), length(matrix.y.xyz), length(matrix.z.xyz));
            extent.stretch = max(extent.stretch, max(stretch.x, max(stretch.y, stretch.z)));
        }
    }
    if (RUNS == 0u)
        return extent;
    if (held_stack_index != NO_STACK_INDEX)
        write_matrix(subject.scratch + 3u * held_stack_index, matrix);
    write_matrix(subject.scratch + frame.scratch_extent,
                 trp_mat34_from_rows(vec4(extent.low, 0.0), vec4(extent.high, 0.0), vec4(extent.stretch)));
    return extent;
}

void write_morphs(uint count, uint first_cell)
{
    vec4 weights = vec4(0.0);
    uvec2 morphs = share_of(count);
    for (uint morph = morphs.x; morph < morphs.y; morph++) {
        weights[morph & 3u] = blend_morph(morph);
        if ((morph & 3u) == 3u || morph + 1u == count)
            POSED(first_cell + (morph >> 2u)) = floatBitsToUint(weights);
    }
}

// Modifiers see the character at `world`, and the palette has `placement` in it.
box pose_character(uint character, level_layout level, trp_mat34 world, trp_mat34 placement, uint first_cell,
                   bool measure)
{
    begin_character(character, first_cell + frame.model.posed_scratch);
    if (HAS_EXTRA(EXTRAS_MODIFIERS) && (RUNS == 0u || job.z == 0u) && has_modified_joints())
        modify_joints(world);
    box extent = walk_joints(level, placement, first_cell, measure);
    uint morphs = first_cell + frame.model.posed_morphs;
    write_morphs(level.morph_count, morphs);
    if (HAS_EXTRA(EXTRAS_MODIFIERS) && is_last_run())
        modify_morphs(level.morph_count, morphs);
    if (EXTRAS == 0u)
        return extent;
    // A binding's box allows for the clips' morph weights, and these may be larger.
    for (uint morph = 0u; measure && is_last_run() && morph < level.morph_count; morph++) {
        float weight = uintBitsToFloat(POSED(morphs + (morph >> 2u))[morph & 3u]);
        float reach = abs(weight) * extras_floats(frame.extras.morphs + morph).x * extent.stretch;
        extent = box(extent.low - reach, extent.high + reach, extent.stretch);
    }
    return extent;
}
