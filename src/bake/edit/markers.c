/* Puts the events and footfalls that the import options give on the baked clips. */
#include <string.h>

#include <troupe/events.h>

#include "bake/edit/stages.h"

/* All of a clip's footfalls are set together, at the first of them. */
static trp_status set_footfalls(const trp_reader *reader, trp_asset *asset, uint32_t clip, uint32_t first)
{
    const trp_clip_marker *markers = reader->desc->markers;
    float times_s[TRP_MAX_FOOTFALLS + 1]; /* one too many is enough to be refused */
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->desc->marker_count && count < TRP_COUNT_OF(times_s); i++) {
        if (markers[i].event || strcmp(markers[i].clip, markers[first].clip) != 0)
            continue;
        if (i < first)
            return TRP_OK;
        times_s[count++] = (float)markers[i].time_s;
    }
    return trp_asset_set_footfalls(asset, clip, times_s, count, reader->err);
}

trp_status trp_mark_clips(const trp_reader *reader, trp_asset *asset)
{
    for (uint32_t i = 0; i < reader->desc->marker_count; i++) {
        const trp_clip_marker *marker = &reader->desc->markers[i];
        const uint32_t clip = trp_asset_find_clip(asset, marker->clip);
        if (clip == TRP_NONE)
            return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there is no clip named '%s' to mark", marker->clip);
        TRP_TRY(marker->event ? trp_asset_add_event(asset, clip, marker->event, (float)marker->time_s, reader->err)
                              : set_footfalls(reader, asset, clip, i));
    }
    return TRP_OK;
}
