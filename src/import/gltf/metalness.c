#include "import/gltf/metalness.h"

#include <string.h>

#include "base/color.h"
#include "base/math3d.h"

enum {
    ENCODING_STEPS = 4096, /* fine enough to tell all 256 sRGB values apart */
    MEAN_SAMPLES = 61      /* along each side; a prime, so that it keeps no step with a pattern */
};

enum {
    METALLIC,
    REFLECTANCE,
    STRENGTH,
    BASE,
    INPUT_COUNT
};

typedef struct deriver {
    trp_gltf_derived_maps *derived;
    const trp_gltf_metalness *metalness;
    trp_material *material;
    trp_texture inputs[INPUT_COUNT]; /* without pixels where there is no map */
    uint32_t width, height;
    float to_linear[256];
    uint8_t to_srgb[ENCODING_STEPS + 1];
} deriver;

/* All that a derived map's pixels depend on. */
typedef struct recipe {
    void (*shade)(const deriver *d, const float *tint, uint32_t x, uint32_t y, uint8_t *out);
    uint32_t textures[INPUT_COUNT];
    float factors[6];
    float tint[3]; /* of the base colour, where metal reflects it */
} recipe;

struct trp_gltf_derived_map {
    recipe made_by;
    uint32_t texture;
};

static void fill_tables(deriver *d)
{
    for (uint32_t i = 0; i < 256; i++)
        d->to_linear[i] = trp_srgb_to_linear((float)i / 255);
    uint8_t nearest = 0;
    for (uint32_t i = 0; i <= ENCODING_STEPS; i++) {
        while (nearest < 255 && (d->to_linear[nearest] + d->to_linear[nearest + 1]) / 2 < (float)i / ENCODING_STEPS)
            nearest++;
        d->to_srgb[i] = nearest;
    }
}

static uint8_t encode(const deriver *d, float linear)
{
    return d->to_srgb[lrintf(trp_clamp(linear, 0, 1) * ENCODING_STEPS)];
}

static const uint8_t *texel(const deriver *d, uint32_t input, uint32_t x, uint32_t y)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    const trp_texture *t = &d->inputs[input];
    if (!t->pixels)
        return white;
    const uint64_t column = t->width == d->width ? x : (uint64_t)x * t->width / d->width;
    const uint64_t row = t->height == d->height ? y : (uint64_t)y * t->height / d->height;
    return t->pixels + (row * t->width + column) * 4;
}

static float metallic_at(const deriver *d, uint32_t x, uint32_t y)
{
    return d->metalness->metallic * (float)texel(d, METALLIC, x, y)[2] / 255;
}

static void specular_pixel(const deriver *d, const float *tint, uint32_t x, uint32_t y, uint8_t *out)
{
    const trp_gltf_metalness *m = d->metalness;
    const float metallic = metallic_at(d, x, y);
    const float strength = m->strength * (float)texel(d, STRENGTH, x, y)[3] / 255;
    const uint8_t *base = texel(d, BASE, x, y), *reflectance = texel(d, REFLECTANCE, x, y);
    for (uint32_t c = 0; c < 3; c++) {
        const float dielectric = trp_clamp(m->reflectance[c] * d->to_linear[reflectance[c]], 0, 1) * strength;
        out[c] = encode(d, trp_lerp(dielectric, tint[c] * d->to_linear[base[c]], metallic));
    }
    out[3] = (uint8_t)lrintf(255 - m->roughness * (float)texel(d, METALLIC, x, y)[1]);
}

static void diffuse_pixel(const deriver *d, const float *tint, uint32_t x, uint32_t y, uint8_t *out)
{
    (void)tint; /* the material multiplies by it */
    const float share = 1 - metallic_at(d, x, y);
    const uint8_t *base = texel(d, BASE, x, y);
    for (uint32_t c = 0; c < 3; c++)
        out[c] = encode(d, d->to_linear[base[c]] * share);
    out[3] = base[3];
}

