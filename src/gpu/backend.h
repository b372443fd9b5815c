/* What a graphics API must do for crowds and sprite batches, which reach it through device.h alone.
 *
 * Objects are named by numbers, and 0 is none. Each command sees the results of all those before it, and barriers are
 * the back end's affair. A back end may run commands at once, or keep them for the host to record: then nothing is
 * freed while a frame may use it. An operation that returns nothing reports failure through trp_gpu_fail. */
#ifndef TRP_GPU_BACKEND_H
#define TRP_GPU_BACKEND_H

#include <troupe/asset.h>
#include <troupe/gpu.h>

#include "gpu/gpu_constants.h"

enum {
    TRP_GPU_STORAGE_SLOTS = 8, /* all that WebGPU promises a stage */
    TRP_GPU_TEXTURE_UNITS = 6,
    TRP_GPU_BLOCK_GRAIN = 256 /* bytes: no driver aligns a block more coarsely */
};

typedef enum trp_gpu_object {
    TRP_GPU_BUFFER,
    TRP_GPU_TEXTURE,
    TRP_GPU_PROGRAM,
    TRP_GPU_TIMESTAMP,
    TRP_GPU_FRAMEBUFFER /* only ever the host's */
} trp_gpu_object;

typedef struct trp_gpu_range {
    uint32_t buffer;
    uint64_t offset, size;
} trp_gpu_range;

static inline bool trp_gpu_same_range(trp_gpu_range a, trp_gpu_range b)
{
    return a.buffer == b.buffer && a.offset == b.offset && a.size == b.size;
}

/* Below TRP_SAMPLER_TEXELS, a map's filter and wraps as trp_map_sampler numbers them. */
typedef enum trp_gpu_sampler {
    TRP_SAMPLER_TEXELS = 18, /* for texelFetch */
    TRP_SAMPLER_SHADOW,
    TRP_SAMPLER_REVERSED_SHADOW,
    TRP_SAMPLER_COUNT
} trp_gpu_sampler;

static inline trp_gpu_sampler trp_map_sampler(const trp_map *map)
{
    return (trp_gpu_sampler)(6 * map->wrap_u + 2 * map->wrap_v + (map->nearest != 0));
}

/* The wraps and the filter of one of those. */
static inline trp_map trp_sampler_map(trp_gpu_sampler sampler)
{
    return (trp_map){
        .wrap_u = (uint8_t)(sampler / 6), .wrap_v = (uint8_t)(sampler / 2 % 3), .nearest = (uint8_t)(sampler % 2)};
}

typedef struct trp_gpu_map {
    uint32_t texture;
    trp_gpu_sampler sampler;
} trp_gpu_map;

/* A shader may declare a buffer or a map that is not bound, so long as it does not read it. */
typedef struct trp_gpu_bindings {
    trp_gpu_range uniforms;
    trp_gpu_range storage[TRP_GPU_STORAGE_SLOTS];
    trp_gpu_map maps[TRP_GPU_TEXTURE_UNITS];
} trp_gpu_bindings;

typedef enum trp_gpu_format {
    TRP_FORMAT_RGBA8,
    TRP_FORMAT_R32F,
    TRP_FORMAT_BC1,
    TRP_FORMAT_BC3,
    TRP_FORMAT_BC5
} trp_gpu_format;

typedef struct trp_gpu_image {
    trp_gpu_format format;
    bool is_srgb;
    uint32_t width, height, level_count;
    const uint8_t *pixels;         /* the first row is at v = 0, and the other levels are made from it; may be NULL */
    const trp_texture *compressed; /* not NULL: its blocks, in place of pixels */
} trp_gpu_image;

typedef struct trp_gpu_rectangle {
    int32_t x, y;
    uint32_t width, height;
} trp_gpu_rectangle;

#define TRP_CONSTANT_NUMBER(number, name) TRP_CONSTANT_##name = (number),
typedef enum trp_shader_constant {
    SHADER_CONSTANTS(TRP_CONSTANT_NUMBER) TRP_CONSTANT_COUNT
} trp_shader_constant;
#undef TRP_CONSTANT_NUMBER

