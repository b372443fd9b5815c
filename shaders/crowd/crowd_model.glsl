// The model buffer: what all of a crowd's characters share.
#ifndef CROWD_MODEL_GLSL
#define CROWD_MODEL_GLSL

#include "crowd_common.glsl"

layout(std430, binding = BINDING_MODEL) readonly buffer model_block
{
    uvec4 model_cells[];
};

vec4 model_floats(uint cell)
{
    return uintBitsToFloat(model_cells[cell]);
}

uint material_cell(uint material)
{
    return frame.model.materials + material * MATERIAL_CELLS;
}

uint material_flags(uint material)
{
    return model_cells[material_cell(material) + 3u].x;
}

#endif
