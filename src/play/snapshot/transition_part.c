/* The part of a snapshot that says which transition each layer's machine took last. */
#include <string.h>

#include "play/snapshot/parts.h"

static size_t part_size(const trp_animator *animator)
{
    return animator->layer_count * sizeof *animator->storage.transitions;
}

static void save(const trp_animator *animator, uint32_t character, uint8_t *bytes)
{
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const uint32_t index = character * animator->layer_count + layer;
        const uint16_t number =
            trp_record_at(animator, index)->control & TRP_CONTROL_MACHINE ? animator->storage.transitions[index] : 0;
        memcpy(bytes + layer * sizeof number, &number, sizeof number);
    }
}

/* A number that is no transition's reads as none. */
static trp_status check(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    (void)layers;
    if (bytes.size != part_size(animator))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: its list of transitions has the wrong size");
    return TRP_OK;
}

static void restore(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    static const uint8_t none[TRP_MAX_LAYERS * sizeof(uint16_t)] = {0};
    if (animator->storage.transitions)
        memcpy(&animator->storage.transitions[character * animator->layer_count], bytes.size != 0 ? bytes.data : none,
               part_size(animator));
}

const trp_snapshot_part trp_transitions_part = {"TRAN", part_size, save, check, restore, NULL};
