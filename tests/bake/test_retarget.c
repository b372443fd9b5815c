/* Clips moved between humanoids of different names, proportions, rest poses and bone axes. */
#include <stdio.h>

#include "puppet.h"
#include "support/random.h"

typedef enum part {
    HIPS,
    BACK,
    CHEST,
    NECK,
    HEAD,
    CLAVICLE,
    UPPER_ARM,
    FOREARM,
    HAND,
    FINGER_1,
    FINGER_2,
    FINGER_3,
    THIGH,
    SHIN,
    FOOT,
    TOES,
    PART_COUNT
} part;

/* A side takes the place of the %s. A rig has no part that has no name. */
typedef struct convention {
    const char *sides[2];
    const char *names[PART_COUNT];
} convention;

static const convention CONVENTIONS[] = {
    {{"Left", "Right"},
     {"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine1", "mixamorig:Neck", "mixamorig:Head",
      "mixamorig:%sShoulder", "mixamorig:%sArm", "mixamorig:%sForeArm", "mixamorig:%sHand", "mixamorig:%sHandMiddle1",
      "mixamorig:%sHandMiddle2", "mixamorig:%sHandMiddle3", "mixamorig:%sUpLeg", "mixamorig:%sLeg", "mixamorig:%sFoot",
      "mixamorig:%sToeBase"}},
    {{"l", "r"},
     {"pelvis", "spine_01", "spine_02", "neck_01", "head", "clavicle_%s", "upperarm_%s", "lowerarm_%s", "hand_%s",
      "middle_01_%s", "middle_02_%s", "middle_03_%s", "thigh_%s", "calf_%s", "foot_%s", "ball_%s"}},
    {{"L", "R"},
     {"DEF-spine", "DEF-spine.001", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006", "DEF-shoulder.%s",
      "DEF-upper_arm.%s", "DEF-forearm.%s", "DEF-hand.%s", "DEF-f_middle.01.%s", "DEF-f_middle.02.%s",
      "DEF-f_middle.03.%s", "DEF-thigh.%s", "DEF-shin.%s", "DEF-foot.%s", "DEF-toe.%s"}},
    {{"l", "r"},
     {"hip", "abdomen", "chest", "neck", "head", "%sCollar", "%sShldr", "%sForeArm", "%sHand", NULL, NULL, NULL,
      "%sThigh", "%sShin", "%sFoot", NULL}},
    {{"Left", "Right"},
     {"Hips", NULL, "Chest", NULL, "Head", NULL, "%sShoulder", "%sElbow", "%sWrist", NULL, NULL, NULL, "%sHip",
      "%sKnee", "%sAnkle", NULL}},
    {{"L", "R"},
     {"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Neck", "Bip01 Head", "Bip01 %s Clavicle",
      "Bip01 %s UpperArm", "Bip01 %s Forearm", "Bip01 %s Hand", NULL, NULL, NULL, "Bip01 %s Thigh", "Bip01 %s Calf",
      "Bip01 %s Foot", "Bip01 %s Toe0"}},
    {{"L", "R"},
     {"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_Neck", "J_Bip_C_Head", "J_Bip_%s_Shoulder",
      "J_Bip_%s_UpperArm", "J_Bip_%s_LowerArm", "J_Bip_%s_Hand", "J_Bip_%s_Middle1", "J_Bip_%s_Middle2",
      "J_Bip_%s_Middle3", "J_Bip_%s_UpperLeg", "J_Bip_%s_LowerLeg", "J_Bip_%s_Foot", "J_Bip_%s_ToeBase"}},
    {{"left", "right"},
     {"m_avg_pelvis", "m_avg_spine1", "m_avg_spine2", "m_avg_neck", "m_avg_head", "m_avg_%s_collar",
      "m_avg_%s_shoulder", "m_avg_%s_elbow", "m_avg_%s_wrist", NULL, NULL, NULL, "m_avg_%s_hip", "m_avg_%s_knee",
      "m_avg_%s_ankle", "m_avg_%s_foot"}},
    {{"l", "r"},
     {"root.x", "spine_01.x", "spine_02.x", "neck.x", "head.x", "shoulder.%s", "arm_stretch.%s", "forearm_stretch.%s",
      "hand.%s", NULL, NULL, NULL, "thigh_stretch.%s", "leg_stretch.%s", "foot.%s", "toes_01.%s"}},
};

