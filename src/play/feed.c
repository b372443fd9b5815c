/* The public face of an animator's change tracker. Having one is what gives a host the right to clear the list of
 * changes. */
#include <troupe/buffers.h>

#include "asset/gpu_tables/tables.h"
#include "base/desc.h"
#include "play/change_tracking.h"
#include "play/evaluator_view.h"
#include "play/machine/machine.h"

struct trp_feed {
    trp_animator *animator;
};

/* Layout 1 has plain records and nothing else. */
static trp_status check_plain(const trp_animator *animator, trp_error *err)
{
    if (animator->modifiers.count > 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the animator has modifiers, which a feed's records do not hold");
    for (uint32_t index = 0; index < animator->character_count * animator->layer_count; index++) {
        const uint32_t character = index / animator->layer_count;
        if (trp_is_easing(animator, character) ||
            trp_runs_inertial_machine(animator, trp_record_at(animator, index), &animator->storage.controls[index]))
            return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                            "character %u uses inertial transitions, which a feed's records do not hold", character);
    }
    return TRP_OK;
}

trp_status trp_feed_create(trp_animator *animator, uint32_t layout, trp_feed **feed, trp_error *err)
{
    if (!animator || !feed)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or feed is NULL");
    TRP_TRY(trp_check_buffer_layout(layout, err));
    TRP_TRY(check_plain(animator, err));
    trp_feed *made = trp_alloc(&animator->arena.allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    made->animator = animator;

    const trp_status status = trp_animator_attach_tracker(animator, err);
    if (status != TRP_OK) {
        trp_free(&animator->arena.allocator, made);
        return status;
    }
    animator->has_feed = true;
    *feed = made;
    return TRP_OK;
}

void trp_feed_destroy(trp_feed *feed)
{
    if (!feed)
        return;
    trp_animator_detach_tracker(feed->animator);
    trp_free(&feed->animator->arena.allocator, feed);
}

trp_status trp_feed_take(trp_feed *feed, trp_feed_update *update, trp_error *err)
{
    if (!feed)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the feed is NULL");
    TRP_TRY(trp_result_check(update, "trp_feed_update", err));
    const trp_records records = trp_animator_records(feed->animator);
    trp_feed_update known = {.record_count = records.character_count * records.layer_count,
                             .record_bytes = records.layer_bytes,
                             .mask_count = records.mask_count,
                             .mask_stride = records.mask_stride,
                             .now = records.now,
                             .records = records.bytes,
                             .masks = records.masks};
    /* Clearing leaves the numbers where they are, until they are next listed. */
    known.changes = trp_animator_changes(feed->animator, &known.change_count);
    trp_animator_clear_changes(feed->animator);
    trp_result_fill(update, &known, sizeof known);
    return TRP_OK;
}
