/* From what a reader gives to what the bake may rely on. */
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bake/prepare/axes.h"
#include "bake/prepare/prepare.h"
#include "bake/prepare/source_checks.h"
#include "bake/prepare/source_warnings.h"
#include "bake/prepare/trim.h"
#include "base/math3d.h"

static trp_status ensure_name(const trp_reader *reader, const char **name, uint32_t index)
{
    if (!*name || **name == '\0')
        *name = trp_arena_printf(reader->arena, "#%" PRIu32, index);
    return *name ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status name_everything(const trp_reader *reader)
{
    trp_source *source = reader->source;
    for (uint32_t i = 0; i < source->nodes.count; i++)
        TRP_TRY(ensure_name(reader, &source->nodes.items[i].name, i));
    for (uint32_t i = 0; i < source->morphs.count; i++)
        TRP_TRY(ensure_name(reader, &source->morphs.items[i].name, i));
    for (uint32_t i = 0; i < source->clips.count; i++)
        TRP_TRY(ensure_name(reader, &source->clips.items[i].name, i));
    for (uint32_t i = 0; i < source->textures.count; i++)
        TRP_TRY(ensure_name(reader, &source->textures.items[i].name, i));
    return TRP_OK;
}

static trp_status choose_units_and_axes(const trp_reader *reader)
{
    static const trp_axis axes_for_up[][3] = {
        [TRP_UP_X] = {TRP_AXIS_NEGATIVE_Y, TRP_AXIS_X, TRP_AXIS_Z},
        [TRP_UP_Y] = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z},
        [TRP_UP_Z] = {TRP_AXIS_X, TRP_AXIS_Z, TRP_AXIS_NEGATIVE_Y},
    };
    trp_source *source = reader->source;
    if (reader->desc->unit_m != 0)
        source->unit_m = reader->desc->unit_m;
    if (reader->desc->up_axis != TRP_UP_FROM_FILE)
        memcpy(source->axes, axes_for_up[reader->desc->up_axis], sizeof source->axes);

    if (!(source->unit_m >= FLT_MIN && source->unit_m <= FLT_MAX))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the file's unit is not a positive length");
    uint32_t seen = 0;
    for (uint32_t i = 0; i < 3; i++)
        seen |= source->axes[i] >= TRP_AXIS_NEGATIVE_Z && source->axes[i] <= TRP_AXIS_Z
                    ? 1U << abs((int)source->axes[i])
                    : 0;
    if (seen != (1U << TRP_AXIS_X | 1U << TRP_AXIS_Y | 1U << TRP_AXIS_Z))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the file's axes are not three different ones");
    return TRP_OK;
}

static void mark_skinned_nodes_as_bones(trp_source *source)
{
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        const trp_source_mesh *mesh = &source->meshes.items[i];
        for (uint32_t b = 0; b < mesh->bone_count; b++) {
            trp_source_node *node = &source->nodes.items[mesh->bones[b].node];
            if (node->kind == TRP_JOINT_NODE && mesh->bones[b].node != mesh->node)
                node->kind = TRP_JOINT_BONE;
        }
    }
}

static void drop_empty_meshes(trp_source *source)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        if (source->meshes.items[i].index_count != 0)
            source->meshes.items[kept++] = source->meshes.items[i];
    }
    source->meshes.count = kept;
}

/* Exporters leave scales a rounding or two away from 1, which would keep the kernels off their unscaled path. */
static float without_noise(float scale)
{
    return fabsf(scale - 1) < 5e-7F ? 1 : scale;
}

static void tidy_rest(trp_transform *rest)
{
    rest->rotation = trp_quat_normalize(rest->rotation);
    rest->scale = (trp_vec3){without_noise(rest->scale.x), without_noise(rest->scale.y), without_noise(rest->scale.z)};
}

trp_status trp_prepare_source(trp_reader *reader)
{
    trp_source *source = reader->source;
    TRP_TRY(name_everything(reader));
    TRP_TRY(trp_check_source_structure(reader));
    TRP_TRY(choose_units_and_axes(reader));
    trp_convert_axes(source);
    TRP_TRY(trp_check_source_values(reader));
    TRP_TRY(trp_warn_of_zero_rotations(reader));
    TRP_TRY(trp_trim_clips(reader));

    for (uint32_t i = 0; i < source->nodes.count; i++)
        tidy_rest(&source->nodes.items[i].rest);
    mark_skinned_nodes_as_bones(source);
    drop_empty_meshes(source);
    if (reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY)
        source->meshes.count = source->materials.count = source->textures.count = 0;
    return TRP_OK;
}
