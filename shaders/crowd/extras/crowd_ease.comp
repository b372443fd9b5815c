// Works out what is left of each block's inertial cuts, as src/pose/adjust/inertia.c does, and writes that as its rows.
// A thread takes one joint or morph of one block, so the characters that are not easing never wait for those that are.
// job is the first block, the first cut and the one past the last, and how many blocks.
#define EXTRAS_ACCESS
#include "crowd_extras.glsl"
#include "crowd_rotations.glsl"

layout(local_size_x = POSE_THREADS) in;

#define TRP_POSE_SLOTS 1u
#define TRP_RECORDS(cell) extras[cell]
#include "crowd_clips.glsl"

// A rotation vector, a translation and a scale. A morph's weight is the translation's x.
#define gap mat3

void resolve_cut(uint cut, bool after, uint ticks)
{
    uint changed_layers = extras[cut].w >> 16u, cell = cut + 1u;
    for (uint layer = 0u; layer < TRP_LAYERS; layer++) {
        bool changed = ((changed_layers >> layer) & 1u) != 0u;
        uint second = cell + 2u + 2u * (extras[cell + 1u].z >> 24u);
        trp_resolve_layer(layer, after && changed ? second : cell, uvec2(ticks, 0u), true);
        cell = changed ? second + 2u + 2u * (extras[second + 1u].z >> 24u) : second;
    }
}

trp_transform pose_item(uint item)
{
    trp_transform local = trp_transform(TRP_QUAT_IDENTITY, vec3(0.0), vec3(0.0));
    if (item >= trp_joint_count()) {
        local.translation.x = trp_pose_morph(item - trp_joint_count());
        return local;
    }
    uint first = has_mesh_space_layer() ? 0u : depth_of(item);
    for (uint depth = first; depth <= depth_of(item); depth++)
        local = trp_pose_joint(ancestor_at(item, depth), depth == first ? TRP_POSE_SLOTS : 0u, 0u);
    return local;
}

// The short way round at first, and then the way of the first sample.
gap gap_between(trp_transform from, trp_transform to, vec3 way)
{
    vec4 turn = trp_quat_mul(from.rotation, trp_quat_conjugate(to.rotation));
    turn = dot(vec4(way, 2.0), turn) < 0.0 ? -turn : turn;
    return gap(trp_direction(turn.xyz) * angle_of(turn), from.translation - to.translation, from.scale - to.scale);
}

gap gap_left(uint cut, uint item, float done, float ticks)
{
    gap start = gap(0.0), last = start, first_step = start, second_step = start;
    trp_transform before;
    for (uint i = 0u; i < 6u; i++) {
        resolve_cut(cut, i % 2u == 1u, i / 2u * CUT_SAMPLE_STEP);
        trp_transform posed = pose_item(item);
        if (i % 2u == 1u) {
            gap sampled = gap_between(before, posed, start[0]);
            start = i == 1u ? sampled : start;
            first_step = second_step;
            second_step = sampled - last;
            last = sampled;
        }
        before = posed;
    }
    float left = 1.0 - done, left_4 = left * left * left * left;
    for (int i = 0; i < 3; i++) {
        bool stepped = length(first_step[i]) > 4.0 * length(second_step[i]) + 1e-2;
        start[i] = left_4 * (start[i] * (1.0 + 4.0 * done) +
                             (stepped ? second_step[i] : first_step[i]) * (ticks / float(CUT_SAMPLE_STEP)));
    }
    return start;
}

void main()
{
    uint item = gl_GlobalInvocationID.x % frame.extras.row_count;
    uint index = job.x + gl_GlobalInvocationID.x / frame.extras.row_count;
    if (index >= job.x + job.w)
        return;
    uint block = frame.extras.cuts + index * frame.extras.cut_cells;
    uint owner = frame.extras.eases + index * (1u + frame.extras.row_cells);
    bool is_joint = item < trp_joint_count();
    uint row = owner + 1u + (is_joint ? 3u * item : 2u * trp_joint_count() + item);
    uvec4 head = extras[block]; // owner, size, and the tick at which its clock stopped
    uvec2 now = head.w >= 0x80000000u ? uvec2(frame.now_low, frame.now_high) : head.zw;

    trp_transform sum = trp_transform(TRP_QUAT_IDENTITY, vec3(0.0), vec3(0.0));
    if (job.y > 0u && is_joint)
        sum = extras_transform(row);
    else if (job.y > 0u)
        sum.translation = extras_floats(row).xyz;
    bool is_easing = false;
    for (uint i = 0u, cut = block + 1u; cut <= block + head.y / 16u; i++, cut += (extras[cut].w & 0xFFFFu) / 16u) {
        uvec2 elapsed = trp_ticks_since(extras[cut].xy, now);
        float ticks = float(elapsed.y) * 4294967296.0 + float(elapsed.x), done = ticks * extras_floats(cut).z;
        is_easing = is_easing || done < 1.0;
        if (done < 1.0 && i >= job.y && i < job.z) {
            gap left = gap_left(cut, item, done, ticks);
            float half_angle = 0.5 * length(left[0]);
            sum.rotation = trp_quat_mul(sum.rotation, vec4(trp_direction(left[0]) * sin(half_angle), cos(half_angle)));
            sum.translation += left[1];
            sum.scale += left[2];
        }
    }
    if (item == 0u)
        extras[owner] = uvec4(is_easing ? head.x : 0xFFFFFFFFu);
    if (is_easing && is_joint) {
        extras[row] = floatBitsToUint(sum.rotation);
        extras[row + 2u] = uvec4(floatBitsToUint(sum.scale), 0u);
    }
    if (is_easing)
        extras[is_joint ? row + 1u : row] = uvec4(floatBitsToUint(sum.translation), 0u);
}
