#include "import/sprite/atlas/sheet_runs.h"

#include <string.h>

#include "import/sprite/frame_names.h"

enum {
    MOST_DIGITS = 9
};

static uint32_t number_of(const trp_numbered_name *name, uint32_t otherwise)
{
    if (!name->digits || name->digit_count > MOST_DIGITS)
        return otherwise;
    uint32_t number = 0;
    for (size_t i = 0; i < name->digit_count; i++)
        number = number * 10 + (uint32_t)(name->digits[i] - '0');
    return number;
}

static trp_status start_run(trp_reader *reader, const trp_numbered_name *name, uint32_t frame, trp_sheet_runs *runs)
{
    trp_sheet_run *run = TRP_PUSH(reader->scratch, &runs->list);
    char *title = trp_arena_string(reader->scratch, name->stem, name->stem_length);
    if (!run || !title)
        return TRP_FAIL_MEMORY(reader->err);
    *run = (trp_sheet_run){.first = frame, .title = title, .layer = "", .tag = ""};
    char *extension = strrchr(title, '.');
    if (!name->digits && extension && (strcmp(extension, ".aseprite") == 0 || strcmp(extension, ".ase") == 0))
        *extension = '\0';

    char *tag = strstr(title, " #");
    if (tag) {
        *tag = '\0';
        run->tag = tag + 2;
    }
    char *layer = strstr(title, " ("), *end = strrchr(title, ')');
    if (layer && end && end[1] == '\0') {
        *layer = *end = '\0';
        run->layer = layer + 2;
    }
    return TRP_OK;
}

trp_status trp_find_sheet_runs(trp_reader *reader, trp_sheet_runs *runs)
{
    const trp_source *source = reader->source;
    *runs = (trp_sheet_runs){.numbers = TRP_NEW(reader->scratch, uint32_t, source->sprite_frames.count),
                             .numbers_rise = true};
    if (!runs->numbers)
        return TRP_FAIL_MEMORY(reader->err);
    trp_numbered_name before = {0};
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        const trp_numbered_name name = trp_split_numbered_name(&source->sprite_frames.items[i]);
        const bool same_stem = i > 0 && trp_same_stem(&name, &before);
        runs->numbers[i] = number_of(&name, same_stem ? runs->numbers[i - 1] + 1 : 0);
        const bool rises = i > 0 && runs->numbers[i] > runs->numbers[i - 1];
        runs->numbers_rise &= i == 0 || rises;
        if (!same_stem || !rises)
            TRP_TRY(start_run(reader, &name, i, runs));
        runs->list.items[runs->list.count - 1].count++;
        before = name;
    }
    return TRP_OK;
}

uint32_t trp_frame_from_number(const trp_sheet_runs *runs, const trp_sheet_run *run, uint64_t number)
{
    uint32_t low = run->first, high = run->first + run->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (runs->numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
