/* Troupe as a guest in a host's device and command buffers. */
#include "gpu/device.h"
#include "vk/context.h"
#include "vk/host.h"

static trp_camera camera;

static const trp_draw_desc *drawn_by(trp_raster raster)
{
    static trp_draw_desc desc;
    camera = card_camera();
    desc = (trp_draw_desc){.struct_size = sizeof desc, .camera = &camera, .raster = raster};
    return &desc;
}

static void refuse(vk_host *self, uint32_t first, uint32_t count, VkResult refusal)
{
    self->first_refused = self->allocations + first;
    self->end_refused = self->first_refused + count;
    self->refusal = refusal;
}

TEST(each_frame_in_flight_shows_its_own_changes_and_a_steady_one_allocates_nothing)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 0);
    uint32_t shown[FRAMES] = {0}, settled = 0;
    for (uint32_t round = 0; round < 24; round++) {
        if (round >= FRAMES)
            assert_int_equal(covered_pixels(picture_of(self, self->frame - FRAMES)), 4 * shown[round % FRAMES]);
        begin_frame(self);
        add_small_cards(self->crowd, self->animator, 100 * TRP_MIN(round + 1, 12));
        assert_ok(trp_animator_set_active(self->animator, round, false, ERR));
        shown[round % FRAMES] = trp_animator_count(self->animator) - round - 1;
        assert_ok(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE + round % 2), ERR));
        end_frame(self);
        settled = round == 16 ? self->allocations : settled;
    }
    assert_int_equal(self->allocations, settled);

    /* What a destroyed crowd held is freed once its frames are over. */
    const uint32_t held = self->live_allocations;
    begin_frame(self);
    assert_ok(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE), ERR));
    trp_crowd_destroy(self->crowd);
    self->crowd = NULL;
    assert_int_equal(covered_pixels(picture_of(self, end_frame(self))), 4 * shown[23 % FRAMES]);
    for (uint32_t i = 0; i < FRAMES; i++) {
        assert_int_equal(self->live_allocations, held);
        begin_frame(self);
        end_frame(self);
    }
    assert_true(self->live_allocations < held - 5);
    close_crowd(self);
}

TEST(a_projection_that_turns_y_over_does_the_same_as_a_viewport_that_does)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 1);
    const trp_mat34 high = standing_at(1, 0.75F, 0);
    assert_ok(trp_crowd_place(self->crowd, 0, 1, &high, ERR));
    for (trp_raster raster = TRP_RASTER_HARDWARE; raster <= TRP_RASTER_COMPUTE; raster++) {
        static picture upright;
        assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
        upright = *draw_frame(self, drawn_by(raster));
        assert_true(covered_pixels(&upright) == CARD_PIXELS && pixel_at(&upright, 1, 1.5F)[3] != 0);

        trp_vk_target_desc plain = self->target;
        plain.viewport = (VkViewport){0, 0, STAGE_WIDTH, STAGE_HEIGHT, 0, 1};
        assert_ok(trp_vk_set_target(self->gpu, &plain, ERR));
        const trp_draw_desc *desc = drawn_by(raster);
        camera.projection[5] *= -1;
        camera.projection[10] /= 2;
        camera.projection[14] = (camera.projection[14] + 1) / 2;
        camera.flags = TRP_CAMERA_DEPTH_ZERO_TO_ONE;
        assert_int_equal(differing_pixels(draw_frame(self, desc), &upright, 0), 0);
    }
    close_crowd(self);
}

TEST(multisampling_smooths_the_hardwares_edges)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 1);
    assert_ok(
        trp_crowd_place(self->crowd, 0, 1, &(trp_mat34){{{0.8F, -0.6F, 0, 0}, {0.6F, 0.8F, 0, 0}, {0, 0, 1, 0}}}, ERR));
    self->target.samples = VK_SAMPLE_COUNT_4_BIT;
    assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
    const picture *image = draw_frame(self, drawn_by(TRP_RASTER_HARDWARE));
    uint32_t partly = 0;
    for (uint32_t i = 0; i < STAGE_PIXELS; i++)
        partly += image->pixels[i][3] > 0 && image->pixels[i][3] < 255;
    assert_in_range(partly, 2 * CARD_SIDE_PIXELS, 8 * CARD_SIDE_PIXELS);
    close_crowd(self);
}

