/* trp_asset_edit on a whole character: mirrors, colliders, and what files and compositions keep. */
#include <stdio.h>

#include <troupe/troupe.h>

#include "asset/edit/sides.h"
#include "support/import.h"
#include "support/test.h"

static const trp_curve_key RAMP[] = {{0, 0}, {0.5F, 2}};
static const trp_window HIT = {"hit_r", 0.2F, 0.3F, 5, 0};
static const trp_clip_curve GRIP = {"RightGrip", RAMP, 2, 0};
static const trp_clip_edit EDITS[] = {{"left", .mirror_of = "lunge"},
                                      {"again", .mirror_of = "left"},
                                      {"lunge", NULL, &HIT, &GRIP, 1, 1},
                                      {"run_l", .mirror_of = "run"}};
static const trp_spring CAPE = {"cape_c_1", .stiffness = 2, .drag = 3, .gravity = {0, -9, 0}};

static trp_asset *asset;

static int set_up(void **state)
{
    (void)state;
    static const trp_clip_marker MARKERS[] = {
        {"run", NULL, 0}, {"run", NULL, 0.35}, {"run", "left_heel", 0}, {"run_l", "own", 0.1}};
    assert_ok(trp_import(
        SWORDSMAN_PATH,
        TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_NO_LEVELS | TRP_IMPORT_ROOT_MOTION, .markers = MARKERS,
                 .marker_count = 4, .clip_motions = &(trp_clip_motion){"walk", TRP_MOTION_NONE, 0},
                 .clip_motion_count = 1,
                 .edit = TRP_DESC(trp_edit_desc, .clips = EDITS, .clip_count = 4, .springs = &CAPE, .spring_count = 1)),
        &asset, ERR));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    trp_asset_destroy(asset);
    return 0;
}

static uint32_t clip_named(const char *name)
{
    return trp_asset_find_clip(asset, name);
}

TEST(names_change_sides_only_where_a_side_is_a_word)
{
    static const char *const PAIRS[][2] = {{"hand_l", "hand_r"},
                                           {"mixamorig:LeftHand", "mixamorig:RightHand"},
                                           {"thigh.L.001", "thigh.R.001"},
                                           {"Bip01 L Calf", "Bip01 R Calf"},
                                           {"lShldr", "rShldr"},
                                           {"LHipJoint", "RHipJoint"},
                                           {"eyeBlinkLeft", "eyeBlinkRight"},
                                           {"ArmL", "ArmR"},
                                           {"upright", "upright"},
                                           {"Leg", "Leg"},
                                           {"Root", "Root"},
                                           {"CTRL", "CTRL"},
                                           {"tail", "tail"},
                                           {"LOWER", "LOWER"}};
    trp_arena arena = trp_arena_make(NULL);
    for (uint32_t i = 0; i < 2 * TRP_COUNT_OF(PAIRS); i++)
        assert_string_equal(trp_other_side_name(&arena, PAIRS[i / 2][i % 2]), PAIRS[i / 2][1 - i % 2]);
    trp_arena_free(&arena);
}

static void skin_body(const char *clip, float time_s, trp_vec3 *positions)
{
    trp_pose *pose = pose_at(asset, clip_named(clip), time_s);
    assert_ok(trp_skin(asset, TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose), .positions = positions), ERR));
    trp_pose_destroy(pose);
}

TEST(a_mirror_is_the_reflection_and_twice_is_the_clip_again)
{
    static trp_vec3 original[4096], again[4096];
    static const char *const TWINS[][2] = {{"hand_l", "hand_r"}, {"ball_r", "ball_l"}, {"head", "head"}};
    float worst = 0;
    for (uint32_t frame = 0; frame < 24; frame++) {
        const float time_s = 0.037F * (float)frame;
        for (uint32_t i = 0; i < TRP_COUNT_OF(TWINS); i++) {
            const trp_vec3 twin = joint_position_at(asset, clip_named("lunge"), time_s, TWINS[i][1]);
            assert_vec3_near(joint_position_at(asset, clip_named("left"), time_s, TWINS[i][0]), -twin.x, twin.y, twin.z,
                             1e-4);
        }
        skin_body("lunge", time_s, original);
        skin_body("again", time_s, again);
        for (uint32_t i = 0; i < trp_asset_mesh(asset, 0)->vertex_count; i++)
            worst = fmaxf(worst, trp_vec3_distance(original[i], again[i]));
    }
    printf("twice strays %.3f mm, and the bound is %.3f\n", worst * 1e3, asset->info.max_error_m * 1e3);
    assert_true(worst < asset->info.max_error_m);
}

