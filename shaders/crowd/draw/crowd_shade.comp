// Shades each pixel that the batch in hand won, while its palettes still exist. One run takes the pixels of material
// job.x, whose maps are bound, and of every material that has none. With DEPTH_ONLY it only marks the tiles.
#pragma optionNV(unroll all) // as in crowd_pose.comp

#include "crowd_model_words.glsl"
#include "crowd_surface.glsl"
#include "crowd_vertex.glsl"

layout(local_size_x = SHADE_WIDTH, local_size_y = SHADE_HEIGHT) in;

layout(std430, binding = BINDING_PIXELS) restrict buffer pixel_block
{
    uvec2 pixels[];
};

#ifdef SURFACES
#include "crowd_leave_surface.glsl"
#include "crowd_previous_vertex.glsl"
#endif

// The corners' weights at a point of the screen, corrected for perspective. Corners are as project() gives them.
vec3 weights_at(vec2 pixel, vec4 a, vec4 b, vec4 c)
{
    vec3 x = vec3(a.x, b.x, c.x) - pixel.x, y = vec3(a.y, b.y, c.y) - pixel.y;
    vec3 weights = cross(x, y) * vec3(a.w, b.w, c.w);
    float sum = weights.x + weights.y + weights.z;
    return sum != 0.0 ? weights / sum : vec3(1.0 / 3.0);
}

fragment interpolate(vec2 pixel, world_vertex a, world_vertex b, world_vertex c, out vec3 weights)
{
    vec4 screen_a = project(a.position), screen_b = project(b.position), screen_c = project(c.position);
    vec3 exact = weights_at(pixel, screen_a, screen_b, screen_c);
    // Rounding can leave the pixel just outside a sliver that won it.
    weights = max(exact, 0.0);
    weights /= weights.x + weights.y + weights.z;

    fragment f;
    mat3x2 uvs = mat3x2(a.uv, b.uv, c.uv);
    f.position = mat3(a.position, b.position, c.position) * weights;
    f.normal = mat3(a.normal, b.normal, c.normal) * weights;
    f.tangent = mat3x4(a.tangent, b.tangent, c.tangent) * weights;
    f.color = mat3x4(a.color, b.color, c.color) * weights;
    f.uv = uvs * weights;
    f.uv_dx = uvs * (weights_at(pixel + vec2(1.0, 0.0), screen_a, screen_b, screen_c) - exact);
    f.uv_dy = uvs * (weights_at(pixel + vec2(0.0, 1.0), screen_a, screen_b, screen_c) - exact);
    f.pixel = pixel + vec2(ivec2(frame.view.viewport_x, frame.view.viewport_y)) + 0.5;
    f.front_facing = faces_the_eye(determinant(mat2(screen_b.xy - screen_a.xy, screen_c.xy - screen_a.xy)));
    return f;
}

void shade_pixel(uvec2 pixel)
{
    uint index = pixel.y * frame.view.width + pixel.x;
    uvec2 held = pixels[index];
#ifdef SURFACES
    if (DEPTH_ONLY != 0u)
        note_winner(held.x >> frame.model.triangle_bits);
#else
    pixels[tile_entry(pixel / TILE_SIDE)].x = 1u;
#endif
    if (DEPTH_ONLY != 0u)
        return;

    uint first_index = 3u * (held.x & ((1u << frame.model.triangle_bits) - 1u));
    uvec3 corners = uvec3(model_word(first_index), model_word(first_index + 1u), model_word(first_index + 2u));
    uint material = vertex_material(corners.x);
    if (material != job.x && (material_flags(material) & MATERIAL_MAPS) != 0u)
        return;

    uint posed = posed_cell(held.x >> frame.model.triangle_bits);
#ifdef SURFACES
    uint previous = previous_pose(posed);
#endif
    world_vertex a = skin_vertex(posed, corners.x), b = skin_vertex(posed, corners.y), c = skin_vertex(posed, corners.z);
    vec3 weights;
    fragment f = interpolate(vec2(pixel), a, b, c, weights);
    f.material = material;
    f.mesh = vertex_mesh(corners.x);
    f.appearance = POSED(posed);
#ifdef SURFACES
    vec3 before = f.position;
    if (previous != posed)
        before = mat3(previous_position(previous, corners.x), previous_position(previous, corners.y),
                      previous_position(previous, corners.z)) * weights;
    pixels[index].y = held.y & ~PIXEL_UNSHADED;
    leave_surface(pixel, held.y & ~PIXEL_UNSHADED, surface_of(f, base_color_of(f).rgb), before);
#else
    vec3 color = shade_fragment(f, base_color_of(f).rgb);
    uint word = frame.view.colors != 0u ? floatBitsToUint(color.r) : packUnorm4x8(vec4(color, 1.0));
    pixels[index] = uvec2(word, held.y & ~PIXEL_UNSHADED);
    if (frame.view.colors != 0u)
        pixels[frame.view.colors + index] = floatBitsToUint(color.gb);
#endif
}

uvec2 pixel_in(uint stripe)
{
    return gl_GlobalInvocationID.xy + uvec2(0u, stripe * gl_NumWorkGroups.y * SHADE_HEIGHT);
}

// A far batch wins few pixels, so a thread looks at several at once. They are far apart, which shares out the work.
void main()
{
    uint won = 0u;
    for (uint stripe = 0u; stripe < SHADE_STRIPES; stripe++) {
        uvec2 pixel = pixel_in(stripe), inside = min(pixel, uvec2(frame.view.width, frame.view.height) - 1u);
        uint is_unshaded = pixels[inside.y * frame.view.width + inside.x].y & PIXEL_UNSHADED;
        won |= (pixel == inside ? is_unshaded : 0u) << stripe;
    }
    for (; won != 0u; won &= won - 1u)
        shade_pixel(pixel_in(uint(findLSB(won))));
}

#include "crowd_shading.glsl"
