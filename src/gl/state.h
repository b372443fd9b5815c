/* Borrowing the host's OpenGL state. What is saved here is all that troupe_gl may change. */
#ifndef TRP_GL_STATE_H
#define TRP_GL_STATE_H

#include <stdbool.h>
#include <stdint.h>

#include "gl/functions.h"

enum {
    TRP_GL_STORAGE_BINDINGS = 8, /* each kind is used from 0 up */
    TRP_GL_UNIFORM_BINDINGS = 1,
    TRP_GL_TEXTURE_UNITS = 6,

    TRP_GL_BUFFER_TARGETS = 7,
    TRP_GL_SWITCHES = 3,
    TRP_GL_UNPACK_SETTINGS = 4,
    TRP_GL_BLEND_SETTINGS = 6
};

typedef struct trp_gl_range {
    GLint buffer;
    GLint64 start, size;
} trp_gl_range;

typedef struct trp_gl_state {
    GLint program, vertex_array, active_texture;
    GLuint program_holder; /* a pipeline that keeps the program alive, if the host has deleted it */
    GLint buffers[TRP_GL_BUFFER_TARGETS];
    trp_gl_range storage[TRP_GL_STORAGE_BINDINGS], uniforms[TRP_GL_UNIFORM_BINDINGS];
    GLint textures[TRP_GL_TEXTURE_UNITS], samplers[TRP_GL_TEXTURE_UNITS];
    GLint unpack[TRP_GL_UNPACK_SETTINGS];
    GLint depth_function, depth_mask, cull_face, front_face;
    GLint blend_settings[TRP_GL_BLEND_SETTINGS]; /* this and the next two are of draw buffer 0 */
    GLboolean blend, color_mask[4];
    GLboolean switches[TRP_GL_SWITCHES];
} trp_gl_state;

/* Also sets pixel unpacking to its defaults, and turns primitive restart off. */
void trp_gl_save_state(const trp_gl_api *gl, trp_gl_state *state);
void trp_gl_restore_state(const trp_gl_api *gl, const trp_gl_state *state);

void trp_gl_switch(const trp_gl_api *gl, GLenum capability, bool on);

#endif