static const part INNER[PART_COUNT] = {HIPS,    HIPS, BACK,     CHEST,    NECK, CHEST, CLAVICLE, UPPER_ARM,
                                       FOREARM, HAND, FINGER_1, FINGER_2, HIPS, THIGH, SHIN,     FOOT};

typedef struct build {
    const convention *names;
    float size, leg_size;
    float arm_droop; /* degrees down from a T */
    trp_quat stance; /* of the whole rest pose */
    bool loose_arms; /* they hang from the scene, not from the chest */
} build;

typedef struct body {
    puppet *puppet;
    uint32_t joints[2][PART_COUNT]; /* a missing part has its inner part's */
    trp_quat stance;
} body;

static trp_vec3 step_to(const build *b, part p, uint32_t side)
{
    static const trp_vec3 steps[PART_COUNT] = {{0, 1, 0},     {0, 0.2F, 0},     {0, 0.2F, 0},   {0, 0.15F, 0},
                                               {0, 0.1F, 0},  {0.05F, 0.1F, 0}, {0.15F, 0, 0},  {0.3F, 0, 0},
                                               {0.25F, 0, 0}, {0.1F, 0, 0},     {0.04F, 0, 0},  {0.03F, 0, 0},
                                               {0.1F, 0, 0},  {0, -0.45F, 0},   {0, -0.45F, 0}, {0, -0.1F, 0.15F}};
    trp_vec3 step = trp_vec3_scale(steps[p], p == HIPS || p >= THIGH ? b->leg_size : b->size);
    if (p >= FOREARM && p <= FINGER_3)
        step = trp_quat_rotate(degrees_about(0, 0, 1, -b->arm_droop), step);
    step.x *= side ? -1.0F : 1.0F;
    return trp_quat_rotate(b->stance, step);
}

/* Every bone gets axes of its own, at random. */
static body make_body(const build *b, rng *r)
{
    body made = {.puppet = new_puppet(), .stance = b->stance};
    trp_vec3 places[2][PART_COUNT] = {0};
    for (uint32_t i = 0; i < 2 * PART_COUNT; i++) {
        const uint32_t side = i % 2;
        const part p = (part)(i / 2);
        places[side][p] = trp_vec3_add(places[side][INNER[p]], step_to(b, p, side));
        made.joints[side][p] = p <= HEAD && side ? made.joints[0][p] : made.joints[side][INNER[p]];
        if (!b->names->names[p] || (p <= HEAD && side))
            continue;
        char name[48];
        snprintf(name, sizeof name, b->names->names[p], b->names->sides[side]);
        const uint32_t parent = p == HIPS || (p == CLAVICLE && b->loose_arms) ? TRP_NONE : made.joints[side][p];
        const trp_mat34 world =
            trp_mat34_from_transform(&(trp_transform){places[side][p], random_rotation(r), {1, 1, 1}});
        trp_mat34 into_parent = puppet_matrix_at(made.puppet, parent, 0);
        assert_true(trp_mat34_invert(&into_parent, &into_parent));
        const trp_mat34 local = trp_mat34_mul(&into_parent, &world);
        made.joints[side][p] = made.puppet->joint_count;
        add_joint(made.puppet, name, parent == TRP_NONE ? NULL : made.puppet->joints[parent].name, places[side][p])
            ->rest = trp_mat34_decompose(&local);
    }
    return made;
}

/* Starts upright in its rest pose, then flails its arms and one leg, leans, and steps forward. */
static void perform(const build *b, const body *actor, rng *r)
{
    static const part flailing[] = {CHEST, UPPER_ARM, FOREARM, HAND, FINGER_1, FINGER_2, THIGH, SHIN};
    puppet *p = actor->puppet;
    for (uint32_t i = 1; i < 2 * TRP_COUNT_OF(flailing); i++) {
        const part moved = flailing[i / 2];
        const puppet_joint *joint = &p->joints[actor->joints[i % 2][moved]];
        const trp_quat turn = trp_quat_slerp(TRP_QUAT_IDENTITY, random_rotation(r), 0.3F);
        if (b->names->names[moved] && (moved < THIGH || i % 2))
            add_turn(p, joint->name, joint->rest.rotation, trp_quat_mul(joint->rest.rotation, turn));
    }
    const trp_quat upright = trp_quat_mul(trp_quat_conjugate(b->stance), p->joints[0].rest.rotation);
    add_turn(p, p->joints[0].name, upright, trp_quat_mul(degrees_about(0, 1, 0, 60), upright));
    add_slide(p, p->joints[0].name, (trp_vec3){0, b->leg_size, 0}, (trp_vec3){0, b->leg_size, 2 * b->leg_size});
}

