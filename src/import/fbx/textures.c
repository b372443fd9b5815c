#include "import/fbx/textures.h"

#include "import/image/image.h"
#include "import/text/base64.h"

trp_bytes trp_fbx_texture_path(const fbx_object *object)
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
        if (other->type == FBX_VIDEO && content_of(other) &&
            fbx_same(trp_fbx_texture_path(other), trp_fbx_texture_path(*video))) {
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
    const trp_bytes named =
        trp_fbx_texture_path(texture).size > 0 ? trp_fbx_texture_path(texture) : trp_fbx_texture_path(video);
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
static void read_placement(const fbx_scene *scene, const fbx_object *texture, trp_map *map)
{
    const trp_vec3 shift = trp_fbx_vector_property(texture, "Translation", (trp_vec3){0, 0, 0});
    trp_vec3 scale = trp_fbx_vector_property(texture, "Scaling", (trp_vec3){1, 1, 1});
    float angle = trp_fbx_vector_property(texture, "Rotation", (trp_vec3){0, 0, 0}).z;
    /* Blender writes the inverse of each, and the angle in radians. */
    if (scene->from_blender)
        scale = (trp_vec3){1 / scale.x, 1 / scale.y, 1};
    angle *= scene->from_blender ? -1 : (float)(TRP_PI / 180);
    const float c = cosf(angle), s = sinf(angle);
    const float rows[2][3] = {{c * scale.x, s * scale.y, shift.x - s * scale.y},
                              {-s * scale.x, c * scale.y, 1 - shift.y - c * scale.y}};
    if (trp_all_finite(rows[0], 3) && trp_all_finite(rows[1], 3))
        memcpy(map->uv_transform, rows, sizeof rows);
    map->wrap_u = trp_fbx_integer_property(texture, "WrapModeU", 0) ? TRP_WRAP_CLAMP : TRP_WRAP_REPEAT;
    map->wrap_v = trp_fbx_integer_property(texture, "WrapModeV", 0) ? TRP_WRAP_CLAMP : TRP_WRAP_REPEAT;
}

trp_status trp_fbx_read_map(const fbx_scene *scene, const fbx_object *texture, trp_map *map)
{
    if (!texture)
        return TRP_OK;
    read_placement(scene, texture, map);
    return read_image(scene, texture, &map->texture);
}
