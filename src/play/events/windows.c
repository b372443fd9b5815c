#include "play/events/windows.h"

#include <string.h>

bool trp_has_windows(const trp_asset *asset)
{
    bool has = false;
    for (uint32_t i = 0; i < asset->info.clip_count; i++)
        has = has || asset->clips[i].info.window_count != 0;
    return has;
}

trp_open_windows trp_windows_open_on(const trp_animator *animator, const trp_layer_record *record)
{
    const trp_slot_record *slot = trp_firing_slot(record);
    if (!slot || animator->clips[slot->clip].info.window_count == 0)
        return (trp_open_windows){0};
    const trp_ticks elapsed = trp_elapsed(animator, record);
    const bool unmoved = (record->control & TRP_CONTROL_UNMOVED) && (elapsed == 0 || slot->rate == 0);
    return (trp_open_windows){trp_slot_open_windows(slot, &animator->clips[slot->clip], elapsed, unmoved), slot->clip};
}

static void tell(const trp_layer *layer, trp_event_kind kind, uint32_t clip, uint64_t bits)
{
    for (uint32_t i = 0; bits != 0; i++, bits >>= 1) {
        const trp_window *window = &layer->animator->clips[clip].info.windows[i];
        if (bits & 1)
            trp_layer_tell(layer,
                           &(trp_event){.name = window->name, .kind = kind, .clip = clip, .value = window->value});
    }
}

void trp_tell_of_windows(const trp_layer *layer)
{
    const trp_open_windows before = layer->windows, after = trp_windows_open_on(layer->animator, layer->record);
    const uint64_t kept = before.clip == after.clip ? before.bits & after.bits : 0;
    tell(layer, TRP_EVENT_CLOSE, before.clip, before.bits & ~kept);
    tell(layer, TRP_EVENT_OPEN, after.clip, after.bits & ~kept);
}

const trp_window *trp_animator_open_window(const trp_animator *animator, uint32_t character, const char *name,
                                           uint32_t index)
{
    for (uint32_t layer = 0; trp_check_layer(animator, character, layer, NULL) == TRP_OK; layer++) {
        const trp_open_windows open =
            trp_windows_open_on(animator, trp_record_at(animator, character * animator->layer_count + layer));
        for (uint32_t i = 0; i < TRP_MAX_WINDOWS && open.bits >> i != 0; i++) {
            const trp_window *window = &animator->clips[open.clip].info.windows[i];
            if ((open.bits >> i & 1) && (!name || strcmp(window->name, name) == 0) && index-- == 0)
                return window;
        }
    }
    return NULL;
}
