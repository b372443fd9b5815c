/* Cuts, props, root motion, markers and unused nodes. */
#include <troupe/events.h>

#include "asset/asset.h"
#include "play/animator.h"
#include "puppet.h"

enum {
    FRAMES = 31
};

/* The hips walk a quarter circle of radius 2 about (2, 0, 0) from `start`, and bob. A pack hung from the root keeps
 * a metre above them. */
static puppet *new_walker(trp_vec3 start)
{
    puppet *p = new_puppet();
    add_joint(p, "root", NULL, (trp_vec3){0, 0, 0})->rest.rotation = degrees_about(1, 0, 0, -90);
    add_joint(p, "hips", "root", (trp_vec3){0, 0, 1})->rest.rotation = degrees_about(1, 0, 0, 90);
    add_joint(p, "chest", "hips", (trp_vec3){0, 0.5F, 0});
    add_joint(p, "hand", "chest", (trp_vec3){0.5F, 0, 0.2F});
    add_joint(p, "foot", "hips", (trp_vec3){0.1F, -1, 0});
    add_joint(p, "pack", "root", (trp_vec3){0, 0, 2});

    float times[FRAMES], places[2][FRAMES][3], turns[FRAMES][4];
    for (uint32_t i = 0; i < FRAMES; i++) {
        times[i] = (float)i / (FRAMES - 1);
        const float angle = times[i] * (float)TRP_PI / 2;
        for (uint32_t pack = 0; pack < 2; pack++) {
            places[pack][i][0] = start.x + 2 - 2 * cosf(angle);
            places[pack][i][1] = -start.z - 2 * sinf(angle);
            places[pack][i][2] = 1 + (float)pack + 0.1F * sinf(4 * angle);
        }
        const trp_quat turn = trp_quat_mul(p->joints[1].rest.rotation, degrees_about(0, 1, 0, 90 * times[i]));
        memcpy(turns[i], &turn, sizeof turn);
    }
    add_track(p, "hips", (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = FRAMES, times, places[0][0]});
    add_track(p, "pack", (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = FRAMES, times, places[1][0]});
    add_track(p, "hips", (puppet_track){.path = TRP_PATH_ROTATION, .key_count = FRAMES, times, turns[0]});
    add_turn(p, "chest", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 40));
    return p;
}

static const trp_vec3 ORIGIN = {0, 0, 0};

static void assert_joint_as(const trp_asset *asset, uint32_t clip, float time_s, const char *joint,
                            const trp_mat34 *space, const trp_mat34 *expected)
{
    const trp_mat34 baked = joint_matrix_at(asset, clip, time_s, joint), placed = trp_mat34_mul(space, &baked);
    assert_near(matrix_distance(&placed, expected), 0, 2e-3);
}

#define PRECISE .max_error_m = 5e-5F

TEST(a_cut_is_exactly_that_part_of_the_take)
{
    const trp_clip_cut cuts[] = {{.name = "middle", .start = 0.21, .end = 0.78}, {"last", "take", 1, 1, 0, 0}};
    puppet *p = new_walker(ORIGIN);
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, PRECISE, .cuts = cuts, .cut_count = 2));
    assert_int_equal(trp_asset_get_info(asset)->clip_count, 2);
    assert_int_equal(trp_asset_find_clip(asset, "last"), 1);
    assert_near(trp_asset_clip(asset, 0)->duration_s, 0.57, 1e-9);
    for (uint32_t i = 0; i <= 20; i++) {
        const float time_s = 0.57F * (float)i / 19;
        const trp_mat34 expected = puppet_matrix_at(p, puppet_index(p, "hand"), i < 20 ? 0.21F + time_s : 1);
        assert_joint_as(asset, i / 20, time_s, "hand", &TRP_MAT34_IDENTITY, &expected);
    }
    trp_asset_destroy(asset);
    free(p);
}

