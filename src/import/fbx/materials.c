/* Lambert and Phong materials, the colours of the tools' own shaders, and which textures they use. */
#include "import/fbx/mesh/mesh.h"
#include "import/fbx/textures.h"

/* The properties that each map may hang from, in the standard materials and in Maya's and 3ds Max's own. */
static const char *const COLOR_PROPERTIES[] = {"DiffuseColor",
                                               "Maya|baseColor",
                                               "Maya|TEX_color_map",
                                               "3dsMax|Parameters|base_color_map",
                                               "3dsMax|main|base_color_map",
                                               "3dsMax|main|baseColorMap",
                                               NULL};
static const char *const NORMAL_PROPERTIES[] = {
    "NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", "3dsMax|main|norm_map", "3dsMax|main|normalMap", NULL};
static const char *const SPECULAR_PROPERTIES[] = {"SpecularColor", "Maya|specularColor", NULL};
static const char *const EMISSIVE_PROPERTIES[] = {"EmissiveColor", "Maya|emissionColor", "Maya|TEX_emissive_map",
                                                  "3dsMax|Parameters|emit_color_map", NULL};
static const char *const OPACITY_PROPERTIES[] = {"TransparentColor", "TransparencyFactor", "Maya|opacity", NULL};

/* The texture on one of those properties. Of a layered one, the first layer. */
static fbx_object *find_texture(const fbx_object *material, const char *const *properties)
{
    for (; *properties; properties++) {
        for (const fbx_link *link = material->sources; link; link = link->next) {
            if (!fbx_is(link->property, *properties))
                continue;
            if (link->object->type == FBX_LAYERED_TEXTURE)
                return trp_fbx_first_linked(link->object->sources, FBX_TEXTURE);
            if (link->object->type == FBX_TEXTURE)
                return link->object;
        }
    }
    return NULL;
}

static float unit_interval(double value)
{
    return (float)fmin(fmax(value, 0), 1);
}

/* A map replaces the colour that it hangs from, and only the factor remains. */
static void set_color(float color[3], trp_vec3 value, double factor, const trp_map *map)
{
    const trp_vec3 chosen = map->texture == TRP_NONE ? value : (trp_vec3){1, 1, 1};
    color[0] = unit_interval(chosen.x * factor);
    color[1] = unit_interval(chosen.y * factor);
    color[2] = unit_interval(chosen.z * factor);
}

static float read_opacity(const fbx_object *object)
{
    const trp_vec3 tint = trp_fbx_vector_property(object, "TransparentColor", (trp_vec3){0, 0, 0});
    const double transparency = trp_fbx_real_property(object, "TransparencyFactor", 0) * (tint.x + tint.y + tint.z) / 3;
    const float opacity = unit_interval(trp_fbx_real_property(object, "Opacity", 1 - transparency));
    return opacity > 0 ? opacity : 1; /* exporters disagree on which end is which, and nobody means invisible */
}

static void read_colors(const fbx_object *object, trp_material *material)
{
    const trp_vec3 black = {0, 0, 0}, grey = {0.8F, 0.8F, 0.8F};
    trp_vec3 color = trp_fbx_vector_property(object, "DiffuseColor", trp_fbx_vector_property(object, "Diffuse", grey));
    color =
        trp_fbx_vector_property(object, "Maya|baseColor", trp_fbx_vector_property(object, "Maya|base_color", color));
    const double factor = trp_fbx_real_property(object, "DiffuseFactor", 1);
    set_color(material->base_color, color, factor > 0 ? factor : 1, &material->base_color_map);
    set_color(material->emissive, trp_fbx_vector_property(object, "EmissiveColor", black),
              trp_fbx_real_property(object, "EmissiveFactor", 1), &material->emissive_map);

    /* A Phong highlight of half strength is about what an ordinary surface reflects. */
    set_color(material->specular, trp_fbx_vector_property(object, "SpecularColor", (trp_vec3){0.5F, 0.5F, 0.5F}),
              trp_fbx_real_property(object, "SpecularFactor", 1) * 0.08, &material->specular_map);
    const double exponent =
        trp_fbx_real_property(object, "ShininessExponent", trp_fbx_real_property(object, "Shininess", 0));
    if (exponent > 0)
        material->gloss = unit_interval(1 - pow(2 / (exponent + 2), 0.25));

    material->base_color[3] = read_opacity(object);
    if (material->base_color[3] < 1)
        material->alpha_mode = TRP_ALPHA_BLEND;
}

