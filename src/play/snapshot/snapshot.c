/* A snapshot is a header, each layer, the parameters, and then its tagged parts, all little-endian as they lie in
 * memory. Version 1 has no parts, and another fingerprint. */
#include <troupe/snapshot.h>

#include <string.h>

#include "play/advance.h"
#include "play/evaluator_view.h"
#include "play/events/shared_queue.h"
#include "play/events/watch.h"
#include "play/machine/machine.h"
#include "play/movement/course.h"
#include "play/request.h"
#include "play/snapshot/cut_mark.h"
#include "play/snapshot/fingerprint.h"
#include "play/snapshot/parts.h"

enum {
    MAGIC = 0x53505254, /* "TRPS" */
    VERSION = 2
};

typedef struct snapshot_header {
    uint32_t magic;
    uint32_t version;
    uint32_t checksum; /* of all that follows it */
    uint32_t size;
    uint8_t layer_count, slot_count;
    uint16_t parameter_count;
    uint32_t fingerprint;
    trp_cut_mark cut; /* zeros in lockstep; version 1 has something else here */
} snapshot_header;

_Static_assert(sizeof(snapshot_header) == 40 && sizeof(trp_layer_control) == 48, "a new layout needs a new VERSION");

typedef struct snapshot {
    snapshot_header header;
    trp_saved_layer layers[TRP_MAX_LAYERS];
    float parameters[TRP_MAX_PARAMETERS];
    trp_bytes parts;
} snapshot;

static size_t layer_size(const trp_animator *animator)
{
    return sizeof(trp_layer_control) + animator->layer_bytes;
}

static size_t layer_offset(const trp_animator *animator, uint32_t layer)
{
    return sizeof(snapshot_header) + layer * layer_size(animator);
}

static size_t parts_offset(const trp_animator *animator)
{
    return layer_offset(animator, animator->layer_count) + animator->parameter_count * sizeof(float);
}

size_t trp_animator_snapshot_size(const trp_animator *animator)
{
    return animator ? parts_offset(animator) + trp_parts_size(animator) : 0;
}

/* Most of the room for inertial cuts is usually empty, so the zeros at the end are passed over. */
static uint32_t checksum_of(const uint8_t *bytes, size_t size, uint32_t version)
{
    static const uint8_t ZEROS[64] = {0};
    while (version > 1 && size >= sizeof(snapshot_header) + sizeof ZEROS &&
           memcmp(bytes + size - sizeof ZEROS, ZEROS, sizeof ZEROS) == 0)
        size -= sizeof ZEROS;
    return trp_crc32(bytes + offsetof(snapshot_header, size), size - offsetof(snapshot_header, size));
}

trp_status trp_animator_save(const trp_animator *animator, uint32_t character, void *bytes, size_t capacity,
                             trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    const size_t full_size = trp_animator_snapshot_size(animator);
    if (!bytes || capacity < parts_offset(animator) + trp_needed_parts_size(animator))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a snapshot needs a buffer of %zu bytes", full_size);

    uint8_t *out = bytes;
    trp_saved_layer layers[TRP_MAX_LAYERS];
    for (uint32_t i = 0; i < animator->layer_count; i++) {
        layers[i] = trp_save_layer(animator, character * animator->layer_count + i);
        memcpy(out + layer_offset(animator, i), &layers[i], layer_size(animator));
    }
    if (animator->parameter_count != 0)
        memcpy(out + layer_offset(animator, animator->layer_count), trp_parameters_of(animator, character),
               animator->parameter_count * sizeof(float));
    const size_t room = TRP_MIN(capacity, full_size) - parts_offset(animator);
    const size_t size =
        parts_offset(animator) + trp_save_parts(animator, character, out + parts_offset(animator), room);
    trp_undo_note_look(animator, character, 1);

    snapshot_header header = {.magic = MAGIC,
                              .version = VERSION,
                              .size = (uint32_t)size,
                              .layer_count = (uint8_t)animator->layer_count,
                              .slot_count = (uint8_t)animator->slot_count,
                              .parameter_count = (uint16_t)animator->parameter_count,
                              .fingerprint = trp_snapshot_fingerprint(animator, layers)};
    if (!animator->is_lockstep)
        header.cut = trp_mark_newest_cut(animator, character);
    memcpy(out, &header, sizeof header);
    header.checksum = checksum_of(out, size, VERSION);
    memcpy(out, &header, sizeof header);
    return TRP_OK;
}

static trp_status read_header(const uint8_t *bytes, size_t size, snapshot_header *header, trp_error *err)
{
    if (size < sizeof *header)
        return TRP_FAIL(err, TRP_ERR_TRUNCATED, "the snapshot is cut short at %zu bytes", size);
    memcpy(header, bytes, sizeof *header);
    if (header->magic != MAGIC)
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "this is not a snapshot");
    if (header->version < 1 || header->version > VERSION)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the snapshot is of version %u, and this Troupe reads 1 to %d",
                        header->version, VERSION);
    if (size < header->size)
        return TRP_FAIL(err, TRP_ERR_TRUNCATED, "the snapshot is cut short at %zu of %u bytes", size, header->size);
    if (header->size < sizeof *header || header->checksum != checksum_of(bytes, header->size, header->version))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: its checksum is wrong");
    return TRP_OK;
}

