/* Flattening an Aseprite frame's layers into one picture. */
#include <stdlib.h>
#include <string.h>

#include "import/bytes.h"
#include "import/inflate.h"
#include "import/sprite/aseprite/document.h"

/* A cel, or a group that is drawn by itself. */
typedef struct item {
    uint32_t scope; /* the group on whose canvas it is drawn, or TRP_NONE for the frame's */
    int32_t order, z_index;
    uint32_t layer;
    const trp_aseprite_cel *cel;
} item;

typedef struct composer {
    trp_reader *reader;
    const trp_aseprite *document;
    size_t pixel_count;
    trp_rgba **canvases; /* one for each depth of group, made when first needed */
    uint32_t *groups;    /* those that are drawn by themselves */
    uint32_t group_count;
    bool has_background;
    const trp_rgba *palette;
    item *items;
    uint32_t item_count;
} composer;

/* The part of the canvas that a cel covers. */
typedef struct span {
    int64_t left, top, right, bottom;
} span;

static trp_status unpack(const composer *c, trp_aseprite_image *image, uint64_t size)
{
    uint8_t *data = NULL;
    if (!image->data) {
        TRP_TRY(trp_inflate(c->reader, image->packed, size, &data));
        image->data = data;
    }
    return TRP_OK;
}

static trp_rgba pixel_at(const composer *c, const uint8_t *data, size_t index)
{
    const uint8_t *at = data + index * c->document->pixels;
    switch (c->document->pixels) {
    case TRP_ASEPRITE_INDEXED:
        return at[0] == c->document->transparent_index ? (trp_rgba){0} : c->palette[at[0]];
    case TRP_ASEPRITE_GREY:
        return (trp_rgba){{at[0], at[0], at[0]}, at[1]};
    default:
        return (trp_rgba){{at[0], at[1], at[2]}, at[3]};
    }
}

static trp_rgba tilemap_pixel_at(const composer *c, const trp_aseprite_image *map, const trp_aseprite_tileset *tileset,
                                 uint32_t x, uint32_t y)
{
    const uint32_t width = tileset->tiles.width, height = tileset->tiles.height;
    const uint8_t *bytes = map->data + ((size_t)(y / height) * map->width + x / width) * map->tile_bytes;
    const uint32_t tile = trp_little_endian(bytes, map->tile_bytes);

    const uint32_t id = tile & map->id_mask;
    const uint32_t across = tile & map->flip_x_mask ? width - 1 - x % width : x % width;
    const uint32_t down = tile & map->flip_y_mask ? height - 1 - y % height : y % height;
    const uint32_t column = tile & map->transpose_mask ? down : across;
    const uint32_t row = tile & map->transpose_mask ? across : down;
    if ((id == 0 && tileset->zero_is_empty) || id >= tileset->tile_count || column >= width || row >= height)
        return (trp_rgba){0};
    return pixel_at(c, tileset->tiles.data, ((size_t)id * height + row) * width + column);
}

static trp_aseprite_blend blend_of(const composer *c, const trp_aseprite_layer *layer)
{
    /* Greys have no hue to take or keep, and Aseprite draws these four as Normal. */
    const bool needs_color = layer->blend >= TRP_ASEPRITE_HUE && layer->blend <= TRP_ASEPRITE_LUMINOSITY;
    return needs_color && c->document->pixels == TRP_ASEPRITE_GREY ? TRP_ASEPRITE_NORMAL : layer->blend;
}

static trp_status unpack_tileset(const composer *c, const trp_aseprite_layer *layer, trp_aseprite_tileset **found)
{
    trp_aseprite_tileset *tileset = trp_aseprite_find_tileset(c->document, layer->tileset_id);
    if (!tileset)
        return TRP_FAIL(c->reader->err, TRP_ERR_CORRUPT, "layer '%s' has tiles but no tileset", layer->name);
    if (!tileset->tiles.packed.data)
        return TRP_FAIL(c->reader->err, TRP_ERR_UNSUPPORTED,
                        "the tileset of layer '%s' is in another file: embed it, or hide the layer", layer->name);
    const uint64_t pixel_count = (uint64_t)tileset->tiles.width * tileset->tiles.height * tileset->tile_count;
    *found = tileset;
    return unpack(c, &tileset->tiles, TRP_MIN(pixel_count, UINT64_MAX / 4) * c->document->pixels);
}

