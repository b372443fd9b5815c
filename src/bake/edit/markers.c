/* Puts the events and footfalls that the import options give on the baked clips. */
#include <string.h>

#include <troupe/events.h>

#include "bake/edit/stages.h"
#include "base/desc.h"

/* All of a clip's footfalls are set together, at the first of them. */
static trp_status set_footfalls(const trp_import_desc *desc, trp_asset *asset, uint32_t clip, uint32_t first,
                                trp_error *err)
{
    const trp_clip_marker *markers = desc->markers;
    float times_s[TRP_MAX_FOOTFALLS + 1]; /* one too many is enough to be refused */
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->marker_count && count < TRP_COUNT_OF(times_s); i++) {
        if (markers[i].event || strcmp(markers[i].clip, markers[first].clip) != 0)
            continue;
        if (i < first)
            return TRP_OK;
        times_s[count++] = (float)markers[i].time_s;
    }
    return trp_asset_set_footfalls(asset, clip, times_s, count, err);
}

static bool is_mirror(const trp_import_desc *desc, const char *clip)
{
    trp_edit_desc edit;
    if (TRP_DESC_COPY(trp_edit_desc, &edit, desc->edit, NULL) != TRP_OK || !edit.clips)
        return false;
    for (const trp_clip_edit *item = edit.clips; item != edit.clips + edit.clip_count; item++) {
        if (item->mirror_of && item->clip && strcmp(item->clip, clip) == 0)
            return true;
    }
    return false;
}

trp_status trp_mark_clips(const trp_import_desc *desc, bool of_mirrors, trp_asset *asset, trp_error *err)
{
    for (uint32_t i = 0; i < desc->marker_count; i++) {
        const trp_clip_marker *marker = &desc->markers[i];
        if (is_mirror(desc, marker->clip) != of_mirrors)
            continue;
        const uint32_t clip = trp_asset_find_clip(asset, marker->clip);
        if (clip == TRP_NONE)
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "there is no clip named '%s' to mark", marker->clip);
        TRP_TRY(marker->event ? trp_asset_add_event(asset, clip, marker->event, (float)marker->time_s, err)
                              : set_footfalls(desc, asset, clip, i, err));
    }
    return TRP_OK;
}
