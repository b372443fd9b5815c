#include "gl/context.h"

#include <string.h>

#include "base/desc.h"

enum {
    MIN_BLOCK_BYTES = 1 << 16,
    MAX_BLOCK_BYTES = 1 << 30 /* keeps every offset within a shader's 32 bits */
};

static trp_status load_functions(trp_gl *gl, const trp_gl_desc *desc, trp_error *err)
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

static GLint get_integer(const trp_gl *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Such as 43. */
static GLint version_number(const trp_gl *gl)
{
    return get_integer(gl, GL_MAJOR_VERSION) * 10 + get_integer(gl, GL_MINOR_VERSION);
}

static trp_status check_version(const trp_gl *gl, trp_error *err)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "no OpenGL context is current on this thread");
    if (version_number(gl) < 43)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "OpenGL 4.3 is needed, and this context is %s", version);
    return TRP_OK;
}

static bool has_extension(const trp_gl *gl, const char *name)
{
    const GLint count = get_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    }
    return false;
}

static void read_limits(trp_gl *gl, const trp_gl_desc *desc)
{
    GLint64 block_bytes = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    gl->max_block_bytes = TRP_MIN((uint64_t)block_bytes, MAX_BLOCK_BYTES);
    if (desc->max_block_bytes)
        gl->max_block_bytes = TRP_MIN(gl->max_block_bytes, desc->max_block_bytes);
    gl->max_gpu_bytes = desc->max_gpu_bytes ? desc->max_gpu_bytes : UINT64_MAX;
    gl->block_alignment = (uint32_t)get_integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    gl->max_texture_side = (uint32_t)get_integer(gl, GL_MAX_TEXTURE_SIZE);
    gl->max_vertex_blocks = (uint32_t)get_integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
    gl->has_query_buffers = version_number(gl) >= 44 || has_extension(gl, "GL_ARB_query_buffer_object");
    gl->has_wide_atomics = !(desc->flags & TRP_GL_NO_EXTENSIONS) && has_extension(gl, "GL_ARB_gpu_shader_int64") &&
                           has_extension(gl, "GL_NV_shader_atomic_int64");
    if (!(desc->flags & TRP_GL_NO_EXTENSIONS) && has_extension(gl, "GL_ARB_buffer_storage"))
        gl->BufferStorage = (PFNGLBUFFERSTORAGEPROC)desc->get_function("glBufferStorage");
    gl->has_s3tc = has_extension(gl, "GL_EXT_texture_compression_s3tc") && has_extension(gl, "GL_EXT_texture_sRGB");
    gl->has_clip_control = version_number(gl) >= 45 || has_extension(gl, "GL_ARB_clip_control");

    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    gl->is_software = strstr(renderer, "llvmpipe") != NULL;
    gl->has_little_raster_hardware = strstr(renderer, "NVIDIA H100") || strstr(renderer, "NVIDIA H200");
}

trp_status trp_gl_create(const trp_gl_desc *desc, trp_gl **gl, trp_error *err)
{
    TRP_TRY(trp_check_runtime_version("troupe_gl", err));
    trp_gl_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_gl_desc, &options, desc, err));
    if (!gl || !options.get_function)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_gl_create needs get_function, and a place for its result");
    if (options.flags & ~(trp_gl_flags)TRP_GL_NO_EXTENSIONS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_gl_desc has unknown flags");
    if (options.max_block_bytes && options.max_block_bytes < MIN_BLOCK_BYTES)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_block_bytes must be 0 or at least %d", MIN_BLOCK_BYTES);

    trp_gl loaded = {.allocator = trp_allocator_or_heap(options.allocator)};
    TRP_TRY(load_functions(&loaded, &options, err));
    TRP_TRY(check_version(&loaded, err));
    read_limits(&loaded, &options);

    trp_gl *made = trp_alloc(&loaded.allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = loaded;
    *gl = made;
    return TRP_OK;
}

void trp_gl_destroy(trp_gl *gl)
{
    if (!gl)
        return;
    const trp_allocator allocator = gl->allocator;
    trp_free(&allocator, gl);
}

uint64_t trp_gl_memory_bytes(const trp_gl *gl)
{
    return gl ? gl->gpu_bytes : 0;
}
