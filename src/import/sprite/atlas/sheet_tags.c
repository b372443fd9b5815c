#include "import/sprite/atlas/sheet_tags.h"

#include <string.h>

#include "import/sprite/atlas/sheet_runs.h"
#include "import/sprite/frame_names.h"

typedef struct matcher {
    trp_reader *reader;
    const trp_sheet_tags *tags;
    trp_sheet_runs runs;
    uint32_t last_tagged; /* the highest frame number in any tag */
} matcher;

static uint32_t last_number(const matcher *m, const trp_sheet_run *run)
{
    return m->runs.numbers[run->first + run->count - 1];
}

/* Frames first to end - 1. A further layer's clip has the layer's name too. */
static trp_status add_clip(const matcher *m, trp_tag tag, const char *layer, uint32_t first, uint32_t end)
{
    if (first >= end)
        return trp_warn(m->reader, "left out the tag '%s': the sheet has none of its frames", tag.name);
    if (layer)
        tag.name = trp_arena_printf(m->reader->arena, "%s (%s)", tag.name, layer);
    tag.from = first;
    tag.to = end - 1;
    return tag.name ? trp_add_tag(m->reader, &tag) : TRP_FAIL_MEMORY(m->reader->err);
}

static trp_status add_by_number(const matcher *m, const trp_tag *tag, const trp_sheet_run *run, const char *layer)
{
    return add_clip(m, *tag, layer, trp_frame_from_number(&m->runs, run, tag->from),
                    trp_frame_from_number(&m->runs, run, (uint64_t)tag->to + 1));
}

static void move_slices(const matcher *m, const trp_sheet_run *run)
{
    const trp_source *source = m->reader->source;
    trp_sprite_slice *slices = source->sprite_slices.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->sprite_slices.count; i++) {
        trp_sprite_slice slice = slices[i];
        slice.first_frame = trp_frame_from_number(&m->runs, run, slice.first_frame);
        /* A key on a frame that was left out gives way to the next. */
        kept -= kept > 0 && slices[kept - 1].name == slice.name && slices[kept - 1].first_frame == slice.first_frame;
        slices[kept++] = slice;
    }
    m->reader->source->sprite_slices.count = kept;
}

static void move_events(const matcher *m, const trp_sheet_run *run)
{
    const trp_source *source = m->reader->source;
    for (uint32_t i = 0; i < source->sprite_events.count; i++)
        source->sprite_events.items[i].frame =
            trp_frame_from_number(&m->runs, run, source->sprite_events.items[i].frame);
}

/* One sprite, or tags that someone has made to count through the whole sheet. */
static trp_status match_whole_sheet(const matcher *m)
{
    const trp_source_frame *frames = m->reader->source->sprite_frames.items;
    const trp_sheet_run all = {.count = m->reader->source->sprite_frames.count};
    const bool has_gaps = last_number(m, &all) - m->runs.numbers[0] >= all.count;
    const bool renumbered = !m->tags->from_aseprite || (m->tags->may_be_renumbered && m->last_tagged == all.count - 1);
    const bool overruns = m->last_tagged >= all.count && last_number(m, &all) >= all.count;
    if (m->runs.numbers_rise && (overruns || (has_gaps && !renumbered))) {
        for (uint32_t i = 0; i < m->tags->count; i++)
            TRP_TRY(add_by_number(m, &m->tags->items[i], &all, NULL));
        move_slices(m, &all);
        move_events(m, &all);
        return trp_warn(m->reader,
                        "the export left frames out, as Ignore Empty does, so tags and slices are matched by "
                        "the numbers in the frames' names");
    }

    for (uint32_t i = 0; i < m->tags->count; i++)
        TRP_TRY(trp_add_tag(m->reader, &m->tags->items[i]));
    /* A formatter that sorts keys puts 10 before 2. */
    for (uint32_t i = 1; i < all.count; i++) {
        if (trp_counts_down(&frames[i - 1], &frames[i]))
            return trp_warn(m->reader, "frame '%s' is out of order, and tags count frames as the file lists them",
                            frames[i].frame.name);
    }
    return TRP_OK;
}

/* The run after a sprite's last layer. */
static uint32_t next_sprite(const matcher *m, uint32_t run)
{
    const trp_sheet_run *runs = m->runs.list.items;
    uint32_t next = run + 1;
    while (next < m->runs.list.count && strcmp(runs[next].title, runs[run].title) == 0 &&
           (*runs[next].layer != '\0' || *runs[next].tag != '\0'))
        next++;
    return next;
}

static bool has_frames_for(const matcher *m, uint32_t sprite, const trp_tag *tag)
{
    const uint32_t end = next_sprite(m, sprite);
    for (const trp_sheet_run *run = m->runs.list.items + sprite; run < m->runs.list.items + end; run++) {
        if (*run->tag != '\0' ? strcmp(run->tag, tag->name) == 0 : tag->to <= last_number(m, run))
            return true;
    }
    return false;
}

