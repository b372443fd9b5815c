#include "play/change_tracking.h"

#include "play/animator.h"

trp_status trp_animator_attach_tracker(trp_animator *animator, trp_error *err)
{
    if (animator->tracked)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "this animator has a crowd or a feed already");
    if (trp_has_poses(animator))
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the animator plays poses of the game's, which are CPU only");
    animator->tracked = true;
    for (uint32_t index = 0; index < animator->character_count * animator->layer_count; index++)
        trp_note_change(animator, index);
    return TRP_OK;
}

void trp_animator_detach_tracker(trp_animator *animator)
{
    trp_animator_clear_changes(animator);
    /* With no tracker every block of cuts stays listed, so threads never have to list one. */
    trp_change_set_add_range(&animator->cuts.changes, 0, animator->cuts.count);
    animator->tracked = animator->has_feed = false;
    animator->on_reuse = NULL;
    animator->on_move = NULL;
}

void trp_animator_report_reuse(trp_animator *animator, void (*on_reuse)(void *tracker, uint32_t character),
                               void *tracker)
{
    animator->on_reuse = on_reuse;
    animator->tracker = tracker;
}

void trp_animator_report_move(trp_animator *animator,
                              trp_status (*on_move)(void *tracker, const trp_asset *asset, trp_error *err))
{
    animator->on_move = on_move;
}

const uint32_t *trp_animator_changes(const trp_animator *animator, uint32_t *count)
{
    *count = trp_change_set_list(&animator->storage.changes, animator->character_count * animator->layer_count);
    return animator->storage.changes.list;
}

void trp_animator_clear_changes(trp_animator *animator)
{
    trp_change_set_clear(&animator->storage.changes, animator->character_count * animator->layer_count);
    trp_undo_note_look_at_all(animator);
}
