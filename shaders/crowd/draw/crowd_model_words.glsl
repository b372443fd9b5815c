// The model buffer a word at a time. That takes a storage block, of which OpenGL promises a shader only eight.
#include "crowd_model.glsl"

#ifdef WEBGPU // which allows one block on a binding
uint model_word(uint word)
{
    return model_cells[word >> 2u][word & 3u];
}
#else
layout(std430, binding = BINDING_MODEL) readonly buffer model_word_block
{
    uint model_words[];
};

uint model_word(uint word)
{
    return model_words[word];
}
#endif
