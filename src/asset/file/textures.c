/* The section of textures. */
#include "asset/file/sections.h"
#include "asset/texture/texture.h"

/* Those from NAME_ONLY to BC5 are the numbers of their formats. */
enum {
    CODING_PLAIN = 0, /* only format 1 is written so */
    CODING_PACKED = TRP_TEXTURE_BC5 + 1,
    CODING_SHARED,
    CODING_COUNT
};

static void archive_without_pixels(trp_archive *archive, trp_texture *texture)
{
    TRP_ARCHIVE_VALUE(archive, texture->mean);
    for (uint32_t i = 0; i < 4; i++)
        trp_archive_require(archive, texture->mean[i] >= 0 && texture->mean[i] <= 1, "a texture's mean is wrong");
    if (texture->format == TRP_TEXTURE_NAME_ONLY)
        return;
    if (trp_archive_loading(archive))
        texture->mip_count = trp_full_mip_count(texture->width, texture->height);
    TRP_ARCHIVE_ARRAY(archive, texture->blocks, trp_mip_offset(texture, texture->mip_count));
}

/* The first texture that has this one's very pixels or blocks. It may be itself. */
static uint32_t first_holder(const trp_texture *textures, uint32_t index)
{
    const trp_texture *texture = &textures[index];
    for (uint32_t i = 0; i < index && texture->format != TRP_TEXTURE_NAME_ONLY; i++) {
        if (textures[i].pixels == texture->pixels && textures[i].blocks == texture->blocks &&
            textures[i].width == texture->width && textures[i].height == texture->height)
            return i;
    }
    return index;
}

static void archive_shared(trp_archive *archive, trp_texture *textures, uint32_t index, uint32_t holder)
{
    TRP_ARCHIVE_VALUE(archive, holder);
    if (!trp_archive_loading(archive) ||
        !trp_archive_require(archive, holder < index, "a texture shares a later one's image"))
        return;
    const char *name = textures[index].name;
    textures[index] = textures[holder];
    textures[index].name = name;
}

static void archive_texture(trp_archive *archive, trp_texture *textures, uint32_t index)
{
    trp_texture *texture = &textures[index];
    const bool loading = trp_archive_loading(archive);
    trp_archive_string(archive, &texture->name);
    TRP_ARCHIVE_VALUE(archive, texture->width);
    TRP_ARCHIVE_VALUE(archive, texture->height);
    trp_archive_require(archive,
                        TRP_MIN(texture->width, texture->height) > 0 &&
                            TRP_MAX(texture->width, texture->height) <= TRP_MAX_TEXTURE_SIDE,
                        "a texture has an impossible size");

    const uint32_t holder = loading ? index : first_holder(textures, index);
    uint32_t coding = holder != index ? CODING_SHARED : texture->pixels ? CODING_PACKED : texture->format;
    if (!trp_archive_coding(archive, &coding, CODING_COUNT, "texture"))
        return;
    if (coding == CODING_PLAIN) {
        TRP_ARCHIVE_ARRAY(archive, texture->pixels, (uint64_t)texture->width * texture->height * 4);
    } else if (coding == CODING_SHARED) {
        archive_shared(archive, textures, index, holder);
    } else if (coding == CODING_PACKED) {
        trp_archive_packed(archive, &texture->pixels, texture->width, texture->height);
    } else {
        if (loading)
            texture->format = coding;
        archive_without_pixels(archive, texture);
    }
}

void trp_archive_textures(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->textures, asset->info.texture_count);
    for (uint32_t i = 0; i < asset->info.texture_count; i++)
        archive_texture(archive, asset->textures, i);
}
