/* The gaits that travel, as a game gets them: imported, blended and steered. */
#include <troupe/import.h>
#include <troupe/troupe.h>

#include "asset/asset.h"
#include "play/movement/view.h"
#include "support/test.h"

TEST(a_steered_mannequins_planted_foot_stays_where_it_is)
{
    trp_asset *asset;
    assert_ok(trp_import(MANNEQUIN_PATH,
                         TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION | TRP_IMPORT_NO_LEVELS), &asset,
                         ERR));
    const struct {
        const char *clip;
        double flat_from_s, flat_to_s; /* while the left foot is flat on the ground */
        float travel_m;
    } gaits[] = {{"march", 0.12, 0.215, 1.4F}, {"charge", 0.045, 0.09, 2.8F}, {"strike", 0.12, 0.215, 1.4F}};
    for (size_t i = 0; i < TRP_COUNT_OF(gaits); i++) {
        const uint32_t clip = trp_asset_find_clip(asset, gaits[i].clip);
        assert_int_equal(asset->clips[clip].motion_count, 2);
        assert_near(asset->clips[clip].motion[1].z, gaits[i].travel_m, 1e-5);

        trp_animator *animator;
        trp_pose *pose;
        const trp_characters one = {.count = 1};
        assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
        assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
        assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_CUT), ERR));
        assert_ok(trp_animator_place(animator, one, &(trp_placement){.scale = 1.3F}, ERR));
        assert_ok(trp_animator_steer(animator, one, &(trp_steering){.heading = 2}, ERR));
        trp_vec3 ankles[2];
        const double steps_s[] = {gaits[i].flat_from_s, gaits[i].flat_to_s - gaits[i].flat_from_s};
        for (size_t end = 0; end < 2; end++) {
            assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(steps_s[end]), ERR));
            assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
            const trp_mat34 world = trp_placement_matrix(trp_character_placement(animator, 0));
            const trp_mat34 ankle = trp_mat34_mul(&world, &trp_pose_model(pose)[trp_asset_find_joint(asset, "foot_l")]);
            ankles[end] = (trp_vec3){ankle.m[0][3], ankle.m[1][3], ankle.m[2][3]};
        }
        assert_near(trp_vec3_distance(ankles[0], ankles[1]), 0, 0.002);
        trp_pose_destroy(pose);
        trp_animator_destroy(animator);
    }
    assert_int_equal(asset->clips[trp_asset_find_clip(asset, "aim")].motion_count, 0);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steered_mannequins_planted_foot_stays_where_it_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
