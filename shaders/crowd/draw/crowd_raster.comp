// Skins and rasterises one cluster for several characters, leaving in each pixel the nearest triangle's reversed depth
// (1 is near, 0 is far) and name. With 64-bit atomics that is one step. Without, one run (job.y = 0) settles the depth
// and a second the name.
// job.x is the batch, and job.z the slice of it.
// SPARSE is for batches of which much is not drawn: hidden meshes, or those of other views. It
// looks before it skins, and that wait costs a tenth where everything is drawn. So does a workgroup with several rounds,
// which leaves out characters whose poses cover no pixel that they could win.
#include "crowd_model_words.glsl"
#include "crowd_vertex.glsl"

#define TEAM 32u          // threads that share a large triangle
#define SMALL_PIXELS 64.0 // in the box of a triangle that one thread takes alone

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_WORK) readonly restrict buffer work_block
{
    uint work[];
};

layout(std430, binding = BINDING_PIXELS) restrict buffer pixel_block
{
#ifdef WIDE_ATOMICS
    uint64_t pixels[];
#else
    uint pixel_words[];
#endif
};

#ifdef WIDE_ATOMICS
#define HELD_DEPTH(pixel) unpackUint2x32(pixels[pixel]).y
#else
#define HELD_DEPTH(pixel) pixel_words[2u * (pixel) + 1u]
#endif
#include "crowd_footprint.glsl"

shared vec2 corners[RASTER_VERTICES];
shared float reversed_depths[RASTER_VERTICES];
shared uint large_triangles[RASTER_TRIANGLES];
shared uint large_count;
shared uint chosen[LINE_THREADS]; // posed indices
shared uint chosen_count;

// This workgroup's share.
struct cluster_job {
    uint vertices, vertex_count;
    uint first_triangle, triangle_count;
    uint first_posed, character_count;
    uint per_round, rounds;
    bool chooses; // first_posed is then a place among the chosen
};

struct triangle {
    vec2 a, b, c;
    vec2 low, size; // of the box of pixels to try
    vec3 reversed_depth;  // at each corner, over twice the area
    float least_weight; // just below 0, so that rounding lets no pixel fall between two triangles
    uint name;
};

uint posed_index_of(cluster_job cluster, uint character)
{
    return cluster.chooses ? chosen[cluster.first_posed + character] : cluster.first_posed + character;
}

void write_pixel(uint pixel, uint reversed_depth, uint name)
{
#ifdef WIDE_ATOMICS
    atomicMax(pixels[pixel], packUint2x32(uvec2(name, reversed_depth)));
#else
    uint held = pixel_words[2u * pixel + 1u];
    if (job.y == 0u) {
        if (held < reversed_depth && atomicMax(pixel_words[2u * pixel + 1u], reversed_depth) < reversed_depth)
            pixel_words[2u * pixel] = 0u;
    } else if (held == reversed_depth) {
        atomicMax(pixel_words[2u * pixel], name);
    }
#endif
}

float cross_2d(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

void try_pixel(triangle t, vec2 pixel)
{
    vec2 a = t.a - pixel, b = t.b - pixel, c = t.c - pixel;
    vec3 weights = vec3(cross_2d(b, c), cross_2d(c, a), cross_2d(a, b));
    float reversed_depth = dot(weights, t.reversed_depth);
    if (min(weights.x, min(weights.y, weights.z)) >= t.least_weight && reversed_depth >= 0.0) {
        uint index = uint(pixel.y) * frame.view.width + uint(pixel.x);
        write_pixel(index, floatBitsToUint(abs(reversed_depth)) | PIXEL_UNSHADED, t.name);
    }
}

// Exact for the small numbers here, and much faster than an integer division.
uint quotient(uint index, uint count)
{
    return uint((float(index) + 0.5) * (1.0 / float(count)));
}

// False if the triangle faces away or has no pixel centre in its box.
bool set_up(cluster_job cluster, uint index, out triangle t)
{
    uint character = quotient(index, cluster.triangle_count);
    uint number = cluster.first_triangle + index - character * cluster.triangle_count;
    uint word = model_word(frame.model.triangles + number);
    uvec3 vertex = character * cluster.vertex_count + (uvec3(word, word >> 8u, word >> 16u) & 0xFFu);
    t.a = corners[vertex.x];
    t.b = corners[vertex.y];
    t.c = corners[vertex.z];
    vec2 low = min(t.a, min(t.b, t.c)), high = max(t.a, max(t.b, t.c));
    t.low = max(ceil(low), 0.0);
    t.size = min(floor(high) + 1.0, vec2(frame.view.width, frame.view.height)) - t.low;

    bool drawn = t.size.x > 0.0 && t.size.y > 0.0;
    if (drawn) {
        float area = cross_2d(t.b - t.a, t.c - t.a);
        drawn = abs(area) > 0.0 && (faces_the_eye(area) || (word & TRIANGLE_DOUBLE_SIDED) != 0u);
        if (area < 0.0) {
            vec2 b = t.b;
            t.b = t.c;
            t.c = b;
            vertex.yz = vertex.zy;
        }
        t.reversed_depth =
            vec3(reversed_depths[vertex.x], reversed_depths[vertex.y], reversed_depths[vertex.z]) / abs(area);
        t.least_weight = (high.x - low.x) * (high.y - low.y) * -1.2e-7;
        t.name = posed_index_of(cluster, character) << frame.model.triangle_bits | number;
    }
    return drawn;
}

cluster_job find_cluster(uint plan, uint group)
{
    uint level = frame.model.level_count - 1u;
    while (group < work[plan + PLAN_FIRST_GROUP + level])
        level--;
    uint index = group - work[plan + PLAN_FIRST_GROUP + level];
    uint cluster_count = frame.model.levels[level].cluster_count;
    uint start = work[plan + PLAN_FIRST_POSED + level], end = work[plan + PLAN_FIRST_POSED + level + 1u];
    uint per_round = frame.model.levels[level].characters_per_group, rounds = raster_rounds(level, end - start);
    uvec4 cluster = model_cells[frame.model.levels[level].clusters + index % cluster_count];
    uint first_posed = start + index / cluster_count * per_round * rounds;
    return cluster_job(cluster.x, cluster.y, cluster.z, cluster.w, first_posed, min(per_round * rounds, end - first_posed),
                       per_round, rounds, SPARSE != 0u || rounds > 1u);
}

bool is_for_this_view(uint flags)
{
    return (flags & POSED_COMPUTE << frame.view.number) != 0u;
}

bool may_show(uint posed)
{
    uint cell = posed + frame.model.posed_scratch;
    footprint print = footprint_of(frame.view.number, TRP_PALETTE(cell), TRP_PALETTE(cell + 1u).xyz, SNAP_PX);
    return !is_empty(print) && !is_covered(print);
}

void choose_characters(inout cluster_job cluster)
{
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u)
        chosen_count = 0u;
    barrier();
    if (cluster.chooses && thread < cluster.character_count) {
        uint posed = posed_cell(cluster.first_posed + thread);
        if (is_for_this_view(POSED(posed).w) && (cluster.rounds == 1u || may_show(posed)))
            chosen[atomicAdd(chosen_count, 1u)] = cluster.first_posed + thread;
    }
    barrier();
    if (cluster.chooses) {
        cluster.first_posed = 0u;
        cluster.character_count = chosen_count;
    }
}

