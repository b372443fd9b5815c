/* The chunks of an Aseprite file, as its ase-file-specs.md lays them out. */
#include <stdlib.h>
#include <string.h>

#include "import/sprite/aseprite/cursor.h"
#include "import/sprite/aseprite/document.h"
#include "import/text/text.h"

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    FRAME_MAGIC = 0xF1FA,
    CHUNK_HEADER_SIZE = 6,
    MOST_LAYERS = 0x10000,

    FILE_HAS_OPACITY = 1,
    FILE_ISOLATES_GROUPS = 2,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    COLOR_HAS_NAME = 1,
    SLICE_HAS_CENTER = 1,
    SLICE_HAS_PIVOT = 2,
    USER_DATA_TEXT = 1,
    USER_DATA_PROPERTIES = 4,
    PROFILE_ICC = 2,
    TILESET_EXTERNAL = 1,
    TILESET_EMBEDDED = 2,
    TILESET_ZERO_IS_EMPTY = 4
};

enum layer_kind {
    LAYER_GROUP = 1,
    LAYER_TILEMAP = 2
};

enum cel_kind {
    CEL_RAW = 0,
    CEL_LINKED = 1,
    CEL_COMPRESSED = 2,
    CEL_TILEMAP = 3
};

enum chunk_kind {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_BOUNDS = 0x2006,
    CHUNK_COLOR_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

typedef struct parser {
    trp_reader *reader;
    trp_aseprite *document;
    trp_aseprite_frame *frame;
    uint32_t file_flags, default_duration_ms;
    bool has_new_palette, frame_owns_palette;
    bool follows_cel; /* user data belongs to the chunk before it */
} parser;

static trp_status take_name(const parser *p, cursor *in, const char **name)
{
    const trp_bytes text = take(in, take_word(in));
    return trp_read_name(p->reader, (const char *)text.data, text.size, name);
}

static trp_status damaged(const parser *p, const cursor *in, const char *problem)
{
    return TRP_FAIL_AT(p->reader->err, TRP_ERR_CORRUPT, (uint64_t)(in->rest.data - p->reader->bytes.data),
                       "frame %u is damaged: %s", p->document->frames.count - 1, problem);
}

/* A layer belongs to the nearest group before it that is less deep. */
static void place_layer(const trp_aseprite *document, trp_aseprite_layer *layer)
{
    const trp_aseprite_layer *layers = document->layers.items;
    uint32_t parent = document->layers.count ? document->layers.count - 1 : TRP_NONE;
    while (parent != TRP_NONE && (layers[parent].level >= layer->level || !layers[parent].is_group)) {
        layer->place = layers[parent].place + 1;
        parent = layers[parent].parent;
    }
    layer->parent = parent;
    layer->level = parent == TRP_NONE ? 0 : layers[parent].level + 1;
    layer->is_drawn &= parent == TRP_NONE || layers[parent].is_drawn;
}

static trp_status parse_layer(const parser *p, cursor *in)
{
    const uint32_t flags = take_word(in);
    const uint32_t kind = take_word(in);
    trp_aseprite_layer layer = {.level = take_word(in),
                                .is_group = kind == LAYER_GROUP,
                                .is_background = flags & LAYER_BACKGROUND,
                                .is_drawn = (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE)};
    take(in, 4);
    const uint32_t blend = take_word(in);
    layer.opacity = take_byte(in);
    take(in, 3);
    TRP_TRY(take_name(p, in, &layer.name));
    layer.tileset_id = kind == LAYER_TILEMAP ? take_dword(in) : TRP_NONE;

    if (blend >= TRP_ASEPRITE_BLEND_COUNT)
        TRP_TRY(
            trp_warn(p->reader, "layer '%s' has the unknown blend mode %u, and is drawn as Normal", layer.name, blend));
    else if (!layer.is_background)
        layer.blend = (trp_aseprite_blend)blend;
    if (!(p->file_flags & FILE_HAS_OPACITY) || layer.is_background)
        layer.opacity = UINT8_MAX;
    place_layer(p->document, &layer);
    TRP_TRY(TRP_CHECK_LIMIT(p->reader, max_nesting, layer.level, "groups within one another"));
    if (p->document->layers.count == MOST_LAYERS)
        return damaged(p, in, "it has more layers than a cel can name");

    trp_aseprite_layer *added = TRP_PUSH(p->reader->scratch, &p->document->layers);
    if (!added)
        return TRP_FAIL_MEMORY(p->reader->err);
    *added = layer;
    return TRP_OK;
}

static int by_layer(const void *left, const void *right)
{
    const trp_aseprite_cel *a = left, *b = right;
    return (a->layer > b->layer) - (a->layer < b->layer);
}

static trp_aseprite_image *linked_image(const trp_aseprite *document, const trp_aseprite_cel *cel, uint32_t frame)
{
    if (frame + 1 >= document->frames.count || document->frames.items[frame].cels.count == 0)
        return NULL;
    const trp_aseprite_frame *earlier = &document->frames.items[frame];
    const trp_aseprite_cel *found = bsearch(cel, earlier->cels.items, earlier->cels.count, sizeof *cel, by_layer);
    return found ? found->image : NULL;
}

static trp_status parse_cel_image(const parser *p, cursor *in, uint32_t kind, trp_aseprite_image **made)
{
    trp_aseprite_image image = {.width = take_word(in)};
    image.height = take_word(in);
    if (kind == CEL_TILEMAP) {
        const uint32_t bits = take_word(in);
        if (bits != 8 && bits != 16 && bits != 32)
            return damaged(p, in, "a tile is not of 8, 16 or 32 bits");
        image.tile_bytes = bits / 8;
        image.id_mask = take_dword(in);
        image.flip_x_mask = take_dword(in);
        image.flip_y_mask = take_dword(in);
        image.transpose_mask = take_dword(in);
        take(in, 10);
    }
    if (kind == CEL_RAW)
        image.data = take(in, (uint64_t)image.width * image.height * p->document->pixels).data;
    else
        image.packed = in->rest;
    *made = TRP_COPY(p->reader->scratch, trp_aseprite_image, &image, 1);
    return *made ? TRP_OK : TRP_FAIL_MEMORY(p->reader->err);
}

static trp_status parse_cel(const parser *p, cursor *in)
{
    trp_aseprite_cel cel = {.layer = take_word(in)};
    cel.x = take_short(in);
    cel.y = take_short(in);
    cel.opacity = take_byte(in);
    const uint32_t kind = take_word(in);
    cel.z_index = take_short(in);
    take(in, 5);
    if (cel.layer >= p->document->layers.count || p->document->layers.items[cel.layer].is_group)
        return damaged(p, in, "a cel is on no layer");

    if (kind == CEL_LINKED)
        cel.image = linked_image(p->document, &cel, take_word(in));
    else if (kind <= CEL_TILEMAP)
        TRP_TRY(parse_cel_image(p, in, kind, &cel.image));
    if (!cel.image)
        return trp_warn(p->reader, "left out a cel of layer '%s': it is of an unknown kind, or links to nothing",
                        p->document->layers.items[cel.layer].name);

    trp_aseprite_cel *added = TRP_PUSH(p->reader->scratch, &p->frame->cels);
    if (!added)
        return TRP_FAIL_MEMORY(p->reader->err);
    *added = cel;
    return TRP_OK;
}

/* A frame shares the palette of the one before until it changes it. */
static trp_status own_palette(parser *p)
{
    if (!p->frame_owns_palette)
        p->frame->palette = TRP_COPY(p->reader->scratch, trp_rgba, p->frame->palette, TRP_ASEPRITE_PALETTE_SIZE);
    p->frame_owns_palette = true;
    return p->frame->palette ? TRP_OK : TRP_FAIL_MEMORY(p->reader->err);
}

static trp_status parse_old_palette(parser *p, cursor *in, bool six_bits)
{
    if (p->has_new_palette)
        return TRP_OK;
    TRP_TRY(own_palette(p));
    uint32_t index = 0;
    for (uint32_t packets = take_word(in); packets > 0 && !in->overran; packets--) {
        index += take_byte(in);
        const uint32_t stated = take_byte(in);
        for (uint32_t left = stated ? stated : TRP_ASEPRITE_PALETTE_SIZE; left > 0; left--, index++) {
            trp_rgba color = {.alpha = UINT8_MAX};
            for (size_t i = 0; i < 3; i++) {
                const uint8_t level = take_byte(in);
                color.rgb[i] = (uint8_t)(six_bits ? level << 2 | level >> 4 : level);
            }
            if (index < TRP_ASEPRITE_PALETTE_SIZE)
                p->frame->palette[index] = color;
        }
    }
    return TRP_OK;
}

static trp_status parse_palette(parser *p, cursor *in)
{
    TRP_TRY(own_palette(p));
    p->has_new_palette = true;
    take(in, 4);
    const uint32_t first = take_dword(in);
    const uint32_t last = take_dword(in);
    take(in, 8);
    for (uint32_t index = first; index <= last && index < TRP_ASEPRITE_PALETTE_SIZE; index++) {
        const uint32_t flags = take_word(in);
        for (size_t i = 0; i < 3; i++)
            p->frame->palette[index].rgb[i] = take_byte(in);
        p->frame->palette[index].alpha = take_byte(in);
        if (flags & COLOR_HAS_NAME)
            take(in, take_word(in));
    }
    return TRP_OK;
}

static trp_status parse_tags(const parser *p, cursor *in)
{
    const uint32_t count = take_word(in);
    take(in, 8);
    for (uint32_t i = 0; i < count && !in->overran; i++) {
        trp_tag *tag = TRP_PUSH(p->reader->scratch, &p->document->tags);
        if (!tag)
            return TRP_FAIL_MEMORY(p->reader->err);
        tag->from = take_word(in);
        tag->to = take_word(in);
        const uint8_t direction = take_byte(in);
        tag->repeat_count = take_word(in);
        take(in, 10);
        TRP_TRY(take_name(p, in, &tag->name));
        if (direction < TRP_TAG_DIRECTION_COUNT)
            tag->direction = (trp_tag_direction)direction;
        else
            TRP_TRY(trp_warn(p->reader, "tag '%s' has an unknown direction, and plays forward", tag->name));
    }
    return TRP_OK;
}

static trp_status parse_slice(const parser *p, cursor *in)
{
    const uint32_t key_count = take_dword(in);
    const uint32_t flags = take_dword(in);
    take(in, 4);
    trp_sprite_slice slice = {.has_pivot = (flags & SLICE_HAS_PIVOT) != 0};
    TRP_TRY(take_name(p, in, &slice.name));
    for (uint32_t i = 0; i < key_count && !in->overran; i++) {
        slice.first_frame = take_dword(in);
        slice.x = take_long(in);
        slice.y = take_long(in);
        slice.width = take_dword(in);
        slice.height = take_dword(in);
        if (flags & SLICE_HAS_CENTER) {
            slice.center_x = take_long(in);
            slice.center_y = take_long(in);
            slice.center_width = take_dword(in);
            slice.center_height = take_dword(in);
        }
        if (slice.has_pivot) {
            slice.pivot_x = take_long(in);
            slice.pivot_y = take_long(in);
        }
        TRP_TRY(trp_add_sprite_slice(p->reader, &slice));
    }
    return TRP_OK;
}

static trp_status parse_tileset(const parser *p, cursor *in)
{
    trp_aseprite_tileset *tileset = TRP_PUSH(p->reader->scratch, &p->document->tilesets);
    if (!tileset)
        return TRP_FAIL_MEMORY(p->reader->err);
    tileset->id = take_dword(in);
    const uint32_t flags = take_dword(in);
    tileset->zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    tileset->tile_count = take_dword(in);
    tileset->tiles.width = take_word(in);
    tileset->tiles.height = take_word(in);
    take(in, 16);
    take(in, take_word(in));
    if (flags & TILESET_EXTERNAL)
        take(in, 8);
    if (flags & TILESET_EMBEDDED)
        tileset->tiles.packed = take(in, take_dword(in));
    return tileset->tiles.width && tileset->tiles.height ? TRP_OK : damaged(p, in, "a tileset's tiles have no size");
}

/* Every tag has some, for its colour in the editor. */
static trp_status parse_user_data(const parser *p, cursor *in)
{
    uint32_t unread = take_dword(in) & (USER_DATA_TEXT | USER_DATA_PROPERTIES);
    if (p->follows_cel && (unread & USER_DATA_TEXT)) {
        const char *text;
        TRP_TRY(take_name(p, in, &text));
        TRP_TRY(trp_add_sprite_events(p->reader, text ? text : "", p->document->frames.count - 1));
        unread -= USER_DATA_TEXT;
    }
    return unread ? trp_warn(p->reader, TRP_USER_DATA_WARNING) : TRP_OK;
}

static trp_status parse_chunk(parser *p, uint32_t kind, cursor *in)
{
    switch (kind) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        return parse_old_palette(p, in, kind == CHUNK_SIX_BIT_PALETTE);
    case CHUNK_LAYER:
        return parse_layer(p, in);
    case CHUNK_CEL:
        return parse_cel(p, in);
    case CHUNK_TAGS:
        return parse_tags(p, in);
    case CHUNK_PALETTE:
        return parse_palette(p, in);
    case CHUNK_SLICE:
        return parse_slice(p, in);
    case CHUNK_TILESET:
        return parse_tileset(p, in);
    case CHUNK_USER_DATA:
        return parse_user_data(p, in);
    case CHUNK_COLOR_PROFILE:
        return take_word(in) == PROFILE_ICC
                   ? trp_warn(p->reader, "left out the colour profile: colours are taken as sRGB")
                   : TRP_OK;
    case CHUNK_CEL_BOUNDS:
    case CHUNK_EXTERNAL_FILES:
        return TRP_OK; /* the editor's own notes */
    default:
        return trp_warn(p->reader, "left out a chunk of the unknown kind 0x%04X", kind);
    }
}

