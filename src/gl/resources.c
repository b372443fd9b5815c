/* Buffers and textures, counted against the host's budget. */
#include "asset/texture/texture.h"
#include "base/error.h"
#include "gl/context.h"

enum {
    ERROR_FLAG_LIMIT = 16 /* a lost context reports an error for ever */
};

static trp_status fail_memory(uint64_t size, const char *cause, trp_error *err)
{
    return TRP_FAIL(err, TRP_ERR_MEMORY, "out of GPU memory: %llu more bytes are past %s", (unsigned long long)size,
                    cause);
}

/* Forgets the host's own errors, so that the next one is ours. */
static trp_status begin_allocation(const trp_gl *gl, uint64_t size, trp_error *err)
{
    if (size > gl->max_gpu_bytes - gl->gpu_bytes || size > PTRDIFF_MAX)
        return fail_memory(size, "max_gpu_bytes", err);
    for (uint32_t i = 0; i < ERROR_FLAG_LIMIT && gl->GetError() != GL_NO_ERROR; i++)
        continue;
    return TRP_OK;
}

static GLuint bind_new_buffer(const trp_gl *gl)
{
    GLuint name = 0;
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, name);
    return name;
}

static trp_status end_buffer_allocation(trp_gl *gl, trp_gl_buffer made, trp_gl_buffer *buffer, trp_error *err)
{
    if (gl->GetError() != GL_NO_ERROR) {
        gl->DeleteBuffers(1, &made.name);
        return fail_memory(made.size, "what the driver has", err);
    }
    gl->gpu_bytes += made.size;
    *buffer = made;
    return TRP_OK;
}

trp_status trp_gl_buffer_create(trp_gl *gl, uint64_t size, const void *bytes, GLenum usage, trp_gl_buffer *buffer,
                                trp_error *err)
{
    TRP_TRY(begin_allocation(gl, size, err));
    const trp_gl_buffer made = {bind_new_buffer(gl), size};
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, usage);
    return end_buffer_allocation(gl, made, buffer, err);
}

trp_status trp_gl_buffer_create_mapped(trp_gl *gl, uint64_t size, trp_gl_buffer *buffer, uint8_t **bytes,
                                       trp_error *err)
{
    /* Asking to read it too gets memory that the CPU caches. */
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    TRP_TRY(begin_allocation(gl, size, err));
    const trp_gl_buffer made = {bind_new_buffer(gl), size};
    gl->BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, access | GL_CLIENT_STORAGE_BIT);
    uint8_t *mapped = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, access);
    TRP_TRY(end_buffer_allocation(gl, made, buffer, err));
    *bytes = mapped;
    return TRP_OK;
}

trp_status trp_gl_buffer_reserve(trp_gl *gl, trp_gl_buffer *buffer, uint64_t size, uint64_t kept_size, trp_error *err)
{
    if (size <= buffer->size)
        return TRP_OK;
    trp_gl_buffer grown;
    TRP_TRY(trp_gl_buffer_create(gl, size, NULL, GL_DYNAMIC_COPY, &grown, err));
    if (kept_size > 0)
        trp_gl_buffer_copy(gl, buffer, 0, &grown, kept_size);
    trp_gl_buffer_destroy(gl, buffer);
    *buffer = grown;
    return TRP_OK;
}

void trp_gl_buffer_write(const trp_gl *gl, const trp_gl_buffer *buffer, uint64_t offset, uint64_t size,
                         const void *bytes)
{
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void trp_gl_buffer_copy(const trp_gl *gl, const trp_gl_buffer *from, uint64_t offset, const trp_gl_buffer *to,
                        uint64_t size)
{
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)offset, 0, (GLsizeiptr)size);
}

void trp_gl_buffer_read(const trp_gl *gl, const trp_gl_buffer *buffer, uint64_t offset, uint64_t size, void *bytes)
{
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    gl->GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void trp_gl_buffer_destroy(trp_gl *gl, trp_gl_buffer *buffer)
{
    gl->DeleteBuffers(1, &buffer->name);
    gl->gpu_bytes -= buffer->size;
    *buffer = (trp_gl_buffer){0};
}

static void write_blocks(const trp_gl *gl, const trp_texture *source, GLenum format)
{
    for (uint32_t mip = 0; mip < source->mip_count; mip++) {
        const uint64_t start = trp_mip_offset(source, mip), size = trp_mip_offset(source, mip + 1) - start;
        gl->CompressedTexSubImage2D(GL_TEXTURE_2D, (GLint)mip, 0, 0, (GLsizei)trp_mip_side(source->width, mip),
                                    (GLsizei)trp_mip_side(source->height, mip), format, (GLsizei)size,
                                    source->blocks + start);
    }
}

trp_status trp_gl_texture_create(trp_gl *gl, const trp_gl_image *image, trp_gl_texture *texture, trp_error *err)
{
    const uint32_t side = TRP_MAX(image->width, image->height);
    if (side > gl->max_texture_side)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a texture is %u x %u, and the driver's limit is %u a side", image->width,
                        image->height, gl->max_texture_side);
    uint32_t levels = 0;
    uint64_t size = 0;
    for (; side >> levels && (image->level_limit == 0 || levels < image->level_limit); levels++)
        size += (uint64_t)4 * TRP_MAX(image->width >> levels, 1) * TRP_MAX(image->height >> levels, 1);
    if (image->compressed)
        size = trp_mip_offset(image->compressed, levels);
    TRP_TRY(begin_allocation(gl, size, err));

    const GLsizei width = (GLsizei)image->width, height = (GLsizei)image->height;
    GLuint name = 0;
    gl->GenTextures(1, &name);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexStorage2D(GL_TEXTURE_2D, (GLsizei)levels, image->format, width, height);
    const bool floats = image->format == GL_R32F;
    if (image->pixels)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, floats ? GL_RED : GL_RGBA,
                          floats ? GL_FLOAT : GL_UNSIGNED_BYTE, image->pixels);
    if (image->compressed)
        write_blocks(gl, image->compressed, image->format);
    else if (levels > 1)
        gl->GenerateMipmap(GL_TEXTURE_2D);
    if (gl->GetError() != GL_NO_ERROR) {
        gl->DeleteTextures(1, &name);
        return fail_memory(size, "what the driver has", err);
    }
    gl->gpu_bytes += size;
    *texture = (trp_gl_texture){name, size};
    return TRP_OK;
}

void trp_gl_texture_destroy(trp_gl *gl, trp_gl_texture *texture)
{
    gl->DeleteTextures(1, &texture->name);
    gl->gpu_bytes -= texture->size;
    *texture = (trp_gl_texture){0};
}
