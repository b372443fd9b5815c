/* What the tool's scenes ask of a graphics API, so that each is written once for OpenGL and Vulkan. As with OpenGL's
 * own calls there is one current context, which is OpenGL's unless a headless one on Vulkan is open. */
#ifndef HEADLESS_GRAPHICS_H
#define HEADLESS_GRAPHICS_H

#include <troupe/crowd.h>
#include <troupe/sprite_batch.h>

#include "headless/shader_text.h"

typedef uint32_t graphics_backend;
enum {
    BACKEND_GL,
    BACKEND_VULKAN
};

#define BACKEND_NAMES "gl|vulkan"

/* Zero is none. */
typedef struct graphics_texture {
    uint32_t name;        /* as Troupe's descriptors take it */
    uint32_t framebuffer; /* OpenGL's, of a shadow map */
    uint32_t width, height;
} graphics_texture;

enum {
    PAINTER_TEXTURES = 2
};

/* Draws scenery with no vertex buffers. Its shaders have one uniform block at binding 0, and then the textures. */
typedef struct painter_desc {
    shader_text glsl[2], spirv[2]; /* of the vertex and fragment stages */
    const graphics_texture *textures[PAINTER_TEXTURES];
    bool compares[PAINTER_TEXTURES]; /* it is a sampler2DShadow */
    bool uses_depth;
    uint32_t uniform_bytes;
} painter_desc;

/* For a pair of shaders that troupe_embed_painter() builds in. */
#define DECLARE_PAINTER_SHADERS(name)                                                              \
    extern const unsigned char name##_vert[], name##_frag[], name##_vert_spv[], name##_frag_spv[]; \
    extern const size_t name##_vert_size, name##_frag_size, name##_vert_spv_size, name##_frag_spv_size
#define PAINTER_SHADERS(name)                                     \
    .glsl = {SHADER_TEXT(name##_vert), SHADER_TEXT(name##_frag)}, \
    .spirv = {SHADER_TEXT(name##_vert_spv), SHADER_TEXT(name##_frag_spv)}

typedef struct graphics_painter graphics_painter;

/* Where one of these cannot report a failure, the next that can does. err is not NULL. */
typedef struct graphics_api {
    graphics_backend backend;
    const char *(*renderer)(void);

    /* Vulkan ignores get_function, and takes TRP_GL_NO_EXTENSIONS to mean no 64-bit atomics. gpu may be NULL. */
    trp_status (*create_gpu)(const trp_gl_desc *desc, trp_gpu **gpu, trp_error *err);
    void (*destroy_gpu)(trp_gpu *gpu);

    void (*get_size)(uint32_t *width, uint32_t *height);
    /* Either may be NULL, to leave that as it is. */
    void (*clear)(const float *rgba, const float *depth);
    /* Has the draws that Troupe has queued carried out. */
    trp_status (*record)(trp_error *err);
    void (*flush)(void);
    trp_status (*finish)(trp_error *err);

    /* Of floats, or with NULL a shadow map. Free it whether or not this succeeds. */
    trp_status (*make_texture)(uint32_t width, uint32_t height, const float *values, graphics_texture *texture,
                               trp_error *err);
    void (*free_texture)(graphics_texture *texture);
    /* Clears a shadow map and makes the whole of it the target, until this is called with NULL. */
    void (*enter_shadow_map)(const graphics_texture *map);

    /* Free it, before its textures, whether or not this succeeds. It draws triangle strips. */
    trp_status (*make_painter)(const painter_desc *desc, graphics_painter **painter, trp_error *err);
    void (*free_painter)(graphics_painter *painter);
    void (*paint)(const graphics_painter *painter, const void *uniforms, uint32_t vertex_count, uint32_t strip_count);
} graphics_api;

extern const graphics_api *graphics;
extern const graphics_api opengl_graphics;

static inline trp_status graphics_draw_crowd(trp_crowd *crowd, const trp_draw_desc *desc, trp_error *err)
{
    const trp_status status = trp_crowd_draw(crowd, desc, err);
    return status == TRP_OK ? graphics->record(err) : status;
}

static inline trp_status graphics_draw_sprites(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc,
                                               trp_error *err)
{
    const trp_status status = trp_sprite_batch_draw(batch, desc, err);
    return status == TRP_OK ? graphics->record(err) : status;
}

/* To clip space, with y running as the rows of a shadow map that the camera drew. */
void graphics_world_to_shadow(const trp_camera *camera, float matrix[16]);

#endif
