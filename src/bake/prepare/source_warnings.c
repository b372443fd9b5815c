#include "bake/prepare/source_warnings.h"

#include <stdlib.h>
#include <string.h>

#include "base/math3d.h"

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static trp_status warn_of_repeated_clip_names(trp_reader *reader)
{
    const uint32_t count = reader->source->clips.count;
    const char **names = TRP_NEW(reader->scratch, const char *, count);
    if (!names)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++)
        names[i] = reader->source->clips.items[i].name;
    qsort((void *)names, count, sizeof *names, by_text);
    for (uint32_t i = 1; i < count; i++) {
        if (strcmp(names[i - 1], names[i]) == 0)
            TRP_TRY(trp_warn(reader, "several clips are named '%s', and that name finds only the first", names[i]));
    }
    return TRP_OK;
}

static bool has_negative_weights(const trp_source_mesh *mesh)
{
    for (uint32_t i = 0; mesh->bone_count != 0 && i < mesh->influence_starts[mesh->vertex_count]; i++) {
        if (mesh->influences[i].weight < 0)
            return true;
    }
    return false;
}

static bool has_maps(const trp_material *material)
{
    return material->base_color_map.texture != TRP_NONE || material->normal_map.texture != TRP_NONE ||
           material->specular_map.texture != TRP_NONE || material->emissive_map.texture != TRP_NONE;
}

static trp_status warn_of_mesh_flaws(trp_reader *reader, const trp_source_mesh *mesh)
{
    const trp_source *source = reader->source;
    const char *name = trp_source_mesh_name(source, mesh);
    if (has_negative_weights(mesh))
        TRP_TRY(trp_warn(reader, "mesh '%s' has negative skin weights, which are dropped", name));
    if (!mesh->uvs && mesh->material != TRP_NONE && has_maps(&source->materials.items[mesh->material]))
        TRP_TRY(trp_warn(reader, "mesh '%s' has textures but no UVs for them, so each shows as one colour", name));
    return TRP_OK;
}

static bool is_zero_rotation(trp_quat rotation)
{
    return trp_quat_dot(rotation, rotation) == 0;
}

static bool has_zero_rotation(const trp_source_track *track)
{
    for (uint32_t key = 0; track->path == TRP_PATH_ROTATION && key < track->key_count; key++) {
        const float *xyzw = trp_track_key_floats(track, key);
        if (is_zero_rotation((trp_quat){xyzw[0], xyzw[1], xyzw[2], xyzw[3]}))
            return true;
    }
    return false;
}

static trp_status warn_of_zero_keys(trp_reader *reader, const trp_source_clip *clip)
{
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        if (has_zero_rotation(&clip->tracks.items[i]))
            return trp_warn(reader, "clip '%s' has a rotation key of length 0 on '%s', taken as no rotation",
                            clip->name, reader->source->nodes.items[clip->tracks.items[i].target].name);
    }
    return TRP_OK;
}

trp_status trp_warn_of_zero_rotations(trp_reader *reader)
{
    const trp_source *source = reader->source;
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (is_zero_rotation(source->nodes.items[i].rest.rotation))
            TRP_TRY(trp_warn(reader, "node '%s' has a rotation of length 0, taken as no rotation",
                             source->nodes.items[i].name));
    }
    for (uint32_t i = 0; i < source->clips.count; i++)
        TRP_TRY(warn_of_zero_keys(reader, &source->clips.items[i]));
    return TRP_OK;
}

static trp_status warn_of_cameras_and_lights(trp_reader *reader)
{
    for (uint32_t i = 0; i < reader->source->nodes.count; i++) {
        const trp_joint_kind kind = reader->source->nodes.items[i].kind;
        if (kind == TRP_JOINT_CAMERA || kind == TRP_JOINT_LIGHT)
            return trp_warn(reader, "cameras and lights are kept as nodes, without their lenses and colours");
    }
    return TRP_OK;
}

trp_status trp_warn_of_source_flaws(trp_reader *reader)
{
    if (!(reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY))
        TRP_TRY(warn_of_cameras_and_lights(reader));
    for (uint32_t i = 0; i < reader->source->meshes.count; i++)
        TRP_TRY(warn_of_mesh_flaws(reader, &reader->source->meshes.items[i]));
    return warn_of_repeated_clip_names(reader);
}