TEST(a_cut_may_count_frames)
{
    static const char bvh[] = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition End Site { OFFSET 0 1 0 } }\n"
                              "MOTION\nFrames: 5\nFrame Time: 0.25\n0\n1\n4\n9\n16\n";
    const trp_clip_cut cut = {.name = "part", .start = 2, .end = 4, .in_frames = 1};
    trp_asset *asset =
        import_bytes("a.bvh", bvh, sizeof bvh - 1, TRP_DESC(trp_import_desc, .cuts = &cut, .cut_count = 1));
    assert_near(trp_asset_clip(asset, 0)->duration_s, 0.5, 1e-9);
    assert_near(joint_position_at(asset, 0, 0.25F, "a").x, 9, 2.5e-4);
    trp_asset_destroy(asset);
}

TEST(wrong_options_are_refused_by_name)
{
    const struct {
        trp_import_desc desc;
        trp_status status;
        const char *message;
    } cases[] = {
        {{.cuts = &(trp_clip_cut){.name = "a", .end = 1.5}, .cut_count = 1},
         TRP_ERR_ARGUMENT,
         "cut 'a': it ends after"},
        {{.cuts = &(trp_clip_cut){.name = "a", .start = 1}, .cut_count = 1}, TRP_ERR_ARGUMENT, "not after its end"},
        {{.cuts = &(trp_clip_cut){.name = "a", .take = "b"}, .cut_count = 1}, TRP_ERR_NOT_FOUND, "no take named 'b'"},
        {{.cuts = &(trp_clip_cut){.name = "a", .in_frames = 1}, .cut_count = 1}, TRP_ERR_ARGUMENT, "no frame rate"},
        {{.cuts = (trp_clip_cut[]){{.name = "a"}, {.name = "a"}}, .cut_count = 2}, TRP_ERR_ARGUMENT, "has that name"},
        {{.cut_count = 1}, TRP_ERR_ARGUMENT, "cuts[0]"},
        {{.clip_file_count = 1}, TRP_ERR_ARGUMENT, "clip_files[0]"},
        {{.attachments = &(trp_joint_pair){"gun", "hand"}, .attachment_count = 1}, TRP_ERR_NOT_FOUND, "named 'gun'"},
        {{.attachments = &(trp_joint_pair){"hips", "hand"}, .attachment_count = 1}, TRP_ERR_ARGUMENT, "one below it"},
        {{.attachments = &(trp_joint_pair){"hips", NULL}, .attachment_count = 1}, TRP_ERR_ARGUMENT, "attachments[0]"},
        {{.root_motion_joint = "tail"}, TRP_ERR_NOT_FOUND, "named 'tail'"},
        {{.markers = &(trp_clip_marker){"run", "x", 0}, .marker_count = 1}, TRP_ERR_NOT_FOUND, "no clip named 'run'"},
        {{.markers = &(trp_clip_marker){"take", "x", 2}, .marker_count = 1}, TRP_ERR_ARGUMENT, "outside clip 'take'"},
    };
    puppet *p = new_walker(ORIGIN);
    for (uint32_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_import_desc desc = cases[i].desc;
        desc.struct_size = sizeof desc;
        assert_fails(refuse_puppets(p, NULL, &desc, ERR), cases[i].status, cases[i].message);
    }
    free(p);
}

TEST(an_attached_prop_looks_the_same_in_every_clip)
{
    puppet *p = new_walker(ORIGIN), *mover = new_walker((trp_vec3){1, 0, 0});
    trp_asset *asset = import_puppets(
        p, mover,
        TRP_DESC(trp_import_desc, PRECISE, .attachments = &(trp_joint_pair){"pack", "hand"}, .attachment_count = 1));
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "pack"))->parent,
                     trp_asset_find_joint(asset, "hand"));
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "pack"), 0, 2, 0, 1e-5);
    for (uint32_t i = 0; i < 2 * FRAMES; i++) {
        const float time_s = (float)(i / 2 % FRAMES) / (FRAMES - 1);
        const trp_mat34 expected = puppet_matrix_at(i % 2 ? mover : p, puppet_index(p, "pack"), time_s);
        assert_joint_as(asset, i % 2, time_s, "pack", &TRP_MAT34_IDENTITY, &expected);
    }
    trp_asset_destroy(asset);
    free(p);
    free(mover);
}

