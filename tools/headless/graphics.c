#include "headless/graphics.h"

const graphics_api *graphics = &opengl_graphics;

void graphics_world_to_shadow(const trp_camera *camera, float matrix[16])
{
    trp_camera_world_to_clip(camera, matrix);
    for (size_t column = 0; column < 4 && graphics->backend == BACKEND_VULKAN; column++)
        matrix[4 * column + 1] = -matrix[4 * column + 1];
}
