/* Shapes here are distances in metres, positive inside: fminf intersects two, fmaxf joins them. */
#include "paint.h"

#include <math.h>

#include "motion_math.h"

/* Most of the body is near white, so that a tint per instance shows. */
static const finish ARMOUR = {{0.9F, 0.9F, 0.89F}, 0, 0, 0.4F, 0.003F};
static const finish PANEL = {{0.68F, 0.7F, 0.73F}, 0, 0.2F, 0.45F, 0.002F};
static const finish SUIT = {{0.27F, 0.29F, 0.33F}, 0, 0, 0.8F, 0};
static const finish STEEL = {{0.5F, 0.52F, 0.56F}, 0, 0.6F, 0.35F, 0.002F};
static const finish GUNMETAL = {{0.22F, 0.23F, 0.26F}, 0, 0.4F, 0.45F, 0.001F};
static const finish GLASS = {{0.04F, 0.06F, 0.1F}, 0, 0.2F, 0.15F, 0};
static const finish STRIPE = {{0.97F, 0.52F, 0.14F}, 0, 0, 0.45F, 0.003F};
static const finish LAMP = {{0.25F, 0.85F, 1}, 1, 0, 0.3F, 0.001F};

static void coat(finish *base, finish top, float shape)
{
    const float cover = ease(-0.002F, 0.002F, shape);
    base->colour = trp_vec3_lerp(base->colour, top.colour, cover);
    base->glow = trp_lerp(base->glow, top.glow, cover);
    base->metallic = trp_lerp(base->metallic, top.metallic, cover);
    base->roughness = trp_lerp(base->roughness, top.roughness, cover);
    base->height_m = trp_lerp(base->height_m, top.height_m, ease(-0.002F, 0.006F, shape));
}

static float between(float low, float high, float at)
{
    return fminf(at - low, high - at);
}

static float disc(float radius, float dx, float dy)
{
    return radius - hypotf(dx, dy);
}

static float all_three(float a, float b, float c)
{
    return fminf(a, fminf(b, c));
}

/* Stripes that fill half of every `period`. */
static float slats(float period, float at)
{
    return period / 4 - fabsf(remainderf(at, period));
}

/* Cuts a panel line where `distance` is zero, inside `shape`. */
static void engrave(finish *base, float distance, float shape)
{
    const float depth = (1 - ease(0, 0.0045F, fabsf(distance))) * ease(-0.002F, 0.002F, shape);
    base->colour = trp_vec3_scale(base->colour, 1 - 0.45F * depth);
    base->height_m -= 0.002F * depth;
}

static finish ribbed(finish base, float at)
{
    const float rib = wave(at / 0.022F, 0);
    base.height_m += 0.0007F * rib;
    base.colour = trp_vec3_scale(base.colour, 1 + 0.07F * rib);
    return base;
}

finish paint_torso(trp_vec3 at)
{
    const float x = fabsf(at.x);
    finish out = ribbed(SUIT, at.y);

    const float belly = fminf(between(1.072F, 1.3F, at.y), 0.07F + 0.2F * (at.y - 1.07F) - x);
    coat(&out, PANEL, belly);
    engrave(&out, remainderf(at.y - 0.25F * x - 1.115F, 0.055F), belly);

    const float hem = at.y - (1.275F - 0.045F * ease(0.02F, 0.11F, x));
    const float collar = fmaxf(-disc(0.088F, x, at.z + 0.005F), 1.48F - at.y);
    const float armhole = fmaxf(-disc(0.095F, at.y - 1.42F, at.z), 0.14F - x);
    const float chest = all_three(hem, collar, armhole);
    coat(&out, ARMOUR, chest);
    engrave(&out, at.y - 1.315F - 3 * x * x, fminf(chest, at.z));
    engrave(&out, x, all_three(chest, at.z, at.y - 1.4F));
    coat(&out, STRIPE, all_three(between(1.425F, 1.447F, at.y - 0.15F * x + 0.012F), between(0.055F, 0.135F, x), at.z));
    coat(&out, GUNMETAL, fminf(disc(0.031F, x, at.y - 1.385F), at.z));
    coat(&out, LAMP, fminf(disc(0.018F, x, at.y - 1.385F), at.z));

    coat(&out, ARMOUR, between(0.8F + 1.15F * x, 1.004F, at.y));
    coat(&out, STEEL, between(1.012F, 1.052F, at.y));
    coat(&out, STRIPE, all_three(between(1.016F, 1.048F, at.y), 0.028F - x, at.z));
    return out;
}

finish paint_helmet(trp_vec3 at)
{
    const float x = fabsf(at.x);
    finish out = ARMOUR;
    coat(&out, ribbed(SUIT, at.y), -0.008F - 0.42F * at.z - at.y);
    coat(&out, STRIPE, fminf(0.013F - x, at.y - 0.128F));
    engrave(&out, x - 0.036F, at.y - 0.112F);

    const float jaw = all_three(0.024F + 0.3F * at.y - x, 0.03F - at.y, at.z - 0.05F);
    coat(&out, PANEL, jaw);
    engrave(&out, at.y - 0.05F + 0.44F * (0.11F - at.z), fminf(at.z, x - 0.04F));

    const float visor = fminf(between(0.036F + 0.3F * x, 0.11F, at.y), at.z - 0.022F);
    coat(&out, GLASS, visor);
    coat(&out, LAMP, fminf(between(0.07F + 0.13F * x, 0.091F, at.y), at.z - 0.05F));

    coat(&out, GUNMETAL, disc(0.032F, at.y - 0.065F, at.z + 0.012F));
    coat(&out, PANEL, disc(0.021F, at.y - 0.065F, at.z + 0.012F));
    return out;
}

