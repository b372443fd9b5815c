#include "bake/prepare/source_checks.h"

#include <inttypes.h>

#include "asset/asset.h"
#include "base/math3d.h"

#define REFUSE(reader, ...) TRP_FAIL((reader)->err, TRP_ERR_CORRUPT, __VA_ARGS__)

static trp_status check_for_cycles(const trp_reader *reader)
{
    const trp_source_node *nodes = reader->source->nodes.items;
    const uint32_t count = reader->source->nodes.count;
    /* A walk towards the root marks its nodes, and stops at the first that any walk has marked. */
    uint32_t *walk_of_node = TRP_NEW(reader->arena, uint32_t, count);
    if (!walk_of_node)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t walk = 1; walk <= count; walk++) {
        uint32_t node = walk - 1;
        for (; node != TRP_NONE && walk_of_node[node] == 0; node = nodes[node].parent)
            walk_of_node[node] = walk;
        if (node != TRP_NONE && walk_of_node[node] == walk)
            return REFUSE(reader, "the hierarchy has a cycle: node '%s' is its own ancestor", nodes[node].name);
    }
    return TRP_OK;
}

static trp_status check_nodes(const trp_reader *reader)
{
    const trp_source *source = reader->source;
    const uint32_t count = source->nodes.count;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_joints, count, "joints"));
    if (count > TRP_MAX_JOINTS || source->clips.count > TRP_MAX_CLIPS)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "an asset holds at most %d joints and %d clips", TRP_MAX_JOINTS,
                        TRP_MAX_CLIPS);
    for (uint32_t i = 0; i < count; i++) {
        const trp_source_node *node = &source->nodes.items[i];
        if (node->parent >= count && node->parent != TRP_NONE)
            return REFUSE(reader, "node '%s' has a parent that does not exist", node->name);
        if (node->kind == TRP_JOINT_HELPER &&
            (node->owner >= count || source->nodes.items[node->owner].kind == TRP_JOINT_HELPER))
            return REFUSE(reader, "helper '%s' serves no node", node->name);
    }
    for (uint32_t i = 0; i < source->skeletons.count; i++) {
        if (source->skeletons.items[i].root_node >= count)
            return REFUSE(reader, "a skeleton's root does not exist");
    }
    for (uint32_t i = 0; i < source->morphs.count; i++) {
        if (source->morphs.items[i].node >= count)
            return REFUSE(reader, "morph '%s' belongs to a node that does not exist", source->morphs.items[i].name);
    }
    return check_for_cycles(reader);
}

static bool all_below(const uint32_t *indices, uint32_t count, uint32_t limit)
{
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= limit)
            return false;
    }
    return true;
}

static const char *mesh_structure_fault(const trp_source *source, const trp_source_mesh *mesh)
{
    if (mesh->material >= source->materials.count && mesh->material != TRP_NONE)
        return "its material does not exist";
    if (mesh->index_count % 3 != 0 || !all_below(mesh->indices, mesh->index_count, mesh->vertex_count))
        return "a triangle uses a vertex that does not exist";
    for (uint32_t i = 0; i < mesh->bone_count; i++) {
        if (mesh->bones[i].node >= source->nodes.count)
            return "its skin uses a node that does not exist";
    }
    for (uint32_t i = 0; mesh->bone_count != 0 && i < mesh->influence_starts[mesh->vertex_count]; i++) {
        if (mesh->influences[i].bone >= mesh->bone_count && mesh->influences[i].weight != 0)
            return "a vertex is weighted to a joint that its skin does not have";
    }
    for (uint32_t i = 0; i < mesh->targets.count; i++) {
        const trp_source_target *target = &mesh->targets.items[i];
        const bool fits = target->vertices ? all_below(target->vertices, target->count, mesh->vertex_count)
                                           : target->count <= mesh->vertex_count;
        if (target->morph >= source->morphs.count || !fits)
            return "a morph target does not fit it";
    }
    return NULL;
}

static trp_status refuse_mesh(const trp_reader *reader, const trp_source_mesh *mesh, const char *fault)
{
    if (!fault)
        return TRP_OK;
    return REFUSE(reader, "mesh '%s': %s", trp_source_mesh_name(reader->source, mesh), fault);
}

trp_status trp_check_source_structure(const trp_reader *reader)
{
    const trp_source *source = reader->source;
    TRP_TRY(check_nodes(reader));

    uint64_t vertex_count = 0;
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        const trp_source_mesh *mesh = &source->meshes.items[i];
        if (mesh->node >= source->nodes.count)
            return REFUSE(reader, "a mesh belongs to a node that does not exist");
        vertex_count += mesh->vertex_count;
        TRP_TRY(TRP_CHECK_LIMIT(reader, max_vertices, vertex_count, "vertices"));
        TRP_TRY(refuse_mesh(reader, mesh, mesh_structure_fault(source, mesh)));
    }
    for (uint32_t i = 0; i < source->clips.count; i++) {
        const trp_source_clip *clip = &source->clips.items[i];
        for (uint32_t t = 0; t < clip->tracks.count; t++) {
            const trp_source_track *track = &clip->tracks.items[t];
            if (track->target >= (track->path == TRP_PATH_MORPH ? source->morphs.count : source->nodes.count))
                return REFUSE(reader, "clip '%s' animates something that does not exist", clip->name);
            if (track->key_count == 0)
                return REFUSE(reader, "clip '%s' has a track with no keys", clip->name);
        }
    }
    return TRP_OK;
}