/* Where a game that applies the motion has put the character after that long. */
static trp_mat34 travel_after(const trp_asset *asset, float time_s)
{
    trp_animator *animator = NULL;
    trp_motion motion;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(time_s), ERR));
    assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
    trp_animator_destroy(animator);
    const trp_quat yaw = trp_quat_axis_angle((trp_vec3){0, 1, 0}, motion.yaw);
    return trp_mat34_from_transform(&(trp_transform){motion.translation, yaw, {1, 1, 1}});
}

TEST(root_motion_and_the_clip_in_place_add_up_to_the_source)
{
    static const trp_vec3 starts[] = {{0, 0, 0}, {0.2F, 0, -0.1F}, {7, 0, 3}};
    for (uint32_t i = 0; i < 2 * TRP_COUNT_OF(starts); i++) {
        const bool keep_yaw = i % 2, far = i / 2 == 2;
        puppet *p = new_walker(starts[i / 2]), *seen = new_walker(far ? ORIGIN : starts[i / 2]);
        const trp_import_flags flags = TRP_IMPORT_ROOT_MOTION | (keep_yaw ? TRP_IMPORT_KEEP_YAW : 0U);
        trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, PRECISE, .flags = flags));
        for (uint32_t frame = 0; frame < FRAMES; frame += 5) {
            const float time_s = (float)frame / (FRAMES - 1);
            const trp_mat34 travel = travel_after(asset, time_s), hips = joint_matrix_at(asset, 0, time_s, "hips");
            for (uint32_t joint = 1; joint < p->joint_count; joint++) {
                const trp_mat34 expected = puppet_matrix_at(seen, joint, time_s);
                assert_joint_as(asset, 0, time_s, p->joints[joint].name, &travel, &expected);
            }
            assert_near(hips.m[0][3], far ? 0 : starts[i / 2].x, 1e-4);
            assert_near(hips.m[2][3], far ? 0 : starts[i / 2].z, 1e-4);
            assert_near(hips.m[0][2], keep_yaw ? sin(time_s * TRP_PI / 2) : 0, 1e-3);
        }
        trp_asset_destroy(asset);
        free(p);
        free(seen);
    }
}

TEST(four_loops_of_a_quarter_circle_come_home)
{
    puppet *p = new_walker(ORIGIN);
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .root_motion_joint = "hips"));
    const trp_mat34 half = travel_after(asset, 2), whole = travel_after(asset, 4);
    assert_vec3_near(trp_mat34_column(&half, 3), 4, 0, 0, 1e-3);
    assert_near(matrix_distance(&whole, &TRP_MAT34_IDENTITY), 0, 1e-3);
    trp_asset_destroy(asset);
    free(p);
}

TEST(a_cut_is_turned_back_to_the_front)
{
    /* From any point of a circle, the walk goes on as it does from the start. */
    puppet *p = new_walker(ORIGIN);
    const trp_clip_cut cuts[] = {{"early", NULL, 0, 0.4, 0, 0}, {"late", NULL, 0.6, 1, 0, 0}};
    trp_asset *assets[2];
    for (uint32_t i = 0; i < 2; i++) {
        assets[i] = import_puppets(
            p, NULL,
            TRP_DESC(trp_import_desc, PRECISE, .flags = TRP_IMPORT_ROOT_MOTION, .cuts = &cuts[i], .cut_count = 1));
        assert_int_equal(has_warning(assets[i], "starts facing 54 degrees from the front"), i == 1);
    }
    const trp_mat34 early = travel_after(assets[0], 0.3F), late = travel_after(assets[1], 0.3F);
    assert_near(matrix_distance(&early, &late), 0, 1e-3);
    const trp_mat34 hips = joint_matrix_at(assets[1], 0, 0, "hips");
    assert_vec3_near(trp_mat34_column(&hips, 2), 0, 0, 1, 1e-3);
    assert_near(hypotf(hips.m[0][3], hips.m[2][3]), 0, 1e-3);
    trp_asset_destroy(assets[0]);
    trp_asset_destroy(assets[1]);
    free(p);
}

