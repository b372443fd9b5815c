/* Entering and leaving the host's context, and asking what it has set. */
#include "gl/operations.h"

static const GLbitfield OUR_BARRIERS = GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                                       GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT;

void trp_gl_begin(trp_gpu *gpu)
{
    trp_gl_context *context = trp_gl_of(gpu);
    trp_gl_save_state(&context->api, &context->host);
    context->bound = (trp_gpu_bindings){0};
    context->program = 0;
    context->last_was_draw = false;
    /* The host's shaders may still be reading the lists and placements that it was given. */
    context->barriers_due = OUR_BARRIERS;
}

void trp_gl_end(trp_gpu *gpu, bool has_failed)
{
    (void)has_failed; /* commands stop at a failure, and draws come after all that can fail */
    trp_gl_context *context = trp_gl_of(gpu);
    /* The host may read what shaders wrote in any way. */
    if (context->program != 0)
        context->api.MemoryBarrier(GL_ALL_BARRIER_BITS);
    trp_gl_return_target(context);
    trp_gl_restore_state(&context->api, &context->host);
}

static trp_target_flags target_flags(const trp_gl_context *context)
{
    const trp_gl_api *gl = &context->api;
    GLint polygon_modes[2] = {GL_FILL, GL_FILL}, clip_origin = GL_LOWER_LEFT;
    gl->GetIntegerv(GL_POLYGON_MODE, polygon_modes);
    if (context->has_clip_control)
        gl->GetIntegerv(GL_CLIP_ORIGIN, &clip_origin);
    trp_target_flags flags = (clip_origin != GL_LOWER_LEFT ? TRP_TARGET_FLIPS_ITSELF : 0U) |
                             (gl->IsEnabled(GL_DEPTH_CLAMP) ? TRP_TARGET_CLAMPS_DEPTH : 0U);
    if (flags != 0 || polygon_modes[0] != GL_FILL || gl->IsEnabled(GL_POLYGON_OFFSET_FILL))
        flags |= TRP_TARGET_NEEDS_HARDWARE;
    return flags;
}

trp_status trp_gl_get_target(trp_gpu *gpu, trp_gpu_target *target, trp_error *err)
{
    (void)err;
    trp_gl_context *context = trp_gl_of(gpu);
    trp_gl_return_target(context);
    GLint viewport[4] = {0};
    context->api.GetIntegerv(GL_VIEWPORT, viewport);
    *target = (trp_gpu_target){{viewport[0], viewport[1], (uint32_t)viewport[2], (uint32_t)viewport[3]},
                               .flags = target_flags(context)};
    context->api.GetFloati_v(GL_DEPTH_RANGE, 0, target->depth_range);
    return TRP_OK;
}

bool trp_gl_host_has(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    const trp_gl_api *gl = &trp_gl_of(gpu)->api;
    return (kind == TRP_GPU_BUFFER ? gl->IsBuffer : kind == TRP_GPU_TEXTURE ? gl->IsTexture : gl->IsFramebuffer)(name);
}

uint64_t trp_gl_host_buffer_size(trp_gpu *gpu, uint32_t buffer)
{
    const trp_gl_api *gl = &trp_gl_of(gpu)->api;
    GLint64 size = 0;
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    gl->GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    return (uint64_t)size;
}
