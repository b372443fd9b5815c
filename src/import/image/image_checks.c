#include "import/image/image_checks.h"

#include "import/bytes.h"

enum {
    BMP_OLDEST_HEADER_SIZE = 12,
    TGA_HEADER_SIZE = 18,
    TGA_RUN_LENGTH = 8,
    TGA_PACKET_REPEATS = 0x80,
    JPEG_SCAN = 0xDA,
    JPEG_END = 0xD9
};

/* Low byte first, and zero past the end. */
static uint64_t field(trp_bytes image, size_t at, size_t size)
{
    return at < image.size ? trp_little_endian(image.data + at, TRP_MIN(size, image.size - at)) : 0;
}

static uint64_t big_endian_field(trp_bytes image, size_t at, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | field(image, at + i, 1);
    return value;
}

/* Some writers leave out the last row's padding. */
static uint64_t bmp_end(trp_bytes image, uint64_t width, uint64_t height)
{
    const uint64_t row_bits = width * field(image, field(image, 14, 4) == BMP_OLDEST_HEADER_SIZE ? 24 : 28, 2);
    return field(image, 10, 4) + (row_bits + 31) / 32 * 4 * (height - 1) + (row_bits + 7) / 8;
}

static uint64_t tga_end(trp_bytes image, uint64_t pixel_count)
{
    const uint64_t pixel_bytes = (field(image, 16, 1) + 7) / 8;
    const uint64_t palette_bytes = field(image, 1, 1) ? field(image, 5, 2) * ((field(image, 7, 1) + 7) / 8) : 0;
    uint64_t end = TGA_HEADER_SIZE + field(image, 0, 1) + palette_bytes;
    if (!(field(image, 2, 1) & TGA_RUN_LENGTH))
        return end + pixel_count * pixel_bytes;
    while (pixel_count != 0 && end <= image.size) {
        const uint64_t packet = field(image, (size_t)end, 1);
        const uint64_t count = TRP_MIN(packet % TGA_PACKET_REPEATS + 1, pixel_count);
        end += 1 + (packet & TGA_PACKET_REPEATS ? 1 : count) * pixel_bytes;
        pixel_count -= count;
    }
    return end;
}

/* Segments are stepped over, since one may hold a thumbnail with an end mark of its own. */
static bool jpeg_has_end(trp_bytes image)
{
    size_t at = 2;
    while (at + 3 < image.size && image.data[at + 1] != JPEG_SCAN) {
        const bool is_segment = image.data[at] == 0xFF && image.data[at + 1] != 0xFF;
        at += is_segment ? 2 + (size_t)big_endian_field(image, at + 2, 2) : 1;
    }
    for (; at + 1 < image.size; at++) {
        if (image.data[at] == 0xFF && image.data[at + 1] == JPEG_END)
            return true;
    }
    return false;
}

bool trp_image_is_whole(trp_bytes image, uint64_t width, uint64_t height)
{
    if (trp_starts_with(image, "\xFF\xD8"))
        return jpeg_has_end(image);
    return (trp_starts_with(image, "BM") ? bmp_end(image, width, height) : tga_end(image, width * height)) <=
           image.size;
}
