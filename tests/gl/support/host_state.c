#include "gl/support/host_state.h"

#include "support/test.h"

enum {
    BINDINGS = 12 /* of each kind: more than troupe_gl uses */
};

/* clang-format off */
static const GLenum PLAIN[] = {
    GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE, GL_DRAW_FRAMEBUFFER_BINDING, GL_VIEWPORT,
    GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING,
    GL_DRAW_INDIRECT_BUFFER_BINDING, GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_FRONT_FACE,
    GL_PRIMITIVE_RESTART, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_FRAMEBUFFER_SRGB};
static const GLenum BY_DRAW_BUFFER[] = {
    GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
    GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK};
static const GLenum BY_BINDING[] = {
    GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
    GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE};
static const GLenum BUFFER_TARGETS[] = {
    GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_DRAW_INDIRECT_BUFFER,
    GL_DISPATCH_INDIRECT_BUFFER, GL_PIXEL_UNPACK_BUFFER};
/* clang-format on */

static void bind_awkward_objects(void)
{
    GLuint buffer, vertex_array, texture, sampler;
    glGenBuffers(1, &buffer);
    glGenVertexArrays(1, &vertex_array);
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glUseProgram(glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, (const char *[]){"#version 430\nvoid main() {}"}));
    glBindVertexArray(vertex_array);
    for (size_t i = 0; i < TRP_COUNT_OF(BUFFER_TARGETS); i++)
        glBindBuffer(BUFFER_TARGETS[i], buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < BINDINGS; i++) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, 256, 512);
        glBindBufferRange(GL_UNIFORM_BUFFER, i, buffer, 512, 256);
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(i, sampler);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
    glBindBuffer(GL_UNIFORM_BUFFER, 0);
}

void set_awkward_state(void)
{
    bind_awkward_objects();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glEnable(GL_PRIMITIVE_RESTART);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_DST_COLOR);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* Gives where the setting's values go. */
static GLint64 *add_setting(host_state *found, GLenum name, GLuint index)
{
    require(found->count < TRP_COUNT_OF(found->settings), "too many settings");
    found->settings[found->count] = (struct host_setting){name, index, {0}};
    return found->settings[found->count++].values;
}

host_state read_host_state(void)
{
    host_state found = {0};
    for (size_t i = 0; i < TRP_COUNT_OF(PLAIN); i++)
        glGetInteger64v(PLAIN[i], add_setting(&found, PLAIN[i], 0));
    for (GLuint i = 0; i < 2 * TRP_COUNT_OF(BY_DRAW_BUFFER); i++)
        glGetInteger64i_v(BY_DRAW_BUFFER[i / 2], i % 2, add_setting(&found, BY_DRAW_BUFFER[i / 2], i % 2));

    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint binding = 0; binding < BINDINGS; binding++) {
        for (size_t i = 0; i < TRP_COUNT_OF(BY_BINDING); i++)
            glGetInteger64i_v(BY_BINDING[i], binding, add_setting(&found, BY_BINDING[i], binding));
        glActiveTexture(GL_TEXTURE0 + binding);
        glGetInteger64v(GL_TEXTURE_BINDING_2D, add_setting(&found, GL_TEXTURE_BINDING_2D, binding));
        glGetInteger64v(GL_SAMPLER_BINDING, add_setting(&found, GL_SAMPLER_BINDING, binding));
    }
    glActiveTexture((GLenum)active);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return found;
}

void expect_host_state(const host_state *before)
{
    const host_state now = read_host_state();
    for (uint32_t i = 0; i < now.count; i++) {
        const struct host_setting *is = &now.settings[i], *was = &before->settings[i];
        require(memcmp(is->values, was->values, sizeof is->values) == 0, "setting 0x%X [%u] was %lld and is %lld",
                is->name, is->index, (long long)was->values[0], (long long)is->values[0]);
    }
}
