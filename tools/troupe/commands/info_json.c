#include <stdlib.h>

#include <troupe/events.h>

#include "info.h"
#include "json_output.h"

/* Parents are indices into this list, which skips the helpers. */
static json_t *describe_joints(const trp_asset *asset)
{
    const uint32_t count = trp_asset_get_info(asset)->joint_count;
    int32_t *listed_at = calloc((size_t)count + 1, sizeof *listed_at);
    json_t *list = listed_at ? json_array() : NULL;
    for (uint32_t i = 0; list && i < count; i++) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        if (joint->kind == TRP_JOINT_HELPER)
            continue;
        listed_at[i] = (int32_t)json_array_size(list);
        list = with_item(list, json_pack("{ss si ss ss?}", "name", joint->name, "parent",
                                         joint->authored_parent == TRP_NONE ? -1 : listed_at[joint->authored_parent],
                                         "kind", joint_kind_name(joint->kind), "part", joint->part));
    }
    free(listed_at);
    return list;
}

/* A window is an event with a length. */
static json_t *describe_events(const trp_asset *asset, uint32_t index)
{
    const trp_clip_info *clip = trp_asset_clip(asset, index);
    json_t *list = json_array();
    const char *name;
    float time_s;
    for (uint32_t i = 0; (name = trp_asset_event(asset, index, i, &time_s)) != NULL; i++)
        list = with_item(list, json_pack("{ss sf}", "name", name, "time", time_s));
    for (uint32_t i = 0; i < clip->window_count; i++) {
        const trp_window *window = &clip->windows[i];
        list = with_item(list, json_pack("{ss sf sf sf}", "name", window->name, "time", window->start_s, "length",
                                         window->end_s - window->start_s, "value", window->value));
    }
    return list;
}

/* Null for a clip that has none. */
static json_t *describe_motion(const trp_asset *asset, uint32_t index)
{
    const double duration_s = trp_asset_clip(asset, index)->duration_s;
    trp_motion whole = {0}, part = {0};
    trp_asset_motion(asset, index, 0, duration_s, &whole, NULL);
    trp_asset_motion(asset, index, 0, duration_s / 3, &part, NULL); /* it may come back to where it began */
    const trp_vec3 end = whole.translation;
    if (end.x == 0 && end.z == 0 && whole.yaw == 0 && part.translation.x == 0 && part.translation.z == 0 &&
        part.yaw == 0)
        return json_null();
    return json_pack("{s[fff] sf}", "translation", end.x, end.y, end.z, "yaw", whole.yaw);
}

static json_t *describe_clip(const trp_asset *asset, uint32_t index)
{
    const trp_clip_info *clip = trp_asset_clip(asset, index);
    json_t *curves = json_array(), *footfalls = json_array();
    for (uint32_t i = 0; i < clip->curve_count; i++)
        curves = with_item(
            curves, json_pack("{ss sI}", "name", clip->curves[i].name, "keys", (json_int_t)clip->curves[i].key_count));
    for (uint32_t i = 0; i < clip->footfall_count; i++)
        footfalls = with_item(footfalls, json_real(clip->footfalls[i].time_s));
    return json_pack("{ss sf sI sI sf so so so so}", "name", clip->name, "duration", clip->duration_s, "keys",
                     (json_int_t)clip->key_count, "bytes", (json_int_t)clip->memory_bytes, "error_mm",
                     clip->error_m * 1000.0, "events", describe_events(asset, index), "curves", curves, "footfalls",
                     footfalls, "root_motion", describe_motion(asset, index));
}

static json_t *describe_mesh(const trp_asset *asset, uint32_t index)
{
    const trp_mesh *mesh = trp_asset_mesh(asset, index);
    return json_pack("{ss ss sI sI ss}", "name", mesh->name, "node", trp_asset_joint(asset, mesh->joint)->name,
                     "triangles", (json_int_t)mesh->index_count / 3, "vertices", (json_int_t)mesh->vertex_count,
                     "material", trp_asset_material(asset, mesh->material)->name);
}

static json_t *describe_levels(const trp_asset *asset)
{
    json_t *list = json_array();
    for (uint32_t level = 1; list && trp_asset_level(asset, level); level++)
        list = with_item(list, json_pack("{sI sf}", "triangles", (json_int_t)level_triangles(asset, level), "error_mm",
                                         trp_asset_level(asset, level)->error_m * 1000.0));
    return list;
}

static json_t *describe_morph(const trp_asset *asset, uint32_t index)
{
    const trp_morph *morph = trp_asset_morph(asset, index);
    return json_pack("{ss sf}", "name", morph->name, "rest_weight", morph->rest_weight);
}

static json_t *describe_texture(const trp_asset *asset, uint32_t index)
{
    const trp_texture *texture = trp_asset_texture(asset, index);
    return json_pack("{ss sI sI ss}", "name", texture->name, "width", (json_int_t)texture->width, "height",
                     (json_int_t)texture->height, "format", texture_format_name(texture->format));
}

static json_t *describe_warning(const trp_asset *asset, uint32_t index)
{
    return json_string(trp_asset_warning(asset, index));
}

static json_t *describe_each(const trp_asset *asset, uint32_t count, json_t *(*describe)(const trp_asset *, uint32_t))
{
    json_t *list = json_array();
    for (uint32_t i = 0; list && i < count; i++)
        list = with_item(list, describe(asset, i));
    return list;
}

bool print_info_json(const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    const bool only_bones = info->mesh_count != 0 && trp_asset_mesh(asset, 0)->flags & TRP_MESH_BONES;
    const trp_vec3 low = info->rest_min, high = info->rest_max;
    /* clang-format off */
    return print_json(json_pack("{ss sf ss sf s[fff] s[fff] sf so so so so so so so so so}",
        "format", info->source_format,
        "source_unit_m", info->source_unit_m,
        "source_axes", info->source_axes,
        "size_m", info->size_m,
        "rest_min", low.x, low.y, low.z,
        "rest_max", high.x, high.y, high.z,
        "max_error_mm", info->max_error_m * 1000.0,
        "joints", describe_joints(asset),
        "clips", info->sprite_clip_count != 0 ? describe_each(asset, info->sprite_clip_count, describe_sprite_clip)
                                              : describe_each(asset, info->clip_count, describe_clip),
        "frames", describe_each(asset, info->sprite_frame_count, describe_sprite_frame),
        "slices", describe_each(asset, info->sprite_slice_count, describe_sprite_slice),
        "meshes", describe_each(asset, only_bones ? 0 : info->mesh_count, describe_mesh),
        "levels", describe_levels(asset),
        "morphs", describe_each(asset, info->morph_count, describe_morph),
        "textures", describe_each(asset, info->texture_count, describe_texture),
        "warnings", describe_each(asset, info->warning_count, describe_warning)));
    /* clang-format on */
}