static trp_vec3 actor_at(const body *actor, uint32_t side, part p, float time_s)
{
    const trp_mat34 model = puppet_matrix_at(actor->puppet, actor->joints[side][p], time_s);
    return trp_mat34_column(&model, 3);
}

/* As if the hero faced +Z. */
static trp_vec3 hero_at(const trp_asset *asset, const body *hero, uint32_t side, part p, float time_s)
{
    return trp_quat_rotate(trp_quat_conjugate(hero->stance),
                           joint_position_at(asset, 0, time_s, hero->puppet->joints[hero->joints[side][p]].name));
}

static void assert_follows(const trp_asset *asset, const build *own, const body *hero, const build *other,
                           const body *actor)
{
    static const part ends[] = {FOREARM, HAND, FINGER_1, FINGER_2, FINGER_3, SHIN, FOOT, TOES, HEAD};
    for (uint32_t i = 0; i < 6 * TRP_COUNT_OF(ends); i++) {
        const uint32_t side = i % 2, step = i / 2 % 3;
        const float time_s = (float)step / 2;
        const part end = ends[i / 6];
        if (!own->names->names[end] || !other->names->names[end])
            continue;
        const part start = end == HEAD ? CHEST : INNER[end];
        const trp_vec3 wanted = trp_vec3_sub(actor_at(actor, side, end, time_s), actor_at(actor, side, start, time_s));
        const trp_vec3 got =
            trp_vec3_sub(hero_at(asset, hero, side, end, time_s), hero_at(asset, hero, side, start, time_s));
        assert_near(trp_vec3_distance(trp_vec3_normalize(got), trp_vec3_normalize(wanted)), 0, 5e-3);
        if (end != HEAD)
            assert_near(trp_vec3_length(got), trp_vec3_length(step_to(own, end, side)), 2e-4);
    }
    assert_vec3_near(hero_at(asset, hero, 0, HIPS, 1), 0, own->leg_size, 2 * own->leg_size, 0.02);
    const float to_arm = trp_vec3_length(trp_vec3_add(step_to(own, CLAVICLE, 0), step_to(own, UPPER_ARM, 0)));
    assert_near(trp_vec3_distance(hero_at(asset, hero, 0, CHEST, 1), hero_at(asset, hero, 0, UPPER_ARM, 1)), to_arm,
                2e-4);
}

#define RETARGET .flags = TRP_IMPORT_RETARGET, .max_error_m = 5e-5F

static void assert_retargets(const build *own, const build *other, uint64_t seed, const trp_import_desc *desc)
{
    rng r = {seed};
    const body hero = make_body(own, &r), actor = make_body(other, &r);
    perform(other, &actor, &r);
    trp_asset *asset = import_puppets(hero.puppet, actor.puppet, desc);
    assert_follows(asset, own, &hero, other, &actor);
    assert_false(has_warning(asset, "Arm is") || has_warning(asset, "Leg is") || has_warning(asset, "Foot is"));
    trp_asset_destroy(asset);
    free(hero.puppet);
    free(actor.puppet);
}

TEST(every_convention_plays_on_every_other)
{
    const uint32_t count = TRP_COUNT_OF(CONVENTIONS);
    const trp_quat stances[] = {TRP_QUAT_IDENTITY, degrees_about(0, 1, 0, 180), degrees_about(1, 0, 0, 90)};
    for (uint32_t i = 0; i < count * count; i++) {
        const build own = {&CONVENTIONS[i / count], 1.2F, 0.6F, 45, stances[i % 2], false};
        const build other = {&CONVENTIONS[i % count], 17, 18, 0, stances[i / 2 % 2 * 2], false};
        assert_retargets(&own, &other, i, TRP_DESC(trp_import_desc, RETARGET));
    }
}

