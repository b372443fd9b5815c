#include "import/image/image_checks.h"

#include <string.h>

#include "import/bytes.h"
#include "import/inflate.h"

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_HEADER_SIZE = 8,
    PNG_CHECKSUM_SIZE = 4,
    PNG_WIDEST_PIXEL = 8,
    PNG_ROW_OVERHEAD = 8, /* filter bytes and padding, over all the passes of an interlaced image */
    PNG_TOLERATED_EXCESS = 4096,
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

static trp_status check_end(const trp_reader *reader, bool has_end)
{
    return has_end ? TRP_OK : TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the image ends early");
}

/* The pixels are one zlib stream, cut into any number of chunks. */
static trp_status check_png(trp_reader *reader, trp_bytes image, uint64_t width, uint64_t height)
{
    uint8_t *stream = TRP_NEW(reader->scratch, uint8_t, image.size);
    if (!stream)
        return TRP_FAIL_MEMORY(reader->err);
    size_t stream_size = 0;
    for (size_t at = PNG_SIGNATURE_SIZE;;) {
        const uint64_t length = big_endian_field(image, at, 4);
        TRP_TRY(check_end(reader, at + PNG_CHUNK_HEADER_SIZE + length <= image.size));
        const uint8_t *type = image.data + at + 4;
        if (memcmp(type, "IEND", 4) == 0)
            break;
        if (memcmp(type, "IDAT", 4) == 0) {
            memcpy(stream + stream_size, image.data + at + PNG_CHUNK_HEADER_SIZE, (size_t)length);
            stream_size += (size_t)length;
        }
        at += PNG_CHUNK_HEADER_SIZE + (size_t)length + PNG_CHECKSUM_SIZE;
    }
    const uint64_t most = (width * PNG_WIDEST_PIXEL + PNG_ROW_OVERHEAD) * height + PNG_TOLERATED_EXCESS;
    return trp_check_inflated_size(reader, (trp_bytes){stream, stream_size}, most);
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

trp_status trp_check_image_data(trp_reader *reader, trp_bytes image, uint64_t width, uint64_t height)
{
    switch (field(image, 0, 2)) {
    case 0x89 | 'P' << 8:
        return check_png(reader, image, width, height);
    case 0xFF | 0xD8 << 8:
        return check_end(reader, jpeg_has_end(image));
    case 'B' | 'M' << 8:
        return check_end(reader, bmp_end(image, width, height) <= image.size);
    default:
        return check_end(reader, tga_end(image, width * height) <= image.size);
    }
}
