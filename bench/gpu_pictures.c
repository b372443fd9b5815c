/* Checks that the benchmark's speed is not bought with its picture. */
#include <math.h>
#include <stdlib.h>

#include "gpu_measure.h"
#include "output/image_output.h"
#include "output/report.h"

enum {
    MOST_TIES = 4,          /* pixels in which two characters have the same depth, so that either may win */
    VISIBLE_DIFFERENCE = 16 /* of 255, in any channel */
};

typedef struct studio {
    const headless *context;
    gpu_scene *scene;
    const gpu_settings *settings;
    gpu_row *row;
    trp_draw_desc draw;
    size_t pixel_count;
    uint8_t *timed, *other; /* the picture that the benchmark times, and one to set beside it */
} studio;

static trp_status take(const studio *self, trp_raster raster, trp_draw_flags flags, uint8_t *pixels, trp_error *err)
{
    trp_draw_desc draw = self->draw;
    draw.raster = raster;
    draw.flags = flags;
    clear_frame();
    const trp_status status = graphics_draw_crowd(self->scene->crowd, &draw, err);
    headless_read(self->context, pixels);
    return status;
}

/* Makes the picture opaque. */
static trp_status save(const studio *self, const char *suffix, uint8_t *pixels, trp_error *err)
{
    if (!self->settings->picture_prefix)
        return TRP_OK;
    for (size_t i = 0; i < self->pixel_count; i++)
        pixels[4 * i + 3] = 255;
    char path[4096];
    snprintf(path, sizeof path, "%s-%u-%s%s.png", self->settings->picture_prefix, self->row->characters,
             view_names[self->row->view], suffix);
    return write_png(path, pixels, self->settings->width, self->settings->height, err);
}

static double count_covered(const studio *self, const uint8_t *pixels)
{
    size_t count = 0;
    for (size_t i = 0; i < self->pixel_count; i++)
        count += pixels[4 * i + 3] != 0;
    return (double)count;
}

static double linear_light(uint8_t srgb)
{
    const double value = srgb / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* The mean luminance of the covered pixels. */
static double brightness(const studio *self, const uint8_t *pixels)
{
    double sum = 0;
    for (const uint8_t *pixel = pixels; pixel != pixels + 4 * self->pixel_count; pixel += 4) {
        if (pixel[3] != 0)
            sum += 0.2126 * linear_light(pixel[0]) + 0.7152 * linear_light(pixel[1]) + 0.0722 * linear_light(pixel[2]);
    }
    return sum / fmax(count_covered(self, pixels), 1);
}

static double change_from(double full, double timed)
{
    return full > 0 ? timed / full - 1 : 0;
}

static double count_differing(const studio *self, int tolerance)
{
    size_t count = 0;
    for (size_t i = 0; i < self->pixel_count; i++) {
        bool differs = false;
        for (size_t byte = 4 * i; byte < 4 * i + 3; byte++)
            differs |= abs(self->timed[byte] - self->other[byte]) > tolerance;
        count += differs;
    }
    return (double)count;
}

static trp_status check_skipping(const studio *self, trp_error *err)
{
    trp_status status = take(self, self->draw.raster, 0, self->timed, err);
    if (status == TRP_OK)
        status = take(self, self->draw.raster, TRP_DRAW_NO_SKIPPING, self->other, err);
    self->row->skipping_difference = (uint32_t)count_differing(self, 0);
    if (status == TRP_OK && self->row->skipping_difference > MOST_TIES)
        report_warning("skipping changed %u pixels", self->row->skipping_difference);
    return status;
}

static trp_status compare(const studio *self, trp_error *err)
{
    trp_status status = take(self, TRP_RASTER_COMPUTE, 0, self->timed, err);
    if (status == TRP_OK)
        status = take(self, TRP_RASTER_HARDWARE, 0, self->other, err);
    self->row->raster_difference = count_differing(self, VISIBLE_DIFFERENCE) / (double)self->pixel_count;

    if (status == TRP_OK)
        status = take(self, self->draw.raster, 0, self->timed, err);
    if (status == TRP_OK)
        status = take(self, TRP_RASTER_HARDWARE, TRP_DRAW_FULL_DETAIL, self->other, err);
    self->row->coverage_change = change_from(count_covered(self, self->other), count_covered(self, self->timed));
    self->row->brightness_change = change_from(brightness(self, self->other), brightness(self, self->timed));
    return status == TRP_OK ? save(self, "-full-detail", self->other, err) : status;
}

static trp_status save_timed(const studio *self, const bone_texture *method, trp_error *err)
{
    trp_status status = take(self, self->draw.raster, 0, self->timed, err);
    if (status == TRP_OK)
        status = save(self, "", self->timed, err);
    if (status != TRP_OK || !method)
        return status;
    clear_frame();
    status = draw_baseline(self->scene, method, &self->draw, true, err);
    headless_read(self->context, self->other);
    return status == TRP_OK ? save(self, "-bone-texture", self->other, err) : status;
}

trp_status check_pictures(const headless *context, gpu_scene *scene, const bone_texture *method,
                          const gpu_settings *settings, gpu_row *row, trp_error *err)
{
    trp_camera camera;
    const size_t pixel_count = (size_t)settings->width * settings->height;
    const studio self = {context,
                         scene,
                         settings,
                         row,
                         describe_draw(scene, settings, row, &camera),
                         pixel_count,
                         calloc(pixel_count, 4),
                         calloc(pixel_count, 4)};
    trp_status status = self.timed && self.other ? check_skipping(&self, err) : out_of_memory(err);
    if (self.timed && self.other && status == TRP_OK && settings->compare)
        status = compare(&self, err);
    if (self.timed && self.other && status == TRP_OK && settings->picture_prefix)
        status = save_timed(&self, method, err);
    free(self.timed);
    free(self.other);
    return status;
}
