/* Stands in for the clock and the player of the manual's windowed program, whose calls are renamed to these. It walks
 * for three frames of 0.1 s and runs for three, and the last frame of each is saved. */
#include "common/gl_window.h"

int scripted_glfwGetKey(GLFWwindow *window, int key);
double scripted_glfwGetTime(void);
void scripted_glfwSwapBuffers(GLFWwindow *window);

static int frame = 1;

int scripted_glfwGetKey(GLFWwindow *window, int key)
{
    return key == GLFW_KEY_SPACE && frame > 3 ? GLFW_PRESS : glfwGetKey(window, key);
}

double scripted_glfwGetTime(void)
{
    return frame / 10.0;
}

void scripted_glfwSwapBuffers(GLFWwindow *window)
{
    if (frame % 3 == 0)
        save_screenshot(window, frame == 3 ? "walking.png" : "running.png");
    glfwSetWindowShouldClose(window, ++frame > 6);
    glfwSwapBuffers(window);
}