static trp_status parse_frame(parser *p, cursor *in)
{
    if (take_word(in) != FRAME_MAGIC)
        return damaged(p, in, "it does not start as a frame does");
    const uint32_t old_count = take_word(in);
    const uint32_t duration_ms = take_word(in);
    take(in, 2);
    const uint32_t new_count = take_dword(in);
    p->frame->duration_ms = duration_ms ? duration_ms : p->default_duration_ms;

    for (uint32_t left = new_count ? new_count : old_count; left > 0; left--) {
        const uint32_t size = take_dword(in);
        const uint32_t kind = take_word(in);
        cursor chunk = {.rest = take(in, size - CHUNK_HEADER_SIZE)};
        if (size < CHUNK_HEADER_SIZE || in->overran)
            return damaged(p, in, "a chunk does not fit in it");
        TRP_TRY(parse_chunk(p, kind, &chunk));
        p->follows_cel = kind == CHUNK_CEL || (kind == CHUNK_CEL_BOUNDS && p->follows_cel);
        if (chunk.overran)
            return damaged(p, &chunk, "a chunk is too short for what it holds");
    }
    if (p->frame->cels.count > 1)
        qsort(p->frame->cels.items, p->frame->cels.count, sizeof(trp_aseprite_cel), by_layer);
    for (uint32_t i = 1; i < p->frame->cels.count; i++) {
        if (p->frame->cels.items[i].layer == p->frame->cels.items[i - 1].layer)
            return damaged(p, in, "it has two cels on one layer");
    }
    return TRP_OK;
}

