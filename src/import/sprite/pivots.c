#include "import/sprite/pivots.h"

#include <string.h>

static const char *usual_slice(const trp_source *source)
{
    const char *name = NULL;
    for (uint32_t i = 0; i < source->sprite_slices.count; i++) {
        const trp_sprite_slice *slice = &source->sprite_slices.items[i];
        if (slice->has_pivot && (!name || strcmp(slice->name, "pivot") == 0))
            name = slice->name;
    }
    return name;
}

/* A hidden key leaves the pivot where it was. A slice without a pivot has its middle. */
static trp_status follow_slice(trp_reader *reader, const char *name)
{
    trp_source *source = reader->source;
    const trp_sprite_slice **starting = TRP_NEW(reader->scratch, const trp_sprite_slice *, source->sprite_frames.count);
    if (!starting)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < source->sprite_slices.count; i++) {
        const trp_sprite_slice *slice = &source->sprite_slices.items[i];
        if (slice->width != 0 && slice->first_frame < source->sprite_frames.count && !starting[slice->first_frame] &&
            (slice->has_pivot || reader->desc->pivot) && strcmp(slice->name, name) == 0)
            starting[slice->first_frame] = slice;
    }

    const trp_sprite_slice *key = NULL;
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        trp_source_frame *frame = &source->sprite_frames.items[i];
        key = starting[i] ? starting[i] : key;
        if (key && (!frame->has_pivot || reader->desc->pivot)) {
            frame->frame.pivot_x = (float)key->x + (key->has_pivot ? (float)key->pivot_x : 0.5F * (float)key->width);
            frame->frame.pivot_y = (float)key->y + (key->has_pivot ? (float)key->pivot_y : 0.5F * (float)key->height);
        }
    }
    return TRP_OK;
}

trp_status trp_choose_pivots(trp_reader *reader)
{
    const char *chosen = reader->desc->pivot;
    for (uint32_t i = 0; chosen && strcmp(chosen, TRP_CENTER_PIVOT) == 0 && i < reader->source->sprite_frames.count;
         i++) {
        trp_sprite_frame *frame = &reader->source->sprite_frames.items[i].frame;
        frame->pivot_x = 0.5F * (float)frame->full_width;
        frame->pivot_y = 0.5F * (float)frame->full_height;
    }
    const char *name = chosen ? chosen : usual_slice(reader->source);
    if (name && !chosen && strcmp(name, "pivot") != 0)
        TRP_TRY(trp_warn(
            reader, "guessed that the slice '%s' is the pivot: choose with --pivot SLICE or --pivot center", name));
    return name ? follow_slice(reader, name) : TRP_OK;
}

trp_status trp_check_chosen_pivot(const trp_reader *reader)
{
    const char *chosen = reader->desc->pivot;
    bool found = !chosen || strcmp(chosen, TRP_CENTER_PIVOT) == 0;
    for (uint32_t i = 0; !found && i < reader->source->sprite_slices.count; i++)
        found = strcmp(reader->source->sprite_slices.items[i].name, chosen) == 0;
    return found ? TRP_OK : TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "there is no slice '%s' to be the pivot", chosen);
}
