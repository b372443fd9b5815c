#include "play/events/watch.h"

#include "base/desc.h"

enum {
    DEFAULT_QUEUE_SIZE = 32,
    MAX_QUEUE_SIZE = 65536
};

trp_watch *trp_watch_catch_up(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (!watch)
        return NULL;
    const uint32_t first = character * animator->layer_count;
    if (watch->caught_up_to != animator->now && !(trp_record_at(animator, first)->flags & TRP_LAYER_INACTIVE)) {
        for (uint32_t layer = 0; layer < animator->layer_count; layer++)
            trp_event_queue_add_run(&watch->queue, animator, first + layer, watch->caught_up_to);
        watch->motion =
            trp_move_then(watch->motion, trp_root_motion(animator, character, watch->caught_up_to, animator->now));
    }
    watch->caught_up_to = animator->now;
    return watch;
}

void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match)
{
    trp_watch *watch = trp_watch_catch_up(animator, character);
    if (watch)
        trp_event_queue_move(&watch->queue, match);
}

void trp_watch_forget(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (!watch)
        return;
    watch->caught_up_to = animator->now;
    watch->motion = (trp_move){0};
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

    const uint32_t capacity = ours.queue_size ? ours.queue_size : DEFAULT_QUEUE_SIZE;
    trp_watch *watch = trp_alloc(&animator->arena.allocator, 1, sizeof *watch + capacity * sizeof(trp_queued_run));
    if (!watch)
        return TRP_FAIL_MEMORY(err);
    watch->queue = (trp_event_queue){.entries = (trp_queued_run *)(watch + 1), .capacity = capacity};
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

trp_status trp_animator_take_motion(trp_animator *animator, uint32_t character, trp_motion *motion, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (!motion)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "motion is NULL");
    trp_watch *watch = trp_watch_catch_up(animator, character);
    if (!watch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "character %u keeps no motion: call trp_animator_watch", character);
    *motion = (trp_motion){{(float)watch->motion.x, 0, (float)watch->motion.z}, (float)watch->motion.yaw};
    watch->motion = (trp_move){0};
    return TRP_OK;
}
