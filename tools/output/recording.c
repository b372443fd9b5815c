#include "recording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "gif_output.h"
#include "image_output.h"
#include "report.h"
#include "timing.h"

enum {
    LONGEST_SMOOTHED_SIDE = 4096
};

trp_status recorder_open(recorder *camera, graphics_backend backend, uint32_t width, uint32_t height, bool smooth,
                         trp_error *err)
{
    const uint32_t across = smooth && width <= LONGEST_SMOOTHED_SIDE && height <= LONGEST_SMOOTHED_SIDE ? 2 : 1;
    *camera = (recorder){.width = width, .height = height, .samples_across = across};
    return headless_create_on(backend, width * across, height * across, &camera->context, err);
}

void recorder_close(recorder *camera)
{
    free(camera->frames);
    headless_destroy(camera->context);
    *camera = (recorder){0};
}

static size_t frame_bytes(const recorder *camera)
{
    return (size_t)camera->width * camera->height * 4;
}

/* Averages squares, which is close to averaging light. */
static void shrink(const recorder *camera, const uint8_t *drawn, uint8_t *frame)
{
    const size_t across = camera->samples_across, row_bytes = camera->width * across * 4;
    for (size_t y = 0; y < camera->height; y++) {
        for (size_t i = 0; i < (size_t)camera->width * 4; i++) {
            const uint8_t *first = drawn + y * across * row_bytes + i / 4 * across * 4 + i % 4;
            uint32_t squares = 0;
            for (size_t row = 0; row < across; row++) {
                for (size_t column = 0; column < across; column++)
                    squares += (uint32_t)first[row * row_bytes + column * 4] * first[row * row_bytes + column * 4];
            }
            *frame++ = (uint8_t)(sqrtf((float)squares) / (float)across + 0.5F);
        }
    }
}

trp_status recorder_record(recorder *camera, double seconds, draw_frame draw, void *scene, trp_error *err)
{
    const uint32_t count = (uint32_t)fmax(round(seconds * GIF_FRAMES_PER_SECOND), 1);
    free(camera->frames);
    camera->frames = calloc(count, frame_bytes(camera));
    camera->frame_count = count;
    uint8_t *drawn = calloc((size_t)camera->samples_across * camera->samples_across, frame_bytes(camera));
    double *times_ms = calloc(count, sizeof *times_ms);
    trp_status status = TRP_OK;
    if (camera->frames && drawn && times_ms) {
        progress_line progress = {0};
        for (uint32_t i = 0; i < count && status == TRP_OK; i++) {
            progress_show(&progress, "drawing", (float)i / (float)count);
            const double start_s = seconds_now();
            status = draw(scene, i == 0 ? 0 : seconds / count, err);
            if (status == TRP_OK)
                status = graphics->finish(err);
            times_ms[i] = (seconds_now() - start_s) * 1000;
            headless_read(camera->context, drawn);
            shrink(camera, drawn, camera->frames + i * frame_bytes(camera));
        }
        progress_clear(&progress);
        camera->median_frame_ms = median(times_ms, count);
    } else {
        status = out_of_memory(err);
    }
    free(times_ms);
    free(drawn);
    return status;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool names_a_gif(const char *path)
{
    return has_extension(path, ".gif");
}

bool names_a_png(const char *path)
{
    return has_extension(path, ".png");
}

trp_status recorder_save(const recorder *camera, const char *path, trp_error *err)
{
    if (!names_a_gif(path))
        return write_png(path, camera->frames + (camera->frame_count - 1) * frame_bytes(camera), camera->width,
                         camera->height, err);
    const gif_frames frames = {camera->width, camera->height, camera->frame_count, 100 / GIF_FRAMES_PER_SECOND,
                               camera->frames};
    return write_gif(path, &frames, err);
}
