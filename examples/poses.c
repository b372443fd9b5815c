/* Poses with no graphics at all, as a server would for hit tests: prints where one joint is through a clip.
 *
 *   poses mannequin.troupe run foot_l */
#include <stdio.h>

#include <troupe/troupe.h>

#include "common/example.h"

enum {
    STEPS_PER_SECOND = 20
};

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s FILE.troupe CLIP JOINT\n", argv[0]);
        return 2;
    }
    trp_error err;
    trp_asset *asset;
    check(trp_asset_load(argv[1], NULL, &asset, &err), &err);
    const uint32_t clip = found(trp_asset_find_clip(asset, argv[2]), argv[2]);
    const uint32_t joint = found(trp_asset_find_joint(asset, argv[3]), argv[3]);

    /* The animator decides what plays, and the pose works out the joints when they are wanted. */
    trp_animator *animator;
    trp_pose *pose;
    check(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, &err), &err);
    check(trp_pose_create(asset, NULL, &pose, &err), &err);
    check(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_CUT), &err), &err);

    const trp_ticks step = TRP_TICKS_PER_SECOND / STEPS_PER_SECOND;
    const trp_ticks duration = trp_ticks_from_seconds(trp_asset_clip(asset, clip)->duration_s);
    for (trp_ticks now = 0; now < duration; now += step) {
        check(trp_pose_evaluate(pose, animator, 0, &err), &err);
        const trp_mat34 *model = &trp_pose_model(pose)[joint];
        printf("%.2f s  %8.4f %8.4f %8.4f\n", (double)now / TRP_TICKS_PER_SECOND, model->m[0][3], model->m[1][3],
               model->m[2][3]);
        check(trp_animator_advance(animator, step, &err), &err);
    }

    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
