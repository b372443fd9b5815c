#include "crowd_demo.h"

#include <math.h>

enum layer {
    LEGS,
    UPPER_BODY
};

enum scatter_purpose {
    GAIT,
    PACE,
    PHASE,
    RELOADS,
    COLOR
};

#define SECONDS_BETWEEN_TURNS 3.0

static trp_status take_turn(crowd_demo *demo, uint32_t character, trp_play_flags flags, trp_error *err)
{
    const uint32_t turn = demo->turns_taken++;
    const float choice = scatter(turn, GAIT);
    const uint32_t gait = choice < 0.15F ? 0 : choice < 0.5F ? 1 : 2;
    const trp_status status = trp_animator_play(demo->animator, character,
                                                TRP_DESC(trp_play_desc, .clip = demo->gaits[gait], .flags = flags,
                                                         .speed = 0.85F + 0.3F * scatter(character, PACE),
                                                         .fade_s = 0.4F, .start_s = 0.7F * scatter(turn, PHASE)),
                                                err);
    if (status != TRP_OK || scatter(turn, RELOADS) > 0.35F)
        return status;
    const float start_s = flags & TRP_PLAY_CUT ? 1.8F * scatter(turn, PHASE) : 0;
    return trp_animator_play(demo->animator, character,
                             TRP_DESC(trp_play_desc, .clip = demo->reload, .layer = UPPER_BODY, .flags = TRP_PLAY_ONCE,
                                      .fade_s = 0.2F, .start_s = start_s),
                             err);
}

static trp_status enlist(crowd_demo *demo, const character_group *troops, uint32_t character, trp_mask upper_body,
                         trp_error *err)
{
    static const trp_vec3 colors[] = {{1, 1, 1}, {1, 1, 1}, {1, 0.42F, 0.3F}, {0.35F, 0.6F, 1}, {1, 0.8F, 0.35F}};
    const size_t color_count = sizeof colors / sizeof colors[0];
    trp_status status = trp_crowd_set_tint(troops->crowd, character,
                                           colors[(size_t)(scatter(character, COLOR) * (float)color_count)], err);
    if (status == TRP_OK)
        status = trp_animator_set_layer(demo->animator, character,
                                        TRP_DESC(trp_layer_desc, .layer = UPPER_BODY, .mask = upper_body), err);
    return status == TRP_OK ? take_turn(demo, character, TRP_PLAY_CUT, err) : status;
}

trp_status crowd_demo_start(crowd_demo *demo, stage *set, const trp_asset *mannequin, uint32_t count,
                            uint32_t least_layers, trp_error *err)
{
    character_group *troops;
    trp_status status = stage_add_group(set, mannequin, count, least_layers > 2 ? least_layers : 2, &troops, err);
    if (status != TRP_OK)
        return status;
    *demo = (crowd_demo){.animator = troops->animator,
                         .gaits = {trp_asset_find_clip(mannequin, "idle"), trp_asset_find_clip(mannequin, "walk"),
                                   trp_asset_find_clip(mannequin, "run")},
                         .reload = trp_asset_find_clip(mannequin, "reload")};

    trp_mask upper_body = 0;
    const char *const spine = "spine_01";
    status = trp_animator_add_mask(demo->animator, TRP_DESC(trp_mask_desc, .subtrees = &spine, .subtree_count = 1),
                                   &upper_body, err);
    for (uint32_t i = 0; i < count && status == TRP_OK; i++)
        status = enlist(demo, troops, i, upper_body, err);
    if (status == TRP_OK)
        status = stage_arrange(set, err);

    /* From just before the front rank, so that the nearest are large and the rest recede. */
    const float depth = fminf(set->covered.high.z - set->covered.low.z, 12);
    set->view = (orbit){.target = {0, 0.9F, set->covered.high.z - depth * 0.4F},
                        .yaw = 0.55F,
                        .pitch = 0.2F,
                        .distance = 4 + depth * 0.75F};
    return status;
}

trp_status crowd_demo_direct(crowd_demo *demo, double step_s, trp_error *err)
{
    const uint32_t count = trp_animator_count(demo->animator);
    trp_status status = TRP_OK;
    demo->turns_due += demo->resting ? 0 : count * fmin(step_s / SECONDS_BETWEEN_TURNS, 1);
    const uint32_t due = (uint32_t)demo->turns_due;
    demo->turns_due -= due;
    for (uint32_t i = 0; i < due && status == TRP_OK; i++) {
        /* A stride that is prime visits everyone once a round, in no visible order. */
        const uint32_t character = (uint32_t)((uint64_t)demo->turns_taken * 2654435761U % count);
        status = take_turn(demo, character, TRP_PLAY_KEEP_PHASE, err);
    }
    return status;
}
