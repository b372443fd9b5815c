/* Writing Aseprite files, chunk by chunk. Sizes and counts are kept up to date, so the file is whole after any call. */
#ifndef TESTS_SPRITE_ASEPRITE_FILE_H
#define TESTS_SPRITE_ASEPRITE_FILE_H

#include "sprite_files.h"

enum {
    ASE_HAS_OPACITY = 1,
    ASE_ISOLATES_GROUPS = 2,
    ASE_BACKGROUND = 8,
    ASE_REFERENCE = 64,
    ASE_GROUP = 1,
    ASE_TILEMAP = 2
};

typedef struct aseprite_file {
    file_bytes bytes;
    size_t frame_start;
} aseprite_file;

typedef struct ase_layer {
    uint32_t kind, level, blend, flags;
    uint8_t transparency; /* 255 - opacity */
    bool hidden;
} ase_layer;

typedef struct ase_cel {
    uint32_t layer;
    int32_t x, y, z_index;
    uint8_t transparency;
} ase_cel;

/* With its first frame, of 100 ms. */
aseprite_file ase_begin(uint32_t width, uint32_t height, uint32_t bits, uint32_t flags);
void ase_frame(aseprite_file *file, uint32_t duration_ms);
void ase_chunk(aseprite_file *file, uint32_t kind, const file_bytes *body);

void ase_add_layer(aseprite_file *file, ase_layer layer);
void ase_raw_cel(aseprite_file *file, ase_cel cel, uint32_t width, const void *row, size_t size);
void ase_picture_cel(aseprite_file *file, ase_cel cel, const char *picture);
void ase_linked_cel(aseprite_file *file, ase_cel cel, uint32_t frame);

/* One row of tiles, whose top three bits are the X, Y and diagonal flips. */
void ase_tile_cel(aseprite_file *file, ase_cel cel, const uint32_t *tiles, uint32_t count);

/* The picture holds the tiles one under another. */
void ase_tileset(aseprite_file *file, uint32_t tile_height, const char *picture);

void ase_palette(aseprite_file *file, uint32_t first, const char *letters);
void ase_tag(aseprite_file *file, const char *name, uint32_t from, uint32_t to, uint32_t direction, uint32_t repeats);

/* Each key is a frame, x, y, width, height, and then whatever the flags ask for. */
void ase_slice(aseprite_file *file, const char *name, uint32_t flags, uint32_t key_count, const int32_t *keys);

trp_asset *ase_import(const aseprite_file *file);

#endif