TEST(a_mirror_needs_no_names_and_takes_root_motion_along)
{
    const trp_bone bones[] = {{"body", TRP_NONE, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}, 0},
                              {"p", 0, {{0.2F, 0, 0}, {0, 0, 0.6F, 0.8F}, {1, 1, 1}}, 0},
                              {"p2", 1, {{0.5F, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, 0},
                              {"q", 0, {{-0.2F, 0, 0}, {0, 0, -0.6F, 0.8F}, {-1, -1, -1}}, 0},
                              {"q2", 3, {{0.5F, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, 0}};
    const trp_track wave = {1, TRP_TRACK_ROTATION, 2, .values = (float[]){0, 0, 0, 1, 0.3F, 0.5F, 0.1F, 0.8F}};
    trp_asset *built = NULL;
    assert_ok(trp_asset_build(
        TRP_DESC(trp_build_desc, .bones = bones, .bone_count = 5, .clip_count = 1,
                 .clips = TRP_DESC(trp_clip_desc, .tracks = &wave, .track_count = 1, .name = "wave", .duration_s = 1)),
        &built, ERR));
    built->clips[0].motion = (trp_motion_key[]){{0, 0, 0}, {1, 2, 0.5F}};
    built->clips[0].motion_count = 2;
    assert_ok(trp_asset_edit(
        built, TRP_DESC(trp_edit_desc, .clips = &(trp_clip_edit){"other", .mirror_of = "wave"}, .clip_count = 1), ERR));
    const trp_vec3 tip = joint_position_at(built, 0, 0.7F, "p2");
    assert_vec3_near(joint_position_at(built, 1, 0.7F, "q2"), -tip.x, tip.y, tip.z, 1e-4);
    trp_motion motion;
    assert_ok(trp_asset_motion(built, 1, 0, 1, &motion, ERR));
    assert_true(motion.translation.x == -1 && motion.translation.z == 2 && motion.yaw == -0.5F);
    trp_asset_destroy(built);
}

static void assert_has_the_edits(const trp_asset *kept)
{
    const trp_clip_info *left = trp_asset_clip(kept, clip_named("left")),
                        *run = trp_asset_clip(kept, clip_named("run_l"));
    assert_true(left->window_count == 1 && left->curve_count == 1 && left->windows->value == 5 &&
                left->curves->keys[1].value == 2);
    assert_string_equal(left->windows->name, "hit_l");
    assert_string_equal(left->curves->name, "LeftGrip");
    assert_string_equal(trp_asset_event(kept, clip_named("run_l"), 0, NULL), "right_heel");
    assert_string_equal(trp_asset_event(kept, clip_named("run_l"), 1, NULL), "own");
    assert_true(run->footfall_count == 2 && run->footfalls[0].leg == 1 && run->footfalls[0].time_s == 0);
    assert_int_equal(kept->clips[clip_named("left")].mark_count, 2 + left->footfall_count);
    assert_true(kept->body.leg_count == 2 && kept->body.springs->drag == 3 &&
                kept->clips[clip_named("left")].contact_count == 2);
    assert_int_equal(kept->clips[clip_named("walk")].footfall_count, 2);
}

TEST(files_and_compositions_keep_it_all)
{
    assert_has_the_edits(asset);
    trp_asset *loaded = NULL, *dressed = NULL;
    assert_ok(trp_asset_save(asset, "edits.troupe", ERR));
    assert_ok(trp_asset_load("edits.troupe", NULL, &loaded, ERR));
    assert_has_the_edits(loaded);
    assert_ok(trp_asset_compose(loaded, TRP_DESC(trp_compose_desc, .parts = &(trp_part){asset, NULL}, .part_count = 1),
                                &dressed, ERR));
    assert_has_the_edits(dressed);
    assert_int_equal(dressed->body.spring_count, 2);
    assert_ok(trp_asset_edit(
        dressed, TRP_DESC(trp_edit_desc, .clips = &(trp_clip_edit){"new", .mirror_of = "lunge"}, .clip_count = 1),
        ERR));
    const trp_vec3 hand = joint_position_at(asset, clip_named("left"), 0.4F, "hand_l");
    assert_vec3_near(joint_position_at(dressed, trp_asset_find_clip(dressed, "new"), 0.4F, "hand_l"), hand.x, hand.y,
                     hand.z, 1e-4);
    trp_asset_destroy(dressed);
    trp_asset_destroy(loaded);
}

TEST(a_library_with_other_legs_plants_the_bodys_own_feet)
{
    trp_asset *edited = NULL, *composed = NULL;
    assert_ok(trp_asset_save(asset, "edits.troupe", ERR));
    assert_ok(trp_asset_load("edits.troupe", NULL, &edited, ERR));
    edited->clips[clip_named("run")].info.mode = TRP_PLAY_CLAMP;
    const trp_leg swapped[] = {asset->body.legs[1], asset->body.legs[0]};
    assert_ok(trp_asset_edit(edited,
                             TRP_DESC(trp_edit_desc, .legs = swapped, .leg_count = 2, .clip_count = 1,
                                      .clips = &(trp_clip_edit){"new", .mirror_of = "run"}),
                             ERR));
    const trp_asset *library = edited;
    assert_ok(trp_asset_compose(asset, TRP_DESC(trp_compose_desc, .libraries = &library, .library_count = 1), &composed,
                                ERR));
    const trp_clip *own = &asset->clips[clip_named("run")],
                   *lent = &composed->clips[trp_asset_find_clip(composed, "run.2")];
    assert_int_equal(lent->contact_count, 2);
    assert_int_equal(lent->contacts[0].key_count, own->contacts[0].key_count);
    assert_memory_equal(lent->contacts[0].keys, own->contacts[0].keys,
                        own->contacts[0].key_count * sizeof(trp_curve_key));
    assert_int_equal(lent->info.footfalls[0].leg, own->info.footfalls[0].leg);
    assert_int_equal(trp_asset_clip(composed, trp_asset_find_clip(composed, "new"))->mode, TRP_PLAY_CLAMP);
    trp_asset_destroy(composed);
    trp_asset_destroy(edited);
}

TEST(root_motion_is_chosen_for_each_clip)
{
    assert_int_equal(asset->clips[clip_named("walk")].motion_count, 0);
    assert_int_not_equal(asset->clips[clip_named("run")].motion_count, 0);
    /* Its hips end 18 degrees round from where they began, and its feet do not move. */
    trp_motion motion;
    assert_ok(trp_asset_motion(asset, clip_named("backhand"), 0, 0.75, &motion, ERR));
    assert_near(motion.yaw, 0, 0);
}

TEST(a_wrong_edit_names_its_item_and_changes_nothing)
{
    const uint32_t count = asset->info.clip_count;
    const trp_clip_edit wrong[] = {{"fresh", .mirror_of = "idle"},
                                   {"fresh", .windows = &(trp_window){"late", 1, 9, 0, 0}, .window_count = 1}};
    assert_fails(
        trp_asset_edit(
            asset, TRP_DESC(trp_edit_desc, .clips = wrong, .clip_count = 2, .springs = &CAPE, .spring_count = 1), ERR),
        TRP_ERR_ARGUMENT, "clip 'fresh': window 'late'");
    assert_fails(trp_asset_edit(asset, TRP_DESC(trp_edit_desc, .clips = EDITS, .clip_count = 1), ERR), TRP_ERR_ARGUMENT,
                 "already");
    assert_fails(trp_asset_edit(
                     asset, TRP_DESC(trp_edit_desc, .springs = &(trp_spring){.joint = "tail"}, .spring_count = 1), ERR),
                 TRP_ERR_NOT_FOUND, "'tail'");
    assert_fails(
        trp_asset_edit(asset,
                       TRP_DESC(trp_edit_desc, .legs = &(trp_leg){"thigh_l", "calf_r", "foot_r", NULL}, .leg_count = 1),
                       ERR),
        TRP_ERR_ARGUMENT, "below");
    assert_true(asset->info.clip_count == count && asset->body.spring_count == 1);
}

TEST(a_capsule_lies_along_its_limb)
{
    trp_collider limbs[] = {{.joint = "thigh_l"}, {.joint = "calf_l"}, {.joint = "foot_l"}};
    assert_ok(trp_asset_fit_colliders(asset, limbs, 3, ERR));
    for (uint32_t i = 0; i < 2; i++) {
        const trp_vec3 axis = trp_vec3_sub(limbs[i].to, limbs[i].from);
        assert_true(limbs[i].radius > 0.04F && limbs[i].radius < 0.1F && fabsf(trp_vec3_normalize(axis).y) > 0.97F);
        assert_near(trp_vec3_length(axis) + 2 * limbs[i].radius, 0.45, 0.1);
    }
    assert_true(fabsf(trp_vec3_normalize(trp_vec3_sub(limbs[2].to, limbs[2].from)).z) > 0.85F);
    assert_fails(trp_asset_fit_colliders(asset, &(trp_collider){.joint = "magazine"}, 1, ERR), TRP_ERR_NOT_FOUND,
                 "no skin");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_change_sides_only_where_a_side_is_a_word),
        cmocka_unit_test(a_mirror_is_the_reflection_and_twice_is_the_clip_again),
        cmocka_unit_test(a_mirror_needs_no_names_and_takes_root_motion_along),
        cmocka_unit_test(files_and_compositions_keep_it_all),
        cmocka_unit_test(a_library_with_other_legs_plants_the_bodys_own_feet),
        cmocka_unit_test(root_motion_is_chosen_for_each_clip),
        cmocka_unit_test(a_wrong_edit_names_its_item_and_changes_nothing),
        cmocka_unit_test(a_capsule_lies_along_its_limb),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
