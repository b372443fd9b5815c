/* A small deferred renderer, with one frame in flight. */
#ifndef EXAMPLES_DEFERRED_RENDERER_H
#define EXAMPLES_DEFERRED_RENDERER_H

#include <troupe/crowd.h>

#include "headless/vulkan/screen.h"

/* As frame.glsl has it. */
typedef struct frame_data {
    float world_to_clip[16], previous_world_to_clip[16];
    float size[2], jitter[2];
    int32_t cursor[2];
    uint32_t under_cursor[2]; /* the GPU writes one more than the character's number, or 0; and the mesh */
    float seconds, history_share;
} frame_data;

/* The G-buffer's colours are first. */
typedef enum image_name {
    ALBEDO,
    NORMAL,
    MOTION,
    OWNER,
    DEPTH,
    LIT,
    HISTORY,
    OTHER_HISTORY,
    IMAGE_COUNT
} image_name;

typedef struct renderer {
    vulkan_device *device;
    VkExtent2D size;
    vulkan_resource images[IMAGE_COUNT], buffer;
    frame_data *frame; /* in that buffer; the caller sets the cursor and the seconds */
    screen_shader scenery, crowd, lighting, taa;
    trp_camera previous_camera;
    uint32_t frame_count;
} renderer;

/* `format` is that of the pictures that it will draw. */
renderer open_renderer(vulkan_device *device, VkCommandBuffer commands, VkExtent2D size, VkFormat format);
void close_renderer(renderer *self);

/* The GPU must have finished the frame before. */
void render(renderer *self, VkCommandBuffer commands, trp_gpu *gpu, trp_crowd *crowd, const trp_camera *camera,
            VkImageView picture);

#endif
