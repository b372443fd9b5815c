/* Animated GIF, composed as browsers do: the canvas starts transparent, and "restore to background" clears to that. */
#include <string.h>

#include <gif_lib.h>

#include "import/bytes.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"

enum {
    MILLISECONDS_PER_DELAY = 10,
    BROWSER_DELAY = 10, /* what browsers make of a delay below the next */
    LEAST_BROWSER_DELAY = 2,
    MOST_PASSES = 0xFFFF
};

typedef struct gif_reader {
    trp_reader *reader;
    GifFileType *file;
    size_t at;
    bool ran_out;
    uint32_t width, height;
    uint8_t *canvas, *previous;
    GifPixelType *row;
    GraphicsControlBlock control; /* for the next image */
    bool has_delay, has_short_delay;
    trp_source_sprite_clip clip;
} gif_reader;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static bool recognises(trp_bytes start)
{
    return trp_starts_with(start, "GIF87a") || trp_starts_with(start, "GIF89a");
}

static int supply_bytes(GifFileType *file, GifByteType *bytes, int wanted)
{
    gif_reader *gif = file->UserData;
    const size_t size = TRP_MIN((size_t)wanted, gif->reader->bytes.size - gif->at);
    memcpy(bytes, gif->reader->bytes.data + gif->at, size);
    gif->at += size;
    gif->ran_out |= size < (size_t)wanted;
    return (int)size;
}

static trp_status fail(const gif_reader *gif, int code)
{
    if (gif->ran_out)
        return TRP_FAIL_AT(gif->reader->err, TRP_ERR_TRUNCATED, gif->at, "the GIF ends early");
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return TRP_FAIL_MEMORY(gif->reader->err);
    const char *cause = GifErrorString(code);
    return TRP_FAIL_AT(gif->reader->err, TRP_ERR_CORRUPT, gif->at, "the GIF is damaged: %s",
                       cause ? cause : "an image's header is wrong");
}

static trp_status check(const gif_reader *gif, int result)
{
    return result == GIF_OK ? TRP_OK : fail(gif, gif->file->Error);
}

static trp_status read_extension(gif_reader *gif)
{
    int code = 0;
    GifByteType *block = NULL; /* its length, then its bytes */
    TRP_TRY(check(gif, DGifGetExtension(gif->file, &code, &block)));
    if (block && code == GRAPHICS_EXT_FUNC_CODE && DGifExtensionToGCB(block[0], block + 1, &gif->control) != GIF_OK)
        gif->control = no_control;
    if (code == PLAINTEXT_EXT_FUNC_CODE)
        TRP_TRY(trp_warn(gif->reader, "left out the GIF's plain text, as browsers do"));
    const bool holds_loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                             (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
    while (block) {
        TRP_TRY(check(gif, DGifGetExtensionNext(gif->file, &block)));
        if (block && holds_loops && block[0] >= 3 && block[1] == 1) {
            /* It counts the passes after the first, and 0 is endless. */
            const uint32_t loops = trp_little_endian(block + 2, 2);
            gif->clip.mode = TRP_PLAY_LOOP;
            gif->clip.repeat_count = loops ? TRP_MIN(loops + 1, MOST_PASSES) : 0;
        }
    }
    return TRP_OK;
}

/* A screen of no size takes the first image's. */
static trp_status make_canvas(gif_reader *gif)
{
    trp_reader *reader = gif->reader;
    const GifImageDesc *image = &gif->file->Image;
    gif->width = (uint32_t)(gif->file->SWidth ? gif->file->SWidth : image->Left + image->Width);
    gif->height = (uint32_t)(gif->file->SHeight ? gif->file->SHeight : image->Top + image->Height);
    if (gif->width == 0 || gif->height == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the GIF has no pixels");
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_image_side, TRP_MAX(gif->width, gif->height), "pixels along an image's side"));
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)gif->width * gif->height * 4 * 2));
    gif->canvas = trp_arena_alloc(reader->scratch, gif->height, (size_t)gif->width * 4);
    gif->previous = trp_arena_alloc(reader->scratch, gif->height, (size_t)gif->width * 4);
    gif->row = TRP_NEW(reader->scratch, GifPixelType, UINT16_MAX);
    return gif->canvas && gif->previous && gif->row ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

/* Where a row of the current image lands, and how many of its pixels are on the canvas. */
static uint8_t *canvas_row(const gif_reader *gif, int image_row, size_t *visible)
{
    const GifImageDesc *image = &gif->file->Image;
    const size_t x = (size_t)image->Left, y = (size_t)image->Top + (size_t)image_row;
    *visible = x < gif->width && y < gif->height ? TRP_MIN((size_t)image->Width, gif->width - x) : 0;
    return *visible ? gif->canvas + (y * gif->width + x) * 4 : gif->canvas;
}

static trp_status draw_row(gif_reader *gif, const ColorMapObject *colors, int image_row)
{
    TRP_TRY(check(gif, DGifGetLine(gif->file, gif->row, gif->file->Image.Width)));
    size_t visible;
    uint8_t *pixels = canvas_row(gif, image_row, &visible);
    for (size_t x = 0; x < visible; x++) {
        const int index = gif->row[x];
        if (index == gif->control.TransparentColor || index >= colors->ColorCount)
            continue;
        const GifColorType color = colors->Colors[index];
        memcpy(pixels + x * 4, (const uint8_t[4]){color.Red, color.Green, color.Blue, UINT8_MAX}, 4);
    }
    return TRP_OK;
}

