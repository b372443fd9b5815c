/* Blender keeps its timeline's times, so a clip from frame 1 or 101 first stands still, in every loop. */
#include "bake/prepare/trim.h"

#include <math.h>
#include <string.h>

#include "import/side_file.h"

/* Less is rounding. */
static const double SHORTEST_WAIT_S = 1e-3;

/* A track of one key holds it throughout, so its time says nothing. */
static double first_key_time(const trp_source_clip *clip)
{
    double first_s = INFINITY;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        if (clip->tracks.items[i].key_count > 1)
            first_s = fmin(first_s, clip->tracks.items[i].times[0]);
    }
    return first_s <= clip->duration_s ? first_s : 0;
}

static bool shift(trp_source_track *track, double start_s, trp_arena *arena)
{
    double *times = TRP_NEW(arena, double, track->key_count);
    if (!times)
        return false;
    for (uint32_t key = 0; key < track->key_count; key++)
        times[key] = track->times[key] - start_s;
    track->times = times;
    return true;
}

static bool start_at(trp_source_clip *clip, double start_s, trp_arena *arena)
{
    trp_source_track before = {0}; /* tracks that shared their times still do */
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        trp_source_track *track = &clip->tracks.items[i];
        if (i > 0 && track->times == before.times && track->key_count == before.key_count) {
            track->times = track[-1].times;
            continue;
        }
        before = *track;
        if (!shift(track, start_s, arena))
            return false;
    }
    for (uint32_t i = 0; i < clip->curves.count; i++) {
        if (!shift(&clip->curves.items[i].track, start_s, arena))
            return false;
    }
    clip->duration_s -= start_s;
    return true;
}

/* A further file's only clip has yet to take that file's name. */
static bool is_to_be_trimmed(const trp_reader *reader, const trp_source_clip *clip, const char *file_stem)
{
    const trp_import_desc *desc = reader->desc;
    for (uint32_t i = 0; i < desc->trimmed_clip_count; i++) {
        const char *name = desc->trimmed_clips[i];
        if ((clip->name && strcmp(name, clip->name) == 0) ||
            (reader->source->clips.count == 1 && strcmp(name, file_stem) == 0))
            return true;
    }
    return desc->flags & TRP_IMPORT_TRIM;
}

trp_status trp_trim_clips(trp_reader *reader)
{
    const char *file_stem = trp_path_stem(reader->arena, reader->path);
    if (!file_stem)
        return TRP_FAIL_MEMORY(reader->err);
    const trp_source_clip *latest = NULL;
    uint32_t late_count = 0;
    for (uint32_t i = 0; i < reader->source->clips.count; i++) {
        trp_source_clip *clip = &reader->source->clips.items[i];
        const double start_s = first_key_time(clip);
        if (start_s < SHORTEST_WAIT_S)
            continue;
        if (!is_to_be_trimmed(reader, clip, file_stem)) {
            latest = latest && first_key_time(latest) >= start_s ? latest : clip;
            late_count++;
        } else if (!start_at(clip, start_s, reader->arena)) {
            return TRP_FAIL_MEMORY(reader->err);
        }
    }
    if (!latest)
        return TRP_OK;
    return trp_warn(reader,
                    "clip '%s' stands still until its first key at %.3g s%s: --trim starts each clip at its first key",
                    latest->name, first_key_time(latest), late_count > 1 ? ", and others start late too" : "");
}
