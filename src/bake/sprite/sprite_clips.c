#include "bake/sprite/sprite_clips.h"

#include <stdlib.h>
#include <string.h>

#include "asset/sprites.h"
#include "import/sprite/frame_names.h"
#include "import/sprite/sprites.h"

typedef struct numbered_frame {
    trp_numbered_name name;
    const char *origin;
    uint32_t frame;
    uint32_t group;     /* the first frame of its clip in the source */
    bool shares_a_stem; /* with a clip from another origin */
} numbered_frame;

static int compare_indices(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_origins(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "");
}

static int by_number(const void *left, const void *right)
{
    const numbered_frame *a = left, *b = right;
    const int order = trp_compare_numbers(&a->name, &b->name);
    return order ? order : compare_indices(a->frame, b->frame);
}

static int by_stem(const void *left, const void *right)
{
    const int order = trp_compare_stems(&((const numbered_frame *)left)->name, &((const numbered_frame *)right)->name);
    return order ? order : by_number(left, right);
}

static int by_origin(const void *left, const void *right)
{
    return compare_origins(((const numbered_frame *)left)->origin, ((const numbered_frame *)right)->origin);
}

static int by_group(const void *left, const void *right)
{
    const int order = compare_indices(((const numbered_frame *)left)->group, ((const numbered_frame *)right)->group);
    return order ? order : by_number(left, right);
}

/* The frames of one stem, in order of number. One clip may be spread over several atlases or folders, but not if they
 * repeat a number, or if only the folders name anything. */
static void group_stem(numbered_frame *frames, uint32_t count)
{
    bool apart = false;
    for (uint32_t i = 1; i < count && !apart; i++)
        apart = by_origin(&frames[i - 1], &frames[i]) != 0 &&
                (frames->name.stem_length == 0 || trp_compare_numbers(&frames[i - 1].name, &frames[i].name) == 0);
    if (apart)
        qsort(frames, count, sizeof *frames, by_origin);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t group = TRP_NONE;
        for (; end < count && (!apart || by_origin(&frames[first], &frames[end]) == 0); end++)
            group = TRP_MIN(group, frames[end].frame);
        for (uint32_t i = first; i < end; i++) {
            frames[i].group = group;
            frames[i].shares_a_stem = apart;
        }
    }
}

static trp_status add_group(trp_reader *reader, const numbered_frame *frames, uint32_t count, bool stem_is_generic)
{
    const trp_numbered_name *name = &frames->name;
    trp_source_sprite_clip clip = {.name = frames->shares_a_stem ? frames->origin : TRP_DEFAULT_SPRITE_CLIP,
                                   .origin = frames->origin,
                                   .frame_count = count};
    if (name->stem_length != 0 && !(frames->shares_a_stem && stem_is_generic))
        clip.name = trp_arena_string(reader->arena, name->stem, name->stem_length);
    clip.frames = TRP_NEW(reader->arena, uint32_t, count);
    if (!clip.name || !clip.frames)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++)
        clip.frames[i] = frames[i].frame;
    return trp_add_sprite_clip(reader, &clip);
}

static trp_status group_numbered_frames(trp_reader *reader)
{
    const trp_source *source = reader->source;
    numbered_frame *numbered = TRP_NEW(reader->arena, numbered_frame, source->sprite_frames.count);
    if (!numbered)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        const trp_source_frame *frame = &source->sprite_frames.items[i];
        if (frame->groups_by_name && frame->frame.name) {
            numbered[count] = (numbered_frame){trp_split_numbered_name(frame), frame->origin, .frame = i};
            count += numbered[count].name.digits != NULL;
        }
    }

    qsort(numbered, count, sizeof *numbered, by_stem);
    /* In idle/frame_1.png and run/frame_1.png it is the folders that name the clips. */
    const bool stem_is_generic =
        count != 0 && source->textures.count == 0 && trp_same_stem(&numbered->name, &numbered[count - 1].name);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && trp_same_stem(&numbered[end].name, &numbered[first].name))
            end++;
        group_stem(numbered + first, end - first);
    }
    qsort(numbered, count, sizeof *numbered, by_group);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && numbered[end].group == numbered[first].group)
            end++;
        TRP_TRY(add_group(reader, numbered + first, end - first, stem_is_generic));
    }
    return TRP_OK;
}

static int by_name_and_place(const void *left, const void *right)
{
    const trp_source_sprite_clip *a = *(trp_source_sprite_clip *const *)left,
                                 *b = *(trp_source_sprite_clip *const *)right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

/* Without `rename`, it warns of the names that still repeat. */
static trp_status look_for_repeats(trp_reader *reader, trp_source_sprite_clip **clips, bool rename)
{
    const uint32_t count = reader->source->sprite_clips.count;
    qsort(clips, count, sizeof(trp_source_sprite_clip *), by_name_and_place);
    for (uint32_t first = 0, i = 1; i < count; i++) {
        trp_source_sprite_clip *clip = clips[i];
        if (strcmp(clip->name, clips[first]->name) != 0) {
            first = i;
        } else if (!rename) {
            TRP_TRY(trp_warn(reader, "several clips are called '%s', and a look-up finds the first", clip->name));
        } else if (compare_origins(clip->origin, clips[first]->origin) != 0) {
            clip->name = trp_arena_printf(reader->arena, "%s/%s", clip->origin, clip->name);
            if (!clip->name)
                return TRP_FAIL_MEMORY(reader->err);
            TRP_TRY(trp_warn(reader, "the name '%s' is taken, so a later clip is called '%s'", clips[first]->name,
                             clip->name));
        }
    }
    return TRP_OK;
}

trp_status trp_complete_sprite_clips(trp_reader *reader)
{
    const trp_source *source = reader->source;
    TRP_TRY(group_numbered_frames(reader));
    if (source->sprite_clips.count == 0) {
        const uint32_t count = TRP_MIN(source->sprite_frames.count, TRP_MAX_SPRITE_KEYS);
        if (count != source->sprite_frames.count)
            TRP_TRY(trp_warn(reader, "the clip '" TRP_DEFAULT_SPRITE_CLIP "' has only the first %u frames", count));
        return trp_add_sprite_run(reader, (trp_source_sprite_clip){.name = TRP_DEFAULT_SPRITE_CLIP}, 0, count - 1);
    }

    trp_source_sprite_clip **clips = TRP_NEW(reader->arena, trp_source_sprite_clip *, source->sprite_clips.count);
    if (!clips)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < source->sprite_clips.count; i++)
        clips[i] = &source->sprite_clips.items[i];
    TRP_TRY(look_for_repeats(reader, clips, true));
    return look_for_repeats(reader, clips, false);
}
