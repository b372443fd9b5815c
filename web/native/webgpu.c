/* The crowds' back end for WebGPU, which hands each operation to src/webgpu/backend.ts. It has none of those that only
 * sprite batches and timed draws use, since the package offers neither. */
#include "asset/texture/texture.h"
#include "base/error.h"
#include "gpu/device.h"
#include "webgpu_imports.h"

enum {
    FEWEST_THREADS = 256 /* WebGPU's default, which the shaders' shared memory also fits */
};

typedef struct web_gpu {
    trp_gpu gpu;
    uint32_t samplers[TRP_SAMPLER_COUNT];
    uint8_t *staged; /* what `stage` gives out, on its way to the next */
    trp_gpu_buffer staging;
} web_gpu;

static const char DEVICE_LIMIT[] = "the device's maxBufferSize";

static void begin(trp_gpu *gpu)
{
    js_begin(gpu);
}

static void end(trp_gpu *gpu, bool has_failed)
{
    js_end(gpu, has_failed);
}

static void fall_idle(trp_gpu *gpu)
{
    web_gpu *self = (web_gpu *)gpu;
    trp_gpu_buffer_destroy(gpu, &self->staging);
    trp_free(&gpu->allocator, self->staged);
    self->staged = NULL;
}

/* The WGSL keeps Vulkan's clip space, whose y runs down, and the host's cameras have WebGPU's, whose y runs up. */
static trp_status get_target(trp_gpu *gpu, trp_gpu_target *target, trp_error *err)
{
    (void)gpu, (void)err;
    *target = (trp_gpu_target){.depth_range = {0, 1}, .flags = TRP_TARGET_FLIPS_CAMERAS};
    return TRP_OK;
}

static bool host_has(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    (void)gpu;
    return kind == TRP_GPU_TEXTURE && name != 0;
}

static void fail_unless_kept(trp_gpu *gpu, bool is_kept, uint64_t size)
{
    trp_error cause;
    if (!is_kept && trp_gpu_fail_memory(size, DEVICE_LIMIT, &cause))
        trp_gpu_fail(gpu, &cause);
}

static void write_buffer(trp_gpu *gpu, trp_gpu_range to, const void *bytes)
{
    fail_unless_kept(gpu, js_write_buffer(gpu, to.buffer, (uint32_t)to.offset, (uint32_t)to.size, bytes), to.size);
}

static void fill_buffer(trp_gpu *gpu, trp_gpu_range to, uint32_t word)
{
    fail_unless_kept(gpu, js_fill_buffer(gpu, to.buffer, (uint32_t)to.offset, (uint32_t)to.size, word), to.size);
}

static void copy_buffer(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset)
{
    js_copy_buffer(gpu, from.buffer, (uint32_t)from.offset, (uint32_t)from.size, to, (uint32_t)to_offset);
}

static trp_status read_buffer(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err)
{
    (void)err;
    js_read_buffer(gpu, from.buffer, (uint32_t)from.offset, (uint32_t)from.size, bytes);
    return TRP_OK;
}

static trp_status create_buffer(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err)
{
    *buffer = js_create_buffer(gpu, (double)size);
    if (*buffer == 0)
        return trp_gpu_fail_memory(size, DEVICE_LIMIT, err);
    if (bytes)
        write_buffer(gpu, (trp_gpu_range){*buffer, 0, size}, bytes);
    return TRP_OK;
}

static uint32_t blocks_across(uint32_t side, uint32_t level)
{
    return (trp_mip_side(side, level) + TRP_BLOCK_SIDE - 1) / TRP_BLOCK_SIDE;
}

