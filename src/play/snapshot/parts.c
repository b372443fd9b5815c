#include "play/snapshot/parts.h"

#include <string.h>

/* In the order in which they are stored. */
static const trp_snapshot_part *const parts[] = {
    &trp_movement_part, /* before the clips' names, whose restoring may open the layers */
    &trp_clip_names_part, &trp_modifier_part, &trp_transitions_part, &trp_cut_part,
};

typedef struct part_header {
    char tag[4];
    uint32_t size;
} part_header;

static size_t stored_size(const trp_animator *animator, const trp_snapshot_part *part)
{
    const size_t size = part->size(animator);
    return size != 0 ? sizeof(part_header) + size : 0;
}

size_t trp_parts_size(const trp_animator *animator)
{
    size_t total = 0;
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++)
        total += stored_size(animator, parts[i]);
    return total;
}

/* Release 0.1's programs get these two unasked, and their buffers may have no room for them. */
static bool is_needed(const trp_snapshot_part *part)
{
    return part != &trp_clip_names_part && part != &trp_transitions_part;
}

size_t trp_needed_parts_size(const trp_animator *animator)
{
    size_t total = 0;
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++)
        total += is_needed(parts[i]) ? stored_size(animator, parts[i]) : 0;
    return total;
}

size_t trp_save_parts(const trp_animator *animator, uint32_t character, uint8_t *bytes, size_t room)
{
    memset(bytes, 0, room);
    size_t written = 0, extra = room - trp_needed_parts_size(animator);
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++) {
        const size_t size = stored_size(animator, parts[i]);
        if (size == 0 || (!is_needed(parts[i]) && size > extra))
            continue;
        extra -= is_needed(parts[i]) ? 0 : size;
        part_header head = {.size = (uint32_t)(size - sizeof head)};
        memcpy(head.tag, parts[i]->tag, sizeof head.tag);
        memcpy(bytes + written, &head, sizeof head);
        parts[i]->save(animator, character, bytes + written + sizeof head);
        written += size;
    }
    return written;
}

/* Takes the part from the front of `rest`, if it is there and whole. */
static trp_bytes take_part(const trp_snapshot_part *part, trp_bytes *rest)
{
    part_header head;
    if (rest->size < sizeof head)
        return (trp_bytes){0};
    memcpy(&head, rest->data, sizeof head);
    if (memcmp(head.tag, part->tag, sizeof head.tag) != 0 || head.size > rest->size - sizeof head)
        return (trp_bytes){0};
    const trp_bytes bytes = {rest->data + sizeof head, head.size};
    *rest = (trp_bytes){bytes.data + bytes.size, rest->size - sizeof head - bytes.size};
    return bytes;
}

trp_status trp_check_parts(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++) {
        const trp_bytes own = take_part(parts[i], &bytes);
        if (own.size != 0)
            TRP_TRY(parts[i]->check(animator, own, layers, err));
    }
    if (bytes.size != 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the snapshot has a part that needs a newer Troupe");
    return TRP_OK;
}

trp_status trp_reserve_parts(trp_animator *animator, trp_bytes bytes, trp_error *err)
{
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++) {
        const trp_bytes own = take_part(parts[i], &bytes);
        if (own.size != 0 && parts[i]->reserve)
            TRP_TRY(parts[i]->reserve(animator, own, err));
    }
    return TRP_OK;
}

void trp_restore_parts(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++)
        parts[i]->restore(animator, character, take_part(parts[i], &bytes));
}
