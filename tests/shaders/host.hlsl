// A Direct3D 11 compute shader, as a host would write it.
StructuredBuffer<uint4> table : register(t0);
StructuredBuffer<uint4> records : register(t1);
StructuredBuffer<float> masks : register(t2);
StructuredBuffer<uint4> items : register(t3);
RWStructuredBuffer<float4> palettes : register(u4);
RWStructuredBuffer<float4> results : register(u5);

cbuffer settings : register(b0)
{
    uint2 now;
    uint job;
    uint mask_stride;
    uint palette_cells;
    uint morph_count;
};

#include "macros.hlsl"

#ifdef LAYOUT_2
#include "trp_character_2.hlsl"
#else
#include "trp_character.hlsl"
#endif
#include "trp_flipbook.hlsl"
#include "trp_skin.hlsl"
#include "trp_sprites.hlsl"
#include "trp_surfaces.hlsl"

#include "jobs.hlsl"

[numthreads(1, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID)
{
    do_job(thread.x);
}
