/* Sprite frames, clips and slices in a .troupe file. What follows from other fields is worked out again on loading. */
#include "asset/sprites.h"
#include "asset/file/sections.h"
#include "asset/sprite_facing.h"

static void archive_frame(trp_archive *archive, const trp_asset *asset, trp_sprite_frame *frame)
{
    trp_archive_string(archive, &frame->name);
    TRP_ARCHIVE_VALUE(archive, frame->duration);
    TRP_ARCHIVE_VALUE(archive, frame->texture);
    TRP_ARCHIVE_VALUE(archive, frame->x);
    TRP_ARCHIVE_VALUE(archive, frame->y);
    TRP_ARCHIVE_VALUE(archive, frame->width);
    TRP_ARCHIVE_VALUE(archive, frame->height);
    TRP_ARCHIVE_VALUE(archive, frame->rotated);
    TRP_ARCHIVE_VALUE(archive, frame->full_width);
    TRP_ARCHIVE_VALUE(archive, frame->full_height);
    TRP_ARCHIVE_VALUE(archive, frame->offset_x);
    TRP_ARCHIVE_VALUE(archive, frame->offset_y);
    TRP_ARCHIVE_VALUE(archive, frame->pivot_x);
    TRP_ARCHIVE_VALUE(archive, frame->pivot_y);

    trp_error problem;
    if (trp_archive_loading(archive) && trp_archive_ok(archive) &&
        trp_sprite_frame_finish(asset, frame, TRP_ERR_CORRUPT, &problem) != TRP_OK)
        trp_archive_require(archive, false, problem.message);
}

static void archive_clip(trp_archive *archive, const trp_asset *asset, trp_sprite_clip *clip)
{
    trp_archive_string(archive, &clip->name);
    TRP_ARCHIVE_VALUE(archive, clip->mode);
    TRP_ARCHIVE_VALUE(archive, clip->repeat_count);
    TRP_ARCHIVE_VALUE(archive, clip->key_count);
    trp_sprite_key *keys = (trp_sprite_key *)clip->keys;
    TRP_ARCHIVE_ARRAY(archive, keys, clip->key_count);

    trp_error problem;
    if (trp_archive_loading(archive) && trp_archive_ok(archive) &&
        trp_sprite_clip_finish(asset, clip, keys, TRP_ERR_CORRUPT, &problem) != TRP_OK)
        trp_archive_require(archive, false, problem.message);
}

static void archive_slice(trp_archive *archive, trp_sprite_slice *slice)
{
    trp_archive_string(archive, &slice->name);
    TRP_ARCHIVE_VALUE(archive, slice->first_frame);
    TRP_ARCHIVE_VALUE(archive, slice->x);
    TRP_ARCHIVE_VALUE(archive, slice->y);
    TRP_ARCHIVE_VALUE(archive, slice->width);
    TRP_ARCHIVE_VALUE(archive, slice->height);
    TRP_ARCHIVE_VALUE(archive, slice->center_x);
    TRP_ARCHIVE_VALUE(archive, slice->center_y);
    TRP_ARCHIVE_VALUE(archive, slice->center_width);
    TRP_ARCHIVE_VALUE(archive, slice->center_height);
    TRP_ARCHIVE_VALUE(archive, slice->has_pivot);
    TRP_ARCHIVE_VALUE(archive, slice->pivot_x);
    TRP_ARCHIVE_VALUE(archive, slice->pivot_y);
}

void trp_archive_sprites(trp_archive *archive, trp_asset *asset)
{
    trp_asset_info *info = &asset->info;
    TRP_ARCHIVE_TABLE(archive, asset->sprite_frames, info->sprite_frame_count);
    for (uint32_t i = 0; i < info->sprite_frame_count; i++)
        archive_frame(archive, asset, &asset->sprite_frames[i]);

    TRP_ARCHIVE_TABLE(archive, asset->sprite_clips, info->sprite_clip_count);
    trp_archive_require(archive, info->sprite_clip_count <= TRP_MAX_CLIPS, "too many sprite clips");
    for (uint32_t i = 0; i < info->sprite_clip_count; i++)
        archive_clip(archive, asset, &asset->sprite_clips[i]);

    TRP_ARCHIVE_TABLE(archive, asset->sprite_slices, info->sprite_slice_count);
    for (uint32_t i = 0; i < info->sprite_slice_count; i++)
        archive_slice(archive, &asset->sprite_slices[i]);
}

void trp_archive_sprite_events(trp_archive *archive, trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.sprite_clip_count; i++) {
        trp_sprite_clip *clip = &asset->sprite_clips[i];
        TRP_ARCHIVE_TABLE(archive, clip->events, clip->event_count);
        trp_sprite_event *events = (trp_sprite_event *)clip->events;
        for (uint32_t k = 0; k < clip->event_count; k++) {
            trp_archive_string(archive, &events[k].name);
            TRP_ARCHIVE_VALUE(archive, events[k].key);
            trp_archive_require(archive,
                                events[k].key < clip->key_count && (k == 0 || events[k - 1].key <= events[k].key),
                                "a sprite's events are out of order");
        }
    }
}

bool trp_has_sprite_events(const trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.sprite_clip_count; i++) {
        if (asset->sprite_clips[i].event_count != 0)
            return true;
    }
    return false;
}

void trp_archive_timelines(trp_archive *archive, trp_asset *asset)
{
    uint32_t count = asset->info.clip_count;
    TRP_ARCHIVE_TABLE(archive, asset->timelines, count);
    trp_archive_require(archive, count == asset->info.clip_count && asset->info.joint_count == 0,
                        "the sprites' timelines do not suit the clips");
    for (uint32_t i = 0; i < count; i++) {
        trp_timeline *timeline = &asset->timelines[i];
        TRP_ARCHIVE_TABLE(archive, timeline->facings, timeline->facing_count);
        trp_archive_require(archive, timeline->facing_count != 0, "a timeline has no sprites");
        for (uint32_t k = 0; k < timeline->facing_count; k++) {
            TRP_ARCHIVE_VALUE(archive, timeline->facings[k].clip);
            TRP_ARCHIVE_VALUE(archive, timeline->facings[k].degrees);
            trp_archive_require(archive, timeline->facings[k].clip < asset->info.sprite_clip_count,
                                "a timeline shows no known sprite clip");
        }
    }
}

bool trp_has_timelines(const trp_asset *asset)
{
    return asset->timelines != NULL;
}
