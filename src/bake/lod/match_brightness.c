#include "bake/lod/match_brightness.h"

#define MOST_GAIN 1.5F

typedef struct light_meter {
    trp_vec3 sum;
    uint32_t pixels;
} light_meter;

/* The light is all from above. Normals are in model space. */
static void add_reading(light_meter *meter, const trp_asset *asset, uint32_t mesh, const trp_corner_look *look)
{
    const float *material = asset->materials[asset->meshes[mesh].material].base_color;
    const trp_vec3 color = trp_vec3_mul(look->color, (trp_vec3){material[0], material[1], material[2]});
    meter->sum = trp_vec3_add(meter->sum, trp_vec3_scale(color, 1 + look->normal.y));
    meter->pixels++;
}

static trp_corner_look look_at(const trp_draft *draft, const trp_photo *photo, uint32_t pixel)
{
    const uint32_t corner = photo->first_corner[pixel];
    float shares[3];
    trp_photo_shares(draft, photo, pixel, shares);
    const float facing = trp_photo_area(draft, photo, corner) > 0 ? 1 : -1;
    trp_corner_look mix = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < 3; i++) {
        const trp_corner_look *look = &draft->looks[corner + i];
        const trp_vec3 normal = trp_mat34_direction(&photo->skins[draft->indices[corner + i]], look->normal);
        mix.color = trp_vec3_add(mix.color, trp_vec3_scale(look->color, shares[i]));
        mix.normal = trp_vec3_add(mix.normal, trp_vec3_scale(normal, shares[i] * facing));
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

trp_status trp_match_exposure(const trp_reader *reader, const trp_asset *asset, const trp_album_page *album,
                              trp_draft *draft)
{
    trp_photo *photo;
    TRP_TRY(trp_make_photo(reader, draft, &photo));
    light_meter whole = {{0, 0, 0}, 0}, level = whole;
    for (const trp_album_page *page = album; page < album + TRP_ALBUM_PAGES; page++) {
        trp_take_photo(asset, draft, &page->shot, photo);
        for (uint32_t pixel = 0; pixel < TRP_PHOTO_PIXELS; pixel++) {
            if (page->mesh[pixel] != TRP_NONE)
                add_reading(&whole, asset, page->mesh[pixel], &page->look[pixel]);
            if (photo->first_corner[pixel] == TRP_NONE)
                continue;
            const trp_corner_look look = look_at(draft, photo, pixel);
            add_reading(&level, asset, draft->vertices[draft->indices[photo->first_corner[pixel]]].mesh, &look);
        }
    }
    const trp_vec3 wanted = mean(&whole), got = mean(&level);
    const trp_vec3 gains = {gain(wanted.x, got.x), gain(wanted.y, got.y), gain(wanted.z, got.z)};
    for (uint32_t corner = 0; corner < draft->index_count; corner++)
        draft->looks[corner].color = trp_vec3_mul(draft->looks[corner].color, gains);
    return TRP_OK;
}
