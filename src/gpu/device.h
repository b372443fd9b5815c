/* The GPU as crowds and sprite batches see it, whatever the API. backend.h has the rules.
 * Whatever makes an object or gives a command is called between trp_gpu_begin and trp_gpu_end. */
#ifndef TRP_GPU_DEVICE_H
#define TRP_GPU_DEVICE_H

#include "base/memory.h"
#include "gpu/backend.h"

/* Each crowd and sprite batch holds the GPU while it lives. */
void trp_gpu_hold(trp_gpu *gpu);
void trp_gpu_let_go(trp_gpu *gpu);

void trp_gpu_begin(trp_gpu *gpu);

/* Gives `status`, or if that is TRP_OK, trp_gpu_take_failure's. */
trp_status trp_gpu_end(trp_gpu *gpu, trp_status status, trp_error *err);

/* Whether commands have been dropped since the last time that this was asked, and why. */
trp_status trp_gpu_take_failure(trp_gpu *gpu, trp_error *err);

/* For an object whose draw reads its own buffers. *round is when it was last drawn, and is set once it has been. */
trp_status trp_gpu_check_round(const trp_gpu *gpu, uint64_t round, const char *what, trp_error *err);

/* Zero is none. */
typedef struct trp_gpu_buffer {
    uint32_t name;
    uint64_t size;
} trp_gpu_buffer;

typedef struct trp_gpu_texture {
    uint32_t name;
    uint64_t size;
} trp_gpu_texture;

static inline trp_gpu_range trp_gpu_whole(const trp_gpu_buffer *buffer)
{
    return (trp_gpu_range){buffer->name, 0, buffer->size};
}

/* Past the driver's memory or the host's budget these fail with TRP_ERR_MEMORY and change nothing. */

/* bytes may be NULL. */
trp_status trp_gpu_buffer_create(trp_gpu *gpu, uint64_t size, const void *bytes, trp_gpu_buffer *buffer,
                                 trp_error *err);

/* Makes a buffer at least `size` long, keeping its first kept_size bytes. Its name changes if it grows. Keep nothing
 * that is about to be written: on NVIDIA's OpenGL driver 580 the copy lands after the write. */
trp_status trp_gpu_buffer_reserve(trp_gpu *gpu, trp_gpu_buffer *buffer, uint64_t size, uint64_t kept_size,
                                  trp_error *err);

/* A level_count of 0 asks for every mipmap. One that is too large for the driver is TRP_ERR_LIMIT. */
trp_status trp_gpu_texture_create(trp_gpu *gpu, const trp_gpu_image *image, trp_gpu_texture *texture, trp_error *err);

/* Does nothing if *program has been built. Errors: TRP_ERR_GRAPHICS with the compiler's message; _UNSUPPORTED. */
trp_status trp_gpu_program_build(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err);

void trp_gpu_buffer_destroy(trp_gpu *gpu, trp_gpu_buffer *buffer);
void trp_gpu_texture_destroy(trp_gpu *gpu, trp_gpu_texture *texture);
void trp_gpu_program_destroy(trp_gpu *gpu, uint32_t *program);

void trp_gpu_buffer_write(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size,
                          const void *bytes);
void trp_gpu_buffer_fill(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size, uint32_t word);

/* To the start of `to`. */
void trp_gpu_buffer_copy(trp_gpu *gpu, const trp_gpu_buffer *from, uint64_t offset, const trp_gpu_buffer *to,
                         uint64_t size);

/* Waits for the GPU. */
trp_status trp_gpu_buffer_read(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size, void *bytes,
                               trp_error *err);

/* Bindings last until the end of the call. */
static inline void trp_gpu_bind(trp_gpu *gpu, uint32_t slot, const trp_gpu_buffer *buffer)
{
    gpu->bindings.storage[slot] = trp_gpu_whole(buffer);
}

static inline void trp_gpu_bind_range(trp_gpu *gpu, uint32_t slot, uint32_t buffer, uint64_t offset, uint64_t size)
{
    gpu->bindings.storage[slot] = (trp_gpu_range){buffer, offset, size};
}

static inline void trp_gpu_bind_map(trp_gpu *gpu, uint32_t unit, uint32_t texture, trp_gpu_sampler sampler)
{
    gpu->bindings.maps[unit] = (trp_gpu_map){texture, sampler};
}

void trp_gpu_run(trp_gpu *gpu, const trp_gpu_dispatch *dispatch);
void trp_gpu_render(trp_gpu *gpu, const trp_gpu_draw *draw);

#endif
