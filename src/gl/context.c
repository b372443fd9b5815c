/* Making a trp_gl: the host's functions, and its limits. */
#include <string.h>

#include "base/desc.h"
#include "gl/operations.h"

static trp_status load_functions(trp_gl_api *gl, const trp_gl_desc *desc, trp_error *err)
{
    const char *missing = NULL;
#define LOAD(type, name)                             \
    gl->name = (type)desc->get_function("gl" #name); \
    missing = gl->name ? missing : "gl" #name;
    TRP_GL_FUNCTIONS(LOAD)
#undef LOAD
    if (!gl->GetString && gl->GetStringi)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "get_function gives NULL for OpenGL 1.1's functions, as wglGetProcAddress does: take those "
                        "from opengl32.dll with GetProcAddress");
    if (missing)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "OpenGL 4.3 is needed, and the driver lacks %s", missing);
    return TRP_OK;
}

static GLint get_integer(const trp_gl_api *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Such as 43. */
static GLint version_number(const trp_gl_api *gl)
{
    return get_integer(gl, GL_MAJOR_VERSION) * 10 + get_integer(gl, GL_MINOR_VERSION);
}

static trp_status check_version(const trp_gl_api *gl, trp_error *err)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "no OpenGL context is current on this thread");
    if (version_number(gl) < 43)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "OpenGL 4.3 is needed, and this context is %s", version);
    return TRP_OK;
}

static bool has_extension(const trp_gl_api *gl, const char *name)
{
    const GLint count = get_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    }
    return false;
}

static void read_limits(trp_gl_context *context, const trp_gl_desc *desc)
{
    const trp_gl_api *gl = &context->api;
    const bool extended = !(desc->flags & TRP_GL_NO_EXTENSIONS);
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    GLint64 block_bytes = 0;
    GLint viewport[2] = {0};
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    context->gpu.limits =
        (trp_gpu_limits){.max_block_bytes = (uint64_t)block_bytes,
                         .block_alignment = (uint32_t)get_integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
                         .max_texture_side = (uint32_t)get_integer(gl, GL_MAX_TEXTURE_SIZE),
                         .max_viewport_side = (uint32_t)TRP_MIN(viewport[0], viewport[1]),
                         .max_group_threads = (uint32_t)get_integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
                         .has_wide_atomics = extended && has_extension(gl, "GL_ARB_gpu_shader_int64") &&
                                             has_extension(gl, "GL_NV_shader_atomic_int64"),
                         .has_bc_textures = has_extension(gl, "GL_EXT_texture_compression_s3tc") &&
                                            has_extension(gl, "GL_EXT_texture_sRGB"),
                         .has_timestamps = true,
                         .is_software = strstr(renderer, "llvmpipe") != NULL,
                         .compiles_glsl = true};

    context->max_vertex_blocks = (uint32_t)get_integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
    context->has_query_buffers = version_number(gl) >= 44 || has_extension(gl, "GL_ARB_query_buffer_object");
    context->has_clip_control = version_number(gl) >= 45 || has_extension(gl, "GL_ARB_clip_control");
    if (extended && has_extension(gl, "GL_ARB_buffer_storage"))
        context->BufferStorage = (PFNGLBUFFERSTORAGEPROC)desc->get_function("glBufferStorage");
}

/* Not left to trp_gl_destroy, which a host may call once its context has gone. */
static void fall_idle(trp_gpu *gpu)
{
    trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    trp_gl_free_staging(context);
    gl->DeleteSamplers(TRP_SAMPLER_COUNT, context->samplers);
    gl->DeleteVertexArrays(1, &context->vertex_array);
    gl->DeleteFramebuffers(1, &context->empty.name);
    gl->DeleteBuffers(1, &context->read_back);
    memset(context->samplers, 0, sizeof context->samplers);
    context->vertex_array = context->read_back = 0;
    context->empty = (trp_gl_empty_framebuffer){0};
}

static const trp_gpu_backend OPENGL = {.begin = trp_gl_begin,
                                       .end = trp_gl_end,
                                       .fall_idle = fall_idle,
                                       .get_target = trp_gl_get_target,
                                       .host_has = trp_gl_host_has,
                                       .host_buffer_size = trp_gl_host_buffer_size,
                                       .create_buffer = trp_gl_create_buffer,
                                       .create_texture = trp_gl_create_texture,
                                       .create_program = trp_gl_create_program,
                                       .destroy = trp_gl_destroy_object,
                                       .write_buffer = trp_gl_write_buffer,
                                       .fill_buffer = trp_gl_fill_buffer,
                                       .copy_buffer = trp_gl_copy_buffer,
                                       .write_texture = trp_gl_write_texture,
                                       .settle_copies = trp_gl_settle_copies,
                                       .prepare_staging = trp_gl_prepare_staging,
                                       .stage = trp_gl_stage,
                                       .end_staging = trp_gl_end_staging,
                                       .dispatch = trp_gl_dispatch,
                                       .draw = trp_gl_draw,
                                       .write_timestamp = trp_gl_write_timestamp,
                                       .read_buffer = trp_gl_read_buffer,
                                       .read_timestamp = trp_gl_read_timestamp};

trp_status trp_gl_create(const trp_gl_desc *desc, trp_gl **gl, trp_error *err)
{
    TRP_TRY(trp_check_runtime_version("troupe_gl", err));
    trp_gl_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_gl_desc, &options, desc, err));
    if (!gl || !options.get_function)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_gl_create needs get_function, and a place for its result");
    if (options.flags & ~(trp_gl_flags)TRP_GL_NO_EXTENSIONS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_gl_desc has unknown flags");

    trp_gl_context loaded = {0};
    TRP_TRY(load_functions(&loaded.api, &options, err));
    TRP_TRY(check_version(&loaded.api, err));
    read_limits(&loaded, &options);
    TRP_TRY(trp_gpu_init(&loaded.gpu, &OPENGL, options.allocator, options.max_gpu_bytes, options.max_block_bytes, err));

    trp_gl_context *made = trp_alloc(&loaded.gpu.allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = loaded;
    *gl = &made->gpu;
    return TRP_OK;
}

void trp_gl_destroy(trp_gl *gl)
{
    trp_gpu_destroy(gl);
}

uint64_t trp_gl_memory_bytes(const trp_gl *gl)
{
    return trp_gpu_memory_bytes(gl);
}
