/* The render pass and viewport that the host says the next draws are for. */
#include <math.h>

#include "base/desc.h"
#include "vk/operations.h"

enum {
    MOST_UNRECORDED_FRAMES = 2 /* a host may draw once while loading, and record that with its first frame */
};

static bool is_whole(float pixels, float least, float most)
{
    return pixels >= least && pixels <= most && pixels == floorf(pixels);
}

static bool is_depth_or_stencil(VkFormat format)
{
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static trp_status check_formats(const trp_vk_target_desc *target, trp_error *err)
{
    if (target->color_count > TRP_VK_MAX_COLORS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "color_count is %u, and TRP_VK_MAX_COLORS is %d", target->color_count,
                        TRP_VK_MAX_COLORS);
    for (uint32_t i = 0; i < target->color_count; i++) {
        if (is_depth_or_stencil(target->color_formats[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "color_formats[%u] is a depth or stencil format", i);
    }
    if ((target->depth_format != VK_FORMAT_UNDEFINED && !is_depth_or_stencil(target->depth_format)) ||
        (target->stencil_format != VK_FORMAT_UNDEFINED && !is_depth_or_stencil(target->stencil_format)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "depth_format or stencil_format is a colour format");
    return TRP_OK;
}

trp_status trp_vk_set_target(trp_gpu *gpu, const trp_vk_target_desc *desc, trp_error *err)
{
    TRP_TRY(trp_vk_check_gpu(gpu, err));
    trp_vk_target_desc target;
    TRP_TRY(TRP_DESC_COPY(trp_vk_target_desc, &target, desc, err));
    const VkViewport *view = &target.viewport;
    const float side = (float)gpu->limits.max_viewport_side;
    if (!desc || !is_whole(view->x, -side, side - 1) || !is_whole(view->y, -side, side) ||
        !is_whole(view->width, 0, side) || !is_whole(view->height, -side, view->y < side ? side : 0))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a target needs a viewport of whole pixels, up to %u a side",
                        gpu->limits.max_viewport_side);
    if (!(view->minDepth >= 0 && view->minDepth <= 1 && view->maxDepth >= 0 && view->maxDepth <= 1) ||
        view->minDepth == view->maxDepth)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the viewport's minDepth and maxDepth must differ, and be from 0 to 1");
    TRP_TRY(check_formats(&target, err));
    target.struct_size = sizeof target;
    target.samples = target.samples ? target.samples : VK_SAMPLE_COUNT_1_BIT;
    trp_vk_context *context = trp_vk_of(gpu);
    if (context->draws.count > 0 && !trp_vk_same_kind_of_target(&target, &context->target))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "draws for another kind of render pass are queued: call trp_vk_record_draws first");
    context->target = target;
    return TRP_OK;
}

/* Our own viewports never turn the picture over, since the compute rasteriser's could not: the cameras do. */
trp_gpu_rectangle trp_vk_upright_viewport(const VkViewport *view)
{
    return (trp_gpu_rectangle){(int32_t)view->x, (int32_t)(view->y + fminf(view->height, 0)), (uint32_t)view->width,
                               (uint32_t)fabsf(view->height)};
}

/* Surfaces have no draws to record, so nothing else would tell their host that the queue only grows. */
static trp_status check_recorded(trp_vk_context *context, trp_error *err)
{
    if (context->drawn_frame == context->frame)
        return TRP_OK;
    if (context->unrecorded_frames >= MOST_UNRECORDED_FRAMES && context->compute.count > 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the work of earlier frames is still queued: call trp_vk_record_compute");
    context->drawn_frame = context->frame;
    context->unrecorded_frames = context->compute.count > 0 ? context->unrecorded_frames + 1 : 1;
    return TRP_OK;
}

trp_status trp_vk_get_target(trp_gpu *gpu, trp_gpu_target *target, trp_error *err)
{
    const trp_vk_target_desc *given = &trp_vk_of(gpu)->target;
    if (given->struct_size == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a draw needs a target: call trp_vk_set_target first");
    TRP_TRY(check_recorded(trp_vk_of(gpu), err));
    *target = (trp_gpu_target){trp_vk_upright_viewport(&given->viewport),
                               {given->viewport.minDepth, given->viewport.maxDepth},
                               given->viewport.height < 0 ? TRP_TARGET_FLIPS_CAMERAS : 0};
    return TRP_OK;
}

/* Each of these would leave the picture blank, and some without a word from the validation layer. */
trp_status trp_vk_check_target(const trp_vk_target_desc *target, const trp_gpu_draw *draw, trp_error *err)
{
    if (draw->state & TRP_RENDER_COLOR && (target->color_count == 0 || target->color_formats[0] == VK_FORMAT_UNDEFINED))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the draw writes colour 0, so the target needs color_count and color_formats");
    if (!(draw->state & TRP_RENDER_COLOR) && target->depth_format == VK_FORMAT_UNDEFINED)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the draw writes only depth, so the target needs a depth_format");
    if (draw->viewport.width == 0 && target->viewport.height < 0 && target->viewport.y <= 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the viewport is above the picture: with a negative height, y is its bottom edge");
    return TRP_OK;
}
