/* Textures. */
#include <string.h>

#include "asset/texture/texture.h"
#include "base/error.h"
#include "vk/operations.h"

static VkFormat format_of(const trp_gpu_image *image)
{
    switch (image->format) {
    case TRP_FORMAT_BC1:
        return image->is_srgb ? VK_FORMAT_BC1_RGB_SRGB_BLOCK : VK_FORMAT_BC1_RGB_UNORM_BLOCK;
    case TRP_FORMAT_BC3:
        return image->is_srgb ? VK_FORMAT_BC3_SRGB_BLOCK : VK_FORMAT_BC3_UNORM_BLOCK;
    case TRP_FORMAT_BC5:
        return VK_FORMAT_BC5_UNORM_BLOCK;
    case TRP_FORMAT_R32F:
        return VK_FORMAT_R32_SFLOAT;
    default:
        return image->is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    }
}

static trp_status fill_object(trp_vk_context *context, trp_vk_object *object, const trp_gpu_image *shape,
                              VkFormat format, trp_error *err)
{
    const VkImageAspectFlags aspect =
        format == VK_FORMAT_D16_UNORM ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {shape->width, shape->height, 1},
                                    .mipLevels = shape->level_count,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image = VK_NULL_HANDLE;
    TRP_TRY(TRP_VK_CALL(context, err, CreateImage, &info, NULL, &image));
    object->image = image;
    VkMemoryRequirements needs;
    context->api.GetImageMemoryRequirements(context->host.device, image, &needs);
    /* On pages of its own, since the host's allocate cannot tell it from a buffer. */
    const VkDeviceSize page = context->image_granularity;
    needs.alignment = TRP_MAX(needs.alignment, page);
    needs.size = TRP_ROUND_UP(needs.size, page);
    TRP_TRY(trp_vk_allocate(context, needs, false, object, err));
    TRP_TRY(TRP_VK_CALL(context, err, BindImageMemory, image, object->memory.memory, object->memory.offset));

    const VkImageViewCreateInfo whole = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = image,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                         .format = format,
                                         .subresourceRange = {aspect, 0, shape->level_count, 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    TRP_TRY(TRP_VK_CALL(context, err, CreateImageView, &whole, NULL, &view));
    object->view = view;
    object->layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    return trp_vk_push(context, &context->compute,
                       &(trp_vk_command){TRP_VK_OPEN_IMAGE, .image = {.image = image, .aspect = aspect}}, err);
}

trp_status trp_vk_create_blank_image(trp_vk_context *context, bool is_depth, uint32_t *name, trp_error *err)
{
    const trp_gpu_image texel = {.width = 1, .height = 1, .level_count = 1};
    TRP_TRY(trp_vk_new_object(context, name, err));
    return fill_object(context, &context->objects[*name], &texel,
                       is_depth ? VK_FORMAT_D16_UNORM : VK_FORMAT_R8G8B8A8_UNORM, err);
}

static trp_status write_level(trp_vk_context *context, uint32_t texture, uint32_t level, trp_gpu_rectangle to,
                              const uint8_t *bytes, uint64_t size, trp_error *err)
{
    trp_gpu_range staged;
    void *staging = NULL;
    TRP_TRY(trp_vk_take_staging(context, size, &staged, &staging, err));
    memcpy(staging, bytes, (size_t)size);
    const trp_vk_command write = {TRP_VK_WRITE_IMAGE,
                                  .image = {context->objects[texture].image, VK_IMAGE_ASPECT_COLOR_BIT, level, to,
                                            context->objects[staged.buffer].buffer, staged.offset}};
    return trp_vk_push(context, &context->compute, &write, err);
}

static trp_status write_levels(trp_vk_context *context, uint32_t texture, const trp_gpu_image *image, trp_error *err)
{
    const trp_gpu_rectangle whole = {0, 0, image->width, image->height};
    for (uint32_t level = 0; image->compressed && level < image->level_count; level++) {
        const uint64_t start = trp_mip_offset(image->compressed, level);
        const trp_gpu_rectangle to = {0, 0, trp_mip_side(image->width, level), trp_mip_side(image->height, level)};
        TRP_TRY(write_level(context, texture, level, to, image->compressed->blocks + start,
                            trp_mip_offset(image->compressed, level + 1) - start, err));
    }
    if (image->compressed || !image->pixels)
        return TRP_OK;
    TRP_TRY(write_level(context, texture, 0, whole, image->pixels, (uint64_t)4 * image->width * image->height, err));
    for (uint32_t level = 1; level < image->level_count; level++) {
        const trp_vk_command mipmap = {
            TRP_VK_MAKE_MIPMAP,
            .image = {context->objects[texture].image, VK_IMAGE_ASPECT_COLOR_BIT, level, .rectangle = whole}};
        TRP_TRY(trp_vk_push(context, &context->compute, &mipmap, err));
    }
    return TRP_OK;
}

trp_status trp_vk_create_texture(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err)
{
    trp_vk_context *context = trp_vk_of(gpu);
    uint32_t made = 0;
    TRP_TRY(trp_vk_new_object(context, &made, err));
    trp_status status = fill_object(context, &context->objects[made], image, format_of(image), err);
    if (status == TRP_OK)
        status = write_levels(context, made, image, err);
    if (status == TRP_OK)
        *texture = made;
    else
        trp_vk_retire(gpu, TRP_GPU_TEXTURE, made); /* a command may name it already */
    return status;
}

void trp_vk_write_texture(trp_gpu *gpu, uint32_t texture, trp_gpu_rectangle to, const uint8_t *rgba)
{
    trp_error cause;
    if (write_level(trp_vk_of(gpu), texture, 0, to, rgba, (uint64_t)4 * to.width * to.height, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}