static trp_status draw_cel(const composer *c, const trp_aseprite_cel *cel, trp_rgba *canvas)
{
    const trp_aseprite *document = c->document;
    const trp_aseprite_layer *layer = &document->layers.items[cel->layer];
    trp_aseprite_image *image = cel->image;
    trp_aseprite_tileset *tileset = NULL;
    if (image->tile_bytes)
        TRP_TRY(unpack_tileset(c, layer, &tileset));

    const int64_t width = (int64_t)image->width * (tileset ? tileset->tiles.width : 1);
    const int64_t height = (int64_t)image->height * (tileset ? tileset->tiles.height : 1);
    const span covered = {TRP_MAX(cel->x, 0), TRP_MAX(cel->y, 0), TRP_MIN(cel->x + width, document->width),
                          TRP_MIN(cel->y + height, document->height)};
    if (covered.left >= covered.right || covered.top >= covered.bottom)
        return TRP_OK;
    /* A few bytes of links or tiles can ask for any amount of drawing, so that counts towards the limit too. */
    if (image->data || tileset)
        TRP_TRY(trp_reserve_decompressed(c->reader,
                                         (uint64_t)((covered.right - covered.left) * (covered.bottom - covered.top))));
    TRP_TRY(
        unpack(c, image, (uint64_t)image->width * image->height * (tileset ? image->tile_bytes : document->pixels)));

    const trp_aseprite_blend blend = blend_of(c, layer);
    const uint8_t opacity = (uint8_t)trp_scale_by_255th(cel->opacity, layer->opacity);
    for (int64_t y = covered.top; y < covered.bottom; y++) {
        trp_rgba *row = canvas + (size_t)y * document->width;
        for (int64_t x = covered.left; x < covered.right; x++) {
            const uint32_t cel_x = (uint32_t)(x - cel->x), cel_y = (uint32_t)(y - cel->y);
            const trp_rgba pixel = tileset ? tilemap_pixel_at(c, image, tileset, cel_x, cel_y)
                                           : pixel_at(c, image->data, (size_t)cel_y * image->width + cel_x);
            row[x] = trp_aseprite_blend_pixel(blend, row[x], pixel, opacity);
        }
    }
    return TRP_OK;
}

static trp_status clear_canvas(const composer *c, uint32_t depth, trp_rgba fill)
{
    TRP_TRY(trp_reserve_decompressed(c->reader, (uint64_t)c->pixel_count * sizeof fill + sizeof(item)));
    if (!c->canvases[depth])
        c->canvases[depth] = TRP_NEW(c->reader->scratch, trp_rgba, c->pixel_count);
    if (!c->canvases[depth])
        return TRP_FAIL_MEMORY(c->reader->err);
    for (size_t i = 0; i < c->pixel_count; i++)
        c->canvases[depth][i] = fill;
    return TRP_OK;
}

