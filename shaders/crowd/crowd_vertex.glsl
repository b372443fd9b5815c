// Morphs and skins a vertex for a posed character. `posed` is the first cell of the posed character.
#include "crowd_model.glsl"

layout(std430, binding = BINDING_PALETTES) readonly restrict buffer palette_block
{
    uvec4 palettes[];
};

#define TRP_PALETTE(cell) uintBitsToFloat(POSED(cell))
#include "trp_skin.glsl"

struct world_vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 color;
    float winding; // negative where the pose has turned it inside out
};

bool is_hidden(uint posed, uint mesh)
{
    return ((POSED(posed + 1u + (mesh >> 7u))[(mesh >> 5u) & 3u] >> (mesh & 31u)) & 1u) != 0u;
}

uvec4 indices_of(uvec4 influences)
{
    return influences & 0xFFFFu;
}

vec4 weights_of(uvec4 influences)
{
    return vec4(influences >> 16u) * (1.0 / 65535.0);
}

void apply_morphs(uint posed, uint first, uint count, inout vec3 position, inout vec3 normal)
{
    for (uint cell = first; cell < first + 2u * count; cell += 2u) {
        uint morph = model_cells[cell].w;
        float weight = TRP_PALETTE(posed + frame.model.posed_morphs + (morph >> 2u))[morph & 3u];
        position += model_floats(cell).xyz * weight;
        normal += model_floats(cell + 1u).xyz * weight;
    }
}

trp_mat34 blend_dual_quaternions(uint palette, uvec4 influences, uint further, uint further_count)
{
    trp_dual_sum sum = trp_dual_begin();
    for (uint i = 0u; i <= further_count; i++) {
        uvec4 set = i == 0u ? influences : model_cells[further + i - 1u];
        trp_dual_add(sum, palette, indices_of(set), weights_of(set));
    }
    return trp_dual_matrix(sum);
}

// Morphs the position and the normal, and gives the matrix that takes them into the world.
trp_mat34 deform(uint posed, uvec4 influences, uint extras, inout vec3 position, inout vec3 normal)
{
    uint palette = posed + frame.model.appearance_cells;
    trp_mat34 matrix = trp_skin_matrix(palette, indices_of(influences), weights_of(influences));
    if (VERTEX_EXTRAS != 0u && extras != 0u) {
        uvec4 header = model_cells[extras];
        for (uint i = 1u; i <= header.x; i++) {
            uvec4 set = model_cells[extras + i];
            matrix = trp_mat34_add_scaled(matrix, trp_skin_matrix(palette, indices_of(set), weights_of(set)), 1.0);
        }
        float share = uintBitsToFloat(header.y);
        if (share > 0.0) {
            trp_mat34 rigid = blend_dual_quaternions(palette, influences, extras + 1u, header.x);
            matrix = trp_mat34_add_scaled(trp_mat34_scaled(matrix, 1.0 - share), rigid, share);
        }
        apply_morphs(posed, extras + 1u + header.x, header.z, position, normal);
    }
    return matrix;
}

uint vertex_cell(uint vertex)
{
    return frame.model.vertices + vertex * VERTEX_CELLS;
}

uint vertex_mesh(uint vertex)
{
    return model_cells[vertex_cell(vertex)].w & 0xFFFFu;
}

uint vertex_material(uint vertex)
{
    return model_cells[vertex_cell(vertex)].w >> 16u;
}

world_vertex skin_vertex(uint posed, uint vertex)
{
    uint cell = vertex_cell(vertex);
    uvec4 axes = model_cells[cell + 2u], paint = model_cells[cell + 3u];
    vec4 normal = vec4(unpackSnorm2x16(axes.x), unpackSnorm2x16(axes.y));
    vec3 tangent = vec3(unpackSnorm2x16(axes.z), unpackSnorm2x16(axes.w).x);
    vec3 position = model_floats(cell).xyz;
    trp_mat34 matrix = deform(posed, model_cells[cell + 1u], paint.w, position, normal.xyz);

    world_vertex result;
    result.position = trp_mat34_point(matrix, position);
    result.normal = trp_mat34_normal(matrix, normal.xyz);
    result.tangent = vec4(trp_direction(trp_mat34_direction(matrix, tangent)), normal.w * trp_mat34_handedness(matrix));
    result.uv = uintBitsToFloat(paint.xy);
    result.color = unpackUnorm4x8(paint.z);
    result.winding = unpackSnorm2x16(axes.w).y * trp_mat34_handedness(matrix);
    return result;
}
