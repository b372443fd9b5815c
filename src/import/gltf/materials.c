/* Materials, and the textures that they use. */
#include "base/math3d.h"
#include "import/gltf/buffer.h"
#include "import/gltf/metalness.h"
#include "import/image/image.h"

enum {
    FILTER_NEAREST = 9728,
    FILTER_TRILINEAR = 9987,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648
};

typedef struct loaded_image {
    bool tried;
    uint32_t texture;
} loaded_image;

/* What the materials of a file share. */
typedef struct texture_cache {
    loaded_image *images;
    trp_gltf_derived_maps derived;
} texture_cache;

typedef struct material_reader {
    trp_gltf *gltf;
    texture_cache *cache;
    trp_material material;
    uint32_t uv_set; /* that of the material's first map: a mesh keeps only one */
    bool has_metal;
} material_reader;

static trp_status load_image(trp_gltf *gltf, uint32_t index, uint32_t *texture)
{
    const json_t *image = trp_gltf_item(gltf, "images", index);
    const char *uri = json_string_value(json_object_get(image, "uri"));
    trp_bytes embedded = {0};
    const char *path = NULL;
    if (uri) {
        TRP_TRY(trp_gltf_decode_uri(gltf, uri, &embedded, &path));
    } else {
        uint32_t view = 0;
        TRP_TRY(trp_gltf_required_index(gltf, image, "bufferView", "bufferViews", &view));
        TRP_TRY(trp_gltf_view(gltf, view, &embedded));
    }
    if (!path)
        TRP_TRY(trp_gltf_name(gltf, json_object_get(image, "name"), &path));
    path = path ? path : trp_arena_printf(gltf->reader->arena, "#%u", index);
    return path ? trp_add_texture(gltf->reader, path, embedded, texture) : TRP_FAIL_MEMORY(gltf->reader->err);
}

static trp_wrap wrap_of(const json_t *sampler, const char *key)
{
    const double mode = json_number_value(json_object_get(sampler, key));
    return mode == WRAP_CLAMP ? TRP_WRAP_CLAMP : mode == WRAP_MIRROR ? TRP_WRAP_MIRROR : TRP_WRAP_REPEAT;
}

/* An image in a coding other than PNG or JPEG is named by that coding's extension, and not by the texture itself. */
static const json_t *image_holder(const json_t *texture)
{
    const json_t *holder = texture;
    if (!json_is_number(json_object_get(holder, "source")))
        holder = trp_gltf_extension(texture, "EXT_texture_webp");
    return holder ? holder : json_object_iter_value(json_object_iter(json_object_get(texture, "extensions")));
}

static trp_status read_texture(const material_reader *m, const json_t *texture, trp_map *map)
{
    uint32_t image = TRP_NONE, sampler_index = TRP_NONE;
    TRP_TRY(trp_gltf_index(m->gltf, image_holder(texture), "source", "images", &image));
    TRP_TRY(trp_gltf_index(m->gltf, texture, "sampler", "samplers", &sampler_index));
    if (image == TRP_NONE)
        return trp_warn(m->gltf->reader, "material '%s' has a texture with no image", m->material.name);
    loaded_image *loaded = &m->cache->images[image];
    if (!loaded->tried)
        TRP_TRY(trp_gltf_within(m->gltf, "images", image, load_image(m->gltf, image, &loaded->texture)));
    loaded->tried = true;

    const json_t *sampler = trp_gltf_item(m->gltf, "samplers", sampler_index);
    map->texture = loaded->texture;
    map->wrap_u = wrap_of(sampler, "wrapS");
    map->wrap_v = wrap_of(sampler, "wrapT");
    map->nearest = json_number_value(json_object_get(sampler, "magFilter")) == FILTER_NEAREST;
    const json_t *minify = json_object_get(sampler, "minFilter");
    if (json_is_number(minify) && json_number_value(minify) != FILTER_TRILINEAR)
        return trp_warn(m->gltf->reader, "minFilter is dropped: distant textures are always blended between mipmaps");
    return TRP_OK;
}

static trp_status read_placement(const trp_gltf *gltf, const json_t *transform, trp_map *map)
{
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    TRP_TRY(trp_gltf_floats(gltf, transform, "offset", 2, offset));
    TRP_TRY(trp_gltf_floats(gltf, transform, "scale", 2, scale));
    TRP_TRY(trp_gltf_float(gltf, transform, "rotation", &angle));
    *map = (trp_map){.texture = TRP_NONE,
                     .uv_transform = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                                      {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}}};
    return TRP_OK;
}

