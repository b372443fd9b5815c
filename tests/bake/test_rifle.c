/* The mannequin's rifle hangs from its root, and must stay in its hand whatever is blended. */
#include "support/import.h"
#include "support/test.h"

static trp_mat34 rifle_in_hand(const trp_asset *asset, trp_pose *pose)
{
    const trp_mat34 *model = trp_pose_model(pose);
    trp_mat34 into_hand = TRP_MAT34_IDENTITY;
    assert_true(trp_mat34_invert(&model[trp_asset_find_joint(asset, "hand_r")], &into_hand));
    return trp_mat34_mul(&into_hand, &model[trp_asset_find_joint(asset, "rifle")]);
}

/* At the grip and the muzzle, through running, reloading and the fades between. */
static float farthest_slip(const trp_import_desc *desc)
{
    static const struct {
        uint32_t frame, layer;
        const char *clip;
    } script[] = {{0, 0, "idle"},  {20, 0, "run"},  {50, 1, "reload"}, {100, 0, "walk"},
                  {108, 0, "run"}, {200, 1, "aim"}, {210, 1, "shoot"}, {215, 1, "reload"}};
    trp_asset *asset = NULL;
    trp_animator *animator = NULL;
    trp_mask upper_body;
    assert_ok(trp_import(MANNEQUIN_PATH, desc, &asset, ERR));
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_add_mask(
        animator, TRP_DESC(trp_mask_desc, .subtrees = (const char *[]){"spine_01"}, .subtree_count = 1), &upper_body,
        ERR));
    assert_ok(trp_animator_set_layer(animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = upper_body), ERR));
    trp_pose *pose = pose_at(asset, trp_asset_find_clip(asset, "idle"), 0);
    const trp_mat34 grip = rifle_in_hand(asset, pose);

    float farthest = 0;
    for (uint32_t frame = 0, next = 0; frame < 260; frame++) {
        if (next < TRP_COUNT_OF(script) && script[next].frame == frame) {
            const trp_play_desc *play =
                TRP_DESC(trp_play_desc, .clip = trp_asset_find_clip(asset, script[next].clip),
                         .layer = script[next].layer, .fade_s = 0.3F, .flags = frame == 0 ? TRP_PLAY_CUT : 0);
            assert_ok(trp_animator_play(animator, 0, play, ERR));
            next++;
        }
        assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 50, ERR));
        assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
        const trp_mat34 held = rifle_in_hand(asset, pose);
        for (uint32_t axis = 0; axis < 4; axis++) {
            const trp_vec3 point = {axis == 0 ? 0.6F : 0, axis == 1 ? 0.6F : 0, axis == 2 ? 0.6F : 0};
            farthest = fmaxf(farthest, trp_vec3_distance(trp_mat34_point(&held, point), trp_mat34_point(&grip, point)));
        }
    }
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return farthest;
}

TEST(attaching_keeps_the_rifle_within_five_millimetres)
{
    const trp_joint_pair rifle = {"rifle", "hand_r"};
    const trp_import_flags flags = TRP_IMPORT_ANIMATION_ONLY | TRP_IMPORT_NO_LEVELS;
    assert_near(farthest_slip(TRP_DESC(trp_import_desc, .flags = flags, .attachments = &rifle, .attachment_count = 1)),
                0, 5e-3);
    assert_true(farthest_slip(TRP_DESC(trp_import_desc, .flags = flags)) > 0.05F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attaching_keeps_the_rifle_within_five_millimetres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