static bool same_floats(const float *a, const float *b, size_t count)
{
    bool same = true;
    for (size_t i = 0; i < count; i++)
        same = same && a[i] == b[i];
    return same;
}

/* TRP_NONE if no such map has been derived. */
static uint32_t find_derived(const deriver *d, const recipe *wanted, bool of_any_tint)
{
    for (uint32_t i = 0; i < d->derived->count; i++) {
        const recipe *made = &d->derived->items[i].made_by;
        if (made->shade == wanted->shade && memcmp(made->textures, wanted->textures, sizeof made->textures) == 0 &&
            same_floats(made->factors, wanted->factors, TRP_COUNT_OF(made->factors)) &&
            (of_any_tint || same_floats(made->tint, wanted->tint, TRP_COUNT_OF(made->tint))))
            return d->derived->items[i].texture;
    }
    return TRP_NONE;
}

/* A map for every tint of one set of images would multiply their memory. So after the first, tints share an untinted
 * map, and the material's factor gives it the mean that its own would have had. */
static void share_among_tints(deriver *d, recipe *specular)
{
    static const float white[3] = {1, 1, 1};
    if (find_derived(d, specular, false) != TRP_NONE || find_derived(d, specular, true) == TRP_NONE)
        return;
    fill_tables(d);
    float sums[2][3] = {0};
    for (uint64_t i = 0; i < MEAN_SAMPLES * MEAN_SAMPLES; i++) {
        const uint32_t x = (uint32_t)(i % MEAN_SAMPLES * d->width / MEAN_SAMPLES),
                       y = (uint32_t)(i / MEAN_SAMPLES * d->height / MEAN_SAMPLES);
        for (uint32_t shared = 0; shared < 2; shared++) {
            uint8_t pixel[4];
            specular_pixel(d, shared ? white : specular->tint, x, y, pixel);
            for (uint32_t c = 0; c < 3; c++)
                sums[shared][c] += d->to_linear[pixel[c]];
        }
    }
    for (uint32_t c = 0; c < 3; c++)
        d->material->specular[c] = sums[1][c] > 0 ? sums[0][c] / sums[1][c] : 1;
    memcpy(specular->tint, white, sizeof white);
}

static trp_status derive(trp_reader *reader, deriver *d, const recipe *wanted, const char *suffix, uint32_t *texture)
{
    *texture = find_derived(d, wanted, false);
    if (*texture != TRP_NONE)
        return TRP_OK;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)d->width * d->height * 4 + sizeof *d));
    uint8_t *pixels = trp_arena_alloc(reader->arena, (size_t)d->width * d->height, 4);
    const char *name = trp_arena_printf(reader->arena, "%s %s", d->material->name, suffix);
    trp_texture *added = TRP_PUSH(reader->arena, &reader->source->textures);
    struct trp_gltf_derived_map *remembered = TRP_PUSH(reader->scratch, d->derived);
    if (!pixels || !name || !added || !remembered)
        return TRP_FAIL_MEMORY(reader->err);
    fill_tables(d);
    for (uint32_t y = 0; y < d->height; y++) {
        for (uint32_t x = 0; x < d->width; x++)
            wanted->shade(d, wanted->tint, x, y, pixels + ((size_t)y * d->width + x) * 4);
    }
    *added = (trp_texture){.name = name, .width = d->width, .height = d->height, .pixels = pixels};
    *texture = reader->source->textures.count - 1;
    *remembered = (struct trp_gltf_derived_map){*wanted, *texture};
    return TRP_OK;
}

/* The least and the most metallic that any texel is. */
static void metallic_range(const trp_source *source, const trp_gltf_metalness *m, float *least, float *most)
{
    uint8_t low = 255, high = 255;
    if (m->metallic_map.texture != TRP_NONE) {
        const trp_texture *t = &source->textures.items[m->metallic_map.texture];
        high = 0;
        for (size_t i = 0; i < (size_t)t->width * t->height; i++) {
            low = TRP_MIN(low, t->pixels[i * 4 + 2]);
            high = TRP_MAX(high, t->pixels[i * 4 + 2]);
        }
    }
    *least = m->metallic * (float)low / 255;
    *most = m->metallic * (float)high / 255;
}