static trp_status read_map(material_reader *m, const json_t *owner, const char *key, trp_map *map)
{
    const json_t *info = json_object_get(owner, key);
    const json_t *transform = trp_gltf_extension(info, "KHR_texture_transform");
    TRP_TRY(read_placement(m->gltf, transform, map));
    if (!json_is_object(info))
        return TRP_OK;
    uint32_t texture = 0, uv_set = 0;
    TRP_TRY(trp_gltf_required_index(m->gltf, info, "index", "textures", &texture));
    TRP_TRY(trp_gltf_size(m->gltf, info, "texCoord", &uv_set));
    TRP_TRY(trp_gltf_size(m->gltf, transform, "texCoord", &uv_set));
    if (m->uv_set != TRP_NONE && m->uv_set != uv_set)
        return trp_warn(m->gltf->reader, "the %s of material '%s' uses a second set of UVs, and is dropped", key,
                        m->material.name);
    m->uv_set = uv_set;
    return trp_gltf_within(m->gltf, "textures", texture,
                           read_texture(m, trp_gltf_item(m->gltf, "textures", texture), map));
}

/* Reads one factor, or an array of them, and keeps each between 0 and `most`. */
static trp_status read_factors(const trp_gltf *gltf, const json_t *owner, const char *key, uint32_t count, float most,
                               float *values)
{
    TRP_TRY(count == 1 ? trp_gltf_float(gltf, owner, key, values) : trp_gltf_floats(gltf, owner, key, count, values));
    for (uint32_t i = 0; i < count; i++)
        values[i] = trp_clamp(values[i], 0, most);
    return TRP_OK;
}

static trp_status read_specular_glossiness(material_reader *m, const json_t *json)
{
    trp_material *out = &m->material;
    out->specular[0] = out->specular[1] = out->specular[2] = out->gloss = 1;
    TRP_TRY(read_factors(m->gltf, json, "diffuseFactor", 4, 1, out->base_color));
    TRP_TRY(read_factors(m->gltf, json, "specularFactor", 3, 1, out->specular));
    TRP_TRY(read_factors(m->gltf, json, "glossinessFactor", 1, 1, &out->gloss));
    TRP_TRY(read_map(m, json, "diffuseTexture", &out->base_color_map));
    return read_map(m, json, "specularGlossinessTexture", &out->specular_map);
}

static trp_status read_base_color(material_reader *m, const json_t *json)
{
    const json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    TRP_TRY(read_factors(m->gltf, pbr, "baseColorFactor", 4, 1, m->material.base_color));
    return read_map(m, pbr, "baseColorTexture", &m->material.base_color_map);
}

static trp_status read_metallic_roughness(material_reader *m, const json_t *json)
{
    const json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    const json_t *specular = trp_gltf_extension(json, "KHR_materials_specular");
    trp_gltf_metalness metalness = {.metallic = 1, .roughness = 1, .reflectance = {1, 1, 1}, .strength = 1};
    float ior = 1.5F;
    TRP_TRY(read_base_color(m, json));
    TRP_TRY(read_factors(m->gltf, pbr, "metallicFactor", 1, 1, &metalness.metallic));
    TRP_TRY(read_factors(m->gltf, pbr, "roughnessFactor", 1, 1, &metalness.roughness));
    TRP_TRY(read_factors(m->gltf, specular, "specularFactor", 1, 1, &metalness.strength));
    TRP_TRY(read_factors(m->gltf, specular, "specularColorFactor", 3, INFINITY, metalness.reflectance));
    TRP_TRY(read_factors(m->gltf, trp_gltf_extension(json, "KHR_materials_ior"), "ior", 1, INFINITY, &ior));
    TRP_TRY(read_map(m, pbr, "metallicRoughnessTexture", &metalness.metallic_map));
    TRP_TRY(read_map(m, specular, "specularColorTexture", &metalness.reflectance_map));
    TRP_TRY(read_map(m, specular, "specularTexture", &metalness.strength_map));
    m->has_metal = metalness.metallic > 0;
    const float fresnel = (ior - 1) / (ior + 1);
    for (uint32_t c = 0; c < 3; c++)
        metalness.reflectance[c] *= fresnel * fresnel;
    return trp_gltf_apply_metalness(m->gltf->reader, &m->cache->derived, &metalness, &m->material);
}

/* An unlit material emits its base colour, and reflects nothing. */
static trp_status read_unlit(material_reader *m, const json_t *json)
{
    trp_material *out = &m->material;
    TRP_TRY(read_base_color(m, json));
    out->emissive_map = out->base_color_map;
    out->flags = TRP_MATERIAL_UNLIT | TRP_MATERIAL_COLORED_EMISSION;
    for (uint32_t c = 0; c < 3; c++) {
        out->emissive[c] = out->base_color[c];
        out->base_color[c] = out->specular[c] = 0;
    }
    return TRP_OK;
}

