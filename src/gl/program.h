/* Programs from the files under shaders/, which the build embeds. */
#ifndef TRP_GL_PROGRAM_H
#define TRP_GL_PROGRAM_H

#include "gl/context.h"

typedef struct trp_shader_file {
    const char *name; /* without its folder */
    const unsigned char *text;
} trp_shader_file;

/* Ends with a NULL name. */
extern const trp_shader_file trp_shader_files[];

/* Files have no #version line. A line `#include "NAME"` stands for that file, and `#include "host"` for host_source. */
typedef struct trp_program_source {
    const char *compute; /* the name of a file, or NULL for a program of the next two */
    const char *vertex;
    const char *fragment;
    const char *defines; /* whole lines, which come first in each stage; may be NULL */
    const char *host_source;
    bool needs_glsl_450; /* otherwise it is 4.30 */
} trp_program_source;

/* Errors: TRP_ERR_GRAPHICS with the compiler's message; _UNSUPPORTED; _MEMORY. */
trp_status trp_gl_build_program(const trp_gl *gl, const trp_program_source *source, GLuint *program, trp_error *err);

#endif