static trp_status parse_header(parser *p, cursor *in, uint32_t *frame_count)
{
    trp_aseprite *document = p->document;
    trp_reader *reader = p->reader;
    take(in, 6);
    *frame_count = take_word(in);
    document->width = take_word(in);
    document->height = take_word(in);
    const uint32_t bits = take_word(in);
    p->file_flags = take_dword(in);
    p->default_duration_ms = take_word(in);
    take(in, 8);
    document->transparent_index = take_byte(in);
    take(in, 5);
    const uint8_t pixel_width = take_byte(in);
    const uint8_t pixel_height = take_byte(in);

    if (in->overran)
        return TRP_FAIL_AT(reader->err, TRP_ERR_TRUNCATED, reader->bytes.size, "the file ends within its header");
    if (bits != 8 && bits != 16 && bits != 32)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "a pixel has %u bits, and not 8, 16 or 32", bits);
    if (*frame_count == 0 || document->width == 0 || document->height == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the sprite has no frames or no size");
    document->pixels = (trp_aseprite_pixels)(bits / 8);
    document->isolates_groups = p->file_flags & FILE_ISOLATES_GROUPS;
    if (pixel_width && pixel_height && pixel_width != pixel_height)
        TRP_TRY(trp_warn(reader, "pixels are %u:%u in the file, and square here", pixel_width, pixel_height));
    return TRP_CHECK_LIMIT(reader, max_image_side, TRP_MAX(document->width, document->height),
                           "pixels along an image's side");
}

