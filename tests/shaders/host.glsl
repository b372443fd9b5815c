#version 430 core
// The same as host.hlsl. macros.hlsl, the includes and jobs.hlsl are joined on after it.
layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer table_block { uvec4 table[]; };
layout(std430, binding = 1) readonly buffer record_block { uvec4 records[]; };
layout(std430, binding = 2) readonly buffer mask_block { float masks[]; };
layout(std430, binding = 3) readonly buffer item_block { uvec4 items[]; };
layout(std430, binding = 4) buffer palette_block { vec4 palettes[]; };
layout(std430, binding = 5) buffer result_block { vec4 results[]; };

layout(std140, binding = 0) uniform settings
{
    uvec2 now;
    uint job;
    uint mask_stride;
    uint palette_cells;
    uint morph_count;
};

#define float2 vec2
#define float4 vec4
#define uint4 uvec4
#define asfloat uintBitsToFloat

void do_job(uint item);

void main()
{
    do_job(gl_GlobalInvocationID.x);
}