TEST(wide_atomics_save_a_pass_and_draw_the_same)
{
    vk_host *self = *state;
    static picture images[2];
    uint32_t dispatches[2];
    for (uint32_t wide = 0; wide < 2; wide++) {
        VkPhysicalDeviceFeatures2 features = self->device.features;
        features.features.shaderInt64 = wide;
        trp_vk_desc desc = describe_host(self);
        desc.features = &features;
        open_crowd(self, &desc, NULL, 3);
        for (uint32_t i = 0; i < 3; i++) {
            const trp_mat34 place = standing_at(0.5F * (float)i, 0, i == 1 ? 1 : -(float)i);
            assert_ok(trp_crowd_place(self->crowd, i, 1, &place, ERR));
            assert_ok(trp_crowd_set_tint(self->crowd, i, (trp_vec3){i == 0, i == 1, i == 2}, ERR));
        }
        images[wide] = *draw_frame(self, drawn_by(TRP_RASTER_COMPUTE));
        dispatches[wide] = stats_of(&(stage){.crowd = self->crowd}).dispatches;
        close_crowd(self);
    }
    assert_true(pixel_at(&images[1], 0.5F, 0)[1] > 100 && pixel_at(&images[1], 0.5F, 0)[0] < 50);
    assert_int_equal(differing_pixels(&images[0], &images[1], 0), 0);
    assert_int_equal(dispatches[1], dispatches[0] - 1);
}

TEST(the_host_may_place_the_characters_and_read_the_visible_lists)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 3);
    const trp_mat34 placements[] = {standing_at(50, 0, 0), standing_at(2, 0, 0), standing_at(0, 50, 0)};
    vulkan_resource buffer = vulkan_make_buffer(&self->device, sizeof placements);
    memcpy(buffer.bytes, placements, sizeof placements);
    trp_draw_desc desc = *drawn_by(TRP_RASTER_HARDWARE);
    desc.placement_buffer = 7;
    assert_fails(trp_crowd_draw(self->crowd, &desc, ERR), TRP_ERR_ARGUMENT, "is not a buffer");
    assert_ok(trp_vk_name_resource(
        self->gpu, 7, TRP_DESC(trp_vk_resource_desc, .buffer = buffer.buffer, .buffer_size = sizeof placements), ERR));
    const picture *image = draw_frame(self, &desc);
    assert_true(covered_pixels(image) == CARD_PIXELS && pixel_at(image, 2, 0)[3] != 0);

    trp_visible_lists lists = {.struct_size = sizeof lists};
    VkCommandBuffer commands = begin_frame(self);
    assert_ok(trp_crowd_cull(self->crowd, &desc, &lists, ERR));
    assert_ok(trp_vk_record_compute(self->gpu, commands, ERR));
    const VkBufferCopy words[] = {{lists.count_offset[0], 0, 4}, {lists.list_offset[0], 4, 4}};
    vkCmdCopyBuffer(commands, trp_vk_buffer(self->gpu, lists.buffer), buffer.buffer, 2, words);
    picture_of(self, end_frame(self));
    assert_memory_equal(buffer.bytes, ((const uint32_t[]){1, 1}), 8);
    close_crowd(self);
    vulkan_free(&self->device, &buffer);
}

/* Leaves a depth that hides the top third of the picture. */
static void build_wall(const vk_host *self, VkCommandBuffer commands)
{
    const VkRenderingAttachmentInfo depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = self->depth.view,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .clearValue.depthStencil.depth = 1};
    const VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = {STAGE_WIDTH, STAGE_HEIGHT},
                                  .layerCount = 1,
                                  .pDepthAttachment = &depth};
    const VkClearAttachment wall = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil.depth = 0.1F};
    vkCmdBeginRendering(commands, &pass);
    vkCmdClearAttachments(commands, 1, &wall, 1,
                          &(VkClearRect){.rect.extent = {STAGE_WIDTH, STAGE_HEIGHT / 3}, .layerCount = 1});
    vkCmdEndRendering(commands);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

