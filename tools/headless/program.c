#include "headless/program.h"

#include "failure/failure.h"

static void attach_shader(GLuint program, GLenum stage, shader_text source)
{
    const GLuint shader = glCreateShader(stage);
    const GLchar *text = (const GLchar *)source.bytes;
    glShaderSource(shader, 1, &text, &(const GLint){(GLint)source.size});
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

trp_status link_program(shader_text vertex, shader_text fragment, GLuint *program, trp_error *err)
{
    *program = glCreateProgram();
    attach_shader(*program, GL_VERTEX_SHADER, vertex);
    attach_shader(*program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(*program);

    GLint linked;
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (linked)
        return TRP_OK;
    char log[400];
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    return fail_with(err, TRP_ERR_GRAPHICS, "the driver refuses one of the tool's shaders: %s", log);
}
