#include "sprite_demo_art.h"

#include <math.h>
#include <stdlib.h>

#include "failure/failure.h"
#include "stage/character_group.h"

enum {
    NOISE_PURPOSE = 400,
    NOISE_PERIOD = 4
};

typedef struct color {
    float red, green, blue, alpha;
} color;

static float unit(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static float eased(float value)
{
    const float t = unit(value);
    return t * t * (3 - 2 * t);
}

/* Smooth, from -1 to 1, and repeating when y grows by 1. x and y are not negative. */
static float noise(float x, float y, uint32_t period)
{
    const float across = x * (float)period, along = y * (float)period;
    float sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float column = floorf(across) + (float)(corner & 1), row = floorf(along) + (float)(corner >> 1);
        const float weight = eased(1 - fabsf(across - column)) * eased(1 - fabsf(along - row));
        sum += weight * scatter((uint32_t)column * period + (uint32_t)row % period, NOISE_PURPOSE + period);
    }
    return 2 * sum - 1;
}

/* A teardrop of heat, torn by noise that rises through it once in a loop. */
static color paint_flame(uint32_t x, uint32_t y)
{
    const uint32_t cell = y / FLAME_HEIGHT * FLAME_COLUMNS + x / FLAME_WIDTH;
    const float u = ((float)(x % FLAME_WIDTH) + 0.5F) / FLAME_WIDTH;
    const float rise = 1 - ((float)(y % FLAME_HEIGHT) + 0.5F) / FLAME_HEIGHT;
    const float drift = 1 + rise * 0.7F - (float)cell / (FLAME_COLUMNS * FLAME_ROWS);
    const float gusts = noise(u, drift, NOISE_PERIOD) + 0.55F * noise(u, drift, 2 * NOISE_PERIOD + 1);

    const float aside = (u - 0.5F + 0.12F * rise * noise(u + 3, drift, NOISE_PERIOD)) / (0.4F - 0.2F * rise);
    const float above = (rise - 0.22F) / (rise < 0.22F ? 0.19F : 0.66F);
    const float heat = (1 - hypotf(aside, above) + gusts * (0.1F + 0.42F * rise)) * eased((1 - rise) * 6) *
                       eased(fminf(u, 1 - u) * 8) * eased(rise * 20);
    return (color){1, 0.22F + 0.85F * heat, 1.5F * heat - 0.7F, eased(heat * 2.6F)};
}

static color paint_spot(uint32_t x, uint32_t y)
{
    const float radius = SPOT_SIDE / 2.0F;
    return (color){1, 1, 1, eased(1 - hypotf((float)x + 0.5F - radius, (float)y + 0.5F - radius) / radius)};
}

static trp_status add_painting(trp_sprite_builder *builder, uint32_t width, uint32_t height,
                               color (*paint)(uint32_t x, uint32_t y), trp_error *err)
{
    uint8_t *pixels = calloc((size_t)width * height, 4);
    if (!pixels)
        return out_of_memory(err);
    for (uint32_t i = 0; i < width * height; i++) {
        const color painted = paint(i % width, i / width);
        const float channels[] = {painted.red, painted.green, painted.blue, painted.alpha};
        for (size_t channel = 0; channel < 4; channel++)
            pixels[(size_t)i * 4 + channel] = (uint8_t)lroundf(unit(channels[channel]) * 255);
    }
    const trp_status status = trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = width, .height = height, .pixels = pixels), err);
    free(pixels);
    return status;
}

trp_status add_flame_texture(trp_sprite_builder *builder, trp_error *err)
{
    return add_painting(builder, FLAME_COLUMNS * FLAME_WIDTH, FLAME_ROWS * FLAME_HEIGHT, paint_flame, err);
}

trp_status add_spot_texture(trp_sprite_builder *builder, trp_error *err)
{
    return add_painting(builder, SPOT_SIDE, SPOT_SIDE, paint_spot, err);
}
