/* What the npm package calls besides Troupe's public functions. src/wasm/ declares the same in TypeScript. */
#ifndef WEB_NATIVE_EXPORTS_H
#define WEB_NATIVE_EXPORTS_H

#include <troupe/crowd.h>
#include <troupe/troupe.h>

/* Declares a function that JavaScript supplies. */
#ifdef __wasm__
#define WEB_IMPORT(name) __attribute__((import_module("troupe"), import_name(name)))
#else
#define WEB_IMPORT(name)
#endif

/* In the importer's module: bakes a file, and hands the .troupe file's bytes to JavaScript. */
trp_status web_bake(const char *path, trp_error *err);

/* How far from a character's origin its vertices can be, however its joints are turned. */
trp_status web_reach(const trp_asset *asset, float *radius_m, trp_error *err);

typedef struct web_cull_desc {
    uint32_t struct_size;
    uint32_t frustum_count; /* the camera's, and then those of lights that cast shadows */
    const float *frustums;  /* six planes each, as a unit normal that points inwards and a distance */
    const float *depth;     /* the plane that gives the camera's clip-space w */
    float hidden_error_m;   /* the error that does not show where that is 1 */
    float radius_m;
    uint32_t *characters;   /* out: those to draw, group by group. It has room for twice the animator's characters. */
    uint32_t *group_counts; /* out: for each level of detail, those in view and then those that only cast shadows */
} web_cull_desc;

/* Chooses the characters that a frame draws, and the level of each. */
trp_status web_cull(const trp_asset *asset, const trp_animator *animator, const web_cull_desc *desc, trp_error *err);

/* Writes four rows for each: its placement's matrix, and then its number. */
trp_status web_write_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                                float (*rows)[16], trp_error *err);

typedef struct web_gpu_desc {
    uint32_t max_block_bytes, block_alignment, max_texture_side, max_group_threads;
    bool has_bc_textures, is_software;
} web_gpu_desc;

/* A trp_gpu on WebGPU, with a device's limits. Each round ends when the host has recorded its draws. */
trp_status web_gpu_create(const web_gpu_desc *desc, trp_gpu **gpu, trp_error *err);
void web_gpu_end_round(trp_gpu *gpu);

/* What it asks JavaScript to draw. */
typedef struct web_draw {
    uint32_t program;
    const void *job;
    uint32_t x, y, width, height;
    uint32_t index_buffer, instance_buffer, vertex_count, instance_count;
    uint32_t indirect_buffer, indirect_offset, indirect_size;
    const char *depth_compare, *cull_mode, *front_face; /* in WebGPU's words */
    bool has_target, writes_color, writes_depth;
} web_draw;

#endif