TEST(a_strafe_keeps_its_hips_askew)
{
    puppet *p = new_puppet();
    add_joint(p, "hips", NULL, (trp_vec3){0, 1, 0});
    add_joint(p, "head", "hips", (trp_vec3){0, 1, 0});
    add_turn(p, "hips", degrees_about(0, 1, 0, 60), degrees_about(0, 1, 0, 60));
    add_slide(p, "hips", (trp_vec3){0, 1, 0}, (trp_vec3){2, 1, 0});
    trp_asset *asset = import_puppets(p, NULL,
                                      TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION,
                                               .cuts = &(trp_clip_cut){.name = "strafe", .end = 1}, .cut_count = 1));
    const trp_mat34 travel = travel_after(asset, 0.5F);
    assert_vec3_near(trp_mat34_column(&travel, 3), 1, 0, 0, 1e-3);
    trp_asset_destroy(asset);
    free(p);
}

TEST(a_late_start_is_a_warning_until_it_is_trimmed)
{
    puppet *still = new_puppet(), *late = new_puppet();
    add_joint(still, "hips", NULL, ORIGIN);
    add_joint(late, "hips", NULL, ORIGIN);
    add_track(
        late, "hips",
        (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = 2, (float[]){4, 5}, (float[]){0, 0, 0, 0, 0, 2}});
    for (uint32_t i = 0; i < 4; i++) {
        const bool trim = i % 2, as_clip_file = i / 2;
        trp_asset *asset = import_puppets(as_clip_file ? still : late, as_clip_file ? late : NULL,
                                          TRP_DESC(trp_import_desc, .flags = trim ? TRP_IMPORT_TRIM : 0));
        assert_int_equal(has_warning(asset, "stands still until its first key at 4 s"), !trim);
        assert_near(trp_asset_clip(asset, 0)->duration_s, trim ? 1 : 5, 1e-6);
        assert_vec3_near(joint_position_at(asset, 0, 0.5F, "hips"), 0, 0, trim ? 1 : 0, 1e-3);
        trp_asset_destroy(asset);
    }
    free(still);
    free(late);
}

TEST(a_mask_holds_what_a_clip_animates)
{
    puppet *p = new_puppet();
    static const char *const names[] = {"moved", "held", "keyed_at_rest", "face"};
    for (uint32_t i = 0; i < 4; i++)
        add_joint(p, names[i], i ? names[0] : NULL, (trp_vec3){0, 1, 0});
    p->reach = 1;
    add_slide(p, "moved", ORIGIN, (trp_vec3){1, 0, 0});
    add_turn(p, "held", degrees_about(1, 0, 0, 5), degrees_about(1, 0, 0, 5));
    add_turn(p, "keyed_at_rest", TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY);
    add_track(p, "face", (puppet_track){.path = TRP_PATH_MORPH, .key_count = 2, (float[]){0, 1}, (float[]){0, 1}});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    trp_animator *animator = NULL;
    trp_mask mask = 0;
    assert_ok(trp_animator_create(asset, NULL, &animator, ERR));
    assert_ok(trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .clip = "take"), &mask, ERR));
    for (uint32_t i = 0; i < 4; i++)
        assert_near(trp_mask_weights(animator, mask)[trp_asset_find_joint(asset, names[i])], i != 2, 0);
    assert_fails(trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .clip = "other"), &mask, ERR),
                 TRP_ERR_NOT_FOUND, "no clip is named 'other'");
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    free(p);
}

TEST(bowing_is_not_travel)
{
    puppet *p = new_walker(ORIGIN);
    p->track_count = 0;
    add_joint(p, "head", "chest", (trp_vec3){0, 0.3F, 0});
    add_joint(p, "other hand", "chest", (trp_vec3){-0.5F, 0, 0});
    add_joint(p, "nose", "head", (trp_vec3){0, 0, 0.1F});
    add_turn(p, "hips", p->joints[1].rest.rotation, degrees_about(1, 0, 0, 150));
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION));
    assert_true(has_warning(asset, "no clip travels"));
    trp_asset_destroy(asset);
    free(p);
}

