#include "hero.h"

#include <string.h>

#include "common/common.h"
#include "terrain.h"

static const float WALK_SPEED = 1.4F, RUN_SPEED = 4, LEG_REACH = 0.85F;
static const trp_transform MUZZLE = {{0, 0.094F, 0.54F}, {0, 0, 0, 1}, {1, 1, 1}};

trp_status hero_open(hero *self, const char *path, trp_error *err)
{
    *self = (hero){.ammo = FULL_MAGAZINE, .since_shot_s = 1};
    TRY(trp_asset_load(path, NULL, &self->asset, err));
    TRY(trp_pose_create(self->asset, NULL, &self->pose, err));
    TRY(trp_animator_create(self->asset, TRP_DESC(trp_animator_desc, .character_count = 1), &self->animator, err));
    return trp_animator_watch(self->animator, 0, NULL, err);
}

void hero_close(const hero *self)
{
    trp_pose_destroy(self->pose);
    trp_animator_destroy(self->animator);
    trp_asset_destroy(self->asset);
}

static uint32_t joint(const hero *self, const char *name)
{
    return trp_asset_find_joint(self->asset, name);
}

static trp_status move(hero *self, controls input, float step_s, trp_error *err)
{
    self->speed = move_towards(self->speed, !input.forward ? 0 : input.run ? RUN_SPEED : WALK_SPEED, 6 * step_s);
    self->heading += input.turn * 2 * step_s;
    self->position.x += sinf(self->heading) * self->speed * step_s;
    self->position.z += cosf(self->heading) * self->speed * step_s;
    self->position.y = terrain_height(self->position.x, self->position.z);
    self->placement = upright_at(self->position, self->heading);
    self->target = placed(&self->placement,
                          (trp_vec3){0.8F * sinf(1.7F * self->age_s), 1.55F + 0.3F * sinf(2.3F * self->age_s), 2.2F});

    /* From walk to run a stride grows from 1.4 to 2.8 m as its time falls from 1 to 0.7 s, so the blend that keeps the
     * feet from sliding is not linear in the speed. */
    const float running = (self->speed - WALK_SPEED) / (1.4F + 0.3F * self->speed);
    return trp_animator_set_parameter(self->animator, 0, "gait", running > 0 ? 1 + running : self->speed / WALK_SPEED,
                                      err);
}

static trp_status work_rifle(hero *self, controls input, trp_error *err)
{
    const uint32_t reloading = trp_asset_find_layer(self->asset, "reloading");
    trp_layer_status arms = {.struct_size = sizeof arms}, reload = arms;
    TRY(trp_animator_get_layer(self->animator, 0, trp_asset_find_layer(self->asset, "arms"), &arms, err));
    TRY(trp_animator_get_layer(self->animator, 0, reloading, &reload, err));
    self->aiming = arms.weight * (1 - reload.weight);
    TRY(trp_animator_set_parameter(self->animator, 0, "aim", input.aim || input.shoot, err));
    TRY(trp_animator_set_parameter(self->animator, 0, "shoot", input.shoot && self->ammo && self->aiming == 1, err));
    if (!input.reload || reload.weight > 0 || self->ammo == FULL_MAGAZINE)
        return TRP_OK;
    const uint32_t clip = trp_asset_find_clip(self->asset, "reload");
    return trp_animator_play(
        self->animator, 0,
        TRP_DESC(trp_play_desc, .layer = reloading, .clip = clip, .flags = TRP_PLAY_ONCE, .fade_s = 0.25F), err);
}

static void hear_events(hero *self)
{
    for (const trp_event *event; (event = trp_animator_poll_event(self->animator, 0));) {
        if (event->kind != TRP_EVENT_NAMED)
            continue;
        if (strcmp(event->name, "shot") == 0) {
            self->ammo -= self->ammo > 0;
            self->since_shot_s = 0;
        } else {
            self->ammo = strcmp(event->name, "magazine in") == 0 ? FULL_MAGAZINE : 0;
        }
        if (self->on_event)
            self->on_event(self->user, event->name);
    }
}

/* The clips were made on the flat. Each ankle keeps its height above the ground, and the hips sink if a leg is short.
 */
static trp_status plant_feet(const hero *self, trp_error *err)
{
    static const char *const LIMBS[2][3] = {{"thigh_l", "calf_l", "foot_l"}, {"thigh_r", "calf_r", "foot_r"}};
    trp_transform hip, foot, pelvis;
    trp_vec3 ankles[2];
    trp_quat soles[2];
    float sink = 0;
    for (int i = 0; i < 2; i++) {
        TRY(trp_pose_get_model(self->pose, joint(self, LIMBS[i][0]), &hip, err));
        TRY(trp_pose_get_model(self->pose, joint(self, LIMBS[i][2]), &foot, err));
        const trp_vec3 top = placed(&self->placement, hip.translation), at = placed(&self->placement, foot.translation);
        const trp_vec3 normal = terrain_normal(at.x, at.z);
        ankles[i] = (trp_vec3){at.x, terrain_height(at.x, at.z) + foot.translation.y / normal.y, at.z};
        soles[i] = headed_and_tilted(foot.rotation, self->heading, normal);
        const float reach = fmaxf(distance_between(top, at), LEG_REACH), spread = hypotf(top.x - at.x, top.z - at.z);
        sink = fmaxf(sink, top.y - ankles[i].y - sqrtf(reach * reach - spread * spread));
    }
    TRY(trp_pose_get_model(self->pose, joint(self, "pelvis"), &pelvis, err));
    pelvis.translation.y -= sink;
    TRY(trp_pose_set_model(self->pose, joint(self, "pelvis"), &pelvis, err));
    for (int i = 0; i < 2; i++)
        TRY(trp_pose_reach(self->pose,
                           TRP_DESC(trp_reach_desc, .root = joint(self, LIMBS[i][0]),
                                    .middle = joint(self, LIMBS[i][1]), .end = joint(self, LIMBS[i][2]),
                                    .target = &ankles[i], .end_rotation = &soles[i], .placement = &self->placement),
                           1, err));
    return TRP_OK;
}

static trp_status take_aim(hero *self, trp_error *err)
{
    const trp_aim_link spine[] = {
        {joint(self, "spine_01"), 1}, {joint(self, "spine_02"), 2}, {joint(self, "spine_03"), 2}};
    const uint32_t rifle = joint(self, "rifle");
    TRY(trp_pose_aim(self->pose,
                     TRP_DESC(trp_aim_desc, .joint = rifle, .origin = MUZZLE.translation, .links = spine,
                              .link_count = COUNT_OF(spine), .max_angle = 1.2F, .target = &self->target,
                              .placement = &self->placement),
                     self->aiming, err));
    return trp_pose_socket(self->pose,
                           TRP_DESC(trp_socket_desc, .joint = rifle, .offset = &MUZZLE, .placement = &self->placement),
                           &self->muzzle, err);
}

trp_status hero_step(hero *self, controls input, float step_s, trp_error *err)
{
    self->age_s += step_s;
    self->since_shot_s += step_s;
    TRY(move(self, input, step_s, err));
    TRY(trp_animator_advance(self->animator, trp_ticks_from_seconds(step_s), err));
    hear_events(self);
    TRY(work_rifle(self, input, err));
    TRY(trp_pose_evaluate(self->pose, self->animator, 0, err));
    TRY(plant_feet(self, err));
    return take_aim(self, err);
}
