#include "gif_output.h"

#include <stdlib.h>

#include <gif_lib.h>

#include "gif_palette.h"
#include "image_output.h"
#include "report.h"

enum {
    UNCHANGED = PALETTE_COLORS /* the transparent index */
};

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, gif->UserData);
}

static bool put_header(GifFileType *gif, const gif_frames *frames, const gif_palette *palette)
{
    GifColorType colors[PALETTE_COLORS + 1] = {0};
    for (uint32_t i = 0; i < PALETTE_COLORS; i++)
        colors[i] = (GifColorType){palette->colors[i][0], palette->colors[i][1], palette->colors[i][2]};
    const ColorMapObject map = {.ColorCount = PALETTE_COLORS + 1, .BitsPerPixel = 8, .Colors = colors};
    const uint8_t for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)frames->width, (int)frames->height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) && EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif);
}

static bool put_frame(GifFileType *gif, const gif_frames *frames, uint32_t frame, const gif_palette *palette,
                      GifPixelType *row)
{
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = (int)frames->delay_cs, .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    bool written =
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension), extension) &&
        EGifPutImageDesc(gif, 0, 0, (int)frames->width, (int)frames->height, false, NULL);
    const size_t frame_bytes = (size_t)frames->width * frames->height * 4;
    const uint8_t *pixel = frames->pixels + frame * frame_bytes;
    for (uint32_t y = 0; y < frames->height && written; y++) {
        for (uint32_t x = 0; x < frames->width; x++, pixel += 4) {
            const uint8_t index = palette->index_of_cell[palette_cell(pixel)];
            row[x] =
                frame != 0 && index == palette->index_of_cell[palette_cell(pixel - frame_bytes)] ? UNCHANGED : index;
        }
        written = EGifPutLine(gif, row, (int)frames->width);
    }
    return written;
}

static bool encode(FILE *stream, const gif_frames *frames)
{
    int cause;
    gif_palette *palette = choose_palette(frames->pixels, (size_t)frames->width * frames->height * frames->count);
    GifPixelType *row = malloc(frames->width);
    GifFileType *gif = palette && row ? EGifOpen(stream, append_bytes, &cause) : NULL;
    bool written = gif && put_header(gif, frames, palette);
    for (uint32_t frame = 0; frame < frames->count && written; frame++)
        written = put_frame(gif, frames, frame, palette, row);
    written = gif && EGifCloseFile(gif, &cause) && written;
    free(row);
    free(palette);
    return written;
}

trp_status write_gif(const char *path, const gif_frames *frames, trp_error *err)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return out_of_memory(err);
    const bool encoded = encode(stream, frames);
    const trp_status status = fclose(stream) == 0 && encoded ? write_file(path, bytes, size, err) : out_of_memory(err);
    free(bytes);
    return status;
}
