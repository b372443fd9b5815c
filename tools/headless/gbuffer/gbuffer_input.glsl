// What trp_surfaces.glsl needs before it.
layout(location = 0) flat in uint view;

layout(std430, binding = 0) readonly restrict buffer surface_block
{
    uvec4 surfaces[];
};

#define TRP_SURFACES(cell) surfaces[cell]