/* Files under shaders/ are named without their folder. */
typedef struct trp_program_desc {
    const char *compute; /* or NULL, for a program of the next two */
    const char *vertex, *fragment;
    bool has_instance_input; /* the vertex stage takes one uint for each instance */
    bool has_wide_atomics;
    uint32_t constants[TRP_CONSTANT_COUNT];
    const char *host_source; /* in place of crowd_shading.glsl, where the back end compiles GLSL; may be NULL */
} trp_program_desc;

/* What one dispatch or draw is for, which its shader sees as `job`. */
typedef struct trp_gpu_job {
    uint32_t words[4];
} trp_gpu_job;

typedef struct trp_gpu_dispatch {
    uint32_t program;
    trp_gpu_job job;
    uint32_t group_count;
    trp_gpu_range indirect; /* if it has a buffer: three counts, in place of group_count. The shader may write it. */
    /* It is direct, and may run beside the last command, which is a dispatch: neither uses what the other writes. */
    bool overlaps;
} trp_gpu_dispatch;

typedef uint32_t trp_render_state;
enum {
    TRP_RENDER_COLOR = 1,
    TRP_RENDER_BLEND = 2, /* of premultiplied colours */
    TRP_RENDER_DEPTH_TEST = 4,
    TRP_RENDER_DEPTH_WRITE = 8,
    TRP_RENDER_REVERSED_DEPTH = 16,
    TRP_RENDER_CULL = 32,
    TRP_RENDER_CLOCKWISE = 64, /* front faces, with y up as in clip space */
    TRP_RENDER_NO_TARGET = 128 /* the fragment shader writes buffers alone, outside the host's render pass */
};

typedef struct trp_gpu_draw {
    uint32_t program;
    trp_gpu_job job;
    trp_render_state state;
    trp_gpu_rectangle viewport; /* with no width, the target's own */
    uint32_t framebuffer;       /* the host's; 0: the target */

    uint32_t index_buffer;    /* 0: none. An index has 32 bits in an indirect draw, and otherwise 16. */
    uint32_t instance_buffer; /* for has_instance_input */
    uint32_t vertex_count, instance_count;
    trp_gpu_range indirect; /* if it has a buffer: indexed draws of five words each, in place of the counts */
    /* It need not wait for the last command, a draw: neither has a target, and their order does not matter. */
    bool overlaps;
} trp_gpu_draw;

typedef uint32_t trp_target_flags;
enum {
    TRP_TARGET_FLIPS_CAMERAS = 1,  /* the host's pictures turn clip space over, which our matrices must do for it */
    TRP_TARGET_FLIPS_ITSELF = 2,   /* the same, but the hardware does it */
    TRP_TARGET_NEEDS_HARDWARE = 4, /* the host has a setting that the compute rasteriser cannot obey */
    TRP_TARGET_CLAMPS_DEPTH = 8
};

/* Where the host wants its draws. */
typedef struct trp_gpu_target {
    trp_gpu_rectangle viewport;
    float depth_range[2];
    trp_target_flags flags;
} trp_gpu_target;

