/* A model's textures: found, decoded once, and left out with a warning if that fails. */
#include "import/image/image.h"

#include <string.h>

#include "import/side_file.h"
#include "import/text/text.h"

static trp_status load_texture(trp_reader *reader, const char *path, trp_bytes encoded, trp_texture *image)
{
    if (encoded.size == 0)
        TRP_TRY(trp_find_side_file(reader, path, &encoded));
    const trp_status status = trp_decode_image(reader, encoded, image);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    return status;
}

/* Models often name the artist's own .psd or .tif, and ship with a plainer copy under the same name. */
static trp_status load_texture_or_copy(trp_reader *reader, const char **path, trp_bytes encoded, trp_texture *image)
{
    static const char *const EXTENSIONS[] = {"png", "jpg", "jpeg", "tga", "webp"};
    const trp_status status = load_texture(reader, *path, encoded, image);
    const char *dot = strrchr(trp_path_file_name(*path), '.');
    if ((status != TRP_ERR_IO && status != TRP_ERR_UNSUPPORTED) || !dot ||
        reader->desc->flags & TRP_IMPORT_TEXTURE_NAMES)
        return status;
    const trp_error as_named = *reader->err;
    for (size_t i = 0; i < TRP_COUNT_OF(EXTENSIONS); i++) {
        const char *copy = trp_arena_printf(reader->scratch, "%.*s.%s", (int)(dot - *path), *path, EXTENSIONS[i]);
        const trp_status tried =
            copy ? load_texture(reader, copy, (trp_bytes){0}, image) : TRP_FAIL_MEMORY(reader->err);
        if (tried == TRP_ERR_MEMORY || tried == TRP_ERR_LIMIT)
            return tried;
        if (tried == TRP_OK) {
            const char *named = trp_path_file_name(*path);
            *path = copy;
            return trp_warn(reader, "the texture '%s' is missing or cannot be read, so '%s' is used", named,
                            trp_path_file_name(copy));
        }
    }
    *reader->err = as_named;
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
    const char *found = path;
    const trp_status status = load_texture_or_copy(reader, &found, embedded, &image);
    if (status == TRP_ERR_MEMORY || status == TRP_ERR_LIMIT)
        return status;
    const bool name_will_do = (reader->desc->flags & TRP_IMPORT_TEXTURE_NAMES) && *path;
    if (status != TRP_OK) {
        TRP_TRY(trp_warn(reader, "%s the texture %s", name_will_do ? "kept no size or colour for" : "left out",
                         reader->err->message));
        image = (trp_texture){.width = 1, .height = 1, .pixels = (const uint8_t *)"\xFF\xFF\xFF\xFF"};
    }
    if (status == TRP_OK || name_will_do) {
        const char *name = trp_path_file_name(found);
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
