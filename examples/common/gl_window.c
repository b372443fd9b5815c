#include "common/gl_window.h"

#include <stdlib.h>

#include "output/image_output.h"

enum {
    WIDTH = 640,
    HEIGHT = 480
};

gl_window open_window(const char *title, int major, int minor, example_options options)
{
    gl_window window = {.options = options};
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window.handle = glfwCreateWindow(WIDTH, HEIGHT, title, NULL, NULL);
    }
    if (!window.handle) {
        const char *reason;
        glfwGetError(&reason);
        give_up("cannot open a window", reason);
    }
    glfwMakeContextCurrent(window.handle);
    glfwSwapInterval(1);
    glEnable(GL_DEPTH_TEST);
    return window;
}

void close_window(const gl_window *window)
{
    glfwDestroyWindow(window->handle);
    glfwTerminate();
}

void save_screenshot(GLFWwindow *window, const char *path)
{
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    if (!pixels)
        give_up(path, "out of memory");
    for (int row = 0; row < height; row++)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row * width * 4);
    if (glGetError() != GL_NO_ERROR)
        give_up(path, "OpenGL reported an error");
    trp_error err;
    check(write_png(path, pixels, (uint32_t)width, (uint32_t)height, &err), &err);
    free(pixels);
}

bool next_frame(gl_window *window)
{
    if (window->options.screenshot && window->now == SCREENSHOT_TIME) {
        save_screenshot(window->handle, window->options.screenshot);
        return false;
    }
    glfwSwapBuffers(window->handle);
    glfwPollEvents();
    window->step = next_step(&window->options, window->now, glfwGetTime());
    window->now += window->step;

    int width, height;
    glfwGetFramebufferSize(window->handle, &width, &height);
    window->aspect = width > 0 && height > 0 ? (float)width / (float)height : 1;
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return !glfwWindowShouldClose(window->handle) && glfwGetKey(window->handle, GLFW_KEY_ESCAPE) != GLFW_PRESS;
}

GLuint build_program(const char *vertex_source, const char *fragment_source)
{
    const GLuint program = glCreateProgram();
    char log[1024];
    GLint succeeded;
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, i == 0 ? &vertex_source : &fragment_source, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!succeeded)
            give_up("a shader does not compile", log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &succeeded);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!succeeded)
        give_up("the shaders do not link", log);
    return program;
}