static trp_status create_texture(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err)
{
    static const char *const FORMATS[][2] = {[TRP_FORMAT_RGBA8] = {"rgba8unorm", "rgba8unorm-srgb"},
                                             [TRP_FORMAT_R32F] = {"r32float"},
                                             [TRP_FORMAT_BC1] = {"bc1-rgba-unorm", "bc1-rgba-unorm-srgb"},
                                             [TRP_FORMAT_BC3] = {"bc3-rgba-unorm", "bc3-rgba-unorm-srgb"},
                                             [TRP_FORMAT_BC5] = {"bc5-rg-unorm"}};
    const trp_texture *source = image->compressed;
    if (source && (image->width % TRP_BLOCK_SIDE || image->height % TRP_BLOCK_SIDE))
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "texture '%s' is %u x %u, and WebGPU takes only whole blocks of 4 x 4: bake it without "
                        "--textures blocks",
                        source->name, image->width, image->height);
    *texture =
        js_create_texture(gpu, FORMATS[image->format][image->is_srgb], image->width, image->height, image->level_count);
    for (uint32_t level = 0; source && level < image->level_count; level++)
        js_write_level(gpu, *texture, level, blocks_across(image->width, level), blocks_across(image->height, level),
                       TRP_BLOCK_SIDE, trp_block_bytes(source->format), source->blocks + trp_mip_offset(source, level));
    if (!source && image->pixels) {
        js_write_level(gpu, *texture, 0, image->width, image->height, 1, 4, image->pixels);
        js_make_mipmaps(gpu, *texture);
    }
    return TRP_OK;
}

static trp_status create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err)
{
    const char *first = desc->compute ? desc->compute : desc->vertex;
    *program = js_create_program(gpu, first, desc->fragment, desc->constants);
    return *program ? TRP_OK : TRP_FAIL(err, TRP_ERR_GRAPHICS, "shaders.json lacks the program of %s", first);
}

static void destroy(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    (void)kind;
    js_destroy(gpu, name);
}

static trp_status prepare_staging(trp_gpu *gpu, trp_error *err)
{
    web_gpu *self = (web_gpu *)gpu;
    if (!self->staged)
        self->staged = trp_alloc(&gpu->allocator, gpu->limits.staging_bytes, 1);
    if (!self->staged)
        return TRP_FAIL_MEMORY(err);
    return trp_gpu_buffer_reserve(gpu, &self->staging, gpu->limits.staging_bytes, 0, err);
}

static void *stage(trp_gpu *gpu, uint32_t size)
{
    (void)size;
    return ((web_gpu *)gpu)->staged;
}

static trp_gpu_range end_staging(trp_gpu *gpu, uint32_t size)
{
    const web_gpu *self = (web_gpu *)gpu;
    trp_gpu_buffer_write(gpu, &self->staging, 0, size, self->staged);
    return trp_gpu_whole(&self->staging);
}

static uint32_t sampler_of(web_gpu *self, trp_gpu_sampler kind)
{
    const trp_map clamped = {.wrap_u = TRP_WRAP_CLAMP, .wrap_v = TRP_WRAP_CLAMP};
    const trp_map map = kind < TRP_SAMPLER_TEXELS ? trp_sampler_map(kind) : clamped;
    const char *compare = kind == TRP_SAMPLER_SHADOW ? "less-equal" : "greater-equal";
    if (self->samplers[kind] == 0)
        self->samplers[kind] = js_create_sampler(&self->gpu, map.wrap_u, map.wrap_v, map.nearest,
                                                 kind >= TRP_SAMPLER_SHADOW ? compare : NULL);
    return self->samplers[kind];
}

static void bind_all(trp_gpu *gpu)
{
    const trp_gpu_bindings *bindings = &gpu->bindings;
    const trp_gpu_range *range = &bindings->uniforms;
    js_bind(gpu, FIRST_UNIFORM_BINDING, range->buffer, (uint32_t)range->offset, (uint32_t)range->size);
    for (uint32_t slot = 0; slot < TRP_GPU_STORAGE_SLOTS; slot++) {
        range = &bindings->storage[slot];
        js_bind(gpu, slot, range->size ? range->buffer : 0, (uint32_t)range->offset, (uint32_t)range->size);
    }
    for (uint32_t unit = 0; unit < TRP_GPU_TEXTURE_UNITS; unit++) {
        const trp_gpu_map map = bindings->maps[unit];
        js_bind(gpu, FIRST_TEXTURE_BINDING + unit, map.texture, 0, 0);
        js_bind(gpu, FIRST_SAMPLER_BINDING + unit, map.texture ? sampler_of((web_gpu *)gpu, map.sampler) : 0, 0, 0);
    }
}

