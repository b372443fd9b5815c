#include "bake/lod/far_materials.h"

#include <string.h>

#include "bake/lod/surface_sample.h"
#include "base/color.h"

/* Below this share of a material's colour, a map's mean stands in for it well enough. */
#define LEAST_SHARE 0.25F

/* A surface's colours with the material's factors, or their sums over an area. */
typedef struct surface_colors {
    float base[3], dielectric[3], metal[3], emissive[3]; /* the specular colour is the middle two together */
    float sum[3];                                        /* of all but the dielectric part, at most 1 */
    float gloss, area;
} surface_colors;

static void add_sample(surface_colors *to, const trp_material *material, const trp_surface_sample *sample, float area)
{
    const trp_vec3 maps[] = {sample->vertex_color, sample->base_color, sample->specular, sample->emissive};
    float values[TRP_COUNT_OF(maps)][3];
    memcpy(values, maps, sizeof values);
    for (uint32_t c = 0; c < 3; c++) {
        const float color = values[0][c], specular = material->specular[c] * values[2][c];
        const float dielectric = fminf(specular, TRP_DIELECTRIC_SPECULAR);
        const float base = material->base_color[c] * values[1][c] * color;
        const float metal = (specular - dielectric) * (material->flags & TRP_MATERIAL_COLORED_SPECULAR ? color : 1);
        const float emissive =
            material->emissive[c] * values[3][c] * (material->flags & TRP_MATERIAL_COLORED_EMISSION ? color : 1);
        to->base[c] += base * area;
        to->dielectric[c] += dielectric * area;
        to->metal[c] += metal * area;
        to->emissive[c] += emissive * area;
        to->sum[c] += fminf(base + metal + emissive, 1) * area;
    }
    to->gloss += material->gloss * sample->gloss * area;
    to->area += area;
}

static uint32_t material_at(const trp_asset *asset, const trp_lod_mesh *lod, uint32_t corner)
{
    return asset->meshes[lod->vertices[lod->indices[corner]].mesh].material;
}

static float total(const float color[3])
{
    return color[0] + color[1] + color[2];
}

static bool must_sum_colors(const trp_material *material, const surface_colors *colors)
{
    const float mapped = (material->specular_map.texture != TRP_NONE ? total(colors->metal) : 0) +
                         (material->emissive_map.texture != TRP_NONE ? total(colors->emissive) : 0);
    const float all = total(colors->base) + total(colors->metal) + total(colors->emissive);
    /* With flags, the level's colours would multiply a map's mean that has the same colours in it already. */
    return isfinite(all) && mapped > (material->flags != 0 ? 0 : LEAST_SHARE * all);
}

static trp_material deal_out(trp_material material, const surface_colors *colors)
{
    for (uint32_t c = 0; c < 3; c++) {
        const float sum = fmaxf(colors->sum[c], 1e-30F);
        material.base_color[c] = colors->base[c] / sum;
        material.specular[c] = colors->dielectric[c] / colors->area + colors->metal[c] / sum;
        material.emissive[c] = colors->emissive[c] / sum;
    }
    material.gloss = colors->gloss / colors->area;
    material.base_color_map = material.normal_map = material.specular_map = material.emissive_map =
        trp_default_material().normal_map;
    material.flags |= TRP_MATERIAL_COLORED_SPECULAR | TRP_MATERIAL_COLORED_EMISSION;
    return material;
}

trp_status trp_plan_far_materials(const trp_reader *reader, const trp_asset *asset, const trp_lod_mesh *whole,
                                  trp_far_material **materials)
{
    *materials = TRP_NEW(reader->scratch, trp_far_material, asset->info.material_count);
    surface_colors *colors = TRP_NEW(reader->scratch, surface_colors, asset->info.material_count);
    if (!*materials || !colors)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t corner = 0; corner < whole->index_count; corner += 3) {
        const uint32_t *index = &whole->indices[corner], material = material_at(asset, whole, corner);
        const trp_vec3 origin = whole->vertices[index[0]].position;
        const trp_vec3 across = trp_vec3_cross(trp_vec3_sub(whole->vertices[index[1]].position, origin),
                                               trp_vec3_sub(whole->vertices[index[2]].position, origin));
        const trp_surface_sample middle = trp_sample_surface(asset, whole, corner, (float[]){0.33F, 0.33F, 0.34F});
        add_sample(&colors[material], &asset->materials[material], &middle, trp_vec3_length(across));
    }
    for (uint32_t i = 0; i < asset->info.material_count; i++) {
        if (must_sum_colors(&asset->materials[i], &colors[i]))
            (*materials)[i] = (trp_far_material){true, .material = deal_out(asset->materials[i], &colors[i])};
    }
    return TRP_OK;
}

trp_vec3 trp_surface_color(const trp_asset *asset, const trp_far_material *materials, const trp_lod_mesh *lod,
                           uint32_t first_corner, const float shares[3])
{
    const uint32_t material = material_at(asset, lod, first_corner);
    const trp_surface_sample sample = trp_sample_surface(asset, lod, first_corner, shares);
    if (!materials[material].sums_colors)
        return trp_vec3_mul(sample.vertex_color, sample.base_color);
    surface_colors colors = {0};
    add_sample(&colors, &asset->materials[material], &sample, 1);
    return (trp_vec3){colors.sum[0], colors.sum[1], colors.sum[2]};
}

trp_status trp_store_far_materials(const trp_baker *baker, trp_far_material *materials)
{
    trp_asset *asset = baker->asset;
    trp_material *all = TRP_NEW(&asset->arena, trp_material, 2 * (size_t)asset->info.material_count);
    if (!all)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->materials = memcpy(all, asset->materials, asset->info.material_count * sizeof *all);
    for (const trp_lod *level = asset->lods; level < asset->lods + asset->lod_count; level++) {
        for (uint32_t i = 0; i < level->info.part_count; i++) {
            trp_mesh *mesh = &level->parts[i].mesh;
            trp_far_material *stand_in = &materials[mesh->material];
            if (!(mesh->flags & TRP_MESH_COLORS_BAKED) || !stand_in->sums_colors)
                continue;
            if (stand_in->index == 0) {
                stand_in->index = asset->info.material_count++;
                all[stand_in->index] = stand_in->material;
            }
            mesh->material = stand_in->index;
        }
    }
    return TRP_OK;
}
