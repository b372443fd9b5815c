#include "play/events/watch.h"

#include "base/desc.h"

enum {
    DEFAULT_QUEUE_SIZE = 32,
    MAX_QUEUE_SIZE = 65536
};

static void add_passage(trp_watch *watch, trp_passage passage)
{
    for (trp_passage *earlier = watch->passages; earlier != watch->passages + watch->passage_count; earlier++) {
        if (earlier->clip == passage.clip && earlier->to == passage.from) {
            earlier->to = passage.to;
            return;
        }
    }
    if (watch->passage_count < TRP_MAX_PASSAGES)
        watch->passages[watch->passage_count++] = passage;
}

static void note_passages(const trp_animator *animator, const trp_layer_record *record, trp_watch *watch)
{
    const trp_slot_record *slot = trp_firing_slot(record);
    const trp_clip *clip = slot ? &animator->clips[slot->clip] : NULL;
    if (!clip || clip->info.window_count == 0 || slot->rate <= 0)
        return;
    const trp_phase from = trp_slot_phase(slot, clip, watch->caught_up_to - record->anchor);
    const trp_phase to = trp_slot_phase(slot, clip, animator->now - record->anchor);
    const bool wraps = to < from && slot->mode == TRP_PLAY_LOOP;
    if (wraps)
        add_passage(watch, (trp_passage){slot->clip, from, TRP_PHASE_END});
    if (wraps || to > from)
        add_passage(watch, (trp_passage){slot->clip, wraps ? 0 : from, to});
}

trp_watch *trp_watch_catch_up(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (!watch)
        return NULL;
    const uint32_t first = character * animator->layer_count;
    if (watch->caught_up_to != animator->now && !(trp_record_at(animator, first)->flags & TRP_LAYER_INACTIVE)) {
        for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
            trp_event_queue_add_run(&watch->queue, animator, first + layer, watch->caught_up_to);
            note_passages(animator, trp_record_at(animator, first + layer), watch);
        }
        watch->motion =
            trp_move_then(watch->motion, trp_root_motion(animator, character, watch->caught_up_to, animator->now));
    }
    watch->caught_up_to = animator->now;
    return watch;
}

void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match)
{
    trp_watch *watch = trp_watch_catch_up(animator, character);
    if (!watch)
        return;
    trp_event_queue_move(&watch->queue, match);
    watch->passage_count = 0;
}

void trp_watch_forget(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (!watch)
        return;
    watch->caught_up_to = animator->now;
    trp_watch_clear_motion(watch);
    watch->queue.count = 0;
    watch->queue.lost_events = false;
}

/* Evaluators ignore the flag, so this is no change to list. */
static void set_watch(const trp_animator *animator, uint32_t character, trp_watch *watch)
{
    trp_free(&animator->arena.allocator, animator->storage.characters[character].watch);
    animator->storage.characters[character].watch = watch;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        record->control = trp_with_flag(record->control, TRP_CONTROL_WATCHED, watch != NULL);
    }
}

void trp_watch_release(const trp_animator *animator, uint32_t character)
{
    if (animator->storage.characters[character].watch)
        set_watch(animator, character, NULL);
}

trp_status trp_animator_watch(trp_animator *animator, uint32_t character, const trp_watch_desc *desc, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    trp_watch_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_watch_desc, &ours, desc, err));
    if (ours.queue_size > MAX_QUEUE_SIZE)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "queue_size is %u, and the limit is %d", ours.queue_size, MAX_QUEUE_SIZE);
    trp_event_filter filter = {0};
    TRP_TRY(trp_read_kinds(ours.kinds, &filter.kinds, err));

    const uint32_t capacity = ours.queue_size ? ours.queue_size : DEFAULT_QUEUE_SIZE;
    trp_watch *watch = trp_alloc(&animator->arena.allocator, 1, sizeof *watch + capacity * sizeof(trp_queued_run));
    if (!watch)
        return TRP_FAIL_MEMORY(err);
    watch->queue = (trp_event_queue){.entries = (trp_queued_run *)(watch + 1), .capacity = capacity, .filter = filter};
    watch->caught_up_to = animator->now;
    set_watch(animator, character, watch);
    return TRP_OK;
}

trp_status trp_animator_unwatch(trp_animator *animator, uint32_t character, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    trp_watch_release(animator, character);
    return TRP_OK;
}

const trp_event *trp_animator_poll_event(trp_animator *animator, uint32_t character)
{
    const bool exists = trp_check_layer(animator, character, 0, NULL) == TRP_OK;
    trp_watch *watch = exists ? trp_watch_catch_up(animator, character) : NULL;
    return watch ? trp_event_queue_take(&watch->queue, animator, character) : NULL;
}

trp_status trp_watch_for_motion(const trp_animator *animator, uint32_t character, trp_watch **watch, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    *watch = trp_watch_catch_up(animator, character);
    if (!*watch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "character %u keeps no motion: call trp_animator_watch", character);
    return TRP_OK;
}

trp_status trp_animator_take_motion(trp_animator *animator, uint32_t character, trp_motion *motion, trp_error *err)
{
    if (!motion)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "motion is NULL");
    trp_watch *watch;
    TRP_TRY(trp_watch_for_motion(animator, character, &watch, err));
    *motion = (trp_motion){{(float)watch->motion.x, 0, (float)watch->motion.z}, (float)watch->motion.yaw};
    trp_watch_clear_motion(watch);
    return TRP_OK;
}
