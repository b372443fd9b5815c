/* Keeps a copy of the records up to date elsewhere, such as on the GPU, by listing the layers that change. */
#ifndef TRP_PLAY_CHANGE_TRACKING_H
#define TRP_PLAY_CHANGE_TRACKING_H

#include <troupe/animator.h>

#include "base/compiler.h"

/* While it has a change tracker, an animator lists the layers that change. Attaching lists every layer, and fails if
 * there is a change tracker already. */
TRP_PRIVATE_API trp_status trp_animator_attach_tracker(trp_animator *animator, trp_error *err);
TRP_PRIVATE_API void trp_animator_detach_tracker(trp_animator *animator);

/* Until it is detached, tells a change tracker whenever a removed character's number is given out again. */
TRP_PRIVATE_API void trp_animator_report_reuse(trp_animator *animator,
                                               void (*on_reuse)(void *tracker, uint32_t character), void *tracker);

/* After that, also asks it to follow the animator to another asset, as the last step that can fail. */
TRP_PRIVATE_API void trp_animator_report_move(trp_animator *animator,
                                              trp_status (*on_move)(void *tracker, const trp_asset *asset,
                                                                    trp_error *err));

/* Each changed layer once and in rising order, as character * layer_count + layer, since the list was last cleared. */
TRP_PRIVATE_API const uint32_t *trp_animator_changes(const trp_animator *animator, uint32_t *count);
TRP_PRIVATE_API void trp_animator_clear_changes(trp_animator *animator);

#endif