/* Tags are listed sprite by sprite, and each sprite's by their first frame. Their names may start with its title. */
static uint32_t choose_sprite(const matcher *m, uint32_t current, const trp_tag *tag, const trp_tag *before)
{
    const bool starts_afresh =
        before && (tag->from < before->from || (tag->from == before->from && tag->to >= before->to) ||
                   strcmp(tag->name, before->name) == 0);
    uint32_t chosen = TRP_NONE;
    size_t longest_title = 0;
    for (uint32_t sprite = current; sprite < m->runs.list.count; sprite = next_sprite(m, sprite)) {
        const char *title = m->runs.list.items[sprite].title;
        const bool is_named = strlen(title) > longest_title && strncmp(tag->name, title, strlen(title)) == 0;
        if (is_named)
            longest_title = strlen(title);
        if (is_named || (chosen == TRP_NONE && !(sprite == current && starts_afresh) && has_frames_for(m, sprite, tag)))
            chosen = sprite;
    }
    return chosen != TRP_NONE ? chosen : current;
}

static trp_status add_for_each_layer(const matcher *m, uint32_t sprite, const trp_tag *tag)
{
    const uint32_t end = next_sprite(m, sprite);
    bool added = false;
    for (const trp_sheet_run *run = m->runs.list.items + sprite; run < m->runs.list.items + end; run++) {
        const char *layer = added ? run->layer : NULL;
        if (*run->tag == '\0')
            TRP_TRY(add_by_number(m, tag, run, layer));
        else if (strcmp(run->tag, tag->name) == 0)
            TRP_TRY(add_clip(m, *tag, layer, run->first, run->first + run->count));
        else
            continue;
        if (layer)
            TRP_TRY(trp_warn(m->reader,
                             "the sheet was exported with Split Layers, so a tag plays one layer, and each "
                             "further layer has clips such as 'TAG (%s)'",
                             layer));
        added = true;
    }
    return added ? TRP_OK : add_clip(m, *tag, NULL, 0, 0);
}

static trp_status match_each_run(const matcher *m)
{
    /* Each tag looks at every run. */
    TRP_TRY(trp_reserve_decompressed(m->reader, (uint64_t)m->tags->count * m->runs.list.count * sizeof(trp_sheet_run)));
    uint32_t sprite = 0;
    for (uint32_t i = 0; i < m->tags->count; i++) {
        const trp_tag *tag = &m->tags->items[i];
        sprite = choose_sprite(m, sprite, tag, i > 0 ? tag - 1 : NULL);
        TRP_TRY(add_for_each_layer(m, sprite, tag));
    }
    if (sprite != 0)
        TRP_TRY(trp_warn(m->reader, "the sheet holds several sprites, and does not say whose each tag is: they are "
                                    "matched by name and order"));
    const trp_source *source = m->reader->source;
    if (m->runs.list.count == 1)
        move_events(m, m->runs.list.items);
    if (m->runs.list.count == 1 || (source->sprite_slices.count == 0 && source->sprite_events.count == 0))
        return TRP_OK;
    return trp_warn(
        m->reader,
        "slices and events count frames from the sheet's start, though it holds several sprites, layers or tags");
}

trp_status trp_add_sheet_tags(trp_reader *reader, const trp_sheet_tags *tags)
{
    matcher m = {.reader = reader, .tags = tags};
    TRP_TRY(trp_find_sheet_runs(reader, &m.runs));
    for (uint32_t i = 0; i < tags->count; i++)
        m.last_tagged = TRP_MAX(m.last_tagged, tags->items[i].to);

    /* Tags count within runs if names say so, or if numbers start afresh and one run is long enough for them all. */
    bool names_tags = false, one_run_suffices = false, names_differ = false;
    const trp_sheet_run *runs = m.runs.list.items;
    for (const trp_sheet_run *run = runs; run < runs + m.runs.list.count; run++) {
        names_tags |= *run->tag != '\0' && tags->from_aseprite;
        names_differ |= strcmp(run->title, runs->title) != 0 || strcmp(run->layer, runs->layer) != 0;
        const bool counts_from_zero = m.runs.numbers[run->first] == 0 || *run->layer != '\0';
        one_run_suffices |= m.last_tagged < run->count ||
                            (counts_from_zero && tags->from_aseprite && m.last_tagged <= last_number(&m, run));
    }
    const bool has_layers = *runs->layer != '\0' && names_differ && tags->from_aseprite;
    const bool by_runs = names_tags || (names_differ && one_run_suffices &&
                                        (has_layers || (tags->from_aseprite && !m.runs.numbers_rise)));
    return by_runs ? match_each_run(&m) : match_whole_sheet(&m);
}
