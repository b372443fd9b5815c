/* What the steps of trp_asset_build share, and the steps. */
#ifndef TRP_ASSET_BUILDER_BUILDER_H
#define TRP_ASSET_BUILDER_BUILDER_H

#include <troupe/build.h>

#include "asset/compose/rest_rig.h"
#include "asset/defaults.h"
#include "base/error.h"

typedef struct trp_builder {
    trp_build_desc desc;
    trp_asset *asset;
    trp_arena scratch;
    uint32_t *joint_of_bone;
    trp_rest_rig rest;
    const trp_image **images; /* that each texture was made from */
    trp_error *err;
} trp_builder;

/* Joints, skeletons and the palette. */
trp_status trp_build_joints(trp_builder *builder);

/* Each fills in one item of an array that the asset has already. A mesh has the material of its own number. */
trp_status trp_build_mesh(trp_builder *builder, const trp_mesh_desc *desc, uint32_t index);
trp_status trp_build_material(trp_builder *builder, const trp_mesh_desc *desc, uint32_t index);
trp_status trp_build_clip(trp_builder *builder, const trp_clip_desc *desc, uint32_t index);

/* Puts an item, such as "mesh 2 'cape'", before the message of a failure, and gives the status back. */
static inline trp_status trp_blame(const trp_builder *builder, trp_status status, const char *kind, uint32_t index,
                                   const char *name)
{
    if (status != TRP_OK)
        trp_error_prefix(builder->err, name ? "%s %u '%.60s'" : "%s %u", kind, index, name);
    return status;
}

static inline trp_status trp_check_bone(const trp_builder *builder, uint32_t bone)
{
    if (bone >= builder->desc.bone_count)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "it names bone %u, but there are %u", bone,
                        builder->desc.bone_count);
    return TRP_OK;
}

#endif
