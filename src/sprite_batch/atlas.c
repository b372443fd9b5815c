#include "sprite_batch/atlas.h"

#include "asset/gpu_tables/sprites.h"
#include "base/error.h"

enum {
    LONGEST_SIDE = 32768 /* the shaders keep a texel's place in 16 bits */
};

typedef struct extent {
    uint64_t width, height;
} extent;

/* In rows no wider than `room`, unless one page is. */
static extent lay_out(const trp_asset *asset, uint64_t room, trp_atlas_page *pages)
{
    extent used = {0};
    uint64_t x = 0, y = 0;
    for (uint32_t i = 0; trp_asset_texture(asset, i); i++) {
        const trp_texture *texture = trp_asset_texture(asset, i);
        if (x + texture->width > room) {
            x = 0;
            y = used.height;
        }
        pages[i] = (trp_atlas_page){(uint32_t)x, (uint32_t)y, texture->width, texture->height};
        x += texture->width;
        used = (extent){TRP_MAX(used.width, x), TRP_MAX(used.height, y + texture->height)};
    }
    return used;
}

/* One column wastes nothing when pages are equally wide, as they mostly are. It widens only to fit. */
static trp_status arrange_pages(const trp_gpu *gpu, const trp_asset *asset, trp_atlas_page *pages, extent *size,
                                trp_error *err)
{
    const uint32_t limit = TRP_MIN(gpu->limits.max_texture_side, LONGEST_SIDE);
    uint64_t room = TRP_MAX(lay_out(asset, 0, pages).width, 1);
    *size = lay_out(asset, room, pages);
    while (size->height > limit && room < limit) {
        room = TRP_MIN(2 * room, limit);
        *size = lay_out(asset, room, pages);
    }
    if (size->width > limit || size->height > limit)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the sprites' textures need %llu x %llu pixels, and the limit is %u a side",
                        (unsigned long long)size->width, (unsigned long long)size->height, limit);
    return TRP_OK;
}

static trp_status upload_pages(trp_gpu *gpu, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    const uint32_t count = trp_asset_get_info(asset)->texture_count;
    atlas->pages = trp_alloc(&gpu->allocator, count, sizeof *atlas->pages);
    if (!atlas->pages)
        return TRP_FAIL_MEMORY(err);
    extent size;
    TRP_TRY(arrange_pages(gpu, asset, atlas->pages, &size, err));
    const trp_gpu_image blank = {
        .width = (uint32_t)size.width, .height = (uint32_t)size.height, .format = TRP_FORMAT_RGBA8, .level_count = 1};
    TRP_TRY(trp_gpu_texture_create(gpu, &blank, &atlas->texture, err));
    for (uint32_t i = 0; i < count; i++) {
        const trp_atlas_page *page = &atlas->pages[i];
        gpu->backend->write_texture(gpu, atlas->texture.name,
                                    (trp_gpu_rectangle){(int32_t)page->x, (int32_t)page->y, page->width, page->height},
                                    trp_asset_texture(asset, i)->pixels);
    }
    return trp_gpu_buffer_create(gpu, count * sizeof *atlas->pages, atlas->pages, &atlas->page_buffer, err);
}

static trp_status upload_table(trp_gpu *gpu, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    const size_t size = (size_t)trp_flatten_sprites(asset, NULL) * sizeof(trp_cell);
    if (size > gpu->limits.max_block_bytes)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the sprites' frames and clips take %zu bytes, and a shader sees %llu",
                        size, (unsigned long long)gpu->limits.max_block_bytes);
    void *table = trp_alloc(&gpu->allocator, size, 1);
    if (!table)
        return TRP_FAIL_MEMORY(err);
    trp_flatten_sprites(asset, table);
    const trp_status status = trp_gpu_buffer_create(gpu, size, table, &atlas->table, err);
    trp_free(&gpu->allocator, table);
    return status;
}

trp_status trp_atlas_create(trp_gpu *gpu, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    if (trp_asset_get_info(asset)->texture_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset has no texture to draw sprites from");
    TRP_TRY(upload_pages(gpu, asset, atlas, err));
    return upload_table(gpu, asset, atlas, err);
}

void trp_atlas_destroy(trp_gpu *gpu, trp_atlas *atlas)
{
    trp_gpu_buffer_destroy(gpu, &atlas->table);
    trp_gpu_buffer_destroy(gpu, &atlas->page_buffer);
    trp_gpu_texture_destroy(gpu, &atlas->texture);
    trp_free(&gpu->allocator, atlas->pages);
}
