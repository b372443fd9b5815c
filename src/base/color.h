#ifndef TRP_BASE_COLOR_H
#define TRP_BASE_COLOR_H

#include <math.h>

/* Both run from 0 to 1. */
/* What most surfaces that are not metal reflect when seen head on. */
#define TRP_DIELECTRIC_SPECULAR 0.04F

static inline float trp_srgb_to_linear(float srgb)
{
    return srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

static inline float trp_linear_to_srgb(float linear)
{
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

#endif
