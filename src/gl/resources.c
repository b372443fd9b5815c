/* Buffers and textures. */
#include "asset/texture/texture.h"
#include "base/error.h"
#include "gl/operations.h"

enum {
    ERROR_FLAG_LIMIT = 16, /* a lost context reports an error for ever */
    READ_BACK_BYTES = 4096,

    /* From EXT_texture_sRGB, which glcorearb.h leaves out. */
    COMPRESSED_SRGB_S3TC_DXT1 = 0x8C4C,
    COMPRESSED_SRGB_ALPHA_S3TC_DXT5 = 0x8C4F
};

static const char DRIVER_LIMIT[] = "what the driver has";

/* So that the next error is ours. */
static void forget_errors(const trp_gl_api *gl)
{
    for (uint32_t i = 0; i < ERROR_FLAG_LIMIT && gl->GetError() != GL_NO_ERROR; i++)
        continue;
}

static GLuint bind_new_buffer(const trp_gl_api *gl)
{
    forget_errors(gl);
    GLuint name = 0;
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, name);
    return name;
}

static trp_status keep_buffer(const trp_gl_api *gl, GLuint made, uint64_t size, GLuint *buffer, trp_error *err)
{
    if (gl->GetError() != GL_NO_ERROR) {
        gl->DeleteBuffers(1, &made);
        return trp_gpu_fail_memory(size, DRIVER_LIMIT, err);
    }
    *buffer = made;
    return TRP_OK;
}

static trp_status create_buffer(const trp_gl_api *gl, uint64_t size, const void *bytes, GLenum usage, GLuint *buffer,
                                trp_error *err)
{
    const GLuint made = bind_new_buffer(gl);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, usage);
    return keep_buffer(gl, made, size, buffer, err);
}

trp_status trp_gl_create_buffer(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err)
{
    return create_buffer(&trp_gl_of(gpu)->api, size, bytes, bytes ? GL_STATIC_DRAW : GL_DYNAMIC_COPY, buffer, err);
}

trp_status trp_gl_create_mapped_buffer(trp_gl_context *context, uint64_t size, GLuint *buffer, uint8_t **bytes,
                                       trp_error *err)
{
    /* Asking to read it too gets memory that the CPU caches. */
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLuint made = bind_new_buffer(&context->api);
    context->BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, access | GL_CLIENT_STORAGE_BIT);
    uint8_t *mapped = context->api.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, access);
    TRP_TRY(keep_buffer(&context->api, made, size, buffer, err));
    *bytes = mapped;
    return TRP_OK;
}

static const trp_gl_api *bind_to_write(trp_gpu *gpu, GLuint buffer)
{
    trp_gl_context *context = trp_gl_of(gpu);
    trp_gl_barrier(context, GL_BUFFER_UPDATE_BARRIER_BIT);
    context->api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    return &context->api;
}

void trp_gl_write_buffer(trp_gpu *gpu, trp_gpu_range to, const void *bytes)
{
    bind_to_write(gpu, to.buffer)->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)to.offset, (GLsizeiptr)to.size, bytes);
}

void trp_gl_fill_buffer(trp_gpu *gpu, trp_gpu_range to, uint32_t word)
{
    const trp_gl_api *gl = bind_to_write(gpu, to.buffer);
    gl->ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)to.offset, (GLsizeiptr)to.size, GL_RED_INTEGER,
                           GL_UNSIGNED_INT, &word);
}

void trp_gl_copy_buffer(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset)
{
    const trp_gl_api *gl = bind_to_write(gpu, to);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from.buffer);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from.offset, (GLintptr)to_offset,
                          (GLsizeiptr)from.size);
}

void trp_gl_settle_copies(trp_gpu *gpu)
{
    trp_gl_of(gpu)->api.Finish();
}

