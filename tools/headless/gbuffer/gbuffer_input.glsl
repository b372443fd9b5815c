// What trp_surfaces.glsl needs before it.
layout(std430, binding = 0) readonly restrict buffer surface_block
{
    uvec4 surfaces[];
};

#define TRP_SURFACES(cell) surfaces[cell]