TEST(those_behind_the_hosts_depth_are_skipped_whichever_way_up_it_is)
{
    enum {
        COUNT = 64 * STAGE_HEIGHT / 2 /* from the bottom to the top */
    };
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 0);
    add_small_cards(self->crowd, self->animator, COUNT);
    assert_ok(trp_vk_name_resource(
        self->gpu, 1, TRP_DESC(trp_vk_resource_desc, .image_view = self->depth.view, .layout = VK_IMAGE_LAYOUT_GENERAL),
        ERR));
    self->keeps_depth = true;
    for (uint32_t i = 0; i < 4; i++) {
        if (i == 2)
            self->target.viewport = (VkViewport){0, 0, STAGE_WIDTH, STAGE_HEIGHT, 0, 1};
        assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
        trp_draw_desc desc = *drawn_by(i % 2 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE);
        desc.depth_texture = 1;
        build_wall(self, begin_frame(self));
        assert_ok(trp_crowd_draw(self->crowd, &desc, ERR));
        assert_int_equal(covered_pixels(picture_of(self, end_frame(self))), 4 * COUNT * 2 / 3);
        assert_in_range(stats_of(&(stage){.crowd = self->crowd}).skipped, COUNT / 4, COUNT / 3);
    }
    self->keeps_depth = false;
    close_crowd(self);
}

TEST(the_drivers_count_of_allocations_is_kept_to)
{
    vk_host *self = *state;
    trp_vk_desc desc = describe_host(self);
    desc.allocate = NULL;
    desc.release = NULL;
    open_crowd(self, &desc, NULL, 1);
    trp_vk_context *context = trp_vk_of(self->gpu);
    assert_int_equal(context->allocation_limit, self->device.properties.limits.maxMemoryAllocationCount);
    context->allocation_limit = context->allocation_count;
    assert_fails(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_COMPUTE), ERR), TRP_ERR_MEMORY,
                 "maxMemoryAllocationCount");
    context->allocation_limit = self->device.properties.limits.maxMemoryAllocationCount;
    assert_int_equal(covered_pixels(draw_frame(self, drawn_by(TRP_RASTER_COMPUTE))), CARD_PIXELS);
    close_crowd(self);
}

TEST(a_growing_crowd_draws_whole_or_not_at_all_after_any_refusal)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 0);
    uint32_t count = 0, first = 0;
    for (bool was_refused = true; was_refused; first++) {
        /* Idle frames free the staging, so that it is refused in its turn. */
        vkDeviceWaitIdle(self->device.device);
        for (uint32_t i = 0; i < 200; i++)
            trp_vk_begin_frame(self->gpu);
        add_small_cards(self->crowd, self->animator, count += 64);
        trp_error err = {0};
        begin_frame(self);
        refuse(self, first, 1000, VK_ERROR_OUT_OF_DEVICE_MEMORY);
        was_refused = trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_COMPUTE), &err) != TRP_OK;
        require(!was_refused || (err.status == TRP_ERR_MEMORY && strstr(err.message, "GPU memory")), "%s", err.message);
        assert_int_equal(covered_pixels(picture_of(self, end_frame(self))), was_refused ? 0 : 4 * count);
        refuse(self, 0, 0, VK_SUCCESS);
        assert_int_equal(covered_pixels(draw_frame(self, drawn_by(TRP_RASTER_COMPUTE))), 4 * count);
    }
    assert_true(first > 4);
    close_crowd(self);
}

TEST(a_large_upload_survives_a_refusal_half_way_and_its_staging_goes_a_block_a_frame)
{
    enum {
        BLOCKS = 4,
        WORDS = (BLOCKS << 20) - 5
    };
    static uint32_t sent[WORDS], read[WORDS];
    for (uint32_t i = 0; i < WORDS; i++)
        sent[i] = i;
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 0);
    trp_gpu_buffer buffer = {0};
    refuse(self, 2, 1, VK_ERROR_OUT_OF_DEVICE_MEMORY);
    assert_fails(trp_gpu_buffer_create(self->gpu, sizeof sent, sent, &buffer, ERR), TRP_ERR_MEMORY, "GPU memory");
    assert_ok(trp_gpu_buffer_create(self->gpu, sizeof sent, sent, &buffer, ERR));
    assert_ok(trp_gpu_buffer_read(self->gpu, &buffer, 0, sizeof read, read, ERR));
    assert_memory_equal(read, sent, sizeof sent);

    const uint32_t held = self->live_allocations;
    for (uint32_t frame = 0; frame < 200; frame++) {
        const uint32_t before = self->live_allocations;
        trp_vk_begin_frame(self->gpu);
        assert_in_range(before - self->live_allocations, 0, 1);
    }
    assert_true(held - self->live_allocations > BLOCKS);
    trp_gpu_buffer_destroy(self->gpu, &buffer);
    close_crowd(self);
}

