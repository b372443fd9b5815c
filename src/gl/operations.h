/* OpenGL's side of each operation in gpu/backend.h. */
#ifndef TRP_GL_OPERATIONS_H
#define TRP_GL_OPERATIONS_H

#include "gl/context.h"

/* host.c */
void trp_gl_begin(trp_gpu *gpu);
void trp_gl_end(trp_gpu *gpu, bool has_failed);
trp_status trp_gl_get_target(trp_gpu *gpu, trp_gpu_target *target, trp_error *err);
bool trp_gl_host_has(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);
uint64_t trp_gl_host_buffer_size(trp_gpu *gpu, uint32_t buffer);

/* resources.c */
trp_status trp_gl_create_buffer(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err);
trp_status trp_gl_create_mapped_buffer(trp_gl_context *context, uint64_t size, GLuint *buffer, uint8_t **bytes,
                                       trp_error *err);
trp_status trp_gl_create_texture(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err);
void trp_gl_destroy_object(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);
void trp_gl_write_buffer(trp_gpu *gpu, trp_gpu_range to, const void *bytes);
void trp_gl_fill_buffer(trp_gpu *gpu, trp_gpu_range to, uint32_t word);
void trp_gl_copy_buffer(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset);
void trp_gl_write_texture(trp_gpu *gpu, uint32_t texture, trp_gpu_rectangle to, const uint8_t *rgba);
void trp_gl_settle_copies(trp_gpu *gpu);
trp_status trp_gl_read_buffer(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err);

/* program.c */
trp_status trp_gl_create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err);

/* staging.c */
trp_status trp_gl_prepare_staging(trp_gpu *gpu, trp_error *err);
void *trp_gl_stage(trp_gpu *gpu, uint32_t size);
trp_gpu_range trp_gl_end_staging(trp_gpu *gpu, uint32_t size);
void trp_gl_free_staging(trp_gl_context *context);

/* commands.c */
void trp_gl_dispatch(trp_gpu *gpu, const trp_gpu_dispatch *dispatch);
void trp_gl_draw(trp_gpu *gpu, const trp_gpu_draw *draw);
void trp_gl_return_target(trp_gl_context *context);
void trp_gl_write_timestamp(trp_gpu *gpu, uint32_t *timestamp, bool in_target);
trp_status trp_gl_read_timestamp(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err);

#endif