static trp_status read_snapshot(const trp_animator *animator, const uint8_t *bytes, size_t size, snapshot *saved,
                                trp_error *err)
{
    const snapshot_header *header = &saved->header;
    TRP_TRY(read_header(bytes, size, &saved->header, err));
    if (header->layer_count != animator->layer_count || header->slot_count != animator->slot_count ||
        header->parameter_count != animator->parameter_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the snapshot has %u layers, %u slots and %u parameters, but this animator has %u, %u and %u",
                        header->layer_count, header->slot_count, header->parameter_count, animator->layer_count,
                        animator->slot_count, animator->parameter_count);
    if (header->size < parts_offset(animator))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: it is too short for its layers");
    if (header->version == 1)
        saved->header.cut = (trp_cut_mark){0};
    saved->parts = (trp_bytes){bytes + parts_offset(animator), header->size - parts_offset(animator)};
    for (uint32_t i = 0; i < animator->layer_count; i++)
        memcpy(&saved->layers[i], bytes + layer_offset(animator, i), layer_size(animator));
    memcpy(saved->parameters, bytes + layer_offset(animator, animator->layer_count),
           animator->parameter_count * sizeof(float));
    return TRP_OK;
}

static bool fits(const trp_animator *animator, const snapshot *saved)
{
    for (uint32_t i = 0; i < animator->layer_count; i++) {
        if (!trp_saved_layer_fits(animator, &saved->layers[i]))
            return false;
    }
    if (saved->header.version == 1)
        return saved->header.fingerprint == trp_snapshot_1_fingerprint(animator, saved->layers);
    return saved->header.fingerprint == trp_snapshot_fingerprint(animator, saved->layers);
}

/* A checksum catches accidents, but a save game can be edited, so every value is checked too. */
static trp_status check_snapshot(const trp_animator *animator, snapshot *saved, trp_error *err)
{
    bool sound = trp_all_finite(saved->parameters, animator->parameter_count);
    for (uint32_t i = 0; sound && i < animator->layer_count; i++)
        sound = trp_saved_layer_is_sound(animator, &saved->layers[i]) &&
                !((saved->layers[i].record.flags ^ saved->layers[0].record.flags) & TRP_LAYER_INACTIVE);
    if (!sound)
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot holds a state that playback cannot reach");
    TRP_TRY(trp_check_parts(animator, saved->parts, saved->layers, err));
    if (!fits(animator, saved))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the snapshot's clips, masks, blend spaces, machines or parameters are not this animator's");

    bool inertial = saved->header.cut.size != 0;
    for (uint32_t i = 0; i < animator->layer_count; i++)
        inertial = inertial || trp_runs_inertial_machine(animator, &saved->layers[i].record, &saved->layers[i].control);
    return trp_check_inertial(animator, inertial, err);
}

static void apply(trp_animator *animator, uint32_t character, const snapshot *saved)
{
    const trp_character *state = &animator->storage.characters[character];
    if (animator->parameter_count != 0)
        memcpy(trp_parameters_of(animator, character), saved->parameters, animator->parameter_count * sizeof(float));
    trp_watch_forget(animator, character);
    if (trp_is_listening(animator))
        trp_queue_catch_up(animator, character);
    if (trp_is_steered(animator, character))
        trp_course_settle(animator, character, animator->now);

    for (uint32_t i = 0; i < animator->layer_count; i++) {
        const uint32_t index = character * animator->layer_count + i;
        trp_layer_record *record = trp_record_at(animator, index);
        *record = saved->layers[i].record;
        record->anchor = animator->now - record->anchor;
        record->control = trp_with_flag(record->control, TRP_CONTROL_WATCHED, state->watch != NULL);
        memcpy(record + 1, saved->layers[i].slots, record->slot_count * sizeof(trp_slot_record));
        animator->storage.controls[index] = saved->layers[i].control;
        trp_schedule(animator, index);
        if (trp_is_listening(animator))
            trp_queue_schedule(animator, index);
        trp_note_change(animator, index);
    }
}

trp_status trp_animator_restore(trp_animator *animator, uint32_t character, const void *bytes, size_t size,
                                trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (!bytes)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "bytes is NULL");
    snapshot saved = {0};
    TRP_TRY(read_snapshot(animator, bytes, size, &saved, err));
    TRP_TRY(check_snapshot(animator, &saved, err));
    TRP_TRY(trp_reserve_parts(animator, saved.parts, err));
    const trp_hidden_cuts hidden = trp_hide_cuts(animator, character, saved.header.cut);
    apply(animator, character, &saved);
    trp_restore_parts(animator, character, saved.parts);
    trp_resume_cuts(animator, character, hidden);
    trp_undo_start(animator, character, true);
    return TRP_OK;
}
