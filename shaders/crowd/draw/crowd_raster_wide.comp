// The rasteriser with 64-bit atomics.
#extension GL_ARB_gpu_shader_int64 : require
#ifdef VULKAN
#extension GL_EXT_shader_atomic_int64 : require
#else
#extension GL_NV_shader_atomic_int64 : require
#endif

#define WIDE_ATOMICS 1
#include "crowd_raster.comp"
