#include "bake/lod/match_brightness.h"

#define MOST_GAIN 1.5F

typedef struct light_meter {
    trp_vec3 sum;
    uint32_t pixels;
} light_meter;

/* The light is all from above. Normals are in model space. */
static void add_reading(light_meter *meter, const trp_asset *asset, uint32_t mesh,
                        const trp_corner_appearance *appearance)
{
    const float *material = asset->materials[asset->meshes[mesh].material].base_color;
    const trp_vec3 color = trp_vec3_mul(appearance->color, (trp_vec3){material[0], material[1], material[2]});
    meter->sum = trp_vec3_add(meter->sum, trp_vec3_scale(color, 1 + appearance->normal.y));
    meter->pixels++;
}

static trp_corner_appearance appearance_at(const trp_lod_mesh *lod, const trp_render *render, uint32_t pixel)
{
    const uint32_t corner = render->first_corner[pixel];
    float shares[3];
    trp_render_shares(lod, render, pixel, shares);
    const float winding = trp_render_area(lod, render, corner) > 0 ? 1 : -1;
    trp_corner_appearance mix = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < 3; i++) {
        const trp_corner_appearance *appearance = &lod->appearances[corner + i];
        const trp_vec3 normal = trp_mat34_direction(&render->skins[lod->indices[corner + i]], appearance->normal);
        mix.color = trp_vec3_add(mix.color, trp_vec3_scale(appearance->color, shares[i]));
        mix.normal = trp_vec3_add(mix.normal, trp_vec3_scale(normal, shares[i] * winding));
    }
    mix.normal = trp_vec3_normalize(mix.normal);
    return mix;
}

static float gain(float wanted, float got)
{
    return wanted > 0 && got > 0 ? fminf(fmaxf(wanted / got, 1 / MOST_GAIN), MOST_GAIN) : 1;
}

static trp_vec3 mean(const light_meter *meter)
{
    return trp_vec3_scale(meter->sum, 1 / (float)TRP_MAX(meter->pixels, 1));
}

trp_status trp_match_brightness(const trp_reader *reader, const trp_asset *asset, const trp_reference_view *references,
                                trp_lod_mesh *lod)
{
    trp_render *render;
    TRP_TRY(trp_make_render(reader, lod, &render));
    light_meter whole = {{0, 0, 0}, 0}, level = whole;
    for (const trp_reference_view *reference = references; reference < references + TRP_REFERENCE_VIEWS; reference++) {
        trp_render_mesh(asset, lod, &reference->shot, render);
        for (uint32_t pixel = 0; pixel < TRP_RENDER_PIXELS; pixel++) {
            if (reference->mesh[pixel] != TRP_NONE)
                add_reading(&whole, asset, reference->mesh[pixel], &reference->appearance[pixel]);
            if (render->first_corner[pixel] == TRP_NONE)
                continue;
            const trp_corner_appearance appearance = appearance_at(lod, render, pixel);
            add_reading(&level, asset, lod->vertices[lod->indices[render->first_corner[pixel]]].mesh, &appearance);
        }
    }
    const trp_vec3 wanted = mean(&whole), got = mean(&level);
    const trp_vec3 gains = {gain(wanted.x, got.x), gain(wanted.y, got.y), gain(wanted.z, got.z)};
    for (uint32_t corner = 0; corner < lod->index_count; corner++)
        lod->appearances[corner].color = trp_vec3_mul(lod->appearances[corner].color, gains);
    return TRP_OK;
}
