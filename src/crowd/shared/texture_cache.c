#include "crowd/shared/texture_cache.h"

#include "base/error.h"
#include "gpu/texture.h"

trp_status trp_texture_acquire(trp_gpu *gpu, trp_cached_texture **cache, const trp_texture *source, bool is_color,
                               trp_cached_texture **acquired, trp_error *err)
{
    const void *image = source->pixels ? source->pixels : source->blocks ? source->blocks : (const void *)source;
    for (trp_cached_texture *cached = *cache; cached; cached = cached->next) {
        if (cached->image == image && cached->is_color == is_color) {
            cached->user_count++;
            *acquired = cached;
            return TRP_OK;
        }
    }
    trp_cached_texture *made = trp_alloc(&gpu->allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = (trp_cached_texture){*cache, image, is_color, .user_count = 1};
    const trp_status status = trp_gpu_texture_upload(gpu, source, is_color, &made->texture, err);
    if (status == TRP_OK)
        *cache = *acquired = made;
    else
        trp_free(&gpu->allocator, made);
    return status;
}

void trp_texture_release(trp_gpu *gpu, trp_cached_texture **cache, trp_cached_texture *texture)
{
    if (!texture || --texture->user_count != 0)
        return;
    while (*cache != texture)
        cache = &(*cache)->next;
    *cache = texture->next;
    trp_gpu_texture_destroy(gpu, &texture->texture);
    trp_free(&gpu->allocator, texture);
}