/* Blender packs its Principled shader into Phong's properties by rules of its own, which this undoes. */
static trp_status read_blender_shine(const fbx_scene *scene, const fbx_object *object, trp_material *material)
{
    const float metallic = unit_interval(trp_fbx_real_property(object, "ReflectionFactor", 0));
    const float dielectric = 0.16F * unit_interval(trp_fbx_real_property(object, "SpecularFactor", 0.25));
    const bool mapped = material->base_color_map.texture != TRP_NONE;
    material->gloss = sqrtf(unit_interval(trp_fbx_real_property(object, "Shininess", 0) / 100));
    for (uint32_t c = 0; c < 3; c++) {
        material->specular[c] = trp_lerp(dielectric, material->base_color[c], mapped ? 0 : metallic);
        material->base_color[c] *= mapped ? 1 : 1 - metallic;
    }
    if (metallic > 0 && mapped)
        return trp_warn(scene->reader, "'%.*s' is a textured metal, and is drawn as plastic: export glTF",
                        FBX_QUOTE(object->name));
    material->flags = metallic > 0 ? TRP_MATERIAL_COLORED_SPECULAR : 0;
    return TRP_OK;
}

static bool is_among(trp_bytes property, const char *const *properties)
{
    while (*properties && !fbx_is(property, *properties))
        properties++;
    return *properties != NULL;
}

static trp_status warn_of_other_maps(const fbx_scene *scene, const fbx_object *object)
{
    for (const fbx_link *link = object->sources; link; link = link->next) {
        const trp_bytes slot = link->property;
        if ((link->object->type == FBX_TEXTURE || link->object->type == FBX_LAYERED_TEXTURE) &&
            !is_among(slot, COLOR_PROPERTIES) && !is_among(slot, NORMAL_PROPERTIES) &&
            !is_among(slot, SPECULAR_PROPERTIES) && !is_among(slot, EMISSIVE_PROPERTIES) &&
            !is_among(slot, OPACITY_PROPERTIES))
            TRP_TRY(trp_warn(scene->reader, "maps on '%.*s' are dropped", FBX_QUOTE(slot)));
    }
    return TRP_OK;
}

/* Only the colour map's own alpha can cut a surface out. */
static trp_status read_cutout(const fbx_scene *scene, const fbx_object *object, const fbx_object *color,
                              trp_material *material)
{
    const fbx_object *opacity = find_texture(object, OPACITY_PROPERTIES);
    if (!opacity)
        return TRP_OK;
    if (!color || !fbx_same(trp_fbx_texture_path(opacity), trp_fbx_texture_path(color)))
        return trp_warn(scene->reader, "left out the opacity map of '%.*s': put it in the colour map's alpha",
                        FBX_QUOTE(object->name));
    material->alpha_mode = TRP_ALPHA_MASK;
    material->base_color[3] = 1;
    return TRP_OK;
}

trp_status trp_fbx_read_material(fbx_scene *scene, fbx_object *object, fbx_object *texture, uint32_t *index)
{
    trp_reader *reader = scene->reader;
    object = object ? object : texture;
    *index = object ? object->index : TRP_NONE;
    if (!object || *index != TRP_NONE)
        return TRP_OK;

    trp_material material = trp_default_material();
    const fbx_object *color = find_texture(object, COLOR_PROPERTIES);
    TRP_TRY(trp_fbx_copy_name(&scene->document, object->name, &material.name));
    TRP_TRY(trp_fbx_read_map(scene, color ? color : texture, &material.base_color_map));
    TRP_TRY(trp_fbx_read_map(scene, find_texture(object, NORMAL_PROPERTIES), &material.normal_map));
    TRP_TRY(trp_fbx_read_map(scene, find_texture(object, SPECULAR_PROPERTIES), &material.specular_map));
    TRP_TRY(trp_fbx_read_map(scene, find_texture(object, EMISSIVE_PROPERTIES), &material.emissive_map));
    read_colors(object, &material);
    if (scene->from_blender)
        TRP_TRY(read_blender_shine(scene, object, &material));
    TRP_TRY(warn_of_other_maps(scene, object));
    TRP_TRY(read_cutout(scene, object, color, &material));

    TRP_TRY(trp_add_material(reader, &material));
    *index = object->index = reader->source->materials.count - 1;
    return TRP_OK;
}

trp_status trp_fbx_apply_culling(fbx_scene *scene, const fbx_object *model, uint32_t *material)
{
    trp_source *source = scene->reader->source;
    if (!fbx_is(trp_fbx_text(trp_fbx_child(model->record, "Culling"), 0), "CullingOff"))
        return TRP_OK;
    if (*material == TRP_NONE && scene->two_sided_default == 0) {
        const trp_material plain = trp_default_material();
        TRP_TRY(trp_add_material(scene->reader, &plain));
        scene->two_sided_default = source->materials.count;
    }
    *material = *material == TRP_NONE ? scene->two_sided_default - 1 : *material;
    source->materials.items[*material].double_sided = 1;
    return TRP_OK;
}