static bool same_placement(const trp_map *a, const trp_map *b)
{
    for (uint32_t i = 0; i < 6; i++) {
        if (a->uv_transform[i / 3][i % 3] != b->uv_transform[i / 3][i % 3])
            return false;
    }
    return true;
}

static trp_status derive_maps(trp_reader *reader, deriver *d, const trp_map *const maps[INPUT_COUNT],
                              bool metallic_varies)
{
    const trp_gltf_metalness *m = d->metalness;
    trp_material *material = d->material;
    recipe specular = {specular_pixel, .factors = {m->metallic, m->roughness, m->strength}};
    for (uint32_t i = 0; i < INPUT_COUNT; i++) {
        specular.textures[i] = maps[i] ? maps[i]->texture : TRP_NONE;
        if (specular.textures[i] == TRP_NONE)
            continue;
        if (d->width == 0)
            material->specular_map = *maps[i];
        if (!same_placement(maps[i], &material->specular_map))
            TRP_TRY(trp_warn(reader, "material '%s' places its maps differently, so its shine may be misplaced",
                             material->name));
        d->inputs[i] = reader->source->textures.items[maps[i]->texture];
        d->width = TRP_MAX(d->width, d->inputs[i].width);
        d->height = TRP_MAX(d->height, d->inputs[i].height);
    }
    if (d->width == 0)
        return TRP_OK;
    for (uint32_t c = 0; c < 3; c++) {
        specular.factors[3 + c] = m->reflectance[c];
        specular.tint[c] = maps[BASE] ? material->base_color[c] : 0;
    }
    material->specular[0] = material->specular[1] = material->specular[2] = material->gloss = 1;
    share_among_tints(d, &specular);
    TRP_TRY(derive(reader, d, &specular, "specular", &material->specular_map.texture));
    if (!metallic_varies)
        return TRP_OK;
    if (material->base_color_map.texture == TRP_NONE)
        material->base_color_map = m->metallic_map;
    const recipe diffuse = {
        diffuse_pixel, {specular.textures[METALLIC], specular.textures[BASE]}, .factors = {m->metallic}};
    return derive(reader, d, &diffuse, "diffuse", &material->base_color_map.texture);
}

trp_status trp_gltf_apply_metalness(trp_reader *reader, trp_gltf_derived_maps *derived,
                                    const trp_gltf_metalness *metalness, trp_material *material)
{
    /* A game that loads its own textures could find no derived map, so the factors stand alone. */
    const bool derives = !(reader->desc->flags & TRP_IMPORT_TEXTURE_NAMES);
    float least = 0, most = 0;
    metallic_range(reader->source, metalness, &least, &most);
    most = derives ? most : least;
    material->gloss = 1 - metalness->roughness;
    for (uint32_t c = 0; c < 3; c++) {
        const float dielectric = fminf(metalness->reflectance[c], 1) * metalness->strength;
        material->specular[c] = trp_lerp(dielectric, material->base_color[c], most);
    }
    const trp_map *const maps[INPUT_COUNT] = {[METALLIC] = &metalness->metallic_map,
                                              [REFLECTANCE] = &metalness->reflectance_map,
                                              [STRENGTH] = &metalness->strength_map,
                                              [BASE] = most > 0 ? &material->base_color_map : NULL};
    deriver d = {.derived = derived, .metalness = metalness, .material = material};
    if (derives)
        TRP_TRY(derive_maps(reader, &d, maps, least != most));
    for (uint32_t c = 0; c < 3 && least == most; c++)
        material->base_color[c] *= 1 - most;
    return TRP_OK;
}