typedef struct trp_gpu_backend {
    /* These bracket every call that makes objects or gives commands. After a failure none of its draws may show. */
    void (*begin)(trp_gpu *gpu);
    void (*end)(trp_gpu *gpu, bool has_failed);
    /* Optional: the last crowd or sprite batch has gone. */
    void (*fall_idle)(trp_gpu *gpu);
    /* Optional: frees what the back end holds, but not the trp_gpu. */
    void (*shut_down)(trp_gpu *gpu);

    trp_status (*get_target)(trp_gpu *gpu, trp_gpu_target *target, trp_error *err);
    bool (*host_has)(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);
    uint64_t (*host_buffer_size)(trp_gpu *gpu, uint32_t buffer);

    /* bytes may be NULL. */
    trp_status (*create_buffer)(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err);
    trp_status (*create_texture)(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err);
    trp_status (*create_program)(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err);
    void (*destroy)(trp_gpu *gpu, trp_gpu_object kind, uint32_t name);

    void (*write_buffer)(trp_gpu *gpu, trp_gpu_range to, const void *bytes);
    void (*fill_buffer)(trp_gpu *gpu, trp_gpu_range to, uint32_t word);
    void (*copy_buffer)(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset);
    void (*write_texture)(trp_gpu *gpu, uint32_t texture, trp_gpu_rectangle to, const uint8_t *rgba);
    /* Optional: keeps the copies so far from landing after a later write, on a driver that would let them. */
    void (*settle_copies)(trp_gpu *gpu);

    /* Memory that the CPU fills and dispatches then read, until it is next asked for: up to staging_bytes, starting a
     * cache line. `stage` gives NULL after a failure, and `end_staging` says where a shader finds it. prepare_staging
     * is optional. */
    trp_status (*prepare_staging)(trp_gpu *gpu, trp_error *err);
    void *(*stage)(trp_gpu *gpu, uint32_t size);
    trp_gpu_range (*end_staging)(trp_gpu *gpu, uint32_t size);

    /* These use gpu->bindings. */
    void (*dispatch)(trp_gpu *gpu, const trp_gpu_dispatch *dispatch);
    void (*draw)(trp_gpu *gpu, const trp_gpu_draw *draw);

    /* Makes *timestamp if it is 0. in_target puts it among the draws into the host's target. */
    void (*write_timestamp)(trp_gpu *gpu, uint32_t *timestamp, bool in_target);
    /* Whether the GPU has got that far. Optional, where read_timestamp may wait or there are no timestamps. */
    bool (*has_reached)(trp_gpu *gpu, uint32_t timestamp);

    /* These wait for the GPU. Errors: TRP_ERR_UNSUPPORTED where the back end may not. */
    trp_status (*read_buffer)(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err);
    /* Only its difference from the one that was read before it means anything. */
    trp_status (*read_timestamp)(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err);
} trp_gpu_backend;

typedef struct trp_gpu_limits {
    uint64_t max_gpu_bytes;
    uint64_t max_block_bytes; /* that a shader sees of one buffer */
    uint32_t block_alignment; /* of where that starts */
    uint32_t staging_bytes;
    uint32_t max_texture_side, max_viewport_side;
    uint32_t max_group_threads;
    bool has_wide_atomics; /* 64 bits, in storage blocks */
    bool has_bc_textures;  /* BC1 and BC3, in sRGB too */
    bool has_timestamps;
    bool is_software;

    bool compiles_glsl;
    bool has_depth_from_zero; /* so a camera's from -1 must be converted */
    bool has_top_row_first;   /* a target's first row is shown at the top */
    /* Draws into the host's target are kept back until all the other commands have run, so what they read must last. */
    bool defers_draws;
} trp_gpu_limits;

/* A trp_gpu, whose tag is from the release that knew only OpenGL. It is the first member of each back end's own. */
struct trp_gl {
    const trp_gpu_backend *backend;
    trp_allocator allocator;
    trp_gpu_limits limits;
    trp_gpu_bindings bindings;
    uint64_t round;      /* from 1; a back end that defers draws adds one each time that it hands them to the host */
    trp_error failure;   /* of the call in hand; while it is set, commands are dropped */
    uint64_t gpu_bytes;  /* of buffers and textures */
    uint32_t user_count; /* crowds and sprite batches */
    struct trp_crowd_shared *crowds; /* NULL while there are none */
};

/* Starts a back end's trp_gpu, given the driver's limits and the host's two wishes, either of which may be 0. */
trp_status trp_gpu_init(trp_gpu *gpu, const trp_gpu_backend *backend, const trp_allocator *allocator,
                        uint64_t max_gpu_bytes, uint64_t max_block_bytes, trp_error *err);

/* Fails the call in hand, unless it has failed already. */
void trp_gpu_fail(trp_gpu *gpu, const trp_error *cause);

trp_status trp_gpu_fail_memory(uint64_t size, const char *limit, trp_error *err);

#endif
