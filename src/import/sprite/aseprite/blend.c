/* The colour formulas are those of W3C Compositing and Blending. Rounding and the use of alpha follow Aseprite. */
#include "import/sprite/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

#include "base/compiler.h"

static int32_t screen(int32_t below, int32_t above)
{
    return below + above - trp_scale_by_255th(below, above);
}

static int32_t hard_light(int32_t below, int32_t above)
{
    return above < 128 ? trp_scale_by_255th(below, 2 * above) : screen(below, 2 * above - 255);
}

static int32_t soft_light(int32_t below, int32_t above)
{
    const double base = below / 255.0, strength = 2 * above / 255.0 - 1;
    const double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    return (int32_t)lround(255 * (base + strength * (strength <= 0 ? base * (1 - base) : lightest - base)));
}

static int32_t divide(int32_t dividend, int32_t divisor)
{
    if (dividend == 0)
        return 0;
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

static int32_t mix_channel(trp_aseprite_blend mode, int32_t below, int32_t above)
{
    switch (mode) {
    case TRP_ASEPRITE_MULTIPLY:
        return trp_scale_by_255th(below, above);
    case TRP_ASEPRITE_SCREEN:
        return screen(below, above);
    case TRP_ASEPRITE_OVERLAY:
        return hard_light(above, below);
    case TRP_ASEPRITE_DARKEN:
        return TRP_MIN(below, above);
    case TRP_ASEPRITE_LIGHTEN:
        return TRP_MAX(below, above);
    case TRP_ASEPRITE_COLOR_DODGE:
        return divide(below, 255 - above);
    case TRP_ASEPRITE_COLOR_BURN:
        return 255 - divide(255 - below, above);
    case TRP_ASEPRITE_HARD_LIGHT:
        return hard_light(below, above);
    case TRP_ASEPRITE_SOFT_LIGHT:
        return soft_light(below, above);
    case TRP_ASEPRITE_DIFFERENCE:
        return abs(below - above);
    case TRP_ASEPRITE_EXCLUSION:
        return below + above - 2 * trp_scale_by_255th(below, above);
    case TRP_ASEPRITE_ADDITION:
        return TRP_MIN(below + above, 255);
    case TRP_ASEPRITE_SUBTRACT:
        return TRP_MAX(below - above, 0);
    case TRP_ASEPRITE_DIVIDE:
        return divide(below, above);
    default:
        return above;
    }
}

typedef struct color {
    double rgb[3]; /* from 0 to 1 */
} color;

static color color_of(trp_rgba pixel)
{
    return (color){{pixel.rgb[0] / 255.0, pixel.rgb[1] / 255.0, pixel.rgb[2] / 255.0}};
}

static double lowest(color c)
{
    return fmin(c.rgb[0], fmin(c.rgb[1], c.rgb[2]));
}

static double highest(color c)
{
    return fmax(c.rgb[0], fmax(c.rgb[1], c.rgb[2]));
}

static double luminosity(color c)
{
    return 0.3 * c.rgb[0] + 0.59 * c.rgb[1] + 0.11 * c.rgb[2];
}

static double saturation(color c)
{
    return highest(c) - lowest(c);
}

static color with_luminosity(color c, double wanted)
{
    const double shift = wanted - luminosity(c), low = lowest(c) + shift, high = highest(c) + shift;
    /* What would leave the range is drawn in towards the grey of that luminosity. */
    const double spread = low < 0                     ? wanted / (wanted - low)
                          : high > 1 && high > wanted ? (1 - wanted) / (high - wanted)
                                                      : 1;
    for (size_t i = 0; i < 3; i++)
        c.rgb[i] = wanted + (c.rgb[i] + shift - wanted) * spread;
    return c;
}

/* Where green ties for the lowest channel, Aseprite before 1.3.15 leaves one of the pair as it was. Files do not say
 * which version made them, and most art was judged by eye in those, so we do the same. */
static color with_saturation(color c, double wanted)
{
    const double low = lowest(c), range = saturation(c);
    const size_t left_alone = c.rgb[1] != low ? 3 : c.rgb[0] == low ? 0 : c.rgb[2] == low ? 1 : 3;
    for (size_t i = 0; i < 3; i++) {
        if (i != left_alone)
            c.rgb[i] = range > 0 ? (c.rgb[i] - low) * wanted / range : 0;
    }
    return c;
}

static color mix_color(trp_aseprite_blend mode, color below, color above)
{
    switch (mode) {
    case TRP_ASEPRITE_HUE:
        return with_luminosity(with_saturation(above, saturation(below)), luminosity(below));
    case TRP_ASEPRITE_SATURATION:
        return with_luminosity(with_saturation(below, saturation(above)), luminosity(below));
    case TRP_ASEPRITE_COLOR:
        return with_luminosity(above, luminosity(below));
    default:
        return with_luminosity(below, luminosity(above));
    }
}

/* The upper pixel, with the colour that the mode gives it. */
static trp_rgba mix(trp_aseprite_blend mode, trp_rgba below, trp_rgba above)
{
    if (mode >= TRP_ASEPRITE_HUE && mode <= TRP_ASEPRITE_LUMINOSITY) {
        const color mixed = mix_color(mode, color_of(below), color_of(above));
        for (size_t i = 0; i < 3; i++)
            above.rgb[i] = (uint8_t)fmax(0, fmin(255 * mixed.rgb[i], 255));
    } else {
        for (size_t i = 0; i < 3; i++)
            above.rgb[i] = (uint8_t)mix_channel(mode, below.rgb[i], above.rgb[i]);
    }
    return above;
}

static trp_rgba over(trp_rgba below, trp_rgba above)
{
    below.alpha = (uint8_t)screen(below.alpha, above.alpha);
    for (size_t i = 0; i < 3; i++)
        below.rgb[i] = (uint8_t)(below.rgb[i] + (above.rgb[i] - below.rgb[i]) * above.alpha / below.alpha);
    return below;
}

static trp_rgba towards(trp_rgba from, trp_rgba to, int32_t share)
{
    for (size_t i = 0; i < 3; i++)
        from.rgb[i] = (uint8_t)(from.rgb[i] + trp_scale_by_255th(to.rgb[i] - from.rgb[i], share));
    return from;
}

trp_rgba trp_aseprite_blend_pixel(trp_aseprite_blend mode, trp_rgba below, trp_rgba above, uint8_t opacity)
{
    above.alpha = (uint8_t)trp_scale_by_255th(above.alpha, opacity);
    if (above.alpha == 0)
        return below;
    if (below.alpha == 0 || (mode == TRP_ASEPRITE_NORMAL && above.alpha == 255))
        return above;
    const trp_rgba plain = over(below, above);
    if (mode == TRP_ASEPRITE_NORMAL)
        return plain;
    /* A mode counts as far as there is something below it, and once more as far as both pixels are solid. */
    const trp_rgba blended = over(below, mix(mode, below, above));
    return towards(towards(plain, blended, below.alpha), blended, trp_scale_by_255th(below.alpha, above.alpha));
}
