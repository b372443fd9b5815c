/* The lines of a libGDX or Spine .atlas file: names, each followed by its fields, as in `bounds: 2, 2, 64, 32`. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_GDX_ENTRIES_H
#define TRP_IMPORT_SPRITE_ATLAS_GDX_ENTRIES_H

#include "import/reader.h"

/* The older dialect has xy, size, offset and orig where the newer has bounds and offsets. */
typedef enum trp_gdx_key {
    TRP_GDX_SIZE,
    TRP_GDX_FORMAT, /* these are a page's */
    TRP_GDX_FILTER,
    TRP_GDX_REPEAT,
    TRP_GDX_PMA,
    TRP_GDX_SCALE,
    TRP_GDX_BOUNDS, /* and these a region's */
    TRP_GDX_XY,
    TRP_GDX_OFFSETS,
    TRP_GDX_OFFSET,
    TRP_GDX_ORIG,
    TRP_GDX_ROTATE,
    TRP_GDX_INDEX,
    TRP_GDX_ORIGIN,
    TRP_GDX_SPLIT,
    TRP_GDX_PAD,
    TRP_GDX_KEY_COUNT
} trp_gdx_key;

typedef struct trp_gdx_entry {
    const char *name; /* NULL past the last */
    size_t line;
    bool is_page;
    bool has[TRP_GDX_KEY_COUNT];
    double values[TRP_GDX_KEY_COUNT][4]; /* within 32 bits; true is 1, and false and none are 0 */
} trp_gdx_entry;

typedef struct trp_gdx_cursor {
    trp_reader *reader;
    const char *at, *end;
    size_t line;      /* from 1 */
    bool after_blank; /* or at the start */
} trp_gdx_cursor;

/* Fields that are unknown, or that belong to nothing, give warnings. */
trp_status trp_gdx_next_entry(trp_gdx_cursor *in, trp_gdx_entry *entry);

/* Whether some line places a region. */
bool trp_gdx_has_region(trp_bytes text);

#endif
