/* Moves an animator to another asset in two steps: all that can fail is done on the side, and then the rest. */
#include <string.h>

#include "play/blend_space/blend_space.h"
#include "play/blend_space/play.h"
#include "play/events/shared_queue.h"
#include "play/events/watch.h"
#include "play/events/windows.h"
#include "play/machine/machine.h"
#include "play/move/asset_match.h"
#include "play/move/layer_clips.h"
#include "play/move/modifier_joints.h"
#include "play/movement/course.h"
#include "play/snapshot/fingerprint.h"
#include "play/start.h"

typedef struct move {
    trp_animator *animator;
    trp_asset_match match;
    trp_blend_space *spaces; /* the animator's, on the new clips */
    bool *reweighed;         /* for each of those: a point in it now needs another blend */
    float *masks;            /* likewise, on the new joints */
    uint32_t mask_floats;
    trp_modifier_rule *rules; /* likewise */
    trp_cues cues;            /* the new clips', until they change places with the listener's */
} move;

static trp_status fail_for_clip(const trp_asset_match *match, uint32_t clip, const char *user, uint32_t number,
                                trp_error *err)
{
    return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "the new asset has no clip '%s', which %s %u uses",
                    match->from->clips[clip].info.name, user, number);
}

static bool travels_alike(const trp_blend_space *a, const trp_blend_space *b)
{
    bool alike = a->in_step == b->in_step && a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
                 a->scale.x == b->scale.x && a->scale.y == b->scale.y;
    for (uint32_t i = 0; alike && i < a->point_count; i++) {
        const trp_space_point *one = &a->points[i], *other = &b->points[i];
        alike = one->place.x == other->place.x && one->place.y == other->place.y && one->cycle_s == other->cycle_s;
    }
    return alike;
}

static trp_status prepare_spaces(move *plan, trp_arena *scratch, trp_error *err)
{
    const trp_animator *animator = plan->animator;
    plan->spaces = TRP_COPY(scratch, trp_blend_space, animator->spaces.items, animator->spaces.count);
    plan->reweighed = TRP_NEW(scratch, bool, animator->spaces.count);
    if (!plan->spaces || !plan->reweighed)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < animator->spaces.count; i++) {
        trp_blend_space *space = &plan->spaces[i];
        for (trp_space_point *point = space->points; point != space->points + space->point_count; point++) {
            if (plan->match.clips[point->clip] == TRP_NONE)
                return fail_for_clip(&plan->match, point->clip, "blend space", i + 1, err);
            point->clip = plan->match.clips[point->clip];
        }
        const trp_status status = trp_space_fit_clips(plan->match.to, animator->slot_count, space, err);
        if (status != TRP_OK) {
            trp_error_prefix(err, "blend space %u", i + 1);
            return status;
        }
        plan->reweighed[i] = space->axes != TRP_AXES_FREE && !travels_alike(space, &animator->spaces.items[i]);
    }
    return TRP_OK;
}

static trp_status check_machines(const move *plan, trp_error *err)
{
    for (uint32_t i = 0; i < plan->animator->machines.count; i++) {
        const trp_state_machine *machine = &plan->animator->machines.items[i];
        for (const trp_machine_state *state = machine->states; state != machine->states + machine->state_count;
             state++) {
            if (trp_state_plays_clip(state) && plan->match.clips[state->request.clip] == TRP_NONE)
                return fail_for_clip(&plan->match, state->request.clip, "state machine", i + 1, err);
        }
    }
    return TRP_OK;
}

/* A slot that has faded out lingers in the record until the layer is next touched, and needs no clip. */
static bool has_faded_out(const trp_animator *animator, const trp_layer_record *record, uint32_t index)
{
    const trp_slot_record *slot = &trp_slots_of(record)[index];
    return index < record->slot_count && slot->weight_to == 0 &&
           trp_slot_weight(slot, trp_ramp_progress(record->fade_rate, trp_elapsed(animator, record))) == 0;
}