static bool vectors_are_finite(const trp_vec3 *vectors, uint32_t count)
{
    for (uint32_t i = 0; vectors && i < count; i++) {
        if (!trp_vec3_is_finite(vectors[i]))
            return false;
    }
    return true;
}

static bool floats_are_finite(const float *values, size_t count)
{
    return !values || trp_all_finite(values, count);
}

/* Normals, tangents and UVs are not here: exporters do write NaN in those, and the mesh bake mends them. */
static const char *mesh_value_fault(const trp_source_mesh *mesh)
{
    if (!vectors_are_finite(mesh->positions, mesh->vertex_count))
        return "a position is NaN or infinite";
    for (uint32_t i = 0; i < mesh->bone_count; i++) {
        if (!trp_mat34_is_finite(&mesh->bones[i].inverse_bind) || !trp_mat34_is_finite(&mesh->world_to_carrier))
            return "a bind matrix is NaN or infinite";
    }
    for (uint32_t i = 0; mesh->bone_count != 0 && i < mesh->influence_starts[mesh->vertex_count]; i++) {
        if (!isfinite(mesh->influences[i].weight))
            return "a skin weight is NaN or infinite";
    }
    if (!floats_are_finite(mesh->dual_quaternion_shares, mesh->vertex_count))
        return "a dual-quaternion weight is NaN or infinite";
    for (uint32_t i = 0; i < mesh->targets.count; i++) {
        const trp_source_target *target = &mesh->targets.items[i];
        if (!vectors_are_finite(target->positions, target->count) ||
            !vectors_are_finite(target->normals, target->count))
            return "a morph target is NaN or infinite";
    }
    return NULL;
}

static trp_status check_clip_values(const trp_reader *reader, const trp_source_clip *clip)
{
    const trp_source *source = reader->source;
    if (!(clip->duration_s >= 0) || !(clip->frame_rate_hz >= 0) || !isfinite(clip->frame_rate_hz))
        return REFUSE(reader, "clip '%s' has a length or a frame rate that is negative or NaN", clip->name);
    if (clip->duration_s > reader->limits.max_clip_seconds)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT,
                        "clip '%s' is too long: limit is %" PRIu32 " s: raise max_clip_seconds", clip->name,
                        reader->limits.max_clip_seconds);
    for (uint32_t t = 0; t < clip->tracks.count; t++) {
        const trp_source_track *track = &clip->tracks.items[t];
        const char *target = track->path == TRP_PATH_MORPH ? source->morphs.items[track->target].name
                                                           : source->nodes.items[track->target].name;
        if (!trp_all_finite(track->values, trp_track_value_count(track) * trp_path_components(track->path)))
            return REFUSE(reader, "clip '%s': a key of '%s' is NaN or infinite", clip->name, target);
        for (uint32_t k = 0; k < track->key_count; k++) {
            if (!isfinite(track->times[k]) || (k > 0 && track->times[k] < track->times[k - 1]))
                return REFUSE(reader, "clip '%s': the key times of '%s' are NaN or out of order", clip->name, target);
        }
    }
    return TRP_OK;
}

static bool map_is_sound(const trp_source *source, const trp_map *map)
{
    return (map->texture < source->textures.count || map->texture == TRP_NONE) &&
           trp_all_finite(map->uv_transform[0], 3) && trp_all_finite(map->uv_transform[1], 3);
}

static bool material_is_sound(const trp_source *source, const trp_material *material)
{
    return trp_all_finite(material->base_color, 4) && trp_all_finite(material->specular, 3) &&
           trp_all_finite(material->emissive, 3) && isfinite(material->gloss) && isfinite(material->normal_scale) &&
           isfinite(material->alpha_cutoff) && map_is_sound(source, &material->base_color_map) &&
           map_is_sound(source, &material->normal_map) && map_is_sound(source, &material->specular_map) &&
           map_is_sound(source, &material->emissive_map);
}

trp_status trp_check_source_values(const trp_reader *reader)
{
    const trp_source *source = reader->source;
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (!trp_transform_is_finite(&source->nodes.items[i].rest))
            return REFUSE(reader, "node '%s' has a transform that is NaN or infinite", source->nodes.items[i].name);
    }
    for (uint32_t i = 0; i < source->morphs.count; i++) {
        if (!isfinite(source->morphs.items[i].rest_weight))
            return REFUSE(reader, "morph '%s' has a weight that is NaN or infinite", source->morphs.items[i].name);
    }
    for (uint32_t i = 0; i < source->materials.count; i++) {
        if (!material_is_sound(source, &source->materials.items[i]))
            return REFUSE(reader, "material %" PRIu32 " has a NaN, an infinity or a texture that does not exist", i);
    }
    for (uint32_t i = 0; i < source->meshes.count; i++)
        TRP_TRY(refuse_mesh(reader, &source->meshes.items[i], mesh_value_fault(&source->meshes.items[i])));
    for (uint32_t i = 0; i < source->clips.count; i++)
        TRP_TRY(check_clip_values(reader, &source->clips.items[i]));
    return TRP_OK;
}