void place_vertex(cluster_job cluster, uint index)
{
    uint character = quotient(index, cluster.vertex_count);
    uint cell = cluster.vertices + index - character * cluster.vertex_count;
    uint posed = posed_cell(posed_index_of(cluster, character));
    uvec4 head = model_cells[cell];
    uint flags = POSED(posed).w;
    if (SPARSE != 0u && (flags & POSED_HIDES_MESHES) != 0u && is_hidden(posed, head.w & 0xFFFFu)) {
        corners[index] = vec2(-2.0);
        return;
    }
    uint extras = VERTEX_EXTRAS != 0u ? model_cells[cell + 2u * cluster.vertex_count].x : 0u;

    vec3 position = uintBitsToFloat(head.xyz), normal = vec3(0.0);
    trp_mat34 matrix = deform(posed, model_cells[cell + cluster.vertex_count], extras, position, normal);
    vec4 screen = project(trp_mat34_point(matrix, position));
    corners[index] = is_for_this_view(flags) ? screen.xy : vec2(-2.0);
    reversed_depths[index] = screen.z;
}

void draw_alone(triangle t)
{
    vec2 end = t.low + t.size;
    for (vec2 pixel = t.low; pixel.y < end.y;) {
        try_pixel(t, pixel);
        pixel = pixel.x + 1.0 < end.x ? vec2(pixel.x + 1.0, pixel.y) : vec2(t.low.x, pixel.y + 1.0);
    }
}

void draw_small_triangles(cluster_job cluster)
{
    for (uint i = gl_LocalInvocationIndex; i < cluster.character_count * cluster.triangle_count; i += LINE_THREADS) {
        triangle t;
        if (set_up(cluster, i, t)) {
            if (t.size.x * t.size.y > SMALL_PIXELS)
                large_triangles[atomicAdd(large_count, 1u)] = i;
            else
                draw_alone(t);
        }
    }
}

// Carries a place that is past the end of its row on to the rows below.
vec2 wrap_row(vec2 place, float width)
{
    float rows = floor((place.x + 0.5) / width);
    return vec2(place.x - rows * width, place.y + rows);
}

void draw_large_triangles(cluster_job cluster)
{
    for (uint i = gl_LocalInvocationIndex / TEAM; i < large_count; i += LINE_THREADS / TEAM) {
        triangle t;
        set_up(cluster, large_triangles[i], t);
        vec2 place = wrap_row(vec2(gl_LocalInvocationIndex % TEAM, 0.0), t.size.x);
        for (; place.y < t.size.y; place = wrap_row(vec2(place.x + float(TEAM), place.y), t.size.x))
            try_pixel(t, t.low + place);
    }
}

void draw_round(cluster_job cluster)
{
    if (gl_LocalInvocationIndex == 0u)
        large_count = 0u;
    for (uint i = gl_LocalInvocationIndex; i < cluster.character_count * cluster.vertex_count; i += LINE_THREADS)
        place_vertex(cluster, i);
    barrier();
    draw_small_triangles(cluster);
    barrier();
    draw_large_triangles(cluster);
}

void main()
{
    uint plan = plan_of(job.x), group = (job.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    cluster_job cluster = cluster_job(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false);
    if (group < work[plan + PLAN_FIRST_GROUP + frame.model.level_count])
        cluster = find_cluster(plan, group);
    choose_characters(cluster);

    uint left = cluster.character_count;
    for (uint i = 0u; i < RASTER_ROUNDS; i++) {
        cluster.character_count = min(left, cluster.per_round);
        draw_round(cluster);
        cluster.first_posed += cluster.character_count;
        left -= cluster.character_count;
#ifndef WEBGPU // whose compiler cannot see that the whole workgroup leaves together
        if (left == 0u)
            break;
#endif
        barrier();
    }
}