static trp_status check_layers(const move *plan, trp_error *err)
{
    const trp_animator *animator = plan->animator;
    for (uint32_t i = 0; i < animator->graph_layer_count; i++) {
        const trp_layer_desc *layer = &animator->graph_layers[i].desc;
        if (layer->reference == TRP_RELATIVE_TO_CLIP && plan->match.clips[layer->reference_clip] == TRP_NONE)
            return fail_for_clip(&plan->match, layer->reference_clip, "layer", i, err);
    }
    for (uint32_t index = 0; index < animator->character_count * animator->layer_count; index++) {
        const trp_layer_clips clips = trp_layer_clips_at(animator, index);
        for (uint32_t i = 0; i < clips.count; i++) {
            if (plan->match.clips[*clips.numbers[i]] == TRP_NONE &&
                !has_faded_out(animator, trp_record_at(animator, index), i))
                return fail_for_clip(&plan->match, *clips.numbers[i], "character", index / animator->layer_count, err);
        }
    }
    return TRP_OK;
}

/* The animator's own list keeps its masks meanwhile, and is only given room. */
static trp_status prepare_masks(move *plan, trp_arena *scratch, trp_error *err)
{
    trp_animator *animator = plan->animator;
    const uint32_t count = trp_mask_count(animator), stride = trp_mask_stride(plan->match.to);
    if ((uint64_t)count * stride > UINT32_MAX / 4)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "%u masks are too many for an asset with that many joints", count);
    plan->mask_floats = count * stride;
    plan->masks = TRP_NEW(scratch, float, plan->mask_floats);
    if (!plan->masks)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t joint = 0; joint < plan->match.to->info.joint_count; joint++)
        plan->masks[joint] = 1;
    for (uint32_t morph = 0; morph < plan->match.to->info.morph_count; morph++)
        plan->masks[trp_morph_column(plan->match.to, morph)] = 1;
    for (uint32_t mask = 1; mask < count; mask++)
        trp_match_mask(&plan->match, trp_mask_weights(animator, mask), plan->masks + (size_t)mask * stride);

    const uint32_t old_floats = animator->masks.count;
    bool has_room = true;
    while (has_room && animator->masks.count < plan->mask_floats)
        has_room = TRP_PUSH(&animator->arena, &animator->masks) != NULL;
    animator->masks.count = old_floats;
    return has_room ? TRP_OK : TRP_FAIL_MEMORY(err);
}

static trp_status prepare(move *plan, const trp_asset *asset, trp_arena *scratch, trp_error *err)
{
    const trp_animator *animator = plan->animator;
    if (trp_has_poses(animator))
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the animator plays poses of the game's, which are of the old asset");
    TRP_TRY(trp_match_assets(animator->asset, asset, scratch, &plan->match, err));
    TRP_TRY(prepare_spaces(plan, scratch, err));
    TRP_TRY(check_machines(plan, err));
    TRP_TRY(check_layers(plan, err));
    TRP_TRY(trp_match_modifiers(animator, &plan->match, scratch, &plan->rules, err));
    TRP_TRY(prepare_masks(plan, scratch, err));
    if (animator->storage.shape.event_room > 0)
        TRP_TRY(trp_cues_make(&plan->cues, &animator->arena.allocator, asset, &animator->listener.filter, err));
    /* Last, because a crowd cannot take its move back. */
    return animator->on_move ? animator->on_move(animator->tracker, asset, err) : TRP_OK;
}

static void drop_missing_clips(const move *plan, uint32_t character, uint32_t layer)
{
    trp_animator *animator = plan->animator;
    const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
    bool missing = false;
    for (uint32_t i = 0; i < record->slot_count; i++)
        missing = missing || plan->match.clips[trp_slots_of(record)[i].clip] == TRP_NONE;
    if (!missing)
        return;
    const trp_layer opened = trp_layer_open(animator, character, layer);
    const trp_slot_record *leader = trp_leading_slot(record);
    if (leader && plan->match.clips[leader->clip] == TRP_NONE)
        trp_layer_stop(&opened, 0);
    trp_layer_clear_slots(&opened, TRP_SLOT_STANDS_IN);
    trp_layer_drop_spent(&opened);
    trp_layer_close(&opened);
}

