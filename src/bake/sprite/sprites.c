/* The bake of a source that holds sprites. */
#include "asset/sprites.h"

#include <string.h>

#include "bake/baker.h"
#include "bake/sprite/sprite_clips.h"
#include "bake/sprite/sprite_events.h"
#include "bake/sprite/sprite_pack.h"
#include "import/sprite/sprites.h"

static trp_status keep_name(trp_baker *baker, const char **name, uint32_t index)
{
    trp_arena *arena = &baker->asset->arena;
    *name = *name ? trp_arena_string(arena, *name, strlen(*name)) : trp_arena_printf(arena, "#%u", index);
    return *name ? TRP_OK : TRP_FAIL_MEMORY(baker->reader->err);
}

static trp_status bake_frames(trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    asset->sprite_frames = TRP_NEW(&asset->arena, trp_sprite_frame, source->sprite_frames.count);
    if (!asset->sprite_frames)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.sprite_frame_count = source->sprite_frames.count;
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        trp_sprite_frame *frame = &asset->sprite_frames[i];
        *frame = source->sprite_frames.items[i].frame;
        TRP_TRY(keep_name(baker, &frame->name, i));
        TRP_TRY(trp_sprite_frame_finish(asset, frame, TRP_ERR_CORRUPT, baker->reader->err));
    }
    return TRP_OK;
}

/* A frame that takes no time is never seen, unless none takes any. */
static uint32_t fill_keys(const trp_baker *baker, const trp_source_sprite_clip *source, trp_sprite_key *keys)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->frame_count; i++) {
        const trp_ticks duration = baker->asset->sprite_frames[source->frames[i]].duration;
        if (duration > 0)
            keys[count++] = (trp_sprite_key){.duration = duration, .frame = source->frames[i]};
    }
    if (count != 0)
        return count;
    const trp_ticks duration = trp_frame_duration(baker->reader->desc->frames_per_second);
    for (uint32_t i = 0; i < source->frame_count; i++)
        keys[i] = (trp_sprite_key){.duration = duration, .frame = source->frames[i]};
    return source->frame_count;
}

static trp_status bake_clips(trp_baker *baker)
{
    const trp_reader *reader = baker->reader;
    const uint32_t count = reader->source->sprite_clips.count;
    if (count > TRP_MAX_CLIPS)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "%u sprite clips, and an asset holds at most %d", count,
                        TRP_MAX_CLIPS);
    trp_asset *asset = baker->asset;
    asset->sprite_clips = TRP_NEW(&asset->arena, trp_sprite_clip, count);
    if (!asset->sprite_clips)
        return TRP_FAIL_MEMORY(reader->err);
    asset->info.sprite_clip_count = count;

    for (uint32_t i = 0; i < count; i++) {
        const trp_source_sprite_clip *source = &reader->source->sprite_clips.items[i];
        trp_sprite_key *keys = TRP_NEW(&asset->arena, trp_sprite_key, source->frame_count);
        if (!keys)
            return TRP_FAIL_MEMORY(reader->err);
        trp_sprite_clip *clip = &asset->sprite_clips[i];
        *clip = (trp_sprite_clip){.name = source->name,
                                  .key_count = fill_keys(baker, source, keys),
                                  .mode = source->mode,
                                  .repeat_count = source->repeat_count};
        TRP_TRY(keep_name(baker, &clip->name, i));
        TRP_TRY(trp_sprite_clip_finish(asset, clip, keys, TRP_ERR_CORRUPT, reader->err));
        TRP_TRY(TRP_CHECK_LIMIT(reader, max_clip_seconds, (uint64_t)(clip->duration / TRP_TICKS_PER_SECOND),
                                "seconds in a clip"));
    }
    return TRP_OK;
}

static trp_status bake_slices(trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    const uint32_t count = source->sprite_slices.count;
    asset->sprite_slices = TRP_COPY(&asset->arena, trp_sprite_slice, source->sprite_slices.items, count);
    if (!asset->sprite_slices)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.sprite_slice_count = count;
    for (uint32_t i = 0; i < count; i++)
        TRP_TRY(keep_name(baker, &asset->sprite_slices[i].name, i));
    return TRP_OK;
}

trp_status trp_bake_sprites(trp_baker *baker)
{
    trp_reader *reader = baker->reader;
    TRP_TRY(trp_complete_sprite_clips(reader));
    TRP_TRY(trp_pack_loose_frames(reader));
    TRP_TRY(trp_bake_textures(baker));
    TRP_TRY(bake_frames(baker));
    TRP_TRY(bake_clips(baker));
    TRP_TRY(trp_bake_sprite_events(baker));
    return bake_slices(baker);
}
