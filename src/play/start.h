/* Starting and stopping what an open layer plays. */
#ifndef TRP_PLAY_START_H
#define TRP_PLAY_START_H

#include "play/layer.h"

/* Checks all of a descriptor but its layer. */
trp_status trp_request_make(const trp_animator *animator, const trp_play_desc *desc, trp_request *request,
                            trp_error *err);

/* Starts the request now, or leaves it waiting for a slot. */
void trp_layer_start(const trp_layer *layer, const trp_request *request);
void trp_layer_start_waiting(const trp_layer *layer);

/* A fade_s of 0 is at once. */
void trp_layer_stop(const trp_layer *layer, float fade_s);

/* The clock that a request's first slots join. */
typedef struct trp_lead_in {
    const trp_clip *clip; /* NULL unless the request keeps the phase of this clip */
    trp_phase phase;
} trp_lead_in;

/* The position at which a slot, whose mode and flags are set, starts a request. */
int64_t trp_start_position(const trp_slot_record *slot, const trp_clip *clip, const trp_request *request,
                           trp_lead_in lead_in);

#endif
