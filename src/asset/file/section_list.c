#include "asset/file/section_list.h"

#include <string.h>

#include "asset/file/sections.h"

enum {
    TAG_SIZE = 4,
    SECTION_NEEDED = 1 /* a reader that does not know the section must refuse the file */
};

typedef struct section_header {
    char tag[TAG_SIZE];
    uint32_t flags;
    uint64_t size;
} section_header;

typedef struct section {
    char tag[TAG_SIZE + 1];
    uint32_t flags;
    void (*archive)(trp_archive *archive, trp_asset *asset);
    /* NULL for the sections that every file has. Any other is left out of a file that has no use for it, so that
     * earlier releases can still open that file. */
    bool (*is_used)(const trp_asset *asset);
} section;

/* In the order in which they are stored. A new one may go anywhere, but these never change places. */
/* clang-format off */
static const section sections[] = {
    {"INFO", SECTION_NEEDED, trp_archive_info, NULL},
    {"JNTS", SECTION_NEEDED, trp_archive_joints, NULL},
    {"BODY", 0, trp_archive_body_parts, trp_has_body_parts},
    {"MAPS", SECTION_NEEDED, trp_archive_clip_maps, trp_has_clip_maps},
    {"CLIP", SECTION_NEEDED, trp_archive_clips, NULL},
    {"MARK", 0, trp_archive_marks, trp_has_marks},
    {"PHYS", 0, trp_archive_body, trp_has_body},
    {"TEXS", SECTION_NEEDED, trp_archive_textures, NULL},
    {"MATS", SECTION_NEEDED, trp_archive_materials, NULL},
    {"MFLG", 0, trp_archive_material_flags, trp_has_material_flags},
    {"MESH", SECTION_NEEDED, trp_archive_meshes, NULL},
    {"LODS", SECTION_NEEDED, trp_archive_levels, NULL},
    {"SPRT", SECTION_NEEDED, trp_archive_sprites, NULL},
    {"SPEV", 0, trp_archive_sprite_events, trp_has_sprite_events},
    {"TIML", SECTION_NEEDED, trp_archive_timelines, trp_has_timelines},
    {"MODE", SECTION_NEEDED, trp_archive_clip_modes, trp_has_clip_modes},
    {"GRPH", SECTION_NEEDED, trp_archive_graph, trp_has_graph},
};
/* clang-format on */

void trp_save_sections(trp_archive *archive, const trp_asset *asset)
{
    for (const section *next = sections; next != sections + TRP_COUNT_OF(sections); next++) {
        if (next->is_used && !next->is_used(asset))
            continue;
        const size_t start = archive->at;
        archive->at += sizeof(section_header);
        next->archive(archive, (trp_asset *)asset);
        section_header head = {.flags = next->flags, .size = archive->at - start - sizeof head};
        memcpy(head.tag, next->tag, TAG_SIZE);
        if (archive->output)
            memcpy(archive->output + start, &head, sizeof head);
    }
}

static section_header load_header(trp_archive *archive)
{
    section_header head = {.flags = SECTION_NEEDED};
    TRP_ARCHIVE_VALUE(archive, head.tag);
    if (archive->version >= 2)
        TRP_ARCHIVE_VALUE(archive, head.flags);
    TRP_ARCHIVE_VALUE(archive, head.size);
    for (size_t i = 0; i < TAG_SIZE; i++)
        trp_archive_require(archive, head.tag[i] > ' ' && head.tag[i] <= '~', "a section has no tag");
    trp_archive_require(archive, head.size <= archive->end - archive->at, "a section runs past the end");
    return head;
}

static size_t find_section(const section_header *head)
{
    size_t index = 0;
    while (index < TRP_COUNT_OF(sections) && memcmp(head->tag, sections[index].tag, TAG_SIZE) != 0)
        index++;
    return index;
}

/* The file goes from one known section straight to a later one. */
static void pass_over(trp_archive *archive, size_t from, size_t to)
{
    trp_archive_require(archive, from <= to, "the sections are out of order");
    for (size_t i = from; i < to; i++)
        trp_archive_require(archive, sections[i].is_used, "a section is missing");
}

static void load_section(trp_archive *archive, const section *known, size_t size, trp_asset *asset)
{
    const size_t file_end = archive->end;
    archive->end = archive->at + size;
    known->archive(archive, asset);
    trp_archive_require(archive, archive->at == archive->end, "a section is longer than its contents");
    archive->end = file_end;
}

static void warn_of_skipping(trp_archive *archive, trp_asset *asset)
{
    if (trp_archive_ok(archive))
        archive->status =
            trp_asset_add_warning(asset, "the file has sections from a newer Troupe, which were skipped", archive->err);
}

void trp_load_sections(trp_archive *archive, trp_asset *asset)
{
    size_t next = 0;
    bool skipped = false;
    while (archive->at < archive->end) {
        const section_header head = load_header(archive);
        const size_t index = find_section(&head);
        if (!trp_archive_ok(archive))
            return;
        if (index < TRP_COUNT_OF(sections)) {
            pass_over(archive, next, index);
            next = index + 1;
            if (trp_archive_ok(archive))
                load_section(archive, &sections[index], (size_t)head.size, asset);
        } else if (head.flags & SECTION_NEEDED) {
            archive->status = TRP_FAIL_AT(archive->err, TRP_ERR_UNSUPPORTED, archive->at,
                                          "the file has a section '%.4s', which needs a newer Troupe", head.tag);
        } else {
            trp_archive_skip(archive, (size_t)head.size);
            skipped = true;
        }
    }
    pass_over(archive, next, TRP_COUNT_OF(sections));
    if (skipped)
        warn_of_skipping(archive, asset);
}
