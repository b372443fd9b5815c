#include "gl/sprites/atlas.h"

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
static trp_status arrange_pages(const trp_gl *gl, const trp_asset *asset, trp_atlas_page *pages, extent *size,
                                trp_error *err)
{
    const uint32_t limit = TRP_MIN(gl->max_texture_side, LONGEST_SIDE);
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

static trp_status upload_pages(trp_gl *gl, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    const uint32_t count = trp_asset_get_info(asset)->texture_count;
    atlas->pages = trp_alloc(&gl->allocator, count, sizeof *atlas->pages);
    if (!atlas->pages)
        return TRP_FAIL_MEMORY(err);
    extent size;
    TRP_TRY(arrange_pages(gl, asset, atlas->pages, &size, err));
    const trp_gl_image blank = {
        .width = (uint32_t)size.width, .height = (uint32_t)size.height, .format = GL_RGBA8, .level_limit = 1};
    TRP_TRY(trp_gl_texture_create(gl, &blank, &atlas->texture, err));
    for (uint32_t i = 0; i < count; i++) {
        const trp_atlas_page *page = &atlas->pages[i];
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)page->x, (GLint)page->y, (GLsizei)page->width, (GLsizei)page->height,
                          GL_RGBA, GL_UNSIGNED_BYTE, trp_asset_texture(asset, i)->pixels);
    }
    return trp_gl_buffer_create(gl, count * sizeof *atlas->pages, atlas->pages, GL_STATIC_DRAW, &atlas->page_buffer,
                                err);
}

static trp_status upload_table(trp_gl *gl, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    const size_t size = (size_t)trp_flatten_sprites(asset, NULL) * sizeof(trp_cell);
    if (size > gl->max_block_bytes)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the sprites' frames and clips take %zu bytes, and a shader sees %llu",
                        size, (unsigned long long)gl->max_block_bytes);
    void *table = trp_alloc(&gl->allocator, size, 1);
    if (!table)
        return TRP_FAIL_MEMORY(err);
    trp_flatten_sprites(asset, table);
    const trp_status status = trp_gl_buffer_create(gl, size, table, GL_STATIC_DRAW, &atlas->table, err);
    trp_free(&gl->allocator, table);
    return status;
}

trp_status trp_atlas_create(trp_gl *gl, const trp_asset *asset, trp_atlas *atlas, trp_error *err)
{
    if (trp_asset_get_info(asset)->texture_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset has no texture to draw sprites from");
    TRP_TRY(upload_pages(gl, asset, atlas, err));
    return upload_table(gl, asset, atlas, err);
}

void trp_atlas_destroy(trp_gl *gl, trp_atlas *atlas)
{
    trp_gl_buffer_destroy(gl, &atlas->table);
    trp_gl_buffer_destroy(gl, &atlas->page_buffer);
    trp_gl_texture_destroy(gl, &atlas->texture);
    trp_free(&gl->allocator, atlas->pages);
}
