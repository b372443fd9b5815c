#include "asset/clip/footfalls.h"

#include <string.h>

#include "asset/clip/curves.h"
#include "asset/clip/marks.h"

bool trp_mark_footfalls(trp_clip *clip, const trp_phase *phases, uint32_t count, trp_arena *arena)
{
    trp_footfall *list = TRP_NEW(arena, trp_footfall, count);
    if (!list)
        return false;
    uint32_t earliest = 0;
    for (uint32_t i = 0; i < count; i++)
        earliest = phases[i] < phases[earliest] ? i : earliest;
    for (uint32_t i = 0; i < count; i++)
        list[i] = (trp_footfall){trp_phase_seconds(clip, phases[(earliest + i) % count]), (earliest + i) % count % 2};
    trp_clip marked = *clip;
    memcpy(marked.footfalls, phases, count * sizeof *phases);
    marked.footfall_count = marked.info.footfall_count = count;
    marked.info.footfalls = list;
    marked.footfalls_were_found = false;
    if (!trp_list_marks(&marked, arena))
        return false;
    *clip = marked;
    return true;
}

bool trp_take_found_footfalls(trp_clip *clip, const trp_footfall *found, uint32_t count, trp_arena *arena)
{
    clip->info.footfalls = found;
    clip->info.footfall_count = count;
    clip->footfalls_were_found = true;
    bool is_gait = count <= TRP_MAX_FOOTFALLS;
    uint32_t first = 0;
    for (uint32_t i = 0; is_gait && i < count; i++) {
        first = found[i].leg < found[first].leg ? i : first;
        is_gait = found[i].leg != found[(i + 1) % count].leg && found[i].time_s < clip->info.duration_s &&
                  (i == 0 || found[i].time_s - found[i - 1].time_s > 1e-6 * clip->info.duration_s);
    }
    clip->footfall_count = is_gait ? count : 0;
    for (uint32_t i = 0; i < clip->footfall_count; i++)
        clip->footfalls[i] = trp_phase_at(found[(first + i) % count].time_s, clip->info.duration_s) % TRP_PHASE_END;
    return trp_list_marks(clip, arena);
}
