/* Lambert and Phong materials, the colours of the tools' own shaders, and their textures. */
#include "import/fbx/mesh.h"

#include "import/image/image.h"
#include "import/text/base64.h"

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

static trp_bytes path_of(const fbx_object *object)
{
    static const char *const NAMES[] = {"RelativeFilename", "FileName", "Filename"};
    trp_bytes path = fbx_bytes("");
    for (size_t i = 0; object && path.size == 0 && i < TRP_COUNT_OF(NAMES); i++)
        path = trp_fbx_text(trp_fbx_child(object->record, NAMES[i]), 0);
    return path;
}

static const fbx_record *content_of(const fbx_object *video)
{
    const fbx_record *content = trp_fbx_child(video->record, "Content");
    return trp_fbx_text(content, 0).size > 0 ? content : NULL;
}

/* A file is embedded only once, in the first of the videos that name it. */
static trp_status find_embedding(const fbx_scene *scene, fbx_object **video)
{
    if (content_of(*video))
        return TRP_OK;
    TRP_TRY(trp_reserve_decompressed(scene->reader, scene->document.object_count));
    for (uint32_t i = 0; i < scene->document.object_count; i++) {
        fbx_object *other = &scene->document.objects[i];
        if (other->type == FBX_VIDEO && content_of(other) && fbx_same(path_of(other), path_of(*video))) {
            *video = other;
            break;
        }
    }
    return TRP_OK;
}

/* ASCII files hold it as base64, in one or more strings. Damaged text is left for the image decoder to refuse. */
static trp_status read_content(const fbx_scene *scene, const fbx_record *content, trp_bytes *bytes)
{
    *bytes = trp_fbx_text(content, 0);
    if (!content || scene->document.tree.binary)
        return TRP_OK;
    size_t room = 0, size = 0;
    for (uint32_t i = 0; i < content->value_count; i++)
        room += trp_fbx_text(content, i).size;
    TRP_TRY(trp_reserve_decompressed(scene->reader, room));
    uint8_t *decoded = TRP_NEW(scene->reader->scratch, uint8_t, room);
    if (!decoded)
        return TRP_FAIL_MEMORY(scene->reader->err);
    for (uint32_t i = 0; i < content->value_count; i++) {
        trp_bytes piece = trp_fbx_text(content, i);
        memcpy(decoded + size, piece.data, piece.size);
        if (!trp_decode_base64(decoded + size, &piece.size))
            return TRP_OK;
        size += piece.size;
    }
    *bytes = (trp_bytes){decoded, size};
    return TRP_OK;
}

static trp_status read_image(const fbx_scene *scene, const fbx_object *texture, uint32_t *index)
{
    fbx_object *video = trp_fbx_first_linked(texture->sources, FBX_VIDEO);
    if (video)
        TRP_TRY(find_embedding(scene, &video));
    *index = video ? video->index : TRP_NONE;
    const trp_bytes named = path_of(texture).size > 0 ? path_of(texture) : path_of(video);
    const fbx_record *content = video ? content_of(video) : NULL;
    if (*index != TRP_NONE)
        return TRP_OK;
    if (named.size == 0 && !content)
        return trp_warn(scene->reader, "left out the texture '%.*s', which is not an image", FBX_QUOTE(texture->name));

    const char *path = NULL;
    trp_bytes embedded;
    TRP_TRY(trp_fbx_copy_name(&scene->document, named, &path));
    TRP_TRY(read_content(scene, content, &embedded));
    TRP_TRY(trp_add_texture(scene->reader, path, embedded, index));
    if (content)
        video->index = *index;
    return TRP_OK;
}

/* The texture's own transform, moved from UVs that run up the image to ours that run down it. */
static void read_placement(const fbx_object *texture, trp_map *map)
{
    const trp_vec3 shift = trp_fbx_vector_property(texture, "Translation", (trp_vec3){0, 0, 0});
    const trp_vec3 scale = trp_fbx_vector_property(texture, "Scaling", (trp_vec3){1, 1, 1});
    const float angle = trp_fbx_vector_property(texture, "Rotation", (trp_vec3){0, 0, 0}).z * (float)(TRP_PI / 180);
    const float c = cosf(angle), s = sinf(angle);
    const float rows[2][3] = {{c * scale.x, s * scale.y, shift.x - s * scale.y},
                              {-s * scale.x, c * scale.y, 1 - shift.y - c * scale.y}};
    if (trp_all_finite(rows[0], 3) && trp_all_finite(rows[1], 3))
        memcpy(map->uv_transform, rows, sizeof rows);
    map->wrap_u = trp_fbx_integer_property(texture, "WrapModeU", 0) ? TRP_WRAP_CLAMP : TRP_WRAP_REPEAT;
    map->wrap_v = trp_fbx_integer_property(texture, "WrapModeV", 0) ? TRP_WRAP_CLAMP : TRP_WRAP_REPEAT;
}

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

static trp_status read_map(const fbx_scene *scene, const fbx_object *texture, trp_map *map)
{
    if (!texture)
        return TRP_OK;
    read_placement(texture, map);
    return read_image(scene, texture, &map->texture);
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

/* Only the colour map's own alpha can cut a surface out. */
static trp_status read_cutout(const fbx_scene *scene, const fbx_object *object, const fbx_object *color,
                              trp_material *material)
{
    const fbx_object *opacity = find_texture(object, OPACITY_PROPERTIES);
    if (!opacity)
        return TRP_OK;
    if (!color || !fbx_same(path_of(opacity), path_of(color)))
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
    TRP_TRY(read_map(scene, color ? color : texture, &material.base_color_map));
    TRP_TRY(read_map(scene, find_texture(object, NORMAL_PROPERTIES), &material.normal_map));
    TRP_TRY(read_map(scene, find_texture(object, SPECULAR_PROPERTIES), &material.specular_map));
    TRP_TRY(read_map(scene, find_texture(object, EMISSIVE_PROPERTIES), &material.emissive_map));
    read_colors(object, &material);
    TRP_TRY(read_cutout(scene, object, color, &material));

    TRP_TRY(trp_add_material(reader, &material));
    *index = object->index = reader->source->materials.count - 1;
    return TRP_OK;
}