TEST(arms_follow_the_chest_though_they_do_not_hang_from_it)
{
    const build own = {&CONVENTIONS[2], 1, 1, 30, TRP_QUAT_IDENTITY, true};
    const build other = {&CONVENTIONS[0], 1, 1, 0, TRP_QUAT_IDENTITY, false};
    assert_retargets(&own, &other, 1, TRP_DESC(trp_import_desc, RETARGET));
}

TEST(a_joint_map_names_what_is_not_recognised)
{
    convention odd = CONVENTIONS[1];
    odd.names[SHIN] = "jambe_%s";
    odd.names[HEAD] = "tete";
    const build own = {&CONVENTIONS[0], 1, 1, 30, TRP_QUAT_IDENTITY, false},
                other = {&odd, 1, 1, 0, TRP_QUAT_IDENTITY, false};
    const trp_joint_pair map[] = {{"jambe_l", "LeftLowerLeg"}, {"mixamorig:RightLeg", "jambe_r"}, {"tete", "Head"}};
    assert_retargets(&own, &other, 2, TRP_DESC(trp_import_desc, RETARGET, .joint_map = map, .joint_map_count = 3));
}

TEST(feet_land_flat_though_the_actor_rests_in_mid_stride)
{
    rng r = {6};
    const build plain = {&CONVENTIONS[1], 1, 1, 0, TRP_QUAT_IDENTITY, false};
    const body hero = make_body(&plain, &r), actor = make_body(&plain, &r);
    puppet_joint *shin = &actor.puppet->joints[actor.joints[0][SHIN]];
    const trp_quat straight = shin->rest.rotation;
    const trp_mat34 thigh = puppet_matrix_at(actor.puppet, shin->parent, 0);
    const trp_vec3 hinge =
        trp_quat_rotate(trp_quat_conjugate(trp_mat34_decompose(&thigh).rotation), (trp_vec3){1, 0, 0});
    shin->rest.rotation = trp_quat_mul(trp_quat_axis_angle(hinge, 1), straight);
    add_turn(actor.puppet, shin->name, shin->rest.rotation, straight);
    trp_asset *asset = import_puppets(hero.puppet, actor.puppet, TRP_DESC(trp_import_desc, RETARGET));
    assert_vec3_near(hero_at(asset, &hero, 0, TOES, 1), 0.1, 0, 0.15, 1e-3);
    assert_true(has_warning(asset, "does not rest standing"));
    trp_asset_destroy(asset);
    free(hero.puppet);
    free(actor.puppet);
}

TEST(what_is_left_behind_is_reported)
{
    rng r = {5};
    const build plain = {&CONVENTIONS[1], 1, 1, 0, TRP_QUAT_IDENTITY, false};
    const body hero = make_body(&plain, &r), actor = make_body(&plain, &r);
    perform(&plain, &actor, &r);
    add_joint(actor.puppet, "tail", "pelvis", (trp_vec3){0, 0, 1});
    add_turn(actor.puppet, "tail", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 20));
    add_joint(hero.puppet, "rifle", NULL, (trp_vec3){0, 1, 0});
    hero.puppet->reach = 1;
    for (uint32_t attached = 0; attached < 2; attached++) {
        trp_asset *asset =
            import_puppets(hero.puppet, actor.puppet,
                           TRP_DESC(trp_import_desc, RETARGET, .attachments = &(trp_joint_pair){"rifle", "hand_r"},
                                    .attachment_count = attached));
        assert_true(has_warning(asset, "these tracks bind to nothing: 'tail'"));
        assert_int_equal(has_warning(asset, "'rifle' hangs from no part of the body"), !attached);
        trp_asset_destroy(asset);
    }
    free(hero.puppet);
    free(actor.puppet);
}

TEST(running_out_of_memory_is_clean)
{
    rng r = {4};
    const build small = {&CONVENTIONS[4], 1, 1, 0, TRP_QUAT_IDENTITY, false};
    const body hero = make_body(&small, &r), actor = make_body(&small, &r);
    perform(&small, &actor, &r);
    starve_puppets(hero.puppet, actor.puppet, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_RETARGET));
    free(hero.puppet);
    free(actor.puppet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_convention_plays_on_every_other),
        cmocka_unit_test(arms_follow_the_chest_though_they_do_not_hang_from_it),
        cmocka_unit_test(a_joint_map_names_what_is_not_recognised),
        cmocka_unit_test(feet_land_flat_though_the_actor_rests_in_mid_stride),
        cmocka_unit_test(what_is_left_behind_is_reported),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
