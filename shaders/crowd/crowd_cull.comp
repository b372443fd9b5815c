// Lists each visible character of a page under its level of detail, unless it covers no sample or the host's depth
// hides it. job.x is the number of characters, and job.y that of the first.
#include "crowd_unposed.glsl"

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_WORK) restrict buffer work_block
{
    uint work[];
};

layout(std430, binding = BINDING_RECORDS) readonly restrict buffer record_block
{
    uvec4 records[];
};

#define TRP_RECORDS(cell) records[cell]
#define TRP_CLIPS(cell) uvec4(0u) // nothing is sampled here
#include "trp_records.glsl"

shared uint group_counts[LEVEL_LIMIT];
shared uint group_skipped[LEVEL_LIMIT];
shared uint group_starts[LEVEL_LIMIT];
shared uint group_views[LEVEL_LIMIT]; // a bit for each view that sees one of a level's characters

const int MOST_TESTED_TILES = 1024;

bool is_behind_host(uint view, footprint print)
{
    ivec2 low = print.low / int(DEPTH_TILE_SIDE), size = print.high / int(DEPTH_TILE_SIDE) - low + 1;
    uint columns = (frame.views[view].width + DEPTH_TILE_SIDE - 1u) / DEPTH_TILE_SIDE;
    bool is_behind = frame.views[view].depth_tiles != 0u && size.x * size.y <= MOST_TESTED_TILES;
    for (int i = 0; is_behind && i < size.x * size.y; i++) {
        uvec2 tile = uvec2(low + ivec2(i % size.x, i / size.x));
        is_behind = uintBitsToFloat(work[frame.views[view].depth_tiles + tile.y * columns + tile.x]) > print.nearest;
    }
    return is_behind;
}

bool may_show(uint view, vec4 bounds)
{
    footprint print = unposed_footprint(view, bounds);
    return !is_empty(print) && !is_behind_host(view, print);
}

// The coarsest whose error shows in no view, or LEVEL_LIMIT for a character that is not drawn.
uint choose_level(uint character)
{
    trp_mat34 placement = placement_of(character);
    vec4 sphere = placed_bounds(placement);
    float stretch = largest_stretch(placement), hidden_error_m = 1e30;
    bool is_unbounded = may_leave_bounds(job.y + character);
    uint views = 0u;
    bool shows = is_unbounded || (frame.flags & FRAME_SKIPS) == 0u;
    for (uint view = 0u; view < frame.view_count; view++) {
        bool is_inside = in_view(view, sphere);
        if (is_inside || is_unbounded) {
            float w = nearest_w(view, vec4(sphere.xyz, frame.model.level_radius_m * stretch));
            w = is_inside ? max(w, 0.0) : abs(w); // those behind the eye are not all worth full detail
            hidden_error_m = min(hidden_error_m, frame.max_error_px * w / (frame.views[view].pixels_per_metre * stretch));
            views |= 1u << view;
            shows = shows || may_show(view, sphere);
        }
    }
    if (views == 0u || !trp_is_active(character) || has_empty_seat(character))
        return LEVEL_LIMIT;
    uint level = 0u;
    while (level + 1u < frame.model.level_count && frame.model.levels[level + 1u].error_m < hidden_error_m)
        level++;
    if (!shows) {
        atomicAdd(group_skipped[level], 1u);
        return LEVEL_LIMIT;
    }
    if ((group_views[level] & views) != views)
        atomicOr(group_views[level], views);
    return level;
}

void main()
{
    uint thread = gl_LocalInvocationIndex;
    if (thread < LEVEL_LIMIT)
        group_counts[thread] = group_skipped[thread] = group_views[thread] = 0u;
    barrier();

    uint character = gl_GlobalInvocationID.x;
    uint level = character < job.x ? choose_level(character) : LEVEL_LIMIT;
    uint rank = level < LEVEL_LIMIT ? atomicAdd(group_counts[level], 1u) : 0u;
    barrier();

    if (thread < LEVEL_LIMIT && group_skipped[thread] > 0u) {
        atomicAdd(work[WORK_TOTALS + thread], group_skipped[thread]);
        atomicAdd(work[WORK_SKIPPED_TOTAL], group_skipped[thread]);
    }
    if (thread < LEVEL_LIMIT && group_counts[thread] > 0u) {
        group_starts[thread] = atomicAdd(work[WORK_COUNTS + thread], group_counts[thread]);
        for (uint views = group_views[thread]; views != 0u; views &= views - 1u)
            atomicMax(work[WORK_VIEW_LEVELS + uint(findLSB(views))], thread + 1u);
    }
    barrier();

    if (level < LEVEL_LIMIT)
        work[frame.visible_lists + level * frame.page_size + group_starts[level] + rank] = character;
}
