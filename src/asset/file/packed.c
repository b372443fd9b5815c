/* Arrays of 32-bit words in the lossless coding of pixels. */
#include "asset/file/archive.h"
#include "asset/texture/lossless.h"

static void archive_packet(trp_archive *archive, trp_packet *packet)
{
    TRP_ARCHIVE_VALUE(archive, packet->size);
    if (trp_archive_require(archive, packet->size <= TRP_PACKET_BYTES, "a packet is too long"))
        trp_archive_bytes(archive, packet->bytes, packet->size);
}

static void save_packed(trp_archive *archive, const uint8_t *words, size_t width, size_t count)
{
    trp_packer packer = {.pixels = words, .width = width, .count = count};
    trp_packet packet;
    while (packer.done < packer.count) {
        trp_pack_pixels(&packer, &packet);
        archive_packet(archive, &packet);
    }
}

static uint8_t *load_packed(trp_archive *archive, size_t width, size_t count)
{
    trp_unpacker unpacker = {.pixels = trp_archive_alloc(archive, count, 4), .width = width, .count = count};
    trp_packet packet = {0};
    while (trp_archive_ok(archive) && unpacker.done < unpacker.count) {
        archive_packet(archive, &packet);
        if (trp_archive_ok(archive))
            trp_archive_require(archive, trp_unpack_pixels(&unpacker, &packet), "a packet is wrong");
    }
    return unpacker.pixels;
}

void trp_archive_packed(trp_archive *archive, void *pointer_address, uint64_t width, uint64_t height)
{
    const uint8_t *words = NULL;
    if (!trp_archive_loading(archive)) {
        memcpy(&words, pointer_address, sizeof words);
        save_packed(archive, words, (size_t)width, (size_t)(width * height));
        return;
    }
    const uint64_t most =
        TRP_MIN(archive->end - archive->at, SIZE_MAX / 8 / TRP_MOST_PIXELS_PER_BYTE) * TRP_MOST_PIXELS_PER_BYTE;
    if (trp_archive_require(archive, width != 0 && height <= most / width,
                            "an array is larger than its section can hold"))
        words = load_packed(archive, (size_t)width, (size_t)(width * height));
    memcpy(pointer_address, &words, sizeof words);
}
