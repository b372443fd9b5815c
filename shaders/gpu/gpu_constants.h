/* The numbers that a program is built for. Both C and GLSL compile this file. OpenGL has them as macros and Vulkan as
 * specialisation constants, so a shader tests them with `if`, and never with `#if`. */
#ifndef TRP_GPU_CONSTANTS_H
#define TRP_GPU_CONSTANTS_H

#define SHADER_CONSTANTS(X)  \
    X(0, TRP_LAYERS)         \
    X(1, TRP_SLOTS)          \
    X(2, VERTEX_EXTRAS)      \
    X(3, CLIP_MAPS)          \
    X(4, EXTRAS)             \
    X(5, RUNS)               \
    X(6, DEPTH_ONLY)         \
    X(7, CUTOUT)             \
    X(8, SPARSE)             \
    X(9, DRAWN_POSE_THREADS) \
    X(10, PLAIN)

/* Where Vulkan's one descriptor set has what is not a storage block. */
#define FIRST_UNIFORM_BINDING 8
#define FIRST_TEXTURE_BINDING 9
#define FIRST_SAMPLER_BINDING 15

#endif