TEST(a_lost_device_is_an_error_from_then_on)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 1);
    refuse(self, 0, 1, VK_ERROR_DEVICE_LOST);
    for (uint32_t i = 0; i < 2; i++)
        assert_fails(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_AUTO), ERR), TRP_ERR_GRAPHICS, "was lost");
    assert_fails(trp_vk_record_compute(self->gpu, vulkan_begin_commands(&self->device), ERR), TRP_ERR_GRAPHICS,
                 "was lost");
    close_crowd(self);
}

TEST(a_target_that_cannot_show_the_draw_is_named)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 1);
    trp_vk_target_desc wrong[] = {self->target, self->target, self->target, self->target, self->target};
    wrong[0].color_formats[0] = VK_FORMAT_D32_SFLOAT;
    wrong[1].depth_format = VK_FORMAT_R32_SFLOAT;
    assert_fails(trp_vk_set_target(self->gpu, &wrong[0], ERR), TRP_ERR_ARGUMENT, "color_formats[0] is a depth");
    assert_fails(trp_vk_set_target(self->gpu, &wrong[1], ERR), TRP_ERR_ARGUMENT, "is a colour format");

    wrong[2].color_count = 0;
    wrong[3].viewport = (VkViewport){0, 0, STAGE_WIDTH, -STAGE_HEIGHT, 0, 1};
    wrong[4].depth_format = VK_FORMAT_UNDEFINED;
    const char *const messages[] = {[2] = "needs color_count", "negative height", "needs a depth_format"};
    for (uint32_t i = 2; i < TRP_COUNT_OF(wrong); i++) {
        trp_draw_desc draw = *drawn_by(TRP_RASTER_HARDWARE);
        draw.flags = i == 4 ? TRP_DRAW_DEPTH_ONLY : 0;
        assert_ok(trp_vk_set_target(self->gpu, &wrong[i], ERR));
        assert_fails(trp_crowd_draw(self->crowd, &draw, ERR), TRP_ERR_ARGUMENT, messages[i]);
    }
    assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
    assert_int_equal(covered_pixels(draw_frame(self, drawn_by(TRP_RASTER_HARDWARE))), CARD_PIXELS);
    close_crowd(self);
}

TEST(surfaces_that_are_never_recorded_are_named)
{
    vk_host *self = *state;
    open_crowd(self, NULL, NULL, 1);
    trp_draw_desc draw = *drawn_by(TRP_RASTER_HARDWARE);
    draw.flags = TRP_DRAW_SURFACES;
    for (uint32_t frame = 0; frame < 2; frame++) {
        trp_vk_begin_frame(self->gpu);
        assert_ok(trp_crowd_draw(self->crowd, &draw, ERR));
    }
    VkCommandBuffer commands = begin_frame(self);
    assert_fails(trp_crowd_draw(self->crowd, &draw, ERR), TRP_ERR_ARGUMENT, "call trp_vk_record_compute");
    assert_ok(trp_vk_record_compute(self->gpu, commands, ERR));
    assert_ok(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE), ERR));
    assert_int_equal(covered_pixels(picture_of(self, end_frame(self))), CARD_PIXELS);
    close_crowd(self);
}

