#include "track.h"

#include <math.h>
#include <stdlib.h>

#include <troupe/blend_space.h>

#include "failure/failure.h"

static float duration_of(const track *part)
{
    const trp_clip_info *clip = trp_asset_clip(part->file->asset, part->choice->clip);
    return clip ? (float)clip->duration_s : 0;
}

static float time_of(const track *part, uint32_t character)
{
    const float duration_s = duration_of(part);
    if (character == part->chosen || duration_s == 0)
        return fminf(part->choice->time_s, duration_s);
    const float lead = 1 + character_lead(character) - character_lead(part->chosen);
    return fmodf(part->choice->time_s + lead * duration_s, duration_s);
}

trp_status track_play(const track *part, float fade_s, trp_error *err)
{
    trp_play_desc desc = {.struct_size = sizeof desc,
                          .clip = part->choice->clip,
                          .layer = part->layer,
                          .mode = part->choice->mode,
                          .flags = fade_s > 0 ? 0 : TRP_PLAY_CUT,
                          .speed = part->choice->speed,
                          .fade_s = fade_s,
                          .space = part->choice->space,
                          .x = part->choice->x,
                          .y = part->choice->y};
    trp_status status = TRP_OK;
    for (uint32_t i = part->first; i < part->end && status == TRP_OK; i++) {
        desc.start_s = time_of(part, i);
        status = desc.clip == TRP_NONE && !desc.space
                     ? trp_animator_stop(part->group->animator, i, part->layer, fade_s, err)
                     : trp_animator_play(part->group->animator, i, &desc, err);
        if (status == TRP_OK && desc.speed == 0) /* which playing takes for 1 */
            status = trp_animator_set_speed(part->group->animator, i, part->layer, 0, err);
    }
    return status;
}

trp_status track_tune(const track *part, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = part->first; i < part->end && status == TRP_OK; i++) {
        status = trp_animator_set_weight(part->group->animator, i, part->layer, part->choice->weight, 0, err);
        if (status == TRP_OK)
            status = trp_animator_set_speed(part->group->animator, i, part->layer, part->choice->speed, err);
    }
    return status;
}

trp_status track_move_point(const track *part, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = part->first; i < part->end && status == TRP_OK; i++) {
        if (character_layer(part->group, i, part->layer).space)
            status = trp_animator_set_blend_point(part->group->animator, i, part->layer, part->choice->x,
                                                  part->choice->y, err);
    }
    return status;
}

static trp_status make_mask(const track *part, trp_mask *mask, trp_error *err)
{
    const uint32_t joint_count = trp_asset_get_info(part->file->asset)->joint_count;
    float *weights = calloc(joint_count, sizeof *weights);
    if (!weights)
        return out_of_memory(err);
    for (uint32_t i = 0; i < joint_count; i++)
        weights[i] = part->choice->masked[trp_asset_joint(part->file->asset, i)->owner] ? 1 : 0;
    const trp_status status =
        trp_animator_add_mask(part->group->animator, TRP_DESC(trp_mask_desc, .weights = weights), mask, err);
    free(weights);
    return status;
}

trp_status track_lay_over(const track *part, trp_error *err)
{
    trp_layer_desc desc = {.struct_size = sizeof desc, .layer = part->layer, .blend = part->choice->blend};
    trp_status status = part->choice->masked_count != 0 ? make_mask(part, &desc.mask, err) : TRP_OK;
    for (uint32_t i = 0; i < trp_animator_count(part->group->animator) && status == TRP_OK; i++) {
        if (!character_runs_machine(part->group, i))
            status = trp_animator_set_layer(part->group->animator, i, &desc, err);
    }
    return status;
}

trp_status track_lay_over_all(track part, trp_error *err)
{
    trp_status status = TRP_OK;
    for (part.layer = 0; part.layer < part.file->layer_count && status == TRP_OK; part.layer++) {
        part.choice = &part.file->layers[part.layer];
        status = track_lay_over(&part, err);
    }
    return status;
}

trp_status track_start_all(track part, float fade_s, trp_error *err)
{
    const layer_choice silence = {.clip = TRP_NONE, .weight = 1, .speed = 1};
    trp_status status = TRP_OK;
    for (part.layer = 0; part.layer < part.group->layer_count && status == TRP_OK; part.layer++) {
        part.choice = part.layer < part.file->layer_count ? &part.file->layers[part.layer] : &silence;
        status = track_play(&part, fade_s, err);
        if (status == TRP_OK)
            status = track_tune(&part, err);
    }
    return status == TRP_OK ? track_lay_over_all(part, err) : status;
}
