/* The sections that describe the asset as a whole, and its joints. */
#include "asset/file/sections.h"
#include "base/math3d.h"

static bool is_length(float metres)
{
    return isfinite(metres) && metres >= 0;
}

static bool is_printable(const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at < 0x20)
            return false;
    }
    return true;
}

void trp_archive_info(trp_archive *archive, trp_asset *asset)
{
    trp_asset_info *info = &asset->info;
    TRP_ARCHIVE_VALUE(archive, info->rest_min);
    TRP_ARCHIVE_VALUE(archive, info->rest_max);
    TRP_ARCHIVE_VALUE(archive, info->size_m);
    TRP_ARCHIVE_VALUE(archive, info->max_error_m);
    TRP_ARCHIVE_VALUE(archive, info->source_unit_m);
    trp_archive_require(archive,
                        trp_vec3_is_finite(info->rest_min) && trp_vec3_is_finite(info->rest_max) &&
                            is_length(info->size_m) && is_length(info->max_error_m) && is_length(info->source_unit_m),
                        "the model's size is not a number");
    trp_archive_string(archive, &info->source_format);
    trp_archive_string(archive, &info->source_axes);

    TRP_ARCHIVE_TABLE(archive, asset->warnings, info->warning_count);
    for (uint32_t i = 0; i < info->warning_count; i++) {
        trp_archive_string(archive, &asset->warnings[i]);
        trp_archive_require(archive, is_printable(asset->warnings[i]), "a warning holds control characters");
    }
}

static void archive_joint(trp_archive *archive, trp_joint *joint, uint32_t index, uint32_t count)
{
    trp_archive_string(archive, &joint->name);
    TRP_ARCHIVE_VALUE(archive, joint->parent);
    TRP_ARCHIVE_VALUE(archive, joint->owner);
    TRP_ARCHIVE_VALUE(archive, joint->kind);
    TRP_ARCHIVE_VALUE(archive, joint->rest);
    trp_archive_require(archive, joint->parent < index || joint->parent == TRP_NONE, "a joint comes before its parent");
    trp_archive_require(archive, joint->kind <= TRP_JOINT_HELPER, "a joint is of no known kind");
    trp_archive_require(archive, joint->kind == TRP_JOINT_HELPER ? joint->owner < count : joint->owner == index,
                        "a joint has the wrong owner");
    const float rotation_norm = trp_quat_dot(joint->rest.rotation, joint->rest.rotation);
    trp_archive_require(archive, trp_transform_is_finite(&joint->rest) && fabsf(rotation_norm - 1) < 1e-3F,
                        "a joint's rest pose is not a transform");
}

static void archive_bindings(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->bindings, asset->info.palette_count);
    trp_archive_require(archive, asset->info.palette_count <= TRP_MAX_PALETTE, "the palette is too large");
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        trp_binding *binding = &asset->bindings[i];
        TRP_ARCHIVE_VALUE(archive, binding->inverse_bind);
        TRP_ARCHIVE_VALUE(archive, binding->joint);
        const bool in_order = i == 0 || asset->bindings[i - 1].joint <= binding->joint;
        trp_archive_require(archive, binding->joint < asset->drawn_joint_count && in_order,
                            "a palette entry has the wrong joint");
        trp_archive_require(archive, trp_mat34_is_finite(&binding->inverse_bind), "a bind matrix is not finite");
    }
}

void trp_archive_joints(trp_archive *archive, trp_asset *asset)
{
    trp_asset_info *info = &asset->info;
    TRP_ARCHIVE_TABLE(archive, asset->joints, info->joint_count);
    for (uint32_t i = 0; i < info->joint_count; i++)
        archive_joint(archive, &asset->joints[i], i, info->joint_count);
    TRP_ARCHIVE_VALUE(archive, asset->drawn_joint_count);
    trp_archive_require(archive, asset->drawn_joint_count <= info->joint_count && info->joint_count <= TRP_MAX_JOINTS,
                        "there are too many joints");

    TRP_ARCHIVE_TABLE(archive, asset->skeletons, info->skeleton_count);
    for (uint32_t i = 0; i < info->skeleton_count; i++) {
        trp_archive_string(archive, &asset->skeletons[i].name);
        TRP_ARCHIVE_VALUE(archive, asset->skeletons[i].root_joint);
        trp_archive_require(archive, asset->skeletons[i].root_joint < info->joint_count, "a skeleton has no root");
    }

    TRP_ARCHIVE_TABLE(archive, asset->morphs, info->morph_count);
    for (uint32_t i = 0; i < info->morph_count; i++) {
        trp_morph *morph = &asset->morphs[i];
        trp_archive_string(archive, &morph->name);
        TRP_ARCHIVE_VALUE(archive, morph->joint);
        TRP_ARCHIVE_VALUE(archive, morph->rest_weight);
        trp_archive_require(archive, morph->joint < asset->drawn_joint_count && isfinite(morph->rest_weight),
                            "a morph has the wrong joint or weight");
    }

    archive_bindings(archive, asset);
    if (trp_archive_loading(archive) && trp_archive_ok(archive))
        archive->status = trp_asset_finish_joints(asset, archive->err);
}
