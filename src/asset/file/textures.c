/* The section of textures. */
#include "asset/file/sections.h"
#include "asset/texture/lossless.h"
#include "asset/texture/texture.h"

/* Those from NAME_ONLY to BC5 are the numbers of their formats. */
enum {
    CODING_PLAIN = 0, /* only format 1 is written so */
    CODING_PACKED = TRP_TEXTURE_BC5 + 1,
    CODING_SHARED,
    CODING_COUNT
};

static void archive_packet(trp_archive *archive, trp_packet *packet)
{
    TRP_ARCHIVE_VALUE(archive, packet->size);
    if (trp_archive_require(archive, packet->size <= TRP_PACKET_BYTES, "a texture's packet is too long"))
        trp_archive_bytes(archive, packet->bytes, packet->size);
}

static void save_packed(trp_archive *archive, const trp_texture *texture)
{
    trp_packer packer = {
        .pixels = texture->pixels, .width = texture->width, .count = (size_t)texture->width * texture->height};
    trp_packet packet;
    while (packer.done < packer.count) {
        trp_pack_pixels(&packer, &packet);
        archive_packet(archive, &packet);
    }
}

static void load_packed(trp_archive *archive, trp_texture *texture)
{
    const uint64_t count = (uint64_t)texture->width * texture->height;
    trp_archive_require(archive,
                        count / TRP_MOST_PIXELS_PER_BYTE <= archive->end - archive->at && count <= SIZE_MAX / 8,
                        "a texture is larger than its section can hold");
    trp_unpacker unpacker = {
        .pixels = trp_archive_alloc(archive, (size_t)count, 4), .width = texture->width, .count = (size_t)count};
    trp_packet packet = {0};
    while (trp_archive_ok(archive) && unpacker.done < unpacker.count) {
        archive_packet(archive, &packet);
        if (trp_archive_ok(archive))
            trp_archive_require(archive, trp_unpack_pixels(&unpacker, &packet), "a texture's pixels are wrong");
    }
    texture->pixels = unpacker.pixels;
}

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
    } else if (coding != CODING_PACKED) {
        if (loading)
            texture->format = coding;
        archive_without_pixels(archive, texture);
    } else if (loading) {
        load_packed(archive, texture);
    } else {
        save_packed(archive, texture);
    }
}

void trp_archive_textures(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->textures, asset->info.texture_count);
    for (uint32_t i = 0; i < asset->info.texture_count; i++)
        archive_texture(archive, asset->textures, i);
}
