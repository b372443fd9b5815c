/* Bakes more clips into an asset that is baked already. */
#include "bake/baker.h"
#include "bake/edit/asset_source.h"
#include "bake/edit/stages.h"

/* The asset's own clips stand in the source as empty ones for a while, so that no new clip takes one's name. */
static trp_status read_new_clips(trp_reader *reader, const trp_asset *asset)
{
    trp_source *source = reader->source;
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        trp_source_clip *clip = TRP_PUSH(reader->arena, &source->clips);
        if (!clip)
            return TRP_FAIL_MEMORY(reader->err);
        clip->name = asset->clips[i].info.name;
    }
    TRP_TRY(trp_add_clip_files(reader));
    source->clips.items += asset->info.clip_count;
    source->clips.count -= asset->info.clip_count;
    source->clips.capacity -= asset->info.clip_count;
    TRP_TRY(trp_cut_clips(reader));
    return trp_extract_root_motion(reader);
}

trp_status trp_extend_asset(trp_reader *reader, trp_asset *asset)
{
    const trp_import_desc *desc = reader->desc;
    const char *prop = desc->attachment_count != 0 && desc->attachments ? desc->attachments->first : NULL;
    if (prop && trp_asset_find_joint(asset, prop) == TRP_NONE)
        return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "neither it nor any part has a node named '%s' to attach",
                        prop);
    if (desc->attachment_count != 0 || (desc->flags & TRP_IMPORT_DROP_UNUSED) ||
        (desc->clip_file_count == 0 && (desc->unit_m != 0 || desc->up_axis != TRP_UP_FROM_FILE)))
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "it is baked, so its joints cannot change: use its source");
    if ((desc->flags & TRP_IMPORT_ANIMATION_ONLY) && asset->info.mesh_count != 0)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                        "it is baked, so its meshes cannot be left out: use its source");
    if ((desc->flags & TRP_IMPORT_NO_CLIPS) && asset->info.clip_count != 0)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                        "it is baked, so its clips cannot be left out: use its source");
    if (desc->clip_file_count == 0) {
        const bool tighter = desc->max_error_m > 0 && desc->max_error_m < asset->info.max_error_m;
        if (desc->cut_count != 0 || trp_wants_root_motion(desc) || tighter || (desc->flags & TRP_IMPORT_TRIM) ||
            desc->trimmed_clip_count != 0)
            return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                            "it is baked, so its clips cannot change: use its source");
        if (!(desc->flags & TRP_IMPORT_RETARGET))
            return TRP_OK;
    }

    trp_baker baker = {.reader = reader, .asset = asset};
    const float bound_m = desc->max_error_m > 0 ? desc->max_error_m : asset->info.max_error_m;
    asset->info.max_error_m = TRP_MAX(asset->info.max_error_m, bound_m);
    TRP_TRY(trp_source_rig_from_asset(reader, asset));
    TRP_TRY(read_new_clips(reader, asset));
    for (uint32_t i = 0; (desc->flags & TRP_IMPORT_RETARGET) && i < asset->info.joint_count; i++) {
        asset->joints[i].part = NULL;
        if (reader->source->nodes.items[i].part)
            TRP_TRY(trp_keep_string(&baker, reader->source->nodes.items[i].part, &asset->joints[i].part));
    }
    TRP_TRY(trp_bake_clips(&baker, bound_m));
    return trp_keep_warnings(&baker);
}
