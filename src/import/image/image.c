#include "import/image/image.h"

#include <limits.h>
#include <string.h>

#include <stb_image.h>

#include "import/bytes.h"
#include "import/image/image_checks.h"
#include "import/side_file.h"
#include "import/text/text.h"

static trp_status fail_to_decode(const trp_reader *reader)
{
    const char *cause = stbi_failure_reason();
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "not a readable PNG, JPEG, BMP or TGA image (%s)",
                    cause ? cause : "no reason given");
}

/* stb also decodes these, less safely, and we promise none of them. */
static bool is_unwanted_format(trp_bytes encoded)
{
    static const char *const signatures[] = {"8BPS", "GIF8", "\x53\x80\xF6\x34", "#?", "P5", "P6"};
    for (size_t i = 0; i < TRP_COUNT_OF(signatures); i++) {
        if (trp_starts_with(encoded, signatures[i]))
            return true;
    }
    return false;
}

trp_status trp_decode_image(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    if (encoded.size > INT_MAX || is_unwanted_format(encoded))
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "not a PNG, JPEG, BMP or TGA image");
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(encoded.data, (int)encoded.size, &width, &height, &channels))
        return fail_to_decode(reader);
    /* A top-down BMP has a negative height. */
    const uint64_t columns = (uint32_t)width, rows = (uint64_t)(height < 0 ? -(int64_t)height : height);
    if (columns == 0 || rows == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the image has no pixels");
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_image_side, TRP_MAX(columns, rows), "pixels along an image's side"));
    TRP_TRY(trp_reserve_decompressed(reader, columns * rows * 4));
    TRP_TRY(trp_check_image_data(reader, encoded, columns, rows));

    stbi_uc *pixels = stbi_load_from_memory(encoded.data, (int)encoded.size, &width, &height, &channels, 4);
    if (!pixels)
        return fail_to_decode(reader);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->pixels = TRP_COPY(reader->arena, uint8_t, pixels, (size_t)image->width * image->height * 4);
    stbi_image_free(pixels);
    return image->pixels ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status load_texture(trp_reader *reader, const char *path, trp_bytes encoded, trp_texture *image)
{
    if (encoded.size == 0)
        TRP_TRY(trp_find_side_file(reader, path, &encoded));
    const trp_status status = trp_decode_image(reader, encoded, image);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    return status;
}

trp_status trp_add_texture(trp_reader *reader, const char *path, trp_bytes embedded, uint32_t *texture)
{
    *texture = TRP_NONE;
    if (reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY)
        return TRP_OK;
    path = path ? path : "";
    for (uint32_t i = 0; embedded.size == 0 && i < reader->texture_files.count; i++) {
        if (strcmp(reader->texture_files.items[i].path, path) == 0) {
            *texture = reader->texture_files.items[i].texture;
            return TRP_OK;
        }
    }

    trp_texture image = {0};
    const trp_status status = load_texture(reader, path, embedded, &image);
    if (status == TRP_ERR_MEMORY || status == TRP_ERR_LIMIT)
        return status;
    if (status != TRP_OK) {
        TRP_TRY(trp_warn(reader, "left out the texture %s", reader->err->message));
    } else {
        const char *name = trp_path_file_name(path);
        TRP_TRY(trp_read_name(reader, name, strlen(name), &image.name));
        trp_texture *added = TRP_PUSH(reader->arena, &reader->source->textures);
        if (!added)
            return TRP_FAIL_MEMORY(reader->err);
        *added = image;
        *texture = reader->source->textures.count - 1;
    }

    const char *kept_path = trp_arena_string(reader->scratch, path, strlen(path));
    trp_texture_file *file = kept_path ? TRP_PUSH(reader->scratch, &reader->texture_files) : NULL;
    if (!file)
        return TRP_FAIL_MEMORY(reader->err);
    *file = (trp_texture_file){kept_path, *texture};
    return TRP_OK;
}