TEST(calls_out_of_order_and_missing_features_are_named)
{
    vk_host *self = *state;
    trp_vk_desc desc = describe_host(self);
    VkPhysicalDeviceFeatures2 features = self->device.features;
    features.features.multiDrawIndirect = VK_FALSE;
    desc.features = &features;
    trp_gpu *gpu = NULL;
    assert_fails(trp_vk_create(&desc, &gpu, ERR), TRP_ERR_UNSUPPORTED, "multiDrawIndirect");

    desc = describe_host(self);
    desc.finish = NULL;
    open_crowd(self, &desc, NULL, 1);
    VkCommandBuffer commands = begin_frame(self);
    assert_ok(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE), ERR));
    assert_fails(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE), ERR), TRP_ERR_ARGUMENT,
                 "not been recorded");
    assert_fails(trp_vk_record_draws(self->gpu, commands, ERR), TRP_ERR_ARGUMENT, "trp_vk_record_compute");
    trp_vk_target_desc shadow_map = self->target;
    shadow_map.color_count = 0;
    assert_fails(trp_vk_set_target(self->gpu, &shadow_map, ERR), TRP_ERR_ARGUMENT, "another kind of render pass");
    assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
    assert_int_equal(covered_pixels(picture_of(self, end_frame(self))), CARD_PIXELS);
    assert_fails(trp_crowd_get_stats(self->crowd, &(trp_crowd_stats){.struct_size = sizeof(trp_crowd_stats)}, ERR),
                 TRP_ERR_UNSUPPORTED, "finish");
    self->target.viewport.width = 0.5F;
    assert_fails(trp_vk_set_target(self->gpu, &self->target, ERR), TRP_ERR_ARGUMENT, "whole pixels");
    close_crowd(self);

    features = self->device.features;
    features.pNext = NULL;
    desc.features = &features;
    open_crowd(self, &desc, NULL, 1);
    assert_fails(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_HARDWARE), ERR), TRP_ERR_UNSUPPORTED,
                 "dynamicRendering");
    close_crowd(self);
}

static bool has_dispatched, drops_barriers;

static void VKAPI_CALL dispatch_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset)
{
    has_dispatched = true;
    vkCmdDispatchIndirect(commands, buffer, offset);
}

/* Drops those from the posing on, when asked. */
static void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after,
                               VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
                               uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                               const VkImageMemoryBarrier *images)
{
    if (!drops_barriers || !has_dispatched)
        vkCmdPipelineBarrier(commands, before, after, flags, memory_count, memory, buffer_count, buffers, image_count,
                             images);
}

/* A clock of 36 bits, which wraps after its first reading. */
static VkResult VKAPI_CALL read_clock(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size,
                                      void *ticks, VkDeviceSize stride, VkQueryResultFlags flags)
{
    static uint64_t readings;
    const VkResult result = vkGetQueryPoolResults(device, pool, first, count, size, ticks, stride, flags);
    *(uint64_t *)ticks = (1000 * readings++ - 1) % (UINT64_C(1) << 36);
    return result;
}

/* Lavapipe keeps nothing in a cache, so these look at which they are given. */
static VkPipelineCache expected_cache;
static uint32_t compute_pipelines, graphics_pipelines;

static VkResult VKAPI_CALL make_compute(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkComputePipelineCreateInfo *infos,
                                        const VkAllocationCallbacks *allocator, VkPipeline *made)
{
    assert_true(cache == expected_cache);
    compute_pipelines += count;
    return vkCreateComputePipelines(device, cache, count, infos, allocator, made);
}

static VkResult VKAPI_CALL make_graphics(VkDevice device, VkPipelineCache cache, uint32_t count,
                                         const VkGraphicsPipelineCreateInfo *infos,
                                         const VkAllocationCallbacks *allocator, VkPipeline *made)
{
    assert_true(cache == expected_cache);
    graphics_pipelines += count;
    return vkCreateGraphicsPipelines(device, cache, count, infos, allocator, made);
}

static PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice device, const char *name)
{
    if (strcmp(name, "vkCreateComputePipelines") == 0)
        return (PFN_vkVoidFunction)make_compute;
    if (strcmp(name, "vkCreateGraphicsPipelines") == 0)
        return (PFN_vkVoidFunction)make_graphics;
    if (strcmp(name, "vkGetQueryPoolResults") == 0)
        return (PFN_vkVoidFunction)read_clock;
    if (strcmp(name, "vkCmdDispatchIndirect") == 0)
        return (PFN_vkVoidFunction)dispatch_indirect;
    return strcmp(name, "vkCmdPipelineBarrier") == 0 ? (PFN_vkVoidFunction)barrier : vkGetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction VKAPI_CALL get_function(VkInstance instance, const char *name)
{
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)get_device_function
                                                    : vkGetInstanceProcAddr(instance, name);
}

