#include "fuzz_sprites.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LOOKED_AT = 4
};

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

static bool open_side_file(void *user, const char *path, const void **bytes, size_t *size)
{
    static const uint8_t grey_tga[18 + 8 * 8] = {[2] = 3, [12] = 8, [14] = 8, [16] = 8};
    const input *fuzzed = user;
    const bool is_image = strstr(path, ".png") != NULL;
    *bytes = is_image ? grey_tga : fuzzed->data;
    *size = is_image ? sizeof grey_tga : fuzzed->size;
    return is_image || strstr(path, ".json");
}

static void use(const trp_asset *asset)
{
    for (uint32_t i = 0; i < MOST_LOOKED_AT && trp_asset_sprite_frame(asset, i); i++) {
        const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, i);
        const size_t size = (size_t)frame->full_width * frame->full_height * 4;
        uint8_t *pixels = malloc(size);
        if (trp_sprite_frame_pixels(asset, i, pixels, size, NULL) != TRP_OK)
            abort();
        free(pixels);
    }
    for (uint32_t i = 0; i < MOST_LOOKED_AT && trp_asset_sprite_clip(asset, i); i++) {
        trp_sprite_player player = {0};
        if (trp_sprite_play(asset, &player, TRP_DESC(trp_sprite_play_desc, .clip = i), 0, NULL) != TRP_OK)
            abort();
        trp_sprite_advance(asset, &player, 1, TRP_TICKS_PER_SECOND);
        if (!trp_asset_sprite_frame(asset, player.frame))
            abort();
    }
}

void fuzz_sprites(const char *path, const uint8_t *data, size_t size, const trp_flipbook_desc *grid)
{
    input fuzzed = {data, size};
    const trp_file_reader side_files = {.open = open_side_file, .user = &fuzzed};
    const trp_import_desc options = {
        .file_reader = &side_files, .grid = grid, .color_key = TRP_COLOR_KEY(0xFF0000), .atlas_side = 32};
    trp_asset *asset = fuzz_import_with(path, data, size, options);
    use(asset);
    trp_asset_destroy(asset);
}
