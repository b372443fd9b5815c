/* Programs from the shader files that troupe_embed_shaders() builds in. */
#ifndef HEADLESS_PROGRAM_H
#define HEADLESS_PROGRAM_H

#include "headless/headless.h"

/* The caller deletes *program, even after a failure. err is not NULL. */
trp_status link_program(shader_text vertex, shader_text fragment, GLuint *program, trp_error *err);

#endif
