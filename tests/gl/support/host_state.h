/* A host's OpenGL state: all that docs/integration.md says troupe_gl borrows, and more that it must leave alone. */
#ifndef TESTS_GL_HOST_STATE_H
#define TESTS_GL_HOST_STATE_H

#include "headless/headless.h"

typedef struct host_state {
    uint32_t count;
    struct host_setting {
        GLenum name;
        GLuint index;
        GLint64 values[4];
    } settings[200];
} host_state;

/* Takes all that is borrowed away from its default, in ways that would spoil a draw that relied on that. */
void set_awkward_state(void);

host_state read_host_state(void);

/* Names the first setting that is not as it was. */
void expect_host_state(const host_state *before);

#endif
