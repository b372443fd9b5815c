#include "gl/crowd/shared/texture_cache.h"

#include "base/error.h"

trp_status trp_texture_acquire(trp_gl *gl, trp_cached_texture **cache, const trp_texture *source, bool is_color,
                               trp_cached_texture **acquired, trp_error *err)
{
    for (trp_cached_texture *cached = *cache; cached; cached = cached->next) {
        if (cached->image == source->pixels && cached->is_color == is_color) {
            cached->user_count++;
            *acquired = cached;
            return TRP_OK;
        }
    }
    trp_cached_texture *made = trp_alloc(&gl->allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = (trp_cached_texture){*cache, source->pixels, is_color, .user_count = 1};
    const trp_gl_image image = {source->pixels, source->width, source->height,
                                .format = is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8};
    const trp_status status = trp_gl_texture_create(gl, &image, &made->texture, err);
    if (status == TRP_OK)
        *cache = *acquired = made;
    else
        trp_free(&gl->allocator, made);
    return status;
}

void trp_texture_release(trp_gl *gl, trp_cached_texture **cache, trp_cached_texture *texture)
{
    if (!texture || --texture->user_count != 0)
        return;
    while (*cache != texture)
        cache = &(*cache)->next;
    *cache = texture->next;
    trp_gl_texture_destroy(gl, &texture->texture);
    trp_free(&gl->allocator, texture);
}
