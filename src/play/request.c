#include "play/request.h"

#include "asset/clip/footfalls.h"
#include "play/blend_space/blend_space.h"

enum {
    KNOWN_FLAGS = TRP_PLAY_CUT | TRP_PLAY_PAUSED | TRP_PLAY_ONCE | TRP_PLAY_KEEP_PHASE | TRP_PLAY_INERTIAL
};

static trp_status check_source(const trp_animator *animator, const trp_play_desc *desc, trp_error *err)
{
    if (desc->space > animator->spaces.count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no blend space %u in this animator", desc->space);
    if (!desc->space && desc->clip >= animator->clip_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no clip %u: the asset has %u", desc->clip, animator->clip_count);
    if (desc->space && (desc->flags & TRP_PLAY_ONCE))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a one-shot plays a clip, not a blend space");
    if (desc->space && trp_space_at(animator, desc->space)->sync == TRP_SYNC_FOOTFALLS && desc->mode != TRP_PLAY_LOOP)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a blend space that keeps step by footfalls must loop");
    return TRP_OK;
}

trp_status trp_request_make(const trp_animator *animator, const trp_play_desc *desc, trp_request *request,
                            trp_error *err)
{
    if (desc->mode > TRP_PLAY_PING_PONG)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no play mode %u", desc->mode);
    if (desc->flags & ~(uint32_t)KNOWN_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown play flags 0x%x", desc->flags & ~(uint32_t)KNOWN_FLAGS);
    if (!isfinite(desc->speed) || !isfinite(desc->start_s) || !isfinite(desc->x) || !isfinite(desc->y))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "speed, start_s, x and y must be finite");
    TRP_TRY(trp_check_seconds(desc->fade_s, "fade_s", err));
    TRP_TRY(trp_check_seconds(desc->fade_out_s, "fade_out_s", err));
    TRP_TRY(check_source(animator, desc, err));

    const float fade_s = desc->fade_s != 0 ? desc->fade_s : TRP_DEFAULT_FADE_S;
    *request = (trp_request){.clip = (uint16_t)(desc->space ? 0 : desc->clip),
                             .space = (uint16_t)desc->space,
                             .mode = (uint16_t)(desc->flags & TRP_PLAY_ONCE ? TRP_PLAY_CLAMP : desc->mode),
                             .flags = (uint16_t)desc->flags,
                             .speed = desc->speed != 0 ? desc->speed : 1,
                             .fade_s = fade_s,
                             .fade_out_s = desc->fade_out_s != 0 ? desc->fade_out_s : fade_s,
                             .start_s = desc->start_s,
                             .x = desc->x,
                             .y = desc->y};
    return TRP_OK;
}

static trp_phase start_phase(const trp_clip *clip, const trp_request *request, trp_lead_in lead_in)
{
    if (!lead_in.clip)
        return trp_start_phase(request->start_s, request->speed, clip->info.duration_s);
    if (!trp_has_marked_footfalls(clip) || !trp_has_marked_footfalls(lead_in.clip) ||
        clip->footfall_count != lead_in.clip->footfall_count || clip == lead_in.clip)
        return lead_in.phase;
    const trp_phase stride = trp_phase_to_stride(lead_in.clip, lead_in.phase);
    return trp_travel_phase(trp_stride_to_phase(clip, stride), TRP_PLAY_LOOP);
}

int64_t trp_start_position(const trp_slot_record *slot, const trp_clip *clip, const trp_request *request,
                           trp_lead_in lead_in)
{
    const bool on_first_footfall = (slot->flags & TRP_SLOT_BY_FOOTFALLS) && !lead_in.clip && request->start_s == 0;
    if (on_first_footfall)
        return request->speed < 0 ? TRP_CYCLE : trp_position_of(0, slot->mode);
    return trp_slot_position_at(slot, clip, start_phase(clip, request, lead_in));
}
