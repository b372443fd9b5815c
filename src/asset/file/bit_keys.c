#include "asset/clip/layout.h"
#include "asset/file/clip_keys.h"
#include "base/math3d.h"

enum {
    PLANE_FILE_BYTES = 7 * TRP_GROUP_LANES,
    MAX_SEGMENT_SHIFT = 24
};

/* A rotation's form is stored as its place in this list. */
static const trp_track_form FILE_FORMS[] = {TRP_FORM_HOLDS_X, TRP_FORM_HOLDS_X >> 1, TRP_FORM_HOLDS_X >> 2,
                                            TRP_FORM_HOLDS_W, TRP_FORM_FOUR_FIELDS};

static void archive_group(trp_archive *archive, uint32_t components, trp_group_draft *draft)
{
    uint8_t at_rest = draft->at_rest;
    TRP_ARCHIVE_VALUE(archive, at_rest);
    TRP_ARCHIVE_VALUE(archive, draft->moving);
    draft->at_rest = at_rest;
    bool valid = at_rest <= (components > 1);
    for (uint32_t lane = 0; components == 4 && lane < TRP_GROUP_LANES; lane++) {
        uint8_t place = 0;
        while (FILE_FORMS[place] != draft->forms[lane])
            place++;
        trp_archive_bytes(archive, &place, draft->moving >> lane & 1);
        valid = valid && place < TRP_COUNT_OF(FILE_FORMS);
        draft->forms[lane] = FILE_FORMS[valid ? place : 0];
    }
    trp_archive_require(archive, valid, "a clip's tracks have an unknown layout");
}

/* `drafts` is room for the loader to work in, and NULL when saving. */
static void archive_groups(trp_archive *archive, const trp_asset *rig, trp_keys *keys, trp_group_draft *drafts)
{
    for (uint32_t i = 0; i < trp_clip_group_count(rig); i++) {
        trp_group_draft saved = drafts ? drafts[i] : trp_group_draft_of(rig, keys, i);
        archive_group(archive, trp_group_components(rig, i), drafts ? &drafts[i] : &saved);
    }
    if (!trp_archive_ok(archive) ||
        (drafts && !trp_archive_has_memory(archive, trp_keys_lay_out(rig, drafts, archive->arena, keys))))
        return;
    for (uint32_t i = 0; i < trp_clip_group_count(rig); i++) {
        const size_t count =
            keys->constants[i] == trp_group_rest(rig, i) ? 0 : trp_group_components(rig, i) * TRP_GROUP_LANES;
        trp_archive_bytes(archive, (void *)keys->constants[i], count * sizeof(float));
        trp_archive_require(archive, trp_all_finite(keys->constants[i], count), "a clip's values are not finite");
    }
}

/* `fields` is likewise only for loading. */
static void archive_segment(trp_archive *archive, trp_segment *segment, uint32_t plane_count, trp_field *fields)
{
    bool valid = true;
    for (uint32_t i = 0; i < plane_count * TRP_GROUP_LANES; i++) {
        trp_field field = fields ? (trp_field){0} : trp_segment_field(segment, i);
        TRP_ARCHIVE_VALUE(archive, field.width);
        TRP_ARCHIVE_VALUE(archive, field.origin);
        TRP_ARCHIVE_VALUE(archive, field.step);
        valid = valid && field.width <= TRP_MAX_FIELD_BITS &&
                isfinite(field.origin + trp_step_value(field.step) * (float)((UINT32_C(1) << field.width) - 1));
        if (fields)
            fields[i] = field;
    }
    if (trp_archive_require(archive, valid, "a clip's values are not finite") &&
        (!fields || trp_archive_has_memory(archive, trp_segment_lay_out(segment, fields, plane_count, archive->arena))))
        trp_archive_array(archive, &segment->keys, (uint64_t)segment->key_count * segment->key_bytes, 1,
                          TRP_KEY_PADDING);
}

/* Gives room for a segment's fields. */
static trp_field *make_segments(trp_archive *archive, trp_clip *clip, uint32_t shift, trp_arena *scratch)
{
    const uint32_t planes = clip->keys.plane_count, key_count = clip->info.key_count;
    const size_t most = planes != 0 ? (archive->end - archive->at) / PLANE_FILE_BYTES / planes : 1;
    if (!trp_archive_require(archive, shift <= MAX_SEGMENT_SHIFT && trp_segment_count(key_count, shift) <= most,
                             "a clip has too many segments"))
        return NULL;
    trp_field *fields = TRP_NEW(scratch, trp_field, (size_t)planes * TRP_GROUP_LANES);
    trp_archive_has_memory(archive, fields && trp_cut_segments(&clip->keys, key_count, shift, archive->arena));
    return fields;
}

void trp_archive_bit_keys(trp_archive *archive, const trp_asset *rig, trp_clip *clip)
{
    const bool loading = trp_archive_loading(archive);
    trp_arena scratch = trp_arena_make(loading ? &archive->arena->allocator : NULL);
    trp_group_draft *drafts = loading ? TRP_NEW(&scratch, trp_group_draft, trp_clip_group_count(rig)) : NULL;
    if (trp_archive_has_memory(archive, drafts || !loading))
        archive_groups(archive, rig, &clip->keys, drafts);

    /* Where nothing moves, segments take no bytes that could bound their number, so there is one. */
    uint32_t shift = clip->keys.plane_count != 0 ? clip->keys.segment_shift : MAX_SEGMENT_SHIFT;
    TRP_ARCHIVE_VALUE(archive, shift);
    trp_field *fields = loading ? make_segments(archive, clip, shift, &scratch) : NULL;
    for (uint32_t i = 0; i < clip->keys.segment_count && trp_archive_ok(archive); i++)
        archive_segment(archive, (trp_segment *)&clip->keys.segments[i], clip->keys.plane_count, fields);
    trp_arena_free(&scratch);
}
