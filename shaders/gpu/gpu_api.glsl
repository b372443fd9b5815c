// All that differs between graphics APIs. Each file that is compiled on its own is one module of SPIR-V, so a variant
// with other inputs or outputs is a small file that includes the main one.
#ifndef GPU_API_GLSL
#define GPU_API_GLSL

#include "gpu_constants.h"

// `job` is what one dispatch or draw is for. Each shader says what the components mean to it.
#ifdef VULKAN
#define DECLARE_CONSTANT(number, name) layout(constant_id = number) const uint name = 1u;
SHADER_CONSTANTS(DECLARE_CONSTANT)

// WebGPU's shaders are translated from SPIR-V too. It has no push constants, and no buffers that cannot be read.
#ifdef WEBGPU
#define writeonly
#define TRP_NO_EXTENDED_MULTIPLY
layout(set = 1, binding = 0) uniform job_block
#else
layout(push_constant) uniform job_block
#endif
{
    uvec4 job;
};

#define UNIFORM_BINDING FIRST_UNIFORM_BINDING
#define TOP_ROW_FIRST true
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#define DRAWN_POSE_GROUP_SIZE local_size_x_id = 9
#define SHADE_HEIGHT 8u
#define SHADE_STRIPES 8u
#define DECLARE_IMAGE(unit, name) layout(binding = FIRST_TEXTURE_BINDING + unit) uniform texture2D name##_image
#define DECLARE_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform sampler name##_sampler
#define DECLARE_SHADOW_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform samplerShadow name##_sampler
#define MAP(name) sampler2D(name##_image, name##_sampler)
#define SHADOW_MAP(name) sampler2DShadow(name##_image, name##_sampler)
#else
uniform uvec4 job;

#define UNIFORM_BINDING 0
#define TOP_ROW_FIRST false
#define VERTEX_INDEX gl_VertexID
#define INSTANCE_INDEX gl_InstanceID
#define DRAWN_POSE_GROUP_SIZE local_size_x = DRAWN_POSE_THREADS
#define SHADE_HEIGHT 32u // in a smaller workgroup NVIDIA's compiler spends so many registers that few threads run
#define SHADE_STRIPES 4u
#define DECLARE_MAP(unit, name) layout(binding = unit) uniform sampler2D name
#define DECLARE_SHADOW_MAP(unit, name) layout(binding = unit) uniform sampler2DShadow name
#define MAP(name) name
#define SHADOW_MAP(name) name
#endif

#endif
