/* Which windows are open. A clip's own marks open and close them as it plays. Whatever else changes a layer is made up
 * for afterwards, by telling the difference between those open before and after. */
#ifndef TRP_PLAY_EVENTS_WINDOWS_H
#define TRP_PLAY_EVENTS_WINDOWS_H

#include "play/layer/layer.h"

bool trp_has_windows(const trp_asset *asset);

trp_open_windows trp_windows_open_on(const trp_animator *animator, const trp_layer_record *record);

/* Queues that difference, for a layer that is about to be closed. */
void trp_tell_of_windows(const trp_layer *layer);

#endif
