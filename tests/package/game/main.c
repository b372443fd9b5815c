/* Someone else's program: plays a clip, and fails unless it moves the joint. */
#include <math.h>
#include <stdio.h>

#include <troupe/troupe.h>

#ifdef WITH_EVERY_LIBRARY
#include <troupe/gl.h>
#include <troupe/import.h>

static trp_status load(const char *path, trp_asset **asset, trp_error *err)
{
    trp_gl_destroy(NULL); /* enough to need the library, with no context */
    return trp_import(path, NULL, asset, err);
}
#else
static trp_status load(const char *path, trp_asset **asset, trp_error *err)
{
    return trp_asset_load(path, NULL, asset, err);
}
#endif

/* How far the joint travels along Z in the clip's first half second. */
static trp_status measure_travel(const trp_asset *asset, uint32_t clip, uint32_t joint, float *travel_m, trp_error *err)
{
    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    trp_status status = trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, err);
    if (status == TRP_OK)
        status = trp_pose_create(asset, NULL, &pose, err);
    if (status == TRP_OK)
        status = trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_CUT), err);
    float z[2] = {0};
    for (int i = 0; i < 2 && status == TRP_OK; i++) {
        status = trp_pose_evaluate(pose, animator, 0, err);
        z[i] = trp_pose_model(pose)[joint].m[2][3];
        if (status == TRP_OK)
            status = trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 2, err);
    }
    *travel_m = fabsf(z[1] - z[0]);
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: game FILE CLIP JOINT\n");
        return 2;
    }
    trp_asset *asset = NULL;
    trp_error err = {.message = "no such joint"};
    float travel_m = 0;
    bool played = false;
    if (load(argv[1], &asset, &err) == TRP_OK) {
        const uint32_t clip = trp_asset_find_clip(asset, argv[2]), joint = trp_asset_find_joint(asset, argv[3]);
        played = joint != TRP_NONE && measure_travel(asset, clip, joint, &travel_m, &err) == TRP_OK;
    }
    trp_asset_destroy(asset);
    if (!played) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    printf("%s: %s moves %s by %.2f m\n", argv[0], argv[2], argv[3], travel_m);
    return travel_m > 0.1F ? 0 : 1;
}