static void dispatch(trp_gpu *gpu, const trp_gpu_dispatch *work)
{
    bind_all(gpu);
    js_dispatch(gpu, work->program, &work->job, work->group_count, work->indirect.buffer,
                (uint32_t)work->indirect.offset);
}

static void draw(trp_gpu *gpu, const trp_gpu_draw *work)
{
    const trp_render_state state = work->state;
    const char *nearer = state & TRP_RENDER_REVERSED_DEPTH ? "greater-equal" : "less-equal";
    bind_all(gpu);
    js_draw(gpu, &(web_draw){.program = work->program,
                             .job = &work->job,
                             .x = (uint32_t)work->viewport.x,
                             .y = (uint32_t)work->viewport.y,
                             .width = work->viewport.width,
                             .height = work->viewport.height,
                             .index_buffer = work->index_buffer,
                             .instance_buffer = work->instance_buffer,
                             .vertex_count = work->vertex_count,
                             .instance_count = work->instance_count,
                             .indirect_buffer = work->indirect.buffer,
                             .indirect_offset = (uint32_t)work->indirect.offset,
                             .indirect_size = (uint32_t)work->indirect.size,
                             .depth_compare = state & TRP_RENDER_DEPTH_TEST ? nearer : "always",
                             .cull_mode = state & TRP_RENDER_CULL ? "back" : "none",
                             .front_face = state & TRP_RENDER_CLOCKWISE ? "ccw" : "cw", /* as y is turned over */
                             .has_target = !(state & TRP_RENDER_NO_TARGET),
                             .writes_color = state & TRP_RENDER_COLOR,
                             .writes_depth = state & TRP_RENDER_DEPTH_WRITE});
}

static const trp_gpu_backend BACKEND = {.begin = begin,
                                        .end = end,
                                        .fall_idle = fall_idle,
                                        .get_target = get_target,
                                        .host_has = host_has,
                                        .create_buffer = create_buffer,
                                        .create_texture = create_texture,
                                        .create_program = create_program,
                                        .destroy = destroy,
                                        .write_buffer = write_buffer,
                                        .fill_buffer = fill_buffer,
                                        .copy_buffer = copy_buffer,
                                        .prepare_staging = prepare_staging,
                                        .stage = stage,
                                        .end_staging = end_staging,
                                        .dispatch = dispatch,
                                        .draw = draw,
                                        .read_buffer = read_buffer};

trp_status web_gpu_create(const web_gpu_desc *desc, trp_gpu **gpu, trp_error *err)
{
    const trp_allocator heap = trp_allocator_or_heap(NULL);
    web_gpu *made = trp_alloc(&heap, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    made->gpu.limits = (trp_gpu_limits){.max_block_bytes = desc->max_block_bytes,
                                        .block_alignment = desc->block_alignment,
                                        .max_texture_side = desc->max_texture_side,
                                        .max_viewport_side = desc->max_texture_side,
                                        .max_group_threads = TRP_MIN(desc->max_group_threads, FEWEST_THREADS),
                                        .has_bc_textures = desc->has_bc_textures,
                                        .is_software = desc->is_software,
                                        .has_depth_from_zero = true,
                                        .has_top_row_first = true,
                                        .defers_draws = true};
    const trp_status status = trp_gpu_init(&made->gpu, &BACKEND, NULL, 0, 0, err);
    if (status == TRP_OK)
        *gpu = &made->gpu;
    else
        trp_free(&heap, made);
    return status;
}

void web_gpu_end_round(trp_gpu *gpu)
{
    gpu->round++;
}
