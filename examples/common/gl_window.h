/* A GLFW window, and the little OpenGL that every host has of its own. Including this declares OpenGL, as Linux
 * allows; elsewhere, include your function loader instead. */
#ifndef EXAMPLES_GL_WINDOW_H
#define EXAMPLES_GL_WINDOW_H

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include "common/example.h"

typedef struct gl_window {
    GLFWwindow *handle;
    example_options options;
    trp_ticks now, step;
    float aspect; /* width over height */
} gl_window;

/* Makes a core context of that version current, with the depth test on. Each of these exits if it fails. */
gl_window open_window(const char *title, int major, int minor, example_options options);
void close_window(const gl_window *window);

/* Shows the frame that was drawn, and starts the next with a cleared window. False when it is time to stop. */
bool next_frame(gl_window *window);

void save_screenshot(GLFWwindow *window, const char *path);

GLuint build_program(const char *vertex_source, const char *fragment_source);

#endif
