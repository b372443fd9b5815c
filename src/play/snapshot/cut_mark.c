#include "play/snapshot/cut_mark.h"

#include "base/crc32.h"
#include "play/snapshot/saved_layer.h"

/* Of all but its tick, which a restore moves. */
static uint32_t checksum_of(const trp_cut *cut)
{
    return trp_crc32((const uint8_t *)cut + sizeof cut->tick, cut->size - sizeof cut->tick);
}

trp_cut_mark trp_mark_newest_cut(const trp_animator *animator, uint32_t character)
{
    const trp_cut *cut = trp_newest_cut(animator, character);
    if (!cut)
        return (trp_cut_mark){0};
    return (trp_cut_mark){cut->size, checksum_of(cut), trp_own_clock(animator, character) - cut->tick};
}

trp_hidden_cuts trp_hide_cuts(trp_animator *animator, uint32_t character, trp_cut_mark mark)
{
    trp_cut_block *block = trp_cuts_of(animator, character);
    trp_hidden_cuts hidden = {0};
    uint32_t size = 0;
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;) {
        size += cut->size;
        if (cut->size == mark.size && checksum_of(cut) == mark.checksum && trp_is_saved_time(mark.age) &&
            trp_cut_is_running(cut, cut->tick + mark.age))
            hidden = (trp_hidden_cuts){size, cut->tick + mark.age};
    }
    if (hidden.size != 0)
        block->size = 0;
    else
        trp_cuts_release(animator, character);
    return hidden;
}

void trp_resume_cuts(trp_animator *animator, uint32_t character, trp_hidden_cuts hidden)
{
    trp_cut_block *block = hidden.size != 0 ? trp_cuts_claim(animator, character) : NULL;
    if (!block || block->size != 0)
        return;
    block->size = hidden.size;
    for (trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;)
        cut->tick += trp_own_clock(animator, character) - hidden.then_at;
}
