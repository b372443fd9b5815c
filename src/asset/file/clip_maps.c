/* The section that lets a composed asset be saved with its clips as they are: the rigs that they were baked for. */
#include "asset/clip/map.h"
#include "asset/file/sections.h"
#include "base/math3d.h"

_Static_assert(sizeof(trp_joint_source) == 52, "stored as it lies in memory, so it must have no padding");

static bool joint_is_sound(const trp_joint_source *joint, const trp_asset *source)
{
    return joint->channels <= TRP_ALL_CHANNELS && (joint->channels == 0 || joint->joint < source->info.joint_count) &&
           fabsf(trp_quat_dot(joint->turn, joint->turn) - 1) < 1e-3F && trp_vec3_is_finite(joint->offset) &&
           isfinite(joint->stretch) && trp_vec3_is_finite(joint->growth);
}

static void check_map(trp_archive *archive, trp_clip_map *map)
{
    bool sound = map->source->info.joint_count != 0;
    for (uint32_t i = 0; i < map->target->info.joint_count; i++)
        sound = sound && joint_is_sound(&map->joints[i], map->source);
    for (uint32_t i = 0; i < map->target->info.morph_count; i++)
        sound = sound && (map->morphs[i] == TRP_NONE || map->morphs[i] < map->source->info.morph_count);
    if (trp_archive_require(archive, sound, "a clip map is wrong") && !trp_clip_map_finish(map, archive->arena))
        archive->status = TRP_FAIL_MEMORY(archive->err);
}

/* Each source rig is loaded as an asset of its own. */
static trp_asset *make_source(trp_archive *archive, trp_asset *asset)
{
    trp_asset *source = trp_asset_create(&asset->arena.allocator);
    if (source)
        asset->adopted[asset->adopted_count++] = source;
    else
        archive->status = TRP_FAIL_MEMORY(archive->err);
    return source;
}

void trp_archive_clip_maps(trp_archive *archive, trp_asset *asset)
{
    const bool loading = trp_archive_loading(archive);
    TRP_ARCHIVE_TABLE(archive, asset->clip_maps, asset->clip_map_count);
    if (loading)
        asset->adopted = trp_archive_alloc(archive, asset->clip_map_count, sizeof(trp_asset *));
    for (uint32_t i = 0; i < asset->clip_map_count && trp_archive_ok(archive); i++) {
        trp_clip_map *map = &asset->clip_maps[i];
        if (loading)
            *map = (trp_clip_map){.source = make_source(archive, asset), .target = asset};
        if (!map->source)
            return;
        trp_archive_joints(archive, (trp_asset *)map->source);
        TRP_ARCHIVE_ARRAY(archive, map->joints, asset->info.joint_count);
        TRP_ARCHIVE_ARRAY(archive, map->morphs, asset->info.morph_count);
        if (loading && trp_archive_ok(archive))
            check_map(archive, map);
    }
}

bool trp_has_clip_maps(const trp_asset *asset)
{
    return asset->clip_map_count != 0;
}

void trp_archive_map_of_clip(trp_archive *archive, const trp_asset *asset, trp_clip *clip)
{
    if (!trp_has_clip_maps(asset))
        return;
    uint32_t index = clip->map ? (uint32_t)(clip->map - asset->clip_maps) : TRP_NONE;
    TRP_ARCHIVE_VALUE(archive, index);
    const bool mapped = index < asset->clip_map_count;
    if (trp_archive_require(archive, mapped || index == TRP_NONE, "a clip has the wrong map") &&
        trp_archive_loading(archive) && mapped)
        clip->map = &asset->clip_maps[index];
}
