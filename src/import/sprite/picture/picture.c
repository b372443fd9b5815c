/* A plain PNG, JPEG, WebP, BMP or TGA image: one of several loose frames, or a still frame that a grid may cut up. */
#include <string.h>

#include "import/bytes.h"
#include "import/image/image.h"
#include "import/side_file.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"
#include "import/text/text.h"

enum {
    TGA_HEADER_SIZE = 18,
    TGA_RUN_LENGTH = 8
};

/* TGA has no signature, only a header whose fields take few values. */
static bool looks_like_tga(trp_bytes bytes)
{
    if (bytes.size < TGA_HEADER_SIZE)
        return false;
    const uint8_t has_palette = bytes.data[1], kind = bytes.data[2] & (uint8_t)~TGA_RUN_LENGTH, bits = bytes.data[16];
    return has_palette <= 1 && kind >= 1 && kind <= 3 && (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

static const char *format_name(trp_bytes bytes)
{
    if (trp_starts_with(bytes, "\x89PNG"))
        return "PNG";
    if (trp_starts_with(bytes, "\xFF\xD8\xFF"))
        return "JPEG";
    if (trp_starts_with(bytes, "RIFF") && bytes.size >= 12 && memcmp(bytes.data + 8, "WEBP", 4) == 0)
        return "WebP";
    if (trp_starts_with(bytes, "BM"))
        return "BMP";
    return looks_like_tga(bytes) ? "TGA" : NULL;
}

static bool recognises(trp_bytes start)
{
    return format_name(start) != NULL;
}

/* Each chunk is a big-endian size, a name, its data and a checksum. */
static bool is_animated_png(trp_bytes bytes)
{
    for (uint64_t at = 8; trp_starts_with(bytes, "\x89PNG") && at + 8 <= bytes.size;) {
        const uint8_t *chunk = bytes.data + at;
        if (memcmp(chunk + 4, "acTL", 4) == 0)
            return true;
        at += 12 + ((uint64_t)chunk[0] << 24 | (uint64_t)chunk[1] << 16 | (uint64_t)chunk[2] << 8 | chunk[3]);
    }
    return false;
}

static trp_status read_picture(trp_reader *reader)
{
    const char *format = format_name(reader->bytes);
    reader->source->format = format ? format : "image";
    trp_texture image = {0};
    TRP_TRY(trp_decode_image(reader, reader->bytes, &image));
    const char *name = trp_path_file_name(reader->path);
    TRP_TRY(trp_read_name(reader, name, strlen(name), &image.name));
    trp_apply_color_key(reader, &image);
    if (is_animated_png(reader->bytes))
        TRP_TRY(trp_warn(reader, "only the still picture of an animated PNG is read: export its frames, or a sheet"));

    const trp_ticks duration = trp_frame_duration(reader->desc->frames_per_second);
    if (reader->desc->clip_file_count != 0)
        return trp_add_loose_frame(reader, image, duration);

    /* An image on its own stays as it is, so that a flipbook can be laid over it. */
    TRP_TRY(trp_add_sprite_texture(reader, &image));
    const trp_sprite_frame whole = {.name = image.name,
                                    .duration = duration,
                                    .width = image.width,
                                    .height = image.height,
                                    .full_width = image.width,
                                    .full_height = image.height};
    return trp_add_sprite_frame(reader, (trp_source_frame){.frame = whole});
}

const trp_format trp_picture_format = {recognises, read_picture};
