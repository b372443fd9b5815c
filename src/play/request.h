/* What a layer has been told to play, and where its clips start. */
#ifndef TRP_PLAY_REQUEST_H
#define TRP_PLAY_REQUEST_H

#include "play/layer/layer.h"

/* Checks all of a descriptor but its layer. */
trp_status trp_request_make(const trp_animator *animator, const trp_play_desc *desc, trp_request *request,
                            trp_error *err);

/* What a request that keeps phase takes it from. */
typedef struct trp_lead_in {
    const trp_clip *clip; /* NULL: the request starts where it says */
    trp_phase phase;
} trp_lead_in;

static inline trp_phase trp_start_phase(float start_s, float speed, double duration_s)
{
    return speed < 0 && start_s == 0 ? TRP_PHASE_END : trp_phase_at(start_s, duration_s);
}

/* The position at which a slot, whose mode and flags are set, starts a request. */
int64_t trp_start_position(const trp_slot_record *slot, const trp_clip *clip, const trp_request *request,
                           trp_lead_in lead_in);

/* The blend space that a layer plays or waits to play, or 0. */
static inline trp_space trp_layer_space(const trp_animator *animator, uint32_t layer_index)
{
    const bool requested = trp_record_at(animator, layer_index)->control & (TRP_CONTROL_SPACE | TRP_CONTROL_WAITING);
    return requested ? animator->storage.controls[layer_index].request.space : 0;
}

static inline trp_status trp_check_inertial(const trp_animator *animator, bool inertial, trp_error *err)
{
    if (inertial && animator->has_feed)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "the animator has a feed, whose records hold no inertial transitions");
    return TRP_OK;
}

#endif
