/* An Aseprite file as it is stored: layers, and for each frame a cel on some of them. It all lives in scratch. */
#ifndef TRP_IMPORT_SPRITE_ASEPRITE_DOCUMENT_H
#define TRP_IMPORT_SPRITE_ASEPRITE_DOCUMENT_H

#include "import/sprite/aseprite/blend.h"
#include "import/sprite/sprites.h"

enum {
    TRP_ASEPRITE_PALETTE_SIZE = 256
};

/* Numbered by their bytes per pixel. */
typedef enum trp_aseprite_pixels {
    TRP_ASEPRITE_INDEXED = 1,
    TRP_ASEPRITE_GREY = 2,
    TRP_ASEPRITE_RGBA = 4
} trp_aseprite_pixels;

typedef struct trp_aseprite_layer {
    const char *name;
    uint32_t parent; /* TRP_NONE at the top */
    uint32_t level;
    uint32_t place; /* among the children of its parent */
    uint32_t tileset_id;
    trp_aseprite_blend blend;
    uint8_t opacity;
    bool is_group, is_background;
    bool is_drawn; /* it and all its groups are visible, and it is no reference layer */
} trp_aseprite_layer;

/* Pixels or tiles, which are unpacked when they are first drawn. */
typedef struct trp_aseprite_image {
    uint32_t width, height;
    trp_bytes packed;
    const uint8_t *data;
    uint32_t tile_bytes; /* 0 if it holds pixels */
    uint32_t id_mask, flip_x_mask, flip_y_mask, transpose_mask;
} trp_aseprite_image;

typedef struct trp_aseprite_cel {
    uint32_t layer;
    int32_t x, y, z_index;
    uint8_t opacity;
    trp_aseprite_image *image; /* linked cels share one */
} trp_aseprite_cel;

typedef struct trp_aseprite_tileset {
    uint32_t id;
    uint32_t tile_count;
    bool zero_is_empty;
    trp_aseprite_image tiles; /* of one tile's size; the others follow it. Without data if they are in another file. */
} trp_aseprite_tileset;

typedef struct trp_aseprite_frame {
    uint32_t duration_ms;
    trp_rgba *palette;
    TRP_LIST(trp_aseprite_cel) cels; /* in order of layer */
} trp_aseprite_frame;

typedef struct trp_aseprite {
    uint32_t width, height;
    trp_aseprite_pixels pixels;
    uint8_t transparent_index;
    bool isolates_groups; /* each group is drawn by itself, and then with its own opacity and blend mode */
    TRP_LIST(trp_aseprite_layer) layers;
    TRP_LIST(trp_aseprite_tileset) tilesets; /* in order of id */
    TRP_LIST(trp_aseprite_frame) frames;
    TRP_LIST(trp_tag) tags;
} trp_aseprite;

/* Slices go straight into the source. */
trp_status trp_aseprite_parse(trp_reader *reader, trp_aseprite *document);

/* NULL if there is none. */
trp_aseprite_tileset *trp_aseprite_find_tileset(const trp_aseprite *document, uint32_t id);

/* Flattens each frame and adds it to the source. */
trp_status trp_aseprite_compose(trp_reader *reader, const trp_aseprite *document);

#endif