/* A driver may move a buffer that is read into the CPU's memory for good, so it is read through another. */
trp_status trp_gl_read_buffer(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err)
{
    trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    if (context->read_back == 0)
        TRP_TRY(create_buffer(gl, READ_BACK_BYTES, NULL, GL_STREAM_READ, &context->read_back, err));
    for (uint64_t done = 0; done < from.size; done += READ_BACK_BYTES) {
        const uint64_t size = TRP_MIN(from.size - done, READ_BACK_BYTES);
        trp_gl_copy_buffer(gpu, (trp_gpu_range){from.buffer, from.offset + done, size}, context->read_back, 0);
        gl->GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, (uint8_t *)bytes + done);
    }
    return TRP_OK;
}

static GLenum internal_format(const trp_gpu_image *image)
{
    switch (image->format) {
    case TRP_FORMAT_BC1:
        return image->is_srgb ? COMPRESSED_SRGB_S3TC_DXT1 : GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    case TRP_FORMAT_BC3:
        return image->is_srgb ? COMPRESSED_SRGB_ALPHA_S3TC_DXT5 : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
    case TRP_FORMAT_BC5:
        return GL_COMPRESSED_RG_RGTC2;
    case TRP_FORMAT_R32F:
        return GL_R32F;
    default:
        return image->is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    }
}

static void write_blocks(const trp_gl_api *gl, const trp_texture *source, GLenum format)
{
    for (uint32_t mip = 0; mip < source->mip_count; mip++) {
        const uint64_t start = trp_mip_offset(source, mip), size = trp_mip_offset(source, mip + 1) - start;
        gl->CompressedTexSubImage2D(GL_TEXTURE_2D, (GLint)mip, 0, 0, (GLsizei)trp_mip_side(source->width, mip),
                                    (GLsizei)trp_mip_side(source->height, mip), format, (GLsizei)size,
                                    source->blocks + start);
    }
}

static const trp_gl_api *bind_to_edit(trp_gpu *gpu, GLuint texture)
{
    trp_gl_context *context = trp_gl_of(gpu);
    context->api.ActiveTexture(GL_TEXTURE0);
    context->api.BindTexture(GL_TEXTURE_2D, texture);
    context->bound.maps[0] = (trp_gpu_map){0};
    return &context->api;
}

trp_status trp_gl_create_texture(trp_gpu *gpu, const trp_gpu_image *image, uint32_t *texture, trp_error *err)
{
    const trp_gl_api *gl = &trp_gl_of(gpu)->api;
    const GLsizei width = (GLsizei)image->width, height = (GLsizei)image->height;
    const bool floats = image->format == TRP_FORMAT_R32F;
    GLuint name = 0;
    forget_errors(gl);
    gl->GenTextures(1, &name);
    bind_to_edit(gpu, name);
    gl->TexStorage2D(GL_TEXTURE_2D, (GLsizei)image->level_count, internal_format(image), width, height);
    if (image->pixels)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, floats ? GL_RED : GL_RGBA,
                          floats ? GL_FLOAT : GL_UNSIGNED_BYTE, image->pixels);
    if (image->compressed)
        write_blocks(gl, image->compressed, internal_format(image));
    else if (image->level_count > 1)
        gl->GenerateMipmap(GL_TEXTURE_2D);
    if (gl->GetError() != GL_NO_ERROR) {
        gl->DeleteTextures(1, &name);
        return trp_gpu_fail_memory((uint64_t)4 * image->width * image->height, DRIVER_LIMIT, err);
    }
    *texture = name;
    return TRP_OK;
}

void trp_gl_write_texture(trp_gpu *gpu, uint32_t texture, trp_gpu_rectangle to, const uint8_t *rgba)
{
    const trp_gl_api *gl = bind_to_edit(gpu, texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, to.x, to.y, (GLsizei)to.width, (GLsizei)to.height, GL_RGBA, GL_UNSIGNED_BYTE,
                      rgba);
}

void trp_gl_destroy_object(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    if (kind == TRP_GPU_BUFFER)
        gl->DeleteBuffers(1, &name);
    else if (kind == TRP_GPU_TEXTURE)
        gl->DeleteTextures(1, &name);
    else if (kind == TRP_GPU_PROGRAM)
        gl->DeleteProgram(name);
    else
        gl->DeleteQueries(1, &name);
    /* The name may be given out again. */
    context->bound = (trp_gpu_bindings){0};
}
