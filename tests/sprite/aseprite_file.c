#include "aseprite_file.h"

#include <zlib.h>

enum {
    FRAME_COUNT_AT = 6,
    CHUNK_COUNT_AT = 12
};

static void add_to_word(file_bytes *bytes, size_t at, size_t amount)
{
    const size_t sum = bytes->data[at] + (size_t)(bytes->data[at + 1] << 8) + amount;
    bytes->data[at] = (uint8_t)sum;
    bytes->data[at + 1] = (uint8_t)(sum >> 8);
}

static void put_words(file_bytes *bytes, const int64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_number(bytes, words[i], 2);
}

static void put_name(file_bytes *bytes, const char *name)
{
    put_number(bytes, (int64_t)strlen(name), 2);
    put_bytes(bytes, name, strlen(name));
}

static void put_colors(file_bytes *bytes, const char *picture)
{
    for (const char *at = picture; *at != '\0'; at++) {
        for (int shift = 24; shift >= 0 && *at != '/'; shift -= 8)
            put_number(bytes, color_of_letter(*at) >> shift, 1);
    }
}

static void put_compressed(file_bytes *bytes, const file_bytes *plain)
{
    uLongf size = sizeof bytes->data - bytes->size;
    assert_int_equal(compress(bytes->data + bytes->size, &size, plain->data, plain->size), Z_OK);
    bytes->size += size;
}

aseprite_file ase_begin(uint32_t width, uint32_t height, uint32_t bits, uint32_t flags)
{
    aseprite_file file = {0};
    put_number(&file.bytes, 128, 4);
    put_words(&file.bytes, (const int64_t[]){0xA5E0, 0, width, height, bits, flags, 0}, 7);
    put_number(&file.bytes, 70, 128 - file.bytes.size);
    ase_frame(&file, 100);
    return file;
}

void ase_frame(aseprite_file *file, uint32_t duration_ms)
{
    file->frame_start = file->bytes.size;
    put_words(&file->bytes, (const int64_t[]){16, 0, 0xF1FA, 0, duration_ms, 0, 0, 0}, 8);
    add_to_word(&file->bytes, FRAME_COUNT_AT, 1);
    add_to_word(&file->bytes, 0, 16);
}

void ase_chunk(aseprite_file *file, uint32_t kind, const file_bytes *body)
{
    put_words(&file->bytes, (const int64_t[]){(int64_t)body->size + 6, 0, kind}, 3);
    put_bytes(&file->bytes, body->data, body->size);
    add_to_word(&file->bytes, file->frame_start + CHUNK_COUNT_AT, 1);
    add_to_word(&file->bytes, file->frame_start, body->size + 6);
    add_to_word(&file->bytes, 0, body->size + 6);
}

void ase_add_layer(aseprite_file *file, ase_layer layer)
{
    file_bytes body = {0};
    put_words(&body, (const int64_t[]){layer.flags | !layer.hidden, layer.kind, layer.level, 0, 0, layer.blend}, 6);
    put_number(&body, 255 - layer.transparency, 4);
    put_name(&body, "ink");
    put_number(&body, 0, layer.kind == ASE_TILEMAP ? 4 : 0);
    ase_chunk(file, 0x2004, &body);
}

static file_bytes begin_cel(ase_cel cel, uint32_t kind)
{
    file_bytes body = {0};
    put_words(&body, (const int64_t[]){cel.layer, cel.x, cel.y}, 3);
    put_number(&body, 255 - cel.transparency, 1);
    put_words(&body, (const int64_t[]){kind, cel.z_index}, 2);
    put_number(&body, 0, 5);
    return body;
}

void ase_raw_cel(aseprite_file *file, ase_cel cel, uint32_t width, const void *row, size_t size)
{
    file_bytes body = begin_cel(cel, 0);
    put_words(&body, (const int64_t[]){width, 1}, 2);
    put_bytes(&body, row, size);
    ase_chunk(file, 0x2005, &body);
}

void ase_linked_cel(aseprite_file *file, ase_cel cel, uint32_t frame)
{
    file_bytes body = begin_cel(cel, 1);
    put_number(&body, frame, 2);
    ase_chunk(file, 0x2005, &body);
}

void ase_picture_cel(aseprite_file *file, ase_cel cel, const char *picture)
{
    file_bytes body = begin_cel(cel, 2), pixels = {0};
    put_words(&body, (const int64_t[]){picture_width(picture), picture_height(picture)}, 2);
    put_colors(&pixels, picture);
    put_compressed(&body, &pixels);
    ase_chunk(file, 0x2005, &body);
}

void ase_tile_cel(aseprite_file *file, ase_cel cel, const uint32_t *tiles, uint32_t count)
{
    file_bytes body = begin_cel(cel, 3), map = {0};
    put_words(&body, (const int64_t[]){count, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000}, 11);
    put_number(&body, 0, 10);
    for (uint32_t i = 0; i < count; i++)
        put_number(&map, tiles[i], 4);
    put_compressed(&body, &map);
    ase_chunk(file, 0x2005, &body);
}

void ase_tileset(aseprite_file *file, uint32_t tile_height, const char *picture)
{
    enum {
        EMBEDDED_WITH_EMPTY_ZERO = 6
    };
    file_bytes body = {0}, pixels = {0}, packed = {0};
    put_number(&body, 0, 4);
    put_number(&body, EMBEDDED_WITH_EMPTY_ZERO, 4);
    put_number(&body, picture_height(picture) / tile_height, 4);
    put_words(&body, (const int64_t[]){picture_width(picture), tile_height}, 2);
    put_number(&body, 1, 16);
    put_name(&body, "tiles");
    put_colors(&pixels, picture);
    put_compressed(&packed, &pixels);
    put_number(&body, (int64_t)packed.size, 4);
    put_bytes(&body, packed.data, packed.size);
    ase_chunk(file, 0x2023, &body);
}

void ase_palette(aseprite_file *file, uint32_t first, const char *letters)
{
    file_bytes body = {0};
    put_number(&body, 256, 4);
    put_number(&body, first, 4);
    put_number(&body, first + (int64_t)strlen(letters) - 1, 12);
    for (const char *at = letters; *at != '\0'; at++) {
        put_number(&body, 1, 2);
        put_colors(&body, (const char[]){*at, '\0'});
        put_name(&body, "a named colour");
    }
    ase_chunk(file, 0x2019, &body);
}

void ase_tag(aseprite_file *file, const char *name, uint32_t from, uint32_t to, uint32_t direction, uint32_t repeats)
{
    file_bytes body = {0};
    put_number(&body, 1, 10);
    put_words(&body, (const int64_t[]){from, to}, 2);
    put_number(&body, direction, 1);
    put_number(&body, repeats, 12);
    put_name(&body, name);
    ase_chunk(file, 0x2018, &body);
}

void ase_slice(aseprite_file *file, const char *name, uint32_t flags, uint32_t key_count, const int32_t *keys)
{
    file_bytes body = {0};
    put_number(&body, key_count, 4);
    put_number(&body, flags, 8);
    put_name(&body, name);
    for (uint32_t i = 0; i < key_count * (5 + 4 * (flags & 1) + (flags & 2)); i++)
        put_number(&body, keys[i], 4);
    ase_chunk(file, 0x2022, &body);
}

trp_asset *ase_import(const aseprite_file *file)
{
    return import_bytes("made.ase", file->bytes.data, file->bytes.size, NULL);
}