static trp_status read_lit(material_reader *m, const json_t *json)
{
    trp_material *out = &m->material;
    const json_t *glossiness = trp_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    TRP_TRY(glossiness ? read_specular_glossiness(m, glossiness) : read_metallic_roughness(m, json));
    TRP_TRY(read_map(m, json, "normalTexture", &out->normal_map));
    TRP_TRY(trp_gltf_float(m->gltf, json_object_get(json, "normalTexture"), "scale", &out->normal_scale));

    float strength = 1;
    const json_t *emission = trp_gltf_extension(json, "KHR_materials_emissive_strength");
    TRP_TRY(read_factors(m->gltf, emission, "emissiveStrength", 1, INFINITY, &strength));
    TRP_TRY(read_factors(m->gltf, json, "emissiveFactor", 3, 1, out->emissive));
    TRP_TRY(read_map(m, json, "emissiveTexture", &out->emissive_map));
    /* Without its map, the factor would make the whole surface glow. */
    if (json_object_get(json, "emissiveTexture") && out->emissive_map.texture == TRP_NONE)
        strength = 0;
    for (uint32_t c = 0; c < 3; c++)
        out->emissive[c] *= strength;
    return json_object_get(json, "occlusionTexture") ? trp_warn(m->gltf->reader, "occlusion maps are dropped") : TRP_OK;
}

static trp_status read_material(trp_gltf *gltf, texture_cache *cache, uint32_t index)
{
    trp_reader *reader = gltf->reader;
    const json_t *json = trp_gltf_item(gltf, "materials", index);
    material_reader m = {.gltf = gltf, .cache = cache, .material = trp_default_material(), .uv_set = TRP_NONE};
    m.material.name = trp_arena_printf(reader->arena, "#%u", index);
    if (!m.material.name)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_gltf_name(gltf, json_object_get(json, "name"), &m.material.name));
    TRP_TRY(trp_gltf_extension(json, "KHR_materials_unlit") ? read_unlit(&m, json) : read_lit(&m, json));

    const json_t *mode = json_object_get(json, "alphaMode");
    m.material.alpha_mode = trp_json_equals(mode, "MASK")    ? TRP_ALPHA_MASK
                            : trp_json_equals(mode, "BLEND") ? TRP_ALPHA_BLEND
                                                             : TRP_ALPHA_OPAQUE;
    m.material.double_sided = json_is_true(json_object_get(json, "doubleSided"));
    TRP_TRY(trp_gltf_float(gltf, json, "alphaCutoff", &m.material.alpha_cutoff));
    gltf->materials[index] = (trp_gltf_material){m.uv_set == TRP_NONE ? 0 : m.uv_set, m.has_metal};
    return trp_add_material(reader, &m.material);
}

/* Leaves out the textures that only served to derive others. */
static trp_status drop_unused_textures(trp_reader *reader)
{
    trp_source *source = reader->source;
    const trp_texture *all = TRP_COPY(reader->scratch, trp_texture, source->textures.items, source->textures.count);
    uint32_t *new_number = TRP_NEW(reader->scratch, uint32_t, source->textures.count); /* from 1; 0: not yet used */
    if (!all || !new_number)
        return TRP_FAIL_MEMORY(reader->err);
    source->textures.count = 0;
    for (uint32_t i = 0; i < source->materials.count; i++) {
        trp_material *m = &source->materials.items[i];
        trp_map *const maps[] = {&m->base_color_map, &m->normal_map, &m->specular_map, &m->emissive_map};
        for (size_t k = 0; k < TRP_COUNT_OF(maps); k++) {
            const uint32_t old = maps[k]->texture;
            if (old == TRP_NONE)
                continue;
            if (new_number[old] == 0) {
                source->textures.items[source->textures.count++] = all[old];
                new_number[old] = source->textures.count;
            }
            maps[k]->texture = new_number[old] - 1;
        }
    }
    return TRP_OK;
}

trp_status trp_gltf_read_materials(trp_gltf *gltf)
{
    trp_reader *reader = gltf->reader;
    const uint32_t count = trp_gltf_count(gltf, "materials");
    texture_cache cache = {.images = TRP_NEW(reader->scratch, loaded_image, trp_gltf_count(gltf, "images"))};
    gltf->materials = TRP_NEW(reader->scratch, trp_gltf_material, count);
    if (!cache.images || !gltf->materials)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++) {
        TRP_TRY(trp_gltf_within(gltf, "materials", i, read_material(gltf, &cache, i)));
        trp_report_progress(reader, "reading materials", (i + 1.0) / count);
    }
    return reader->source->textures.count > 0 ? drop_unused_textures(reader) : TRP_OK;
}