finish paint_backpack(trp_vec3 at)
{
    const float x = fabsf(at.x);
    const float back = -0.15F - at.z;
    finish out = ARMOUR;
    coat(&out, PANEL, at.z + 0.145F);
    coat(&out, ribbed(GUNMETAL, at.y), all_three(between(-0.035F, 0.03F, at.y), 0.055F - x, back));
    coat(&out, GUNMETAL, all_three(between(0.055F, 0.145F, at.y), between(0.03F, 0.066F, x), back));
    coat(&out, LAMP, all_three(between(0.065F, 0.135F, at.y), between(0.04F, 0.056F, x), back));
    return out;
}

finish paint_leg(trp_vec3 at)
{
    finish out = ribbed(SUIT, at.y);
    const float thigh = between(-0.335F - 0.3F * at.z, -0.075F + 0.75F * at.x, at.y);
    coat(&out, ARMOUR, thigh);
    coat(&out, PANEL, fminf(thigh, -0.045F - at.x));
    engrave(&out, at.x - 0.06F, thigh);
    coat(&out, STRIPE, fminf(between(-0.2F, -0.175F, at.y - 0.2F * at.z), at.x - 0.064F));

    const float shin = between(-0.798F, -0.505F + 0.25F * at.z, at.y);
    coat(&out, ARMOUR, shin);
    coat(&out, PANEL, fminf(shin, -0.755F - at.y));
    engrave(&out, at.z - 0.012F, shin);

    coat(&out, ARMOUR, fminf(disc(0.048F, at.x, (at.y + 0.425F) * 0.9F), at.z - 0.02F));
    coat(&out, STEEL, disc(0.024F, at.y + 0.43F, at.z - 0.002F));
    return out;
}

finish paint_boot(trp_vec3 at)
{
    finish out = ARMOUR;
    coat(&out, PANEL, at.z - 0.135F);
    engrave(&out, at.z - 0.132F, 1);
    coat(&out, SUIT, disc(0.05F, at.y - 0.035F, at.z));
    coat(&out, GUNMETAL, -0.064F - at.y);
    return out;
}

finish paint_arm(trp_vec3 at)
{
    finish out = ribbed(SUIT, at.y);
    coat(&out, ARMOUR, between(-0.24F + 0.25F * at.z, -0.125F, at.y));
    const float bracer = between(-0.53F, -0.33F - 0.4F * at.z, at.y);
    coat(&out, ARMOUR, bracer);
    coat(&out, PANEL, fminf(bracer, -0.5F - at.y));
    engrave(&out, at.x - 0.012F, bracer);
    coat(&out, LAMP, all_three(between(-0.46F, -0.4F, at.y), 0.005F - fabsf(at.z), at.x));
    coat(&out, STEEL, disc(0.02F, at.y + 0.29F, at.z + 0.004F));
    return out;
}

finish paint_pauldron(trp_vec3 at)
{
    const float above_rim = at.y + 0.1F + 0.2F * (at.x - 0.014F);
    finish out = ARMOUR;
    coat(&out, STRIPE, between(0.024F, 0.044F, above_rim));
    coat(&out, PANEL, 0.008F - above_rim);
    return out;
}

finish paint_hand(trp_vec3 at)
{
    finish out = SUIT;
    const float fingers = fmaxf(-0.085F - at.y, fminf(-0.025F - at.x, -0.04F - at.y));
    coat(&out, PANEL, fingers);
    engrave(&out, remainderf(at.z, 0.022F), fingers);
    coat(&out, ARMOUR, fminf(between(-0.08F, -0.018F, at.y), at.x - 0.004F));
    return out;
}

finish paint_thumb(trp_vec3 at)
{
    finish out = SUIT;
    coat(&out, PANEL, -0.05F - at.y);
    return out;
}

finish paint_receiver(trp_vec3 at)
{
    const float flank = fabsf(at.x) - 0.015F;
    finish out = GUNMETAL;
    coat(&out, STEEL, fminf(between(0.195F, 0.385F, at.z), 0.11F - at.y));
    coat(&out, GLASS,
         all_three(slats(0.03F, at.z + 0.4F * at.y), between(0.21F, 0.35F, at.z), between(0.078F, 0.098F, at.y)));
    coat(&out, STEEL, fminf(between(-0.22F, -0.12F, at.z), at.y - 0.075F));
    coat(&out, LAMP, all_three(between(0.02F, 0.15F, at.z), between(0.086F, 0.1F, at.y), flank));
    coat(&out, STRIPE, between(0.49F, 0.505F, at.z));
    engrave(&out, at.y - 0.068F, between(-0.06F, 0.18F, at.z));
    return out;
}

finish paint_sight(trp_vec3 at)
{
    finish out = GUNMETAL;
    coat(&out, STEEL, between(0.08F, 0.095F, at.z));
    return out;
}

finish paint_grip(trp_vec3 at)
{
    return ribbed(GUNMETAL, at.y);
}

finish paint_magazine(trp_vec3 at)
{
    finish out = STRIPE;
    engrave(&out, remainderf(at.y, 0.03F), 1);
    coat(&out, GUNMETAL, -0.058F - at.y);
    return out;
}