static uint32_t first_item_in(const composer *c, uint32_t scope)
{
    uint32_t low = 0, high = c->item_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (c->items[middle].scope < scope)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* It recurses as deep as groups nest, which max_nesting has bounded. */
static trp_status draw_scope(const composer *c, uint32_t scope, uint32_t depth)
{
    trp_rgba *canvas = c->canvases[depth];
    for (uint32_t i = first_item_in(c, scope); i < c->item_count && c->items[i].scope == scope; i++) {
        const item *next = &c->items[i];
        if (next->cel) {
            TRP_TRY(draw_cel(c, next->cel, canvas));
            continue;
        }
        const trp_aseprite_layer *group = &c->document->layers.items[next->layer];
        TRP_TRY(clear_canvas(c, depth + 1, (trp_rgba){0}));
        TRP_TRY(draw_scope(c, next->layer, depth + 1));
        const trp_aseprite_blend blend = blend_of(c, group);
        for (size_t pixel = 0; pixel < c->pixel_count; pixel++)
            canvas[pixel] =
                trp_aseprite_blend_pixel(blend, canvas[pixel], c->canvases[depth + 1][pixel], group->opacity);
    }
    return TRP_OK;
}

/* A z-index moves a cel by that many layers, and past the layer that it lands on. Nothing goes under the background. */
static item make_item(const trp_aseprite *document, uint32_t layer_index, const trp_aseprite_cel *cel)
{
    const trp_aseprite_layer *layer = &document->layers.items[layer_index];
    const int32_t z_index = cel ? cel->z_index : 0;
    const int32_t place = (int32_t)(document->isolates_groups ? layer->place : layer_index);
    return (item){.scope = document->isolates_groups ? layer->parent : TRP_NONE,
                  .order = layer->is_background ? INT32_MIN : place + z_index,
                  .z_index = z_index,
                  .layer = layer_index,
                  .cel = cel};
}

static int by_drawing_order(const void *left, const void *right)
{
    const item *a = left, *b = right;
    if (a->scope != b->scope)
        return a->scope < b->scope ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    if (a->z_index != b->z_index)
        return a->z_index < b->z_index ? -1 : 1;
    return (a->layer > b->layer) - (a->layer < b->layer);
}

static trp_status compose_frame(composer *c, const trp_aseprite_frame *frame)
{
    const trp_aseprite *document = c->document;
    c->palette = frame->palette;
    c->item_count = 0;
    for (uint32_t i = 0; i < c->group_count; i++)
        c->items[c->item_count++] = make_item(document, c->groups[i], NULL);
    for (uint32_t i = 0; i < frame->cels.count; i++) {
        const trp_aseprite_cel *cel = &frame->cels.items[i];
        if (document->layers.items[cel->layer].is_drawn)
            c->items[c->item_count++] = make_item(document, cel->layer, cel);
    }
    qsort(c->items, c->item_count, sizeof *c->items, by_drawing_order);

    /* On a background layer the transparent index is a colour like any other. */
    const bool filled = c->has_background && document->pixels == TRP_ASEPRITE_INDEXED;
    TRP_TRY(clear_canvas(c, 0, filled ? frame->palette[document->transparent_index] : (trp_rgba){0}));
    TRP_TRY(draw_scope(c, TRP_NONE, 0));

    const trp_texture picture = {
        .width = document->width, .height = document->height, .pixels = (const uint8_t *)c->canvases[0]};
    trp_apply_color_key(c->reader, &picture);
    return trp_add_loose_frame(c->reader, picture, frame->duration_ms * TRP_TICKS_PER_MILLISECOND);
}

trp_status trp_aseprite_compose(trp_reader *reader, const trp_aseprite *document)
{
    const uint32_t layer_count = document->layers.count;
    composer c = {.reader = reader, .document = document, .pixel_count = (size_t)document->width * document->height};
    c.canvases = TRP_NEW(reader->scratch, trp_rgba *, layer_count + 1);
    c.groups = TRP_NEW(reader->scratch, uint32_t, layer_count);
    c.items = TRP_NEW(reader->scratch, item, layer_count);
    if (!c.canvases || !c.groups || !c.items)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < layer_count; i++) {
        const trp_aseprite_layer *layer = &document->layers.items[i];
        c.has_background |= layer->is_drawn && layer->is_background;
        if (layer->is_drawn && layer->is_group && document->isolates_groups)
            c.groups[c.group_count++] = i;
    }

    for (uint32_t i = 0; i < document->frames.count; i++) {
        trp_report_progress(reader, "flattening frames", (double)i / document->frames.count);
        TRP_TRY(compose_frame(&c, &document->frames.items[i]));
    }
    return TRP_OK;
}
