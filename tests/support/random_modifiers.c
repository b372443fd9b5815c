#include "support/random_modifiers.h"

#include <troupe/movement.h>

#include "support/test.h"

enum {
    MOST_LINKS = 3,
    HILL_SIDE = 24
};

/* Some of the joint and its ancestors, from the top down. */
static uint32_t pick_links(rng *r, const trp_asset *asset, uint32_t joint, trp_aim_link links[MOST_LINKS])
{
    uint32_t count = 0;
    for (; joint != TRP_NONE && count < MOST_LINKS; joint = asset->joints[joint].parent) {
        if (random_below(r, 3) == 0)
            continue;
        memmove(&links[1], &links[0], count++ * sizeof *links);
        links[0] = (trp_aim_link){joint, random_between(r, 0.2F, 2)};
    }
    return count;
}

void add_random_modifiers(rng *r, const trp_asset *asset, trp_animator *animator)
{
    for (trp_modifier_kind kind = TRP_MODIFIER_AIM; kind <= TRP_MODIFIER_MORPH; kind++) {
        trp_aim_link links[MOST_LINKS];
        trp_aim_desc aim = {sizeof aim, random_below(r, asset->info.joint_count), links, .give_up_angle = 2};
        aim.link_count = pick_links(r, asset, aim.joint, links);
        aim.max_angle = (float)random_below(r, 2);
        aim.origin = random_vec3(r, -0.2F, 0.2F);
        aim.forward = random_vec3(r, -1, 1);
        const trp_modifier_desc desc = {sizeof desc, kind, aim.joint, random_below(r, asset->info.morph_count),
                                        .aim = &aim};
        trp_modifier added = 0;
        assert_ok(trp_animator_add_modifier(animator, &desc, &added, ERR));
        assert_int_equal(added, kind);
    }
}

static trp_quat random_value(rng *r, trp_modifier_kind kind, trp_vec3 near_to)
{
    if (kind == TRP_MODIFIER_ROTATION)
        return random_rotation(r);
    trp_vec3 v = kind == TRP_MODIFIER_SCALE ? random_vec3(r, 0.6F, 1.8F) : random_vec3(r, -2, 2);
    if (kind == TRP_MODIFIER_AIM)
        v = trp_vec3_add(near_to, trp_vec3_scale(trp_vec3_normalize(v), random_between(r, 7, 10)));
    return (trp_quat){kind == TRP_MODIFIER_MORPH ? 4 * v.x : v.x, v.y, v.z, 0};
}

void set_random_modifiers(rng *r, trp_animator *animator, trp_vec3 near_to)
{
    for (uint32_t character = 0; character < trp_animator_count(animator); character++) {
        for (trp_modifier_kind kind = TRP_MODIFIER_AIM; kind <= TRP_MODIFIER_MORPH; kind++) {
            const trp_quat value = random_value(r, kind, near_to);
            const float weight = trp_clamp(random_between(r, -0.3F, 1.5F), 0, 1);
            const float fade_s = 0.2F * (float)random_below(r, 3);
            if (random_below(r, 4) != 0)
                assert_ok(trp_animator_modify(
                    animator, (trp_characters){.first = character, .count = 1},
                    TRP_DESC(trp_modify_desc, .modifier = kind, .values = &value, .fade_s = fade_s), weight, ERR));
        }
    }
}

static uint32_t find_legs(const trp_asset *asset, uint32_t legs[6])
{
    uint32_t count = 0;
    for (uint32_t ankle = 0; ankle < asset->info.joint_count && count < 2; ankle++) {
        uint32_t above[64], depth = 0;
        for (uint32_t joint = ankle; joint != TRP_NONE && depth < 64; joint = asset->joints[joint].parent)
            above[depth++] = joint;
        /* The second has a joint between its hip and its knee. */
        if (depth < 4 + count || above[depth - 1] != 0)
            continue;
        const uint32_t leg[3] = {above[2 + count], above[1], ankle};
        memcpy(&legs[(size_t)3 * count++], leg, sizeof leg);
    }
    return count;
}

uint32_t add_random_feet(rng *r, const trp_asset *asset, trp_animator *animator)
{
    static float heights[HILL_SIDE * HILL_SIDE];
    for (size_t i = 0; i < TRP_COUNT_OF(heights); i++)
        heights[i] = sinf((float)(i % HILL_SIDE)) * 0.4F + cosf((float)i / HILL_SIDE) * 0.3F;
    assert_ok(trp_animator_set_ground(animator,
                                      TRP_DESC(trp_ground_desc, .columns = HILL_SIDE, .rows = HILL_SIDE, .spacing_m = 1,
                                               .x = -12, .z = -12, .heights = heights),
                                      ERR));
    uint32_t legs[6];
    const trp_modifier_desc desc = {sizeof desc, TRP_MODIFIER_FEET, .legs = legs, .leg_count = find_legs(asset, legs),
                                    .max_step_m = 0.3F};
    trp_modifier feet = 0;
    if (desc.leg_count > 0)
        assert_ok(trp_animator_add_modifier(animator, &desc, &feet, ERR));
    for (uint32_t character = 0; feet && character < trp_animator_count(animator); character++) {
        const trp_characters one = {.first = character, .count = 1};
        trp_placement placement = {.position = random_vec3(r, -2, 2)};
        placement.heading = random_between(r, -3, 3);
        placement.scale = random_between(r, 0.7F, 1.3F);
        assert_ok(trp_animator_place(animator, one, &placement, ERR));
        assert_ok(trp_animator_modify(animator, one, TRP_DESC(trp_modify_desc, .modifier = feet),
                                      fminf(random_between(r, 0.2F, 2), 1), ERR));
    }
    return desc.leg_count;
}

void random_inertial_cut(rng *r, const random_playback *playback, uint32_t character)
{
    trp_play_desc play = {sizeof play, .flags = TRP_PLAY_INERTIAL};
    play.clip = random_below(r, playback->asset->info.clip_count);
    play.layer = random_below(r, playback->layer_count);
    play.fade_s = random_between(r, 0.1F, 0.5F);
    play.start_s = random_between(r, 0, (float)playback->asset->clips[play.clip].info.duration_s);
    assert_ok(trp_animator_play(playback->animator, character, &play, ERR));
}
