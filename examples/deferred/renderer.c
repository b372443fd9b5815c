#include "deferred/renderer.h"

#include <math.h>

#include "common/example.h"

DECLARE_SHADER(screen_vert_spv);
DECLARE_SHADER(scenery_frag_spv);
DECLARE_SHADER(crowd_frag_spv);
DECLARE_SHADER(lighting_frag_spv);
DECLARE_SHADER(taa_frag_spv);

enum {
    GBUFFER_COLORS = DEPTH
};

static const VkFormat FORMATS[IMAGE_COUNT] = {[ALBEDO] = VK_FORMAT_R8G8B8A8_SRGB,
                                              [NORMAL] = VK_FORMAT_R16G16B16A16_SFLOAT,
                                              [MOTION] = VK_FORMAT_R16G16_SFLOAT,
                                              [OWNER] = VK_FORMAT_R32G32_UINT,
                                              [DEPTH] = VK_FORMAT_D32_SFLOAT,
                                              [LIT] = VK_FORMAT_R16G16B16A16_SFLOAT,
                                              [HISTORY] = VK_FORMAT_R16G16B16A16_SFLOAT,
                                              [OTHER_HISTORY] = VK_FORMAT_R16G16B16A16_SFLOAT};

/* A pass that fills the G-buffer has its depth, and reads no images. The others read four. */
static screen_shader make_shader(vulkan_device *device, shader_text fragment, const VkFormat *formats, uint32_t count)
{
    const vulkan_pipeline_desc desc = {.spirv = {SHADER_TEXT(screen_vert_spv), fragment},
                                       .formats = formats,
                                       .color_count = count,
                                       .uses_depth = formats == FORMATS};
    return screen_shader_make(device, desc, desc.uses_depth ? 0 : SCREEN_IMAGES);
}

renderer open_renderer(vulkan_device *device, VkCommandBuffer commands, VkExtent2D size, VkFormat format)
{
    renderer made = {
        .device = device,
        .size = size,
        .buffer = vulkan_make_buffer(device, sizeof(frame_data)),
        .scenery = make_shader(device, SHADER_TEXT(scenery_frag_spv), FORMATS, GBUFFER_COLORS),
        .crowd = make_shader(device, SHADER_TEXT(crowd_frag_spv), FORMATS, GBUFFER_COLORS),
        .lighting = make_shader(device, SHADER_TEXT(lighting_frag_spv), &FORMATS[LIT], 1),
        .taa = make_shader(device, SHADER_TEXT(taa_frag_spv), (const VkFormat[]){FORMATS[HISTORY], format}, 2)};
    for (image_name i = 0; i < IMAGE_COUNT; i++)
        made.images[i] = vulkan_make_image(device, commands, FORMATS[i], size, VK_SAMPLE_COUNT_1_BIT);
    trp_error err;
    check(vulkan_device_check(device, &err), &err);
    made.frame = made.buffer.bytes;
    *made.frame = (frame_data){.size = {(float)size.width, (float)size.height}};
    return made;
}

void close_renderer(renderer *self)
{
    const screen_shader *const shaders[] = {&self->scenery, &self->crowd, &self->lighting, &self->taa};
    for (size_t i = 0; i < sizeof shaders / sizeof shaders[0]; i++)
        screen_shader_free(self->device, shaders[i]);
    for (image_name i = 0; i < IMAGE_COUNT; i++)
        vulkan_free(self->device, &self->images[i]);
    vulkan_free(self->device, &self->buffer);
}

/* The jitter steps by the inverse powers of the plastic number, which spread evenly over the pixel. */
static void start_frame(renderer *self, const trp_camera *camera)
{
    frame_data *frame = self->frame;
    if (self->frame_count == 0)
        self->previous_camera = *camera;
    trp_camera_world_to_clip(camera, frame->world_to_clip);
    trp_camera_world_to_clip(&self->previous_camera, frame->previous_world_to_clip);
    frame->jitter[0] = (float)remainder(0.7548776662 * self->frame_count, 1);
    frame->jitter[1] = (float)remainder(0.5698402910 * self->frame_count, 1);
    frame->history_share = fminf((float)self->frame_count / (float)(self->frame_count + 1), 0.85F);
}

/* Troupe draws nothing into the render pass, so its target is only a viewport. */
static VkBuffer draw_surfaces(const renderer *self, VkCommandBuffer commands, trp_gpu *gpu, trp_crowd *crowd,
                              const trp_camera *camera)
{
    const frame_data *frame = self->frame;
    const VkViewport y_up = {0, frame->size[1], frame->size[0], -frame->size[1], 0, 1};
    trp_error err;
    trp_vk_begin_frame(gpu);
    check(trp_vk_set_target(gpu, TRP_DESC(trp_vk_target_desc, .viewport = y_up), &err), &err);
    check(trp_crowd_draw(crowd,
                         TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_SURFACES, .camera = camera,
                                  .previous_cameras = &self->previous_camera,
                                  .jitter_px = {frame->jitter[0], frame->jitter[1]}),
                         &err),
          &err);
    check(trp_vk_record_compute(gpu, commands, &err), &err);
    return trp_vk_buffer(gpu, trp_crowd_surface_buffer(crowd));
}

void render(renderer *self, VkCommandBuffer commands, trp_gpu *gpu, trp_crowd *crowd, const trp_camera *camera,
            VkImageView picture)
{
    VkImageView views[IMAGE_COUNT];
    for (image_name i = 0; i < IMAGE_COUNT; i++)
        views[i] = self->images[i].view;
    VkImageView history = views[HISTORY + self->frame_count % 2],
                next_history = views[OTHER_HISTORY - self->frame_count % 2];
    start_frame(self, camera);
    VkBuffer frame = self->buffer.buffer, surfaces = draw_surfaces(self, commands, gpu, crowd, camera);

    screen_begin(commands, self->size, views, GBUFFER_COLORS, views[DEPTH], VK_ATTACHMENT_LOAD_OP_CLEAR);
    screen_draw(self->device, commands, &self->scenery, &(screen_inputs){.buffer = frame});
    screen_draw(self->device, commands, &self->crowd, &(screen_inputs){.buffer = surfaces});
    screen_end(commands);

    const screen_inputs to_light = {frame, .images = {views[ALBEDO], views[NORMAL], views[DEPTH], views[OWNER]}};
    screen_begin(commands, self->size, &views[LIT], 1, VK_NULL_HANDLE, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    screen_draw(self->device, commands, &self->lighting, &to_light);
    screen_end(commands);

    const screen_inputs to_blend = {frame, {views[LIT], views[MOTION], views[DEPTH], history}, {[3] = true}};
    screen_begin(commands, self->size, (const VkImageView[]){next_history, picture}, 2, VK_NULL_HANDLE,
                 VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    screen_draw(self->device, commands, &self->taa, &to_blend);
    screen_end(commands);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT);

    self->previous_camera = *camera;
    self->frame_count++;
}
