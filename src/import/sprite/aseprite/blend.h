/* Aseprite's layer blend modes, on 8-bit RGBA with straight alpha. */
#ifndef TRP_IMPORT_SPRITE_ASEPRITE_BLEND_H
#define TRP_IMPORT_SPRITE_ASEPRITE_BLEND_H

#include <stdint.h>

/* Numbered as in the file. */
typedef enum trp_aseprite_blend {
    TRP_ASEPRITE_NORMAL,
    TRP_ASEPRITE_MULTIPLY,
    TRP_ASEPRITE_SCREEN,
    TRP_ASEPRITE_OVERLAY,
    TRP_ASEPRITE_DARKEN,
    TRP_ASEPRITE_LIGHTEN,
    TRP_ASEPRITE_COLOR_DODGE,
    TRP_ASEPRITE_COLOR_BURN,
    TRP_ASEPRITE_HARD_LIGHT,
    TRP_ASEPRITE_SOFT_LIGHT,
    TRP_ASEPRITE_DIFFERENCE,
    TRP_ASEPRITE_EXCLUSION,
    TRP_ASEPRITE_HUE,
    TRP_ASEPRITE_SATURATION,
    TRP_ASEPRITE_COLOR,
    TRP_ASEPRITE_LUMINOSITY,
    TRP_ASEPRITE_ADDITION,
    TRP_ASEPRITE_SUBTRACT,
    TRP_ASEPRITE_DIVIDE,
    TRP_ASEPRITE_BLEND_COUNT
} trp_aseprite_blend;

typedef struct trp_rgba {
    uint8_t rgb[3];
    uint8_t alpha;
} trp_rgba;

/* a * b / 255, rounded. */
static inline int32_t trp_scale_by_255th(int32_t a, int32_t b)
{
    const int32_t product = a * b;
    return (product + (product < 0 ? -127 : 127)) / 255;
}

trp_rgba trp_aseprite_blend_pixel(trp_aseprite_blend mode, trp_rgba below, trp_rgba above, uint8_t opacity);

#endif
