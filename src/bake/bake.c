#include "bake/bake.h"

#include <string.h>

trp_status trp_keep_string(const trp_baker *baker, const char *text, const char **kept)
{
    *kept = trp_arena_string(&baker->asset->arena, text, text ? strlen(text) : 0);
    return *kept ? TRP_OK : TRP_FAIL_MEMORY(baker->reader->err);
}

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

trp_status trp_keep_warnings(const trp_baker *baker)
{
    const trp_warning_list *warnings = baker->reader->warnings;
    trp_asset *asset = baker->asset;
    const char **kept = TRP_NEW(&asset->arena, const char *, (size_t)asset->info.warning_count + warnings->count);
    if (!kept)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t i = 0; i < asset->info.warning_count; i++)
        kept[i] = asset->warnings[i];
    asset->warnings = kept;
    for (uint32_t i = 0; i < warnings->count; i++)
        TRP_TRY(trp_keep_string(baker, warnings->items[i], &kept[asset->info.warning_count++]));
    return TRP_OK;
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
    TRP_TRY(trp_bake_materials(&baker));
    TRP_TRY(trp_bake_meshes(&baker));
    TRP_TRY(trp_bake_clips(&baker, asset->info.max_error_m));
    TRP_TRY(trp_bake_levels(&baker));
    TRP_TRY(trp_asset_finish_meshes(asset, reader->err));
    return trp_keep_warnings(&baker);
}