TEST(markers_reach_the_clips_that_the_bake_makes)
{
    const trp_clip_cut cut = {.name = "walk", .start = 0.5, .end = 1};
    const trp_clip_marker markers[] = {
        {"walk", NULL, 0.25}, {"walk", "late", 0.4}, {"walk", NULL, 0}, {"walk", "early", 0.1}};
    puppet *p = new_walker(ORIGIN);
    trp_asset *asset = import_puppets(
        p, NULL, TRP_DESC(trp_import_desc, .cuts = &cut, .cut_count = 1, .markers = markers, .marker_count = 4));
    float time_s = 0;
    assert_string_equal(trp_asset_event(asset, 0, 0, NULL), "early");
    assert_string_equal(trp_asset_event(asset, 0, 1, &time_s), "late");
    assert_near(time_s, 0.4, 1e-6);
    assert_int_equal(asset->clips[0].footfall_count, 2);
    assert_int_equal(asset->clips[0].footfalls[0], TRP_PHASE_END / 2);
    trp_asset_destroy(asset);
    free(p);
}

TEST(unused_nodes_can_be_left_out)
{
    puppet *p = new_puppet();
    add_joint(p, "control", NULL, ORIGIN)->plain = true;
    add_joint(p, "group", NULL, (trp_vec3){1, 0, 0})->plain = true;
    add_joint(p, "handle", "group", ORIGIN)->plain = true;
    add_joint(p, "bone", "group", ORIGIN);
    add_joint(p, "socket", "bone", (trp_vec3){0, 1, 0})->plain = true;
    add_joint(p, "mesh", NULL, (trp_vec3){0, 0, 5})->plain = true;
    p->reach = 1;
    add_slide(p, "control", ORIGIN, (trp_vec3){9, 9, 9});
    add_slide(p, "bone", ORIGIN, (trp_vec3){0, 0, 2});
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_DROP_UNUSED));
    assert_int_equal(trp_asset_get_info(asset)->joint_count, 4);
    assert_vec3_near(joint_position_at(asset, 0, 0.5F, "socket"), 1, 1, 1, 1e-3);
    assert_near(nearest_vertex_at(asset, 0, 0.5F, (trp_vec3){1, 0, 5}), 0, 1e-5);
    trp_asset_destroy(asset);
    free(p);
}

TEST(running_out_of_memory_is_clean)
{
    puppet *p = new_walker(ORIGIN), *mover = new_walker(ORIGIN);
    starve_puppets(p, mover,
                   TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION | TRP_IMPORT_DROP_UNUSED,
                            .attachments = &(trp_joint_pair){"pack", "hand"}, .attachment_count = 1,
                            .cuts = &(trp_clip_cut){.name = "a", .take = "jump", .end = 0.5}, .cut_count = 1,
                            .markers = &(trp_clip_marker){"a", "x", 0}, .marker_count = 1));
    free(p);
    free(mover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_is_exactly_that_part_of_the_take),
        cmocka_unit_test(a_cut_may_count_frames),
        cmocka_unit_test(wrong_options_are_refused_by_name),
        cmocka_unit_test(an_attached_prop_looks_the_same_in_every_clip),
        cmocka_unit_test(root_motion_and_the_clip_in_place_add_up_to_the_source),
        cmocka_unit_test(four_loops_of_a_quarter_circle_come_home),
        cmocka_unit_test(a_cut_is_turned_back_to_the_front),
        cmocka_unit_test(a_strafe_keeps_its_hips_askew),
        cmocka_unit_test(a_late_start_is_a_warning_until_it_is_trimmed),
        cmocka_unit_test(a_mask_holds_what_a_clip_animates),
        cmocka_unit_test(bowing_is_not_travel),
        cmocka_unit_test(markers_reach_the_clips_that_the_bake_makes),
        cmocka_unit_test(unused_nodes_can_be_left_out),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
