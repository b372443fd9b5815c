#include "pose/scene.h"

scene random_scene(uint64_t seed, const random_asset_desc *desc, uint32_t count)
{
    rng r = {seed};
    scene s = {.asset = random_asset(&r, desc), .count = count};
    const trp_animator_desc *options =
        TRP_DESC(trp_animator_desc, .character_count = count, .layer_count = 3, .flags = TRP_ANIMATOR_LOCKSTEP,
                 .allocator = desc ? desc->allocator : NULL);
    assert_ok(trp_animator_create(s.asset, options, &s.animator, ERR));
    const uint32_t mask_count = add_random_masks(&r, s.asset, s.animator);
    random_calls(&r, &(random_playback){s.asset, s.animator, .layer_count = 3, .mask_count = mask_count});
    return s;
}

void destroy_scene(const scene *s)
{
    trp_animator_destroy(s->animator);
    trp_asset_destroy(s->asset);
}

void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    require(block, "out of memory");
    return block;
}

trp_mat34 *batch_matrices(const scene *s, const trp_batch_desc *desc)
{
    const trp_asset_info *info = &s->asset->info;
    const size_t each = desc->matrices == TRP_MATRICES_MODEL ? info->joint_count : info->palette_count;
    trp_mat34 *matrices = zeroed(s->count * each, sizeof *matrices);
    trp_batch *batch = NULL;
    assert_ok(trp_batch_create(s->asset, desc, &batch, ERR));
    assert_ok(
        trp_batch_evaluate(batch, s->animator, TRP_DESC(trp_range_desc, .count = s->count, .matrices = matrices), ERR));
    trp_batch_destroy(batch);
    return matrices;
}

trp_pose *new_pose(const trp_asset *asset, trp_kernel kernel)
{
    trp_pose *pose = NULL;
    assert_ok(trp_pose_create(asset, TRP_DESC(trp_pose_desc, .kernel = kernel), &pose, ERR));
    return pose;
}

void assert_matrices_near(const trp_mat34 *actual, const trp_mat34 *expected, size_t count, float tolerance)
{
    for (size_t i = 0; i < count; i++) {
        for (uint32_t element = 0; element < 12; element++) {
            const float a = actual[i].m[element / 4][element % 4], b = expected[i].m[element / 4][element % 4];
            require(fabsf(a - b) <= tolerance, "element %u of matrix %u is %g, expected %g", element, (unsigned)i, a,
                    b);
        }
    }
}
