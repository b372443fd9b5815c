#include "sprite_files.h"

#include <stdio.h>

static const char letters[] = ".RGBWM";
static const uint32_t colors[] = {CLEAR, RED, GREEN, BLUE, WHITE, 0xFF00FFFF};

void put_bytes(file_bytes *file, const void *bytes, size_t size)
{
    require(size <= sizeof file->data - file->size, "the test's file is too large");
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

void put_number(file_bytes *file, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        put_bytes(file, &(uint8_t){(uint8_t)(i < 4 ? (uint64_t)value >> 8 * i : 0)}, 1);
}

uint32_t color_of_letter(char letter)
{
    const char *found = strchr(letters, letter);
    require(found, "no colour is called '%c'", letter);
    return colors[found - letters];
}

uint32_t picture_width(const char *picture)
{
    return (uint32_t)strcspn(picture, "/");
}

uint32_t picture_height(const char *picture)
{
    return ((uint32_t)strlen(picture) + 1) / (picture_width(picture) + 1);
}

file_bytes make_tga(const char *picture)
{
    enum {
        TRUE_COLOR = 2,
        TOP_FIRST_WITH_ALPHA = 0x28
    };
    file_bytes file = {0};
    put_number(&file, TRUE_COLOR << 16, 12);
    put_number(&file, picture_width(picture), 2);
    put_number(&file, picture_height(picture), 2);
    put_number(&file, 32 | TOP_FIRST_WITH_ALPHA << 8, 2);
    for (const char *at = picture; *at != '\0'; at++) {
        if (*at != '/')
            put_number(&file, color_of_letter(*at) >> 8 | color_of_letter(*at) << 24, 4);
    }
    return file;
}

trp_status try_files(const memory_file *files, trp_import_desc desc, trp_asset **asset, trp_error *err)
{
    const trp_file_reader reader = memory_file_reader(files);
    desc.struct_size = sizeof desc;
    desc.file_reader = &reader;
    return trp_import(files[0].path, &desc, asset, err);
}

trp_asset *import_files(const memory_file *files, trp_import_desc desc)
{
    trp_asset *asset = NULL;
    assert_ok(try_files(files, desc, &asset, ERR));
    return asset;
}

void assert_survives_damage(const memory_file *files, trp_import_desc desc)
{
    const trp_file_reader reader = memory_file_reader(files);
    desc.struct_size = sizeof desc;
    desc.file_reader = &reader;
    assert_true(import_cut_short(files[0].path, files[0].bytes, files[0].size, &desc) > 0);
    import_starved(files[0].path, files[0].bytes, files[0].size, &desc);
}

uint32_t frame_pixel(const trp_asset *asset, uint32_t frame, uint32_t x, uint32_t y)
{
    uint8_t pixels[1024];
    assert_ok(trp_sprite_frame_pixels(asset, frame, pixels, sizeof pixels, ERR));
    const uint8_t *at = pixels + (y * trp_asset_sprite_frame(asset, frame)->full_width + x) * 4;
    return at[3] == 0 ? CLEAR : (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

void assert_picture(const trp_asset *asset, uint32_t frame, const char *expected)
{
    const trp_sprite_frame *shown = trp_asset_sprite_frame(asset, frame);
    require(shown, "there is no frame %u", frame);
    char seen[512] = "", *at = seen;
    for (uint32_t y = 0; y < shown->full_height; y++) {
        for (uint32_t x = 0; x < shown->full_width; x++, at++) {
            const uint32_t pixel = frame_pixel(asset, frame, x, y);
            *at = '?';
            for (size_t i = 0; i < TRP_COUNT_OF(colors); i++) {
                if (pixel == colors[i])
                    *at = letters[i];
            }
        }
        if (y + 1 < shown->full_height)
            *at++ = '/';
    }
    require(strcmp(seen, expected) == 0, "frame %u is %s, expected %s", frame, seen, expected);
}

void assert_clip(const trp_asset *asset, uint32_t clip, const char *name, const char *frames)
{
    const trp_sprite_clip *found = trp_asset_sprite_clip(asset, clip);
    require(found, "there is no clip %u", clip);
    char seen[256] = "";
    for (uint32_t i = 0; i < found->key_count; i++)
        snprintf(seen + strlen(seen), sizeof seen - strlen(seen), i ? " %u" : "%u", found->keys[i].frame);
    assert_string_equal(found->name, name);
    assert_string_equal(seen, frames);
}

void assert_pivot(const trp_asset *asset, uint32_t frame, float x, float y)
{
    assert_near(trp_asset_sprite_frame(asset, frame)->pivot_x, x, 0);
    assert_near(trp_asset_sprite_frame(asset, frame)->pivot_y, y, 0);
}
