#include "import/sprite/frame_names.h"

#include <stdlib.h>
#include <string.h>

#include "import/bytes.h"
#include "import/sprite/sprites.h"

typedef struct numbered_frame {
    trp_numbered_name name;
    uint32_t frame;
    uint32_t group; /* the first frame in the file that has this stem */
} numbered_frame;

trp_numbered_name trp_split_numbered_name(const char *name)
{
    const char *end = name + strlen(name);
    const char *extension = end;
    while (extension > name && trp_is_letter(extension[-1]))
        extension--;
    if (extension < end && extension > name && extension[-1] == '.')
        end = extension - 1;
    if (end > name && end[-1] == ')')
        end--;

    const char *digits = end;
    while (digits > name && trp_is_digit(digits[-1]))
        digits--;
    if (digits == end)
        return (trp_numbered_name){.stem = name, .stem_length = strlen(name)};
    const char *stem_end = digits;
    while (stem_end > name && strchr(" _-./#(", stem_end[-1]))
        stem_end--;
    while (digits < end && *digits == '0')
        digits++;
    return (trp_numbered_name){name, (size_t)(stem_end - name), digits, (size_t)(end - digits)};
}

/* Shorter first, which for digits is the order of their values, however many there are. */
static int compare_text(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length != b_length ? (a_length < b_length ? -1 : 1) : memcmp(a, b, a_length);
}

bool trp_same_stem(const trp_numbered_name *a, const trp_numbered_name *b)
{
    return compare_text(a->stem, a->stem_length, b->stem, b->stem_length) == 0;
}

bool trp_counts_down(const char *a, const char *b)
{
    const trp_numbered_name first = trp_split_numbered_name(a), second = trp_split_numbered_name(b);
    return first.digits && second.digits && trp_same_stem(&first, &second) &&
           compare_text(second.digits, second.digit_count, first.digits, first.digit_count) < 0;
}

static int compare_indices(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int by_stem(const void *left, const void *right)
{
    const numbered_frame *a = left, *b = right;
    const int order = compare_text(a->name.stem, a->name.stem_length, b->name.stem, b->name.stem_length);
    return order ? order : compare_indices(a->frame, b->frame);
}

static int by_group_and_number(const void *left, const void *right)
{
    const numbered_frame *a = left, *b = right;
    if (a->group != b->group)
        return compare_indices(a->group, b->group);
    const int order = compare_text(a->name.digits, a->name.digit_count, b->name.digits, b->name.digit_count);
    return order ? order : compare_indices(a->frame, b->frame);
}

static trp_status add_group(trp_reader *reader, const numbered_frame *frames, uint32_t count)
{
    const trp_numbered_name *name = &frames[0].name;
    trp_source_sprite_clip clip = {.name = TRP_DEFAULT_SPRITE_CLIP, .frame_count = count};
    if (name->stem_length != 0)
        clip.name = trp_arena_string(reader->arena, name->stem, name->stem_length);
    clip.frames = TRP_NEW(reader->arena, uint32_t, count);
    if (!clip.name || !clip.frames)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++)
        clip.frames[i] = frames[i].frame;
    return trp_add_sprite_clip(reader, &clip);
}

trp_status trp_group_numbered_frames(trp_reader *reader)
{
    const trp_source *source = reader->source;
    numbered_frame *numbered = TRP_NEW(reader->arena, numbered_frame, source->sprite_frames.count);
    if (!numbered)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        const trp_source_frame *frame = &source->sprite_frames.items[i];
        if (frame->groups_by_name && frame->frame.name) {
            numbered[count] = (numbered_frame){.name = trp_split_numbered_name(frame->frame.name), .frame = i};
            count += numbered[count].name.digits != NULL;
        }
    }

    qsort(numbered, count, sizeof *numbered, by_stem);
    for (uint32_t i = 0; i < count; i++) {
        const bool continues = i > 0 && trp_same_stem(&numbered[i].name, &numbered[i - 1].name);
        numbered[i].group = continues ? numbered[i - 1].group : numbered[i].frame;
    }
    qsort(numbered, count, sizeof *numbered, by_group_and_number);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && numbered[end].group == numbered[first].group)
            end++;
        TRP_TRY(add_group(reader, numbered + first, end - first));
    }
    return TRP_OK;
}
