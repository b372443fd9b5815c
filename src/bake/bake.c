#include "bake/bake.h"

#include "bake/baker.h"

static trp_status keep_origin(const trp_baker *baker)
{
    static const char *const axis_names[] = {"-Z", "-Y", "-X", "", "+X", "+Y", "+Z"};
    const trp_source *source = baker->reader->source;
    const char *const *name = &axis_names[-TRP_AXIS_NEGATIVE_Z];
    trp_asset_info *info = &baker->asset->info;
    info->source_unit_m = (float)source->unit_m;
    info->source_axes = trp_arena_printf(&baker->asset->arena, "%s %s %s", name[source->axes[0]], name[source->axes[1]],
                                         name[source->axes[2]]);
    if (!info->source_axes)
        return TRP_FAIL_MEMORY(baker->reader->err);
    return trp_keep_string(baker, source->format, &info->source_format);
}

trp_status trp_bake(trp_reader *reader, trp_asset *asset)
{
    trp_baker baker = {.reader = reader, .asset = asset};
    TRP_TRY(keep_origin(&baker));
    if (reader->source->sprite_frames.count != 0) {
        TRP_TRY(trp_bake_sprites(&baker));
        return trp_keep_warnings(&baker);
    }
    TRP_TRY(trp_bake_joints(&baker));
    TRP_TRY(trp_bake_body(&baker));
    TRP_TRY(trp_bake_materials(&baker));
    TRP_TRY(trp_bake_meshes(&baker));
    TRP_TRY(trp_bake_clips(&baker, asset->info.max_error_m));
    TRP_TRY(trp_bake_levels(&baker));
    TRP_TRY(trp_asset_finish_meshes(asset, reader->err));
    return trp_keep_warnings(&baker);
}
