/* An animator's life, and its characters'. */
#include "base/desc.h"
#include "play/events/shared_queue.h"
#include "play/events/watch.h"
#include "play/events/windows.h"
#include "play/graph.h"
#include "play/machine/machine.h"
#include "play/movement/view.h"

enum {
    DEFAULT_LAYERS = 2,
    DEFAULT_SLOTS = 3,
    SMALLEST_GROWTH = 16
};

/* The rest pose, with no timers. The caller has cancelled any that the character had. */
static void reset_character(trp_animator *animator, uint32_t character)
{
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const uint32_t index = character * animator->layer_count + layer;
        *trp_record_at(animator, index) = (trp_layer_record){
            .anchor = animator->now, .weight_from = 1, .weight_to = 1, .reference_clip = TRP_REFERENCE_OWN_CLIP};
        animator->storage.controls[index] = (trp_layer_control){0};
        trp_note_change(animator, index);
    }
    animator->storage.characters[character] = (trp_character){0};
    for (uint32_t i = 0; i < animator->parameter_count; i++)
        trp_parameters_of(animator, character)[i] = animator->parameters[i].initial;
    trp_character_unplace(animator, character);
    trp_undo_start(animator, character, false);
}

static trp_status set_up(trp_animator *animator, uint32_t character_count, trp_error *err)
{
    TRP_TRY(trp_storage_reshape(animator, (trp_storage_shape){.capacity = character_count}, err));
    animator->character_count = character_count;
    for (uint32_t character = 0; character < character_count; character++)
        reset_character(animator, character);

    trp_mask whole_body;
    return trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .range_count = animator->asset->info.joint_count),
                                 &whole_body, err);
}

static trp_status start_graph(trp_animator *animator, trp_error *err)
{
    TRP_TRY(trp_graph_install(animator, err));
    for (uint32_t character = 0; animator->graph_layer_count && character < animator->character_count; character++)
        TRP_TRY(trp_graph_start(animator, character, err));
    return TRP_OK;
}

trp_status trp_animator_create(const trp_asset *asset, const trp_animator_desc *desc, trp_animator **animator,
                               trp_error *err)
{
    if (!asset || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset or animator is NULL");
    trp_animator_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_animator_desc, &ours, desc, err));
    TRP_TRY(trp_check_reserved(ours.reserved, "trp_animator_desc", err));
    if (ours.flags & ~(trp_animator_flags)(TRP_ANIMATOR_NO_GRAPH | TRP_ANIMATOR_LOCKSTEP))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown animator flags 0x%x", ours.flags);
    const bool has_graph = !(ours.flags & TRP_ANIMATOR_NO_GRAPH);
    if (has_graph && ours.layer_count == 0)
        ours.layer_count = asset->graph.layer_count;
    if (has_graph && ours.slots_per_layer == 0)
        ours.slots_per_layer = asset->graph.slots_per_layer;
    if (ours.layer_count > TRP_MAX_LAYERS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "layer_count is %u, and the limit is %d", ours.layer_count, TRP_MAX_LAYERS);
    if (ours.slots_per_layer == 1 || ours.slots_per_layer > TRP_MAX_SLOTS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "slots_per_layer is %u, and must be from 2 to %d", ours.slots_per_layer,
                        TRP_MAX_SLOTS);
    TRP_TRY(trp_check_scheduler(ours.scheduler, err));

    trp_animator *made = trp_alloc(ours.allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    made->asset = asset;
    made->clips = asset->clips;
    made->clip_count = asset->info.clip_count;
    made->has_windows = trp_has_windows(asset);
    made->arena = trp_arena_make(ours.allocator);
    made->layer_count = ours.layer_count ? ours.layer_count : DEFAULT_LAYERS;
    made->slot_count = ours.slots_per_layer ? ours.slots_per_layer : DEFAULT_SLOTS;
    made->layer_bytes = (uint32_t)(sizeof(trp_layer_record) + made->slot_count * sizeof(trp_slot_record));
    made->mask_stride = trp_mask_stride(asset);
    made->scheduler = ours.scheduler ? *ours.scheduler : (trp_scheduler){.thread_count = 1};
    made->last_removed = TRP_NONE;
    made->is_lockstep = ours.flags & TRP_ANIMATOR_LOCKSTEP;

    trp_status status = set_up(made, ours.character_count, err);
    if (status == TRP_OK && has_graph)
        status = start_graph(made, err);
    if (status == TRP_OK)
        *animator = made;
    else
        trp_animator_destroy(made);
    return status;
}

