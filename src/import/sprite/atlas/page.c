#include "import/sprite/atlas/page.h"

#include <string.h>

#include "import/image/image.h"
#include "import/side_file.h"
#include "import/sprite/sprites.h"
#include "import/text/text.h"

/* Takes off one extension after another: hero.aseprite.json may go with hero.aseprite.png or with hero.png. */
static trp_status find_namesake(trp_reader *reader, const char *atlas_path, const char **path, trp_bytes *bytes)
{
    const char *name = trp_path_file_name(atlas_path);
    for (size_t extensions = 0; extensions < 2; extensions++) {
        name = trp_path_stem(reader->scratch, name);
        *path = name ? trp_arena_printf(reader->scratch, "%s.png", name) : NULL;
        if (!*path)
            return TRP_FAIL_MEMORY(reader->err);
        const trp_status status = trp_find_side_file(reader, *path, bytes);
        if (status != TRP_ERR_IO)
            return status;
    }
    return TRP_ERR_IO;
}

static trp_status find_image(trp_reader *reader, const trp_atlas_page *page, const char **path, trp_bytes *bytes)
{
    if (!page->image_path || page->image_path[0] == '\0')
        return find_namesake(reader, page->atlas_path, path, bytes);

    *path = page->image_path;
    const trp_status as_written = trp_find_side_file(reader, *path, bytes);
    if (as_written != TRP_ERR_IO)
        return as_written;
    const trp_error first_error = *reader->err;
    const trp_status status = find_namesake(reader, page->atlas_path, path, bytes);
    if (status == TRP_ERR_IO)
        *reader->err = first_error;
    TRP_TRY(status);
    return trp_warn(reader, "the image '%s' is missing, so '%s' is used", trp_path_file_name(page->image_path), *path);
}

trp_status trp_add_atlas_page(trp_reader *reader, const trp_atlas_page *page, uint32_t *texture)
{
    const char *path = NULL;
    trp_bytes bytes = {0};
    trp_status status = find_image(reader, page, &path, &bytes);
    if (status == TRP_ERR_IO)
        trp_error_prefix(reader->err, "the atlas's image is missing");
    TRP_TRY(status);

    trp_texture image = {0};
    status = trp_decode_image(reader, bytes, &image);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    TRP_TRY(status);
    const char *name = trp_path_file_name(path);
    TRP_TRY(trp_read_name(reader, name, strlen(name), &image.name));
    trp_apply_color_key(reader, &image);
    if (page->width && page->height && (page->width != image.width || page->height != image.height))
        TRP_TRY(trp_warn(reader, "the image '%s' is %ux%u, but the atlas was made for one of %ux%u", image.name,
                         image.width, image.height, page->width, page->height));
    if (page->scale != 0 && page->scale != 1)
        TRP_TRY(trp_warn(reader, "the atlas's scale of %g is not applied: sizes are in its own pixels", page->scale));

    *texture = reader->source->textures.count;
    return trp_add_sprite_texture(reader, &image);
}
