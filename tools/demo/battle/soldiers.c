#include "soldiers.h"

#include <string.h>

#include "stage/character_group.h"

enum layer {
    WHOLE_BODY,
    UPPER_BODY
};

enum scatter_purpose {
    STRIDE = 300,
    BREATH
};

static const float UPPER_BODY_WEIGHT = 0.8F;

static trp_status add_machine(soldiers *troops, const battle_roles *roles, trp_machine *machine, trp_error *err)
{
    const trp_blend_point gaits[] = {{.clip = trp_asset_clip(troops->asset, roles->walk)->name, .x = roles->walk_speed},
                                     {.clip = trp_asset_clip(troops->asset, roles->run)->name, .x = roles->run_speed}};
    trp_space space;
    if (trp_animator_add_space(troops->animator,
                               TRP_DESC(trp_space_desc, .points = gaits, .point_count = 2, .smoothing_s = 1,
                                        .sync = roles->has_footfalls ? TRP_SYNC_FOOTFALLS : TRP_SYNC_TIME),
                               &space, err))
        return err->status;

    const trp_parameter parameters[] = {{.name = "speed"}, {.name = "attack", .kind = TRP_PARAMETER_TRIGGER}};
    const trp_state states[] = {{.name = "move", .space = space, .x = "speed"},
                                {.name = "attack",
                                 .clip = trp_asset_clip(troops->asset, roles->attack)->name,
                                 .mode = roles->attack_keeps_step ? TRP_PLAY_LOOP : TRP_PLAY_CLAMP}};
    /* An attack that keeps step comes and goes about a heel strike, where all the gaits have that foot in one place. */
    const trp_play_flags flags = roles->attack_keeps_step ? TRP_PLAY_KEEP_PHASE : 0;
    const trp_transition transitions[] = {{"move",
                                           "attack",
                                           {{.parameter = "attack"}},
                                           .exit_time = flags ? 0.9F : 0,
                                           .fade_s = 0.2F,
                                           .play_flags = flags},
                                          {"attack", "move", .exit_time = 0.85F, .fade_s = 0.2F, .play_flags = flags}};
    const trp_status status = trp_animator_add_machine(
        troops->animator,
        TRP_DESC(trp_machine_desc, .parameters = parameters, .parameter_count = 2, .states = states, .state_count = 2,
                 .transitions = transitions, .transition_count = 2),
        machine, err);
    troops->speed = trp_animator_find_parameter(troops->animator, "speed");
    troops->attack = trp_animator_find_parameter(troops->animator, "attack");
    return status;
}

static trp_status add_feet(const soldiers *troops, trp_error *err)
{
    static const char *const names[] = {"thigh_l", "calf_l", "foot_l", "thigh_r", "calf_r", "foot_r", "pelvis"};
    uint32_t joints[7];
    for (size_t i = 0; i < 7; i++) {
        joints[i] = trp_asset_find_joint(troops->asset, names[i]);
        if (joints[i] == TRP_NONE)
            return TRP_OK;
    }
    trp_modifier feet;
    const trp_modifier_desc *legs =
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_FEET, .joint = joints[6], .legs = joints, .leg_count = 2);
    const bool failed = trp_animator_add_modifier(troops->animator, legs, &feet, err) ||
                        trp_animator_modify(troops->animator, (trp_characters){.count = troops->count},
                                            TRP_DESC(trp_modify_desc, .modifier = feet), 1, err);
    return failed ? err->status : TRP_OK;
}

/* The chest takes most of the turn, so that what the hands hold points the same way. */
static trp_status add_look(soldiers *troops, const battle_roles *roles, trp_error *err)
{
    const trp_aim_link links[] = {{.joint = trp_asset_find_joint(troops->asset, roles->chest), .share = 0.7F},
                                  {.joint = trp_asset_find_joint(troops->asset, roles->head), .share = 0.3F}};
    const bool has_head = strcmp(roles->head, roles->chest) != 0;
    const trp_aim_desc *aim = TRP_DESC(trp_aim_desc, .links = links, .link_count = has_head ? 2 : 1,
                                       .joint = links[1].joint, .max_angle = 0.8F, .give_up_angle = 1.2F);
    return trp_animator_add_modifier(
        troops->animator, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_AIM, .aim = aim), &troops->look, err);
}

static trp_status enlist(const soldiers *troops, const battle_roles *roles, trp_machine machine, trp_mask upper_body,
                         uint32_t soldier, trp_error *err)
{
    trp_animator *animator = troops->animator;
    const float stride_s = scatter(soldier, STRIDE) * (float)trp_asset_clip(troops->asset, roles->walk)->duration_s;
    const float breath_s =
        scatter(soldier, BREATH) * (float)trp_asset_clip(troops->asset, roles->upper_clip)->duration_s;
    const bool failed =
        trp_animator_start_machine(animator, soldier, WHOLE_BODY, machine, 0, err) ||
        trp_animator_seek(animator, soldier, WHOLE_BODY, stride_s, err) ||
        trp_animator_set_layer(animator, soldier, TRP_DESC(trp_layer_desc, .layer = UPPER_BODY, .mask = upper_body),
                               err) ||
        trp_animator_set_weight(animator, soldier, UPPER_BODY, UPPER_BODY_WEIGHT, 0, err) ||
        trp_animator_play(animator, soldier,
                          TRP_DESC(trp_play_desc, .clip = roles->upper_clip, .layer = UPPER_BODY, .flags = TRP_PLAY_CUT,
                                   .start_s = breath_s),
                          err);
    return failed ? err->status : TRP_OK;
}

trp_status soldiers_open(soldiers *troops, const battle_assets *assets, const battle_roles *roles, uint32_t count,
                         const trp_scheduler *scheduler, trp_error *err)
{
    *troops = (soldiers){.count = count};
    const trp_part parts[] = {{assets->crest, roles->head}, {assets->banner, roles->chest}};
    const trp_animator_desc *animator =
        TRP_DESC(trp_animator_desc, .character_count = count, .scheduler = scheduler, .flags = TRP_ANIMATOR_NO_GRAPH);
    trp_machine machine = 0;
    trp_mask upper_body = 0;
    bool failed =
        trp_asset_compose(assets->body, TRP_DESC(trp_compose_desc, .parts = parts, .part_count = 2), &troops->asset,
                          err) ||
        trp_animator_create(troops->asset, animator, &troops->animator, err) ||
        trp_animator_add_mask(troops->animator, TRP_DESC(trp_mask_desc, .subtrees = &roles->spine, .subtree_count = 1),
                              &upper_body, err) ||
        add_machine(troops, roles, &machine, err) || (assets->fits_feet && add_feet(troops, err)) ||
        add_look(troops, roles, err);
    for (uint32_t soldier = 0; soldier < count && !failed; soldier++)
        failed = enlist(troops, roles, machine, upper_body, soldier, err);
    /* A soldier takes three steps a second, so this is room for a frame of a tenth of a second. */
    const trp_listen_desc *listen =
        TRP_DESC(trp_listen_desc, .kinds = 1 << TRP_EVENT_NAMED, .room_per_character = 0.4F);
    return failed ? err->status : trp_animator_listen(troops->animator, listen, err);
}

void soldiers_close(const soldiers *troops)
{
    trp_animator_destroy(troops->animator);
    trp_asset_destroy(troops->asset);
}
