// Writes a pixel's surface as trp_surfaces.glsl reads it, and marks the characters that won a pixel.
layout(std430, binding = BINDING_SURFACES) writeonly buffer surface_block
{
    uvec4 surfaces[];
};

// A word that is picked out of a cell might be written with the other three, which are other pixels'.
layout(std430, binding = BINDING_SURFACES) buffer surface_word_block
{
    uint surface_words[];
};

layout(std430, binding = BINDING_VALUES) readonly restrict buffer value_block
{
    uvec4 values[];
};

layout(std430, binding = BINDING_WINNERS) restrict buffer winner_block
{
    uint winners[];
};

void note_winner(uint posed_index)
{
    if ((frame.surfaces.flags & SURFACES_FIND_WINNERS) != 0u)
        winners[posed_index] = 1u;
}

uint pack_normal(vec3 normal)
{
    vec3 folded = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-20);
    vec2 side = vec2(folded.x < 0.0 ? -1.0 : 1.0, folded.y < 0.0 ? -1.0 : 1.0);
    uvec2 steps = uvec2((folded.xy - side * min(folded.z, 0.0)) * 32767.0 + 32767.5);
    return steps.x | steps.y << 16u;
}

uint pack_rgb9e5(vec3 color)
{
    color = clamp(color, 0.0, 65408.0);
    float exponent = ceil(log2(max(max(color.r, color.g), max(color.b, 511.0 * exp2(-24.0))) / 511.0));
    exponent = clamp(exponent, -24.0, 7.0);
    uvec3 steps = min(uvec3(color * exp2(-exponent) + 0.5), 511u);
    return steps.r | steps.g << 9u | steps.b << 18u | uint(exponent + 24.0) << 27u;
}

vec3 on_screen(mat4 world_to_pixel, vec3 position)
{
    vec4 projected = world_to_pixel * vec4(position, 1.0);
    return projected.xyz / (projected.w != 0.0 ? projected.w : 1e-20);
}

// `place` is the pixel's, in the view's rectangle.
void leave_surface(uvec2 place, uint reversed_depth, trp_surface surface, vec3 previous_position)
{
    uint view = frame.view.number, plane = (frame.view.width * frame.view.height + 3u) & ~3u;
    uint pixel = place.y * frame.view.width + place.x, word = 4u * frame.surfaces.views[view].first_cell + pixel;
    if ((frame.surfaces.flags & SURFACES_ARE_SHARED) != 0u && surface_words[word] > reversed_depth)
        return;
    uvec4 own = uvec4(0u);
    if ((frame.surfaces.flags & SURFACES_HAVE_VALUES) != 0u)
        own = values[surface.character % frame.page_size];
    vec3 now = on_screen(frame.surfaces.views[view].world_to_pixel, surface.position);
    vec3 before = on_screen(frame.surfaces.views[view].previous_world_to_pixel, previous_position);
    vec3 color = abs(clamp(surface.base_color, 0.0, 65504.0)); // not even a zero has a sign
    surface_words[word] = reversed_depth;
    surface_words[word + plane] = floatBitsToUint(before.z);
    surface_words[word + 2u * plane] = floatBitsToUint(surface.uv.x);
    surface_words[word + 3u * plane] = floatBitsToUint(surface.uv.y);
    uint cell = frame.surfaces.views[view].first_cell + plane + pixel;
    surfaces[cell] = uvec4(pack_normal(surface.normal), floatBitsToUint(now.xy - before.xy),
                           packUnorm4x8(vec4(sqrt(max(surface.specular, 0.0)), surface.gloss)));
    surfaces[cell + plane] = uvec4(packHalf2x16(color.rg), packHalf2x16(vec2(color.b, 0.0)) | surface.mesh << 16u,
                                   pack_rgb9e5(surface.emissive), surface.character);
    surfaces[cell + 2u * plane] = own;
    uvec2 tile = place / TILE_SIDE;
    surface_words[4u * frame.surfaces.views[view].first_tile_cell + tile.y * frame.view.tile_columns + tile.x] = 1u;
}
