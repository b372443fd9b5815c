/* The part of a snapshot that holds a character's inertial cuts: a saved_cuts, each cut that is still easing, and then
 * zeros. A cut's tick holds the time since it. Clips and masks go by number, so where those have come to mean others
 * the character is restored without its eases. */
#include "play/move/layer_clips.h"
#include "play/request.h"
#include "play/snapshot/fingerprint.h"
#include "play/snapshot/parts.h"

typedef struct saved_cuts {
    uint32_t size;
    uint32_t fingerprint;
} saved_cuts;

static size_t room_for_cuts(const trp_animator *animator)
{
    return sizeof(saved_cuts) + animator->cuts.block_bytes - sizeof(trp_cut_block);
}

/* The room is five times the rest of a snapshot, so only an animator in lockstep saves it. Any can restore it. */
static size_t part_size(const trp_animator *animator)
{
    return animator->is_lockstep ? room_for_cuts(animator) : 0;
}

/* Folds in the names of the cut's clips and its masks. Returns false if the animator lacks one. */
static bool add_fingerprint(const trp_animator *animator, const trp_cut *cut, uint32_t *print)
{
    for (const trp_layer_record *record = NULL; (record = trp_next_cut_record(cut, record)) != NULL;) {
        trp_saved_layer layer = {.record = *record};
        memcpy(layer.slots, trp_slots_of(record), record->slot_count * sizeof *layer.slots);
        if (!trp_saved_layer_fits(animator, &layer))
            return false;
        *print = *print * 31 + animator->mask_fingerprints.items[record->mask];
        const trp_layer_clips clips = trp_layer_clips_of(&layer.record, &layer.control);
        for (uint32_t i = 0; i < clips.count; i++)
            *print = trp_fingerprint_text(*print, animator->clips[*clips.numbers[i]].info.name);
    }
    return true;
}

static void save(const trp_animator *animator, uint32_t character, uint8_t *bytes)
{
    const trp_cut_block *block = trp_cuts_of(animator, character);
    const trp_ticks now = trp_own_clock(animator, character);
    saved_cuts saved = {0};
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;) {
        if (!trp_cut_is_running(cut, now))
            continue;
        const trp_ticks elapsed = now - cut->tick;
        memcpy(bytes + sizeof saved + saved.size, cut, cut->size);
        memcpy(bytes + sizeof saved + saved.size + offsetof(trp_cut, tick), &elapsed, sizeof elapsed);
        saved.size += cut->size;
        add_fingerprint(animator, cut, &saved.fingerprint);
    }
    memcpy(bytes, &saved, sizeof saved);
}

static bool records_are_sound(const trp_animator *animator, const trp_cut *cut)
{
    size_t size = sizeof *cut;
    for (uint32_t i = 0; i < 2 * animator->layer_count; i++) {
        if (i % 2 && !(cut->changed_layers >> i / 2 & 1))
            continue;
        const trp_layer_record *record = (const trp_layer_record *)((const uint8_t *)cut + size);
        if (size + sizeof *record > cut->size || record->slot_count > animator->slot_count ||
            size + trp_cut_record_size(record) > cut->size || record->anchor < -TRP_LONGEST_SAVED_TIME ||
            record->control != 0 || (record->flags & TRP_LAYER_INACTIVE))
            return false;
        trp_saved_layer layer = {.record = *record};
        layer.record.anchor = -record->anchor;
        memcpy(layer.slots, trp_slots_of(record), record->slot_count * sizeof *layer.slots);
        if (!trp_saved_slots_are_sound(animator, &layer))
            return false;
        size += trp_cut_record_size(record);
    }
    return size == cut->size && cut->changed_layers >> animator->layer_count == 0;
}

typedef enum verdict {
    DAMAGED,
    OF_OTHER_CLIPS,
    USABLE
} verdict;

static verdict judge(const trp_animator *animator, trp_bytes bytes, saved_cuts *saved)
{
    if (bytes.size != room_for_cuts(animator))
        return DAMAGED;
    memcpy(saved, bytes.data, sizeof *saved);
    if (saved->size > bytes.size - sizeof *saved)
        return DAMAGED;
    uint32_t print = 0;
    bool fits = true;
    trp_ticks older = INT64_MAX;
    trp_cut_draft draft;
    for (size_t offset = 0; offset < saved->size; offset += draft.cut.size) {
        /* Each had room for the largest when it began. */
        if (offset + sizeof draft.cut > saved->size || sizeof *saved + offset + trp_largest_cut(animator) > bytes.size)
            return DAMAGED;
        memcpy(&draft, bytes.data + sizeof *saved + offset, TRP_MIN(saved->size - offset, sizeof draft));
        const trp_cut *cut = &draft.cut;
        if (cut->size > TRP_MIN(saved->size - offset, sizeof draft) || !trp_is_saved_time(cut->tick) ||
            cut->tick >= older || !trp_is_saved_share(cut->rate) || !records_are_sound(animator, cut))
            return DAMAGED;
        older = cut->tick;
        fits = fits && add_fingerprint(animator, cut, &print);
    }
    return fits && print == saved->fingerprint ? USABLE : OF_OTHER_CLIPS;
}

static trp_status check(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    (void)layers;
    saved_cuts saved;
    if (judge(animator, bytes, &saved) == DAMAGED)
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: it holds an impossible inertial transition");
    return trp_check_inertial(animator, saved.size > 0, err);
}

static void restore(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    saved_cuts saved;
    trp_cut_block *block =
        judge(animator, bytes, &saved) == USABLE && saved.size > 0 ? trp_cuts_claim(animator, character) : NULL;
    if (!block)
        return;
    block->size = saved.size;
    memcpy(block + 1, bytes.data + sizeof saved, saved.size);
    for (trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;)
        cut->tick = trp_own_clock(animator, character) - cut->tick;
}

static trp_status reserve(trp_animator *animator, trp_bytes bytes, trp_error *err)
{
    saved_cuts saved;
    memcpy(&saved, bytes.data, sizeof saved);
    return saved.size > 0 ? trp_cut_pool_make_room(animator, err) : TRP_OK;
}

const trp_snapshot_part trp_cut_part = {"CUTS", part_size, save, check, restore, reserve};