static int by_id(const void *left, const void *right)
{
    const trp_aseprite_tileset *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

trp_aseprite_tileset *trp_aseprite_find_tileset(const trp_aseprite *document, uint32_t id)
{
    const trp_aseprite_tileset wanted = {.id = id};
    if (document->tilesets.count == 0)
        return NULL;
    return bsearch(&wanted, document->tilesets.items, document->tilesets.count, sizeof wanted, by_id);
}

trp_status trp_aseprite_parse(trp_reader *reader, trp_aseprite *document)
{
    parser p = {.reader = reader, .document = document};
    cursor file = {.rest = reader->bytes};
    cursor header = {.rest = take(&file, HEADER_SIZE)};
    uint32_t frame_count = 0;
    TRP_TRY(parse_header(&p, &header, &frame_count));

    trp_rgba *palette = TRP_NEW(reader->scratch, trp_rgba, TRP_ASEPRITE_PALETTE_SIZE);
    for (uint32_t i = 0; i < frame_count; i++) {
        const uint32_t size = take_dword(&file);
        cursor frame = {.rest = take(&file, TRP_MAX(size, FRAME_HEADER_SIZE) - sizeof size)};
        if (file.overran)
            return TRP_FAIL_AT(reader->err, TRP_ERR_TRUNCATED, reader->bytes.size,
                               "the file ends within frame %u of %u", i, frame_count);
        p.frame = palette ? TRP_PUSH(reader->scratch, &document->frames) : NULL;
        if (!p.frame)
            return TRP_FAIL_MEMORY(reader->err);
        p.frame->palette = palette;
        p.frame_owns_palette = p.follows_cel = false;
        TRP_TRY(parse_frame(&p, &frame));
        palette = p.frame->palette;
    }
    if (document->tilesets.count > 1)
        qsort(document->tilesets.items, document->tilesets.count, sizeof(trp_aseprite_tileset), by_id);
    return TRP_OK;
}
