/* Vulkan's side of each operation in gpu/backend.h, and what the files share. */
#ifndef TRP_VK_OPERATIONS_H
#define TRP_VK_OPERATIONS_H

#include "vk/context.h"

/* objects.c. A new object is live and empty. */
trp_status trp_vk_new_object(trp_vk_context *context, uint32_t *name, trp_error *err);
void trp_vk_free_object(trp_vk_context *context, uint32_t name);
bool trp_vk_has_reached(trp_gpu *gpu, uint32_t timestamp);
void trp_vk_retire(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);
/* Once all that was queued has been recorded, the frame in hand is the last to use it. */
void trp_vk_date_objects(trp_vk_context *context);
/* A recycled object of staging or of descriptors that has this much room, or 0. */
uint32_t trp_vk_find_room(trp_vk_context *context, bool for_descriptors, uint64_t size);
bool trp_vk_host_has(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);
uint64_t trp_vk_host_buffer_size(trp_gpu *gpu, uint32_t buffer);

/* memory.c */
trp_status trp_vk_allocate(trp_vk_context *context, VkMemoryRequirements needs, bool is_mapped, trp_vk_object *object,
                           trp_error *err);
void trp_vk_release(trp_vk_context *context, const trp_vk_memory *memory);

/* buffers.c */
trp_status trp_vk_take_staging(trp_vk_context *context, uint64_t size, trp_gpu_range *range, void **bytes,
                               trp_error *err);
trp_status trp_vk_create_buffer(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err);
void trp_vk_write_buffer(trp_gpu *gpu, trp_gpu_range to, const void *bytes);
void trp_vk_fill_buffer(trp_gpu *gpu, trp_gpu_range to, uint32_t word);
void trp_vk_copy_buffer(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset);
void *trp_vk_stage(trp_gpu *gpu, uint32_t size);
trp_gpu_range trp_vk_end_staging(trp_gpu *gpu, uint32_t size);
trp_status trp_vk_read_buffer(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err);

/* images.c */
trp_status trp_vk_create_blank_image(trp_vk_context *context, bool is_depth, uint32_t *name, trp_error *err);
trp_status trp_vk_create_texture(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err);
void trp_vk_write_texture(trp_gpu *gpu, uint32_t texture, trp_gpu_rectangle to, const uint8_t *rgba);

/* descriptors.c */
trp_status trp_vk_create_layouts(trp_vk_context *context, trp_error *err);
trp_status trp_vk_describe_bindings(trp_vk_context *context, VkDescriptorSet *set, trp_error *err);

/* pipelines.c */
trp_status trp_vk_create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err);
bool trp_vk_same_kind_of_target(const trp_vk_target_desc *a, const trp_vk_target_desc *b);
trp_status trp_vk_find_pipeline(trp_vk_context *context, trp_vk_program *program, trp_render_state state,
                                VkPipeline *pipeline, trp_error *err);

/* target.c */
trp_status trp_vk_get_target(trp_gpu *gpu, trp_gpu_target *target, trp_error *err);
trp_gpu_rectangle trp_vk_upright_viewport(const VkViewport *view);
trp_status trp_vk_check_target(const trp_vk_target_desc *target, const trp_gpu_draw *draw, trp_error *err);

/* queue.c */
trp_status trp_vk_push(trp_vk_context *context, trp_vk_queue *queue, const trp_vk_command *command, trp_error *err);
void trp_vk_begin(trp_gpu *gpu);
void trp_vk_end(trp_gpu *gpu, bool has_failed);
void trp_vk_dispatch(trp_gpu *gpu, const trp_gpu_dispatch *dispatch);
void trp_vk_draw(trp_gpu *gpu, const trp_gpu_draw *draw);
void trp_vk_write_timestamp(trp_gpu *gpu, uint32_t *timestamp, bool in_target);
trp_status trp_vk_read_timestamp(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err);

#endif
