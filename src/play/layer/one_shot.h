/* A one-shot fades out by itself, so as to be gone when its clip ends. */
#ifndef TRP_PLAY_LAYER_ONE_SHOT_H
#define TRP_PLAY_LAYER_ONE_SHOT_H

#include "play/layer/layer.h"

/* When the fade out begins, counted from the layer's anchor, or TRP_NEVER. */
trp_ticks trp_one_shot_due(const trp_layer_record *record, const trp_request *request);
void trp_one_shot_leave(const trp_layer *layer);

/* Fades a one-shot in again if it was leaving or gone, and its clock has just been sent back. */
void trp_one_shot_recall(const trp_layer *layer);

#endif
