#include "knockdown.h"

#include "common/common.h"
#include "level.h"

static const char *const RISE[] = {"rise_from_back", "rise_from_front"};
static const float LIES_FOR_S = 1.8F;

trp_status knockdown_open(knockdown *self, swordsman *player, trp_error *err)
{
    *self = (knockdown){.player = player, .world = physics_create()};
    for (uint32_t i = 0; i < LIMB_COUNT; i++)
        self->joints[i] = trp_asset_find_joint(player->asset, player->limbs[i].joint);
    TRY(trp_pose_create(player->asset, NULL, &self->limp, err));
    TRY(trp_animator_add_pose(player->animator, self->limp, &self->limp_clip, err));

    const char *const body = "root", *const cape[] = {"cape_l_1", "cape_c_1", "cape_r_1"};
    trp_mask mask;
    TRY(trp_animator_add_mask(player->animator,
                              TRP_DESC(trp_mask_desc, .subtrees = &body, .subtree_count = 1, .excluded_subtrees = cape,
                                       .excluded_subtree_count = COUNT_OF(cape)),
                              &mask, err));
    return trp_animator_set_layer(player->animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = mask), err);
}

void knockdown_close(const knockdown *self)
{
    physics_destroy(self->world);
    trp_pose_destroy(self->limp);
}

static trp_transforms_desc limbs_in_world(const knockdown *self)
{
    return (trp_transforms_desc){sizeof(trp_transforms_desc), TRP_IN_MODEL, self->joints, &self->player->placement,
                                 .joint_count = LIMB_COUNT};
}

/* The bodies start where this frame shows the limbs, and as fast as they came there. */
static trp_status fall(knockdown *self, float step_s, trp_error *err)
{
    swordsman *player = self->player;
    trp_transforms_desc limbs = limbs_in_world(self);
    trp_transform places[LIMB_COUNT];
    trp_velocity velocities[LIMB_COUNT];
    TRY(trp_pose_get_transforms(player->pose, &limbs, places, err));
    TRY(swordsman_step(player, (commands){0}, step_s, err));
    limbs.velocities = velocities;
    limbs.step_s = step_s;
    TRY(trp_pose_get_transforms(player->pose, &limbs, places, err));
    physics_drop(self->world, player, places, velocities);

    player->now.is_down = true;
    self->down_s = 0;
    TRY(trp_pose_blend(self->limp, TRP_DESC(trp_blend_desc, .source = player->pose), 1, err));
    TRY(trp_animator_set_state(player->animator, 0, 0, "move", 0, err));
    return trp_animator_play(player->animator, 0,
                             TRP_DESC(trp_play_desc, .layer = 1, .clip = self->limp_clip, .flags = TRP_PLAY_CUT), err);
}

/* His placement follows his hips, and at last goes to where a clip can take over. The limbs stay put in the world. */
static trp_status lie(knockdown *self, float step_s, trp_error *err)
{
    swordsman *player = self->player;
    const trp_transforms_desc limbs = limbs_in_world(self);
    const uint32_t clips[] = {trp_asset_find_clip(player->asset, RISE[0]), trp_asset_find_clip(player->asset, RISE[1])};
    trp_transform places[LIMB_COUNT];
    physics_step(self->world, step_s, places);
    TRY(trp_pose_set_transforms(self->limp, &limbs, places, err));
    uint32_t clip;
    trp_placement lying, *place = &player->now.place;
    TRY(trp_pose_match(self->limp,
                       TRP_DESC(trp_match_desc, .clips = clips, .clip_count = 2, .joints = self->joints,
                                .joint_count = LIMB_COUNT, .placement = &player->placement),
                       &clip, &lying, err));

    self->down_s += step_s;
    const bool rises = self->down_s > LIES_FOR_S;
    *place = rises ? lying : (trp_placement){places[0].translation, place->heading, 1};
    place->position.y = level_height(places[0].translation);
    player->placement = trp_matrix_from_placement(*place);
    TRY(trp_pose_set_transforms(self->limp, &limbs, places, err));
    if (!rises)
        return TRP_OK;
    player->now.is_down = false;
    TRY(trp_animator_set_state(player->animator, 0, 0, RISE[clip == clips[1]], 0, err));
    return trp_animator_stop(player->animator, 0, 1, 0.5F, err);
}

trp_status knockdown_step(knockdown *self, commands input, float step_s, trp_error *err)
{
    if (self->player->now.is_down)
        TRY(lie(self, step_s, err));
    else if (input.knock_down && step_s > 0)
        return fall(self, step_s, err);
    return swordsman_step(self->player, input, step_s, err);
}
