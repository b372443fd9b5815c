/* A mark is a place in a clip where something fires: an event, a footfall, or either end of a window. */
#ifndef TRP_ASSET_CLIP_MARKS_H
#define TRP_ASSET_CLIP_MARKS_H

#include "asset/asset.h"

/* In order of phase. A window's start comes before its end. */
static inline const trp_clip_event *trp_marks(const trp_clip *clip)
{
    return clip->marks ? clip->marks : clip->events;
}

static inline uint32_t trp_mark_count(const trp_clip *clip)
{
    return clip->marks ? clip->mark_count : clip->event_count;
}

/* A time that is a rounding away from the clip's end means the end. */
static inline trp_phase trp_mark_phase(const trp_clip *clip, float time_s)
{
    return time_s > 0 && time_s >= clip->info.duration_s * (1 - 1e-6) ? TRP_PHASE_END
                                                                      : trp_phase_at(time_s, clip->info.duration_s);
}

/* Into a table that has room, after any others at its phase. */
void trp_insert_mark(trp_clip_event *marks, uint32_t *count, trp_clip_event mark);

/* Call it once the windows or the footfalls have changed. False when memory runs out. */
bool trp_list_marks(trp_clip *clip, trp_arena *arena);

#endif
