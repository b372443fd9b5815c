/* Making small sprite files, and looking at what an import made of them. Colours are written 0xRRGGBBAA. */
#ifndef TESTS_SPRITE_SPRITE_FILES_H
#define TESTS_SPRITE_SPRITE_FILES_H

#include "support/import.h"
#include "support/test.h"

#define CLEAR UINT32_C(0x00000000)
#define RED UINT32_C(0xFF0000FF)
#define GREEN UINT32_C(0x00FF00FF)
#define BLUE UINT32_C(0x0000FFFF)
#define WHITE UINT32_C(0xFFFFFFFF)

typedef struct file_bytes {
    uint8_t data[4096];
    size_t size;
} file_bytes;

void put_bytes(file_bytes *file, const void *bytes, size_t size);

/* Low byte first. A size past 4 is filled with zeros. */
void put_number(file_bytes *file, int64_t value, size_t size);

/* A picture is rows of letters with '/' between them: R, G, B, W for white, M for magenta and '.' for clear. */
uint32_t color_of_letter(char letter);
uint32_t picture_width(const char *picture);
uint32_t picture_height(const char *picture);

file_bytes make_tga(const char *picture);

/* Imports the first of these, which ends with a NULL path, with the others beside it. The second must succeed. */
trp_status try_files(const memory_file *files, trp_import_desc desc, trp_asset **asset, trp_error *err);
trp_asset *import_files(const memory_file *files, trp_import_desc desc);

/* Cuts the first file short at many points, and fails each allocation in turn. */
void assert_survives_damage(const memory_file *files, trp_import_desc desc);

uint32_t frame_pixel(const trp_asset *asset, uint32_t frame, uint32_t x, uint32_t y);
void assert_picture(const trp_asset *asset, uint32_t frame, const char *expected);

/* frames is like "0 1 2". */
void assert_clip(const trp_asset *asset, uint32_t clip, const char *name, const char *frames);

void assert_pivot(const trp_asset *asset, uint32_t frame, float x, float y);

#endif
