#include "roles.h"

#include <math.h>

#include <troupe/troupe.h>

#include "failure/failure.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static uint32_t find_clip(const trp_asset *body, const char *const *names, uint32_t otherwise)
{
    for (; *names; names++) {
        if (trp_asset_find_clip(body, *names) != TRP_NONE)
            return trp_asset_find_clip(body, *names);
    }
    return otherwise % trp_asset_get_info(body)->clip_count;
}

static const char *find_joint(const trp_asset *body, const char *const *names, const char *otherwise)
{
    for (; *names; names++) {
        if (trp_asset_find_joint(body, *names) != TRP_NONE)
            return *names;
    }
    return otherwise;
}

static trp_status measure_speed(const trp_asset *body, uint32_t clip, float *speed, trp_error *err)
{
    const double duration_s = trp_asset_clip(body, clip)->duration_s;
    trp_animator *animator = NULL;
    trp_motion motion = {0};
    const bool failed =
        trp_animator_create(body, TRP_DESC(trp_animator_desc, .character_count = 1, .flags = TRP_ANIMATOR_NO_GRAPH),
                            &animator, err) ||
        trp_animator_watch(animator, 0, NULL, err) ||
        trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_CUT), err) ||
        trp_animator_advance(animator, trp_ticks_from_seconds(duration_s), err) ||
        trp_animator_take_motion(animator, 0, &motion, err);
    trp_animator_destroy(animator);
    *speed = duration_s > 0 ? hypotf(motion.translation.x, motion.translation.z) / (float)duration_s : 0;
    return failed ? err->status : TRP_OK;
}

static trp_status mark_gait(trp_asset *body, uint32_t clip, bool names_steps, trp_error *err)
{
    const float heels_s[] = {0, (float)trp_asset_clip(body, clip)->duration_s / 2};
    const bool failed = (names_steps && (trp_asset_add_event(body, clip, "left_heel", heels_s[0], err) ||
                                         trp_asset_add_event(body, clip, "right_heel", heels_s[1], err))) ||
                        (heels_s[1] > 0 && trp_asset_set_footfalls(body, clip, heels_s, 2, err));
    return failed ? err->status : TRP_OK;
}

static trp_status mark_attack(trp_asset *body, battle_roles *roles, trp_error *err)
{
    const double duration_s = trp_asset_clip(body, roles->attack)->duration_s;
    float speed;
    if (measure_speed(body, roles->attack, &speed, err))
        return err->status;
    roles->attack_keeps_step = speed > 0 && fabsf(speed - roles->walk_speed) < 0.01F * speed &&
                               duration_s == trp_asset_clip(body, roles->walk)->duration_s;
    const bool is_bare = !trp_asset_event(body, roles->attack, 0, NULL);
    const bool failed =
        (is_bare && trp_asset_add_event(body, roles->attack, "hit",
                                        (float)duration_s * (roles->attack_keeps_step ? 0.55F : 0.33F), err)) ||
        (roles->attack_keeps_step && mark_gait(body, roles->attack, is_bare, err));
    roles->hit = is_bare ? "hit" : trp_asset_event(body, roles->attack, 0, NULL);
    return failed ? err->status : TRP_OK;
}

trp_status cast_roles(trp_asset *body, battle_roles *roles, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(body);
    if (info->mesh_count == 0 || info->clip_count == 0)
        return fail_with(err, TRP_ERR_ARGUMENT, "a battle needs a mesh and a clip");
    *roles = (battle_roles){.walk = find_clip(body, NAMES("march", "walk", "Walk", "Walking_A"), 0),
                            .run = find_clip(body, NAMES("charge", "run", "Run", "Running_A"), 1),
                            .attack = find_clip(body, NAMES("strike", "attack", "Attack", "1H_Melee_Attack_Chop"), 2),
                            .upper_clip = find_clip(body, NAMES("aim", "Aim", "1H_Ranged_Aiming"), 3),
                            .height_m = fmaxf(fmaxf(info->rest_max.y - info->rest_min.y, info->size_m / 4), 1e-3F)};
    roles->spine = find_joint(body, NAMES("spine_01", "Spine1", "spine", "Spine", "mixamorig:Spine"),
                              trp_asset_joint(body, trp_asset_joint(body, info->joint_count / 2)->owner)->name);
    roles->chest = find_joint(body, NAMES("spine_03", "Spine2", "chest", "Chest", "mixamorig:Spine2"), roles->spine);
    roles->head = find_joint(body, NAMES("head", "Head", "mixamorig:Head"), roles->chest);
    roles->has_footfalls =
        trp_asset_clip(body, roles->walk)->duration_s > 0 || trp_asset_clip(body, roles->run)->duration_s > 0;

    if (mark_gait(body, roles->walk, !trp_asset_event(body, roles->walk, 0, NULL), err) ||
        mark_gait(body, roles->run, !trp_asset_event(body, roles->run, 0, NULL), err) ||
        measure_speed(body, roles->walk, &roles->walk_speed, err) ||
        measure_speed(body, roles->run, &roles->run_speed, err) || mark_attack(body, roles, err))
        return err->status;
    roles->travels = roles->walk_speed > 0 || roles->run_speed > 0;
    /* The blend space needs two speeds that differ. */
    if (!(roles->run_speed > 1.1F * roles->walk_speed)) {
        roles->walk_speed = 0.75F * roles->height_m;
        roles->run_speed = 2.2F * roles->height_m;
    }
    return TRP_OK;
}