static void move_descriptions(const move *plan)
{
    trp_animator *animator = plan->animator;
    animator->asset = plan->match.to;
    animator->clips = animator->asset->clips;
    animator->clip_count = animator->asset->info.clip_count;
    animator->has_windows = trp_has_windows(animator->asset);
    animator->mask_stride = trp_mask_stride(animator->asset);
    animator->masks.count = plan->mask_floats;
    memcpy(animator->masks.items, plan->masks, plan->mask_floats * sizeof *plan->masks);
    for (uint32_t i = 0; i < trp_mask_count(animator); i++)
        animator->mask_fingerprints.items[i] = trp_mask_fingerprint(animator->asset, trp_mask_weights(animator, i));
    for (uint32_t i = 0; i < animator->spaces.count; i++)
        animator->spaces.items[i] = plan->spaces[i];
    for (uint32_t i = 0; i < animator->graph_layer_count; i++) {
        trp_layer_desc *layer = &animator->graph_layers[i].desc;
        if (layer->reference == TRP_RELATIVE_TO_CLIP)
            layer->reference_clip = plan->match.clips[layer->reference_clip];
    }
    for (uint32_t i = 0; i < animator->machines.count; i++) {
        const trp_state_machine *machine = &animator->machines.items[i];
        for (trp_machine_state *state = machine->states; state != machine->states + machine->state_count; state++) {
            if (trp_state_plays_clip(state))
                state->request.clip = (uint16_t)plan->match.clips[state->request.clip];
        }
    }
}

/* A blend space that is placed by its clips' motion may need other weights to travel as it was told to. */
static void keep_pace(const move *plan, uint32_t character, uint32_t layer)
{
    trp_animator *animator = plan->animator;
    const uint32_t index = character * animator->layer_count + layer;
    if (!(trp_record_at(animator, index)->control & TRP_CONTROL_SPACE) ||
        !plan->reweighed[animator->storage.controls[index].request.space - 1])
        return;
    const trp_layer opened = trp_layer_open(animator, character, layer);
    trp_space_steer(&opened);
    trp_layer_close(&opened);
}

/* All its layers are renumbered before any is refitted, since opening one may read the others. */
static void move_character(const move *plan, uint32_t character)
{
    trp_animator *animator = plan->animator;
    float durations_s[TRP_MAX_LAYERS][TRP_MAX_LAYER_CLIPS];
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const uint32_t index = character * animator->layer_count + layer;
        const trp_layer_clips clips = trp_layer_clips_at(animator, index);
        for (uint32_t i = 0; i < clips.count; i++) {
            durations_s[layer][i] = (float)plan->match.from->clips[*clips.numbers[i]].info.duration_s;
            *clips.numbers[i] = (uint16_t)plan->match.clips[*clips.numbers[i]];
        }
    }
    trp_move_cuts(animator, character, &plan->match);
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        trp_note_change(animator, character * animator->layer_count + layer);
        trp_layer_refit(animator, character, layer, durations_s[layer]);
        keep_pace(plan, character, layer);
    }
    for (uint32_t layer = 0; trp_is_listening(animator) && layer < animator->layer_count; layer++)
        trp_queue_schedule(animator, character * animator->layer_count + layer);
    if (trp_is_steered(animator, character))
        trp_course_plan(animator, character);
}

static void commit(move *plan)
{
    trp_animator *animator = plan->animator;
    /* What has played so far is accounted for on the old clips. */
    if (trp_is_listening(animator))
        trp_queue_catch_up_all(animator);
    for (uint32_t character = 0; character < animator->character_count; character++) {
        trp_watch_move(animator, character, &plan->match);
        if (trp_is_steered(animator, character))
            trp_course_settle(animator, character, animator->now);
        for (uint32_t layer = 0; layer < animator->layer_count; layer++)
            drop_missing_clips(plan, character, layer);
    }
    if (trp_is_listening(animator))
        trp_queue_drop(animator, true); /* the events' names are the old asset's */
    const trp_cues old_cues = animator->listener.cues;
    animator->listener.cues = plan->cues;
    plan->cues = old_cues;
    move_descriptions(plan);
    trp_move_modifiers(animator, plan->rules);
    for (uint32_t character = 0; character < animator->character_count; character++)
        move_character(plan, character);
    animator->undo.round++; /* what it kept names the old asset's clips */
}

trp_status trp_animator_set_asset(trp_animator *animator, const trp_asset *asset, trp_error *err)
{
    if (!animator || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or asset is NULL");
    trp_arena scratch = trp_arena_make(&animator->arena.allocator);
    move plan = {.animator = animator};
    const trp_status status = prepare(&plan, asset, &scratch, err);
    if (status == TRP_OK)
        commit(&plan);
    trp_arena_free(&plan.cues.arena);
    trp_arena_free(&scratch);
    return status;
}
