/* Shaders that the functions in CMakeLists.txt build into a program, as GLSL or as SPIR-V. */
#ifndef HEADLESS_SHADER_TEXT_H
#define HEADLESS_SHADER_TEXT_H

#include <stddef.h>

typedef struct shader_text {
    const unsigned char *bytes;
    size_t size;
} shader_text;

#define DECLARE_SHADER(name)            \
    extern const unsigned char(name)[]; \
    extern const size_t name##_size
#define SHADER_TEXT(name) ((shader_text){name, name##_size})

#endif