TEST(every_pipeline_is_made_through_the_hosts_cache)
{
    vk_host *self = *state;
    const VkPipelineCacheCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    assert_int_equal(vkCreatePipelineCache(self->device.device, &empty, NULL, &expected_cache), VK_SUCCESS);
    trp_vk_desc desc = describe_host(self);
    desc.get_function = get_function;
    desc.pipeline_cache = expected_cache;
    compute_pipelines = graphics_pipelines = 0;
    open_crowd(self, &desc, NULL, 1);
    draw_frame(self, drawn_by(TRP_RASTER_COMPUTE));
    assert_true(compute_pipelines > 0 && graphics_pipelines > 0);
    close_crowd(self);
    vkDestroyPipelineCache(self->device.device, expected_cache, NULL);
    expected_cache = VK_NULL_HANDLE;
}

TEST(a_pass_is_timed_across_a_wrap_of_the_clock)
{
    vk_host *self = *state;
    trp_vk_desc desc = describe_host(self);
    desc.get_function = get_function;
    open_crowd(self, &desc, NULL, 1);
    trp_draw_desc timed = *drawn_by(TRP_RASTER_HARDWARE);
    timed.flags = TRP_DRAW_TIMED;
    draw_frame(self, &timed);
    const trp_crowd_stats stats = stats_of(&(stage){.crowd = self->crowd});
    assert_true(stats.cull_ms > 0);
    assert_near(stats.upload_ms / stats.cull_ms, 1, 0.01);
    close_crowd(self);
}

/* Lavapipe draws the right picture with no barriers at all, so the other tests rest on this. */
TEST(the_layer_reports_a_missing_barrier_between_dispatches)
{
    vk_host *self = *state;
    trp_vk_desc desc = describe_host(self);
    desc.get_function = get_function;
    open_crowd(self, &desc, NULL, 1);
    draw_frame(self, drawn_by(TRP_RASTER_COMPUTE));

    VkCommandBuffer commands = begin_frame(self);
    assert_ok(trp_crowd_draw(self->crowd, drawn_by(TRP_RASTER_COMPUTE), ERR));
    has_dispatched = false;
    drops_barriers = true;
    assert_ok(trp_vk_record_compute(self->gpu, commands, ERR));
    assert_true(self->device.message_count > 0);
    end_frame(self);
    self->device.message_count = 0;
    close_crowd(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_in_flight_shows_its_own_changes_and_a_steady_one_allocates_nothing),
        cmocka_unit_test(a_projection_that_turns_y_over_does_the_same_as_a_viewport_that_does),
        cmocka_unit_test(multisampling_smooths_the_hardwares_edges),
        cmocka_unit_test(wide_atomics_save_a_pass_and_draw_the_same),
        cmocka_unit_test(the_host_may_place_the_characters_and_read_the_visible_lists),
        cmocka_unit_test(those_behind_the_hosts_depth_are_skipped_whichever_way_up_it_is),
        cmocka_unit_test(the_drivers_count_of_allocations_is_kept_to),
        cmocka_unit_test(a_growing_crowd_draws_whole_or_not_at_all_after_any_refusal),
        cmocka_unit_test(a_large_upload_survives_a_refusal_half_way_and_its_staging_goes_a_block_a_frame),
        cmocka_unit_test(a_lost_device_is_an_error_from_then_on),
        cmocka_unit_test(a_target_that_cannot_show_the_draw_is_named),
        cmocka_unit_test(surfaces_that_are_never_recorded_are_named),
        cmocka_unit_test(calls_out_of_order_and_missing_features_are_named),
        cmocka_unit_test(every_pipeline_is_made_through_the_hosts_cache),
        cmocka_unit_test(a_pass_is_timed_across_a_wrap_of_the_clock),
        cmocka_unit_test(the_layer_reports_a_missing_barrier_between_dispatches),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
