/* What src/webgpu/backend.ts does for the WebGPU back end. Those that make an object give its name, or 0 if they
 * cannot. */
#ifndef WEB_NATIVE_WEBGPU_IMPORTS_H
#define WEB_NATIVE_WEBGPU_IMPORTS_H

#include "exports.h"
#include "gpu/backend.h"

WEB_IMPORT("begin") void js_begin(trp_gpu *gpu);
WEB_IMPORT("end") void js_end(trp_gpu *gpu, bool has_failed);

WEB_IMPORT("createBuffer") uint32_t js_create_buffer(trp_gpu *gpu, double size);
WEB_IMPORT("createTexture")
uint32_t js_create_texture(trp_gpu *gpu, const char *format, uint32_t width, uint32_t height, uint32_t level_count);
/* `first` is a compute shader if there is no fragment shader. */
WEB_IMPORT("createProgram")
uint32_t js_create_program(trp_gpu *gpu, const char *first, const char *fragment, const uint32_t *constants);
WEB_IMPORT("destroy") void js_destroy(trp_gpu *gpu, uint32_t name);

/* False if there is no room to keep the bytes until they are recorded. */
WEB_IMPORT("writeBuffer")
bool js_write_buffer(trp_gpu *gpu, uint32_t buffer, uint32_t offset, uint32_t size, const void *bytes);
WEB_IMPORT("fillBuffer")
bool js_fill_buffer(trp_gpu *gpu, uint32_t buffer, uint32_t offset, uint32_t size, uint32_t word);
WEB_IMPORT("copyBuffer")
void js_copy_buffer(trp_gpu *gpu, uint32_t from, uint32_t offset, uint32_t size, uint32_t to, uint32_t to_offset);
WEB_IMPORT("readBuffer")
void js_read_buffer(trp_gpu *gpu, uint32_t buffer, uint32_t offset, uint32_t size, void *bytes);

/* The size is in blocks, which are single pixels unless the format is compressed. */
WEB_IMPORT("writeLevel")
void js_write_level(trp_gpu *gpu, uint32_t texture, uint32_t level, uint32_t columns, uint32_t rows,
                    uint32_t block_side, uint32_t block_bytes, const void *bytes);
WEB_IMPORT("makeMipmaps") void js_make_mipmaps(trp_gpu *gpu, uint32_t texture);

/* These say what the next dispatch or draw has at a binding of group 0. `compare` is NULL but for a shadow map. */
WEB_IMPORT("bind") void js_bind(trp_gpu *gpu, uint32_t binding, uint32_t name, uint32_t offset, uint32_t size);
WEB_IMPORT("createSampler")
uint32_t js_create_sampler(trp_gpu *gpu, trp_wrap wrap_u, trp_wrap wrap_v, bool nearest, const char *compare);

WEB_IMPORT("dispatch")
void js_dispatch(trp_gpu *gpu, uint32_t program, const trp_gpu_job *job, uint32_t group_count, uint32_t indirect_buffer,
                 uint32_t indirect_offset);

WEB_IMPORT("draw") void js_draw(trp_gpu *gpu, const web_draw *draw);

#endif