static trp_status draw_image(gif_reader *gif)
{
    static const int first_rows[] = {0, 4, 2, 1}, row_steps[] = {8, 8, 4, 2};
    const GifImageDesc *image = &gif->file->Image;
    if (image->Width == 0 || image->Height == 0) {
        GifByteType *block = NULL;
        do
            TRP_TRY(check(gif, DGifGetCodeNext(gif->file, &block)));
        while (block);
        return TRP_OK;
    }
    const ColorMapObject *colors = image->ColorMap ? image->ColorMap : gif->file->SColorMap;
    if (!colors)
        return TRP_FAIL_AT(gif->reader->err, TRP_ERR_CORRUPT, gif->at, "an image of the GIF has no colour table");
    for (size_t pass = 0; pass < (image->Interlace ? TRP_COUNT_OF(first_rows) : 1); pass++) {
        for (int row = first_rows[pass]; row < image->Height; row += image->Interlace ? row_steps[pass] : 1)
            TRP_TRY(draw_row(gif, colors, row));
    }
    return TRP_OK;
}

static trp_ticks take_delay(gif_reader *gif)
{
    int delay = gif->control.DelayTime;
    if (delay < LEAST_BROWSER_DELAY && gif->reader->desc->flags & TRP_IMPORT_BROWSER_DELAYS)
        delay = BROWSER_DELAY;
    gif->has_delay |= delay != 0;
    gif->has_short_delay |= delay < LEAST_BROWSER_DELAY;
    return delay * TRP_TICKS_PER_MILLISECOND * MILLISECONDS_PER_DELAY;
}

static trp_status read_image(gif_reader *gif)
{
    TRP_TRY(check(gif, DGifGetImageDesc(gif->file)));
    if (!gif->canvas)
        TRP_TRY(make_canvas(gif));
    const GifImageDesc *image = &gif->file->Image;
    const size_t canvas_bytes = (size_t)gif->width * gif->height * 4;
    TRP_TRY(
        trp_reserve_decompressed(gif->reader, TRP_MAX(canvas_bytes, (uint64_t)image->Width * (uint64_t)image->Height)));

    if (gif->control.DisposalMode == DISPOSE_PREVIOUS)
        memcpy(gif->previous, gif->canvas, canvas_bytes);
    TRP_TRY(draw_image(gif));
    const trp_texture picture = {.width = gif->width, .height = gif->height, .pixels = gif->canvas};
    trp_apply_color_key(gif->reader, &picture);
    TRP_TRY(trp_add_loose_frame(gif->reader, picture, take_delay(gif)));

    if (gif->control.DisposalMode == DISPOSE_PREVIOUS)
        memcpy(gif->canvas, gif->previous, canvas_bytes);
    for (int row = 0; gif->control.DisposalMode == DISPOSE_BACKGROUND && row < image->Height; row++) {
        size_t visible;
        uint8_t *pixels = canvas_row(gif, row, &visible);
        memset(pixels, 0, visible * 4);
    }
    gif->control = no_control;
    return TRP_OK;
}

/* Some writers pad their blocks. A block starts with one of three marks. */
static trp_status skip_stray_bytes(gif_reader *gif)
{
    static const char marks[] = {',', '!', ';'};
    const trp_bytes bytes = gif->reader->bytes;
    const size_t start = gif->at;
    while (gif->at < bytes.size && !memchr(marks, bytes.data[gif->at], sizeof marks))
        gif->at++;
    return gif->at == start ? TRP_OK : trp_warn(gif->reader, "skipped stray bytes between the GIF's blocks");
}

static trp_status read_records(gif_reader *gif)
{
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
        TRP_TRY(skip_stray_bytes(gif));
        /* Some writers leave out the last byte, and every viewer forgives that. */
        if (gif->at == gif->reader->bytes.size && type == IMAGE_DESC_RECORD_TYPE)
            return trp_warn(gif->reader, "the GIF has no end mark, so it may have been cut short");
        TRP_TRY(check(gif, DGifGetRecordType(gif->file, &type)));
        if (type == IMAGE_DESC_RECORD_TYPE)
            TRP_TRY(read_image(gif));
        else if (type == EXTENSION_RECORD_TYPE)
            TRP_TRY(read_extension(gif));
    }
    return TRP_OK;
}

static trp_status read_gif(trp_reader *reader)
{
    reader->source->format = "GIF";
    gif_reader gif = {
        .reader = reader, .control = no_control, .clip = {.name = TRP_DEFAULT_SPRITE_CLIP, .mode = TRP_PLAY_CLAMP}};
    int code = 0;
    gif.file = DGifOpen(&gif, supply_bytes, &code);
    if (!gif.file)
        return fail(&gif, code);
    const trp_status status = read_records(&gif);
    DGifCloseFile(gif.file, &code);
    TRP_TRY(status);

    const uint32_t frame_count = reader->source->sprite_frames.count;
    if (frame_count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the GIF has no image");
    if (frame_count > 1 && gif.has_delay && gif.has_short_delay)
        TRP_TRY(trp_warn(reader, "delays of 0 or 10 ms are kept, though browsers show such frames for 100 ms: "
                                 "--browser-delays (TRP_IMPORT_BROWSER_DELAYS) does so too"));
    return trp_add_sprite_run(reader, gif.clip, 0, frame_count - 1);
}

const trp_format trp_gif_format = {recognises, read_gif};