void trp_animator_destroy(trp_animator *animator)
{
    if (!animator)
        return;
    for (uint32_t character = 0; character < animator->character_count; character++)
        trp_watch_release(animator, character);
    const trp_allocator allocator = animator->arena.allocator;
    trp_storage_free(animator);
    trp_free(&allocator, animator->cuts.blocks);
    trp_free(&allocator, animator->undo.rows);
    trp_modifiers_free(animator);
    trp_listener_free(&animator->listener);
    trp_arena_free(&animator->arena);
    trp_free(&allocator, animator);
}

trp_status trp_animator_add(trp_animator *animator, uint32_t *character, trp_error *err)
{
    if (!animator || !character)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or character is NULL");
    if (animator->last_removed != TRP_NONE) {
        *character = animator->last_removed;
        animator->storage.removed_bits[*character / 32] &= ~(UINT32_C(1) << *character % 32);
        const trp_layer_record *record = trp_record_at(animator, *character * animator->layer_count);
        animator->last_removed = (uint32_t)trp_slots_of(record)->position;
        if (animator->on_reuse)
            animator->on_reuse(animator->tracker, *character);
    } else {
        trp_storage_shape shape = animator->storage.shape;
        if (animator->character_count == shape.capacity) {
            shape.capacity += TRP_MAX(shape.capacity / 2, SMALLEST_GROWTH);
            TRP_TRY(trp_storage_reshape(animator, shape, err));
        }
        *character = animator->character_count++;
    }
    reset_character(animator, *character);
    return trp_graph_start(animator, *character, err);
}

trp_status trp_animator_remove(trp_animator *animator, uint32_t character, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    trp_watch_release(animator, character);
    trp_cuts_release(animator, character);
    trp_modifiers_reset(animator, character);
    for (uint32_t i = 0; i < animator->layer_count; i++) {
        const trp_layer layer = trp_layer_open(animator, character, i);
        layer.record->flags = TRP_LAYER_INACTIVE;
        layer.record->control = 0;
        layer.record->slot_count = 0;
        layer.record->reference_clip = TRP_REFERENCE_OWN_CLIP;
        layer.slots[0].position = animator->last_removed;
        trp_layer_close(&layer);
    }
    animator->storage.characters[character] = (trp_character){0};
    animator->storage.removed_bits[character / 32] |= UINT32_C(1) << character % 32;
    animator->last_removed = character;
    return TRP_OK;
}

uint32_t trp_animator_count(const trp_animator *animator)
{
    return animator ? animator->character_count : 0;
}

trp_status trp_animator_set_active(trp_animator *animator, uint32_t character, bool active, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    const trp_layer_record *first = trp_record_at(animator, character * animator->layer_count);
    if (active == !(first->flags & TRP_LAYER_INACTIVE))
        return TRP_OK;
    const trp_ticks wait = active ? animator->now - first->anchor : 0;
    for (uint32_t i = 0; i < animator->layer_count; i++) {
        const trp_layer layer = trp_layer_open(animator, character, i);
        layer.record->flags ^= TRP_LAYER_INACTIVE;
        layer.record->anchor = animator->now;
        trp_layer_close(&layer);
    }
    trp_cuts_delay(animator, character, wait);
    trp_modifiers_delay(animator, character, wait);
    return TRP_OK;
}
