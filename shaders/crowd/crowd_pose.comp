// Poses a batch, and sends each character to one rasteriser or the other in each view that sees it.
// job.x is the batch, and job.y the number of the page's first character.

// Without this, NVIDIA's OpenGL driver takes 1.4 times as long over the pass. Other compilers ignore it.
#pragma optionNV(unroll all)

#include "crowd_view.glsl"
#include "crowd_walk.glsl"

layout(DRAWN_POSE_GROUP_SIZE) in;

layout(std430, binding = BINDING_APPEARANCES) readonly restrict buffer appearance_block
{
    uvec4 appearances[];
};

layout(std430, binding = BINDING_WORK) restrict buffer work_block
{
    uint work[];
};

#include "crowd_batch.glsl"

const uint NO_PLACE = 0xFFFFFFFFu;

void send_to_hardware(uint view, uint batch, uint level, uint posed_index)
{
    uint place = NO_PLACE;
    for (uint material = 0u; material < frame.model.material_count; material++) {
        uint command = command_of(frame.views[view].commands, batch, material, level);
        if (work[command] > 0u && (material_flags(material) & MATERIAL_CUTOUT) == 0u) {
            uint rank = atomicAdd(work[command + 1u], 1u);
            place = place == NO_PLACE ? work[command + 4u] + rank : place;
        }
    }
    if (place != NO_PLACE)
        work[place] = posed_index;
    atomicAdd(work[WORK_HARDWARE_TOTAL], 1u);
}

void write_appearance(uint character, uint level, uint flags, uint first_cell)
{
    uint appearance = character * frame.model.appearance_cells;
    for (uint i = 1u; i < frame.model.appearance_cells; i++) {
        uvec4 hidden = appearances[appearance + i];
        POSED(first_cell + i) = hidden;
        flags |= hidden != uvec4(0u) ? POSED_HIDES_MESHES : 0u;
    }
    vec4 tint = uintBitsToFloat(appearances[appearance]);
    POSED(first_cell) = uvec4(packHalf2x16(tint.rg), packHalf2x16(vec2(tint.b, 0.0)), job.y + character,
                              level << POSED_LEVEL_SHIFT | flags);
}

void main()
{
    uint plan = plan_of(job.x), posed_index = gl_GlobalInvocationID.x;
    if (!is_in_batch(plan, posed_index))
        return;
    uint level = level_at(plan, posed_index), character = character_at(plan, level, posed_index);

    // Bounds for every pose are loose, so a character near the eye is judged again by the pose that it has.
    trp_mat34 placement = placement_of(character);
    vec4 bounds = placed_bounds(placement);
    bool is_unbounded = may_leave_bounds(job.y + character);
    uint flags = 0u, undecided = 0u;
    for (uint view = 0u; view < frame.view_count; view++) {
        bool is_seen = frame.view_count == 1u || in_view(view, bounds);
        if (is_seen && !is_unbounded && suits_compute(view, bounds))
            flags |= POSED_COMPUTE << view;
        else if (is_seen || is_unbounded)
            undecided |= 1u << view;
    }

    uint first_cell = posed_cell(posed_index);
    uint level_size = work[plan + PLAN_FIRST_POSED + level + 1u] - work[plan + PLAN_FIRST_POSED + level];
    bool is_tested = raster_rounds(level, level_size) > 1u;
    box extent = pose_character(character, frame.model.levels[level], placement, placement, first_cell,
                                is_tested || undecided != 0u);
    if (!is_last_run())
        return;
    vec4 sphere = vec4(extent.low + extent.high, distance(extent.low, extent.high) * frame.model.bulge) * 0.5;
    if (is_tested) {
        bool bulges = frame.model.bulge > 1.0;
        POSED(subject.scratch) = floatBitsToUint(vec4(sphere.xyz, bulges ? sphere.w : 0.0));
        POSED(subject.scratch + 1u) = floatBitsToUint(vec4(extent.high - extent.low, 0.0) * (bulges ? 0.0 : 0.5));
    }
    for (; undecided != 0u; undecided &= undecided - 1u) {
        uint view = uint(findLSB(undecided));
        if (!in_view(view, sphere))
            continue;
        if (suits_compute(view, sphere))
            flags |= POSED_COMPUTE << view;
        else
            send_to_hardware(view, job.x, level, posed_index);
    }
    write_appearance(character, level, flags, first_cell);
    work[frame.cutout_list + posed_index] = posed_index;
    // Only winners get a previous pose, but the hardware skins the others too.
    if ((frame.surfaces.flags & SURFACES_FIND_WINNERS) != 0u)
        POSED(first_cell + frame.surfaces.previous_poses).x = first_cell;
}
