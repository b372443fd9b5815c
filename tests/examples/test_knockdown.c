/* The swordsman's ragdoll: falling into it, and getting up from it. */
#include <stdio.h>

#include "support/test.h"
#include "swordsman/knockdown.h"

static const float FRAME_S = 1.0F / 120;

typedef struct fight {
    swordsman player;
    knockdown ragdoll;
    trp_transform joints[64];
} fight;

/* Gives how far the fastest of the body's joints went. */
static float play_frame(fight *f, commands input)
{
    assert_ok(knockdown_step(&f->ragdoll, input, FRAME_S, ERR));
    trp_velocity velocities[64];
    assert_ok(
        trp_pose_get_transforms(f->player.pose,
                                TRP_DESC(trp_transforms_desc, .relative_to = TRP_IN_MODEL,
                                         .placement = &f->player.placement, .velocities = velocities, .step_s = 1),
                                f->joints, ERR));
    float farthest = 0;
    for (uint32_t i = f->ragdoll.joints[0]; i <= trp_asset_find_joint(f->player.asset, "ball_r"); i++)
        farthest = fmaxf(farthest, trp_vec3_length(velocities[i].linear));
    return farthest;
}

TEST(no_joint_jumps_as_he_falls_or_gets_up_and_he_rises_where_he_lay)
{
    static fight f;
    assert_ok(swordsman_open(&f.player, SWORDSMAN_PATH, NULL, ERR));
    assert_ok(knockdown_open(&f.ragdoll, &f.player, ERR));
    for (uint32_t runs = 0; runs < 2; runs++) {
        for (uint32_t frame = 0; frame < 100; frame++)
            play_frame(&f, (commands){.forward = runs, .run = runs, .turn = 0.7F});
        const float before = play_frame(&f, (commands){.forward = runs, .run = runs});
        const float falling = fmaxf(play_frame(&f, (commands){.knock_down = true}), play_frame(&f, (commands){0}));
        assert_true(f.player.now.is_down);
        float rising = 0;
        while (f.player.now.is_down)
            rising = play_frame(&f, (commands){0});
        const trp_vec3 lay = f.joints[f.ragdoll.joints[0]].translation;
        float fastest = rising;
        while (!swordsman_is_free(&f.player))
            fastest = fmaxf(fastest, play_frame(&f, (commands){0}));
        const trp_vec3 stands = f.joints[f.ragdoll.joints[0]].translation;
        printf("mm in a frame: %.1f before, %.1f falling, %.1f at the get-up, at most %.1f after\n", before * 1e3,
               falling * 1e3, rising * 1e3, fastest * 1e3);
        assert_true(falling < before + 4.5F * FRAME_S); /* the shove is 4 m/s at the head */
        assert_true(rising < 3 * FRAME_S && fastest < 8 * FRAME_S);
        assert_true(lay.y < 0.3F && stands.y > 0.85F && hypotf(stands.x - lay.x, stands.z - lay.z) < 0.7F);
    }
    swordsman_close(&f.player);
    knockdown_close(&f.ragdoll);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_joint_jumps_as_he_falls_or_gets_up_and_he_rises_where_he_lay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
