#include "play/stage.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__})

static trp_mask assert_mask(const stage *s, const trp_mask_desc *desc, const float *expected)
{
    trp_mask mask;
    assert_ok(trp_animator_add_mask(s->animator, desc, &mask, ERR));
    const trp_records records = trp_animator_records(s->animator);
    for (uint32_t joint = 0; joint < JOINT_COUNT; joint++)
        assert_near(records.masks[mask * records.mask_stride + joint], expected[joint], 1e-6);
    return mask;
}

TEST(a_feather_counts_the_joints_that_the_artist_sees)
{
    const stage s = stage_open(0);
    assert_mask(&s, TRP_DESC(trp_mask_desc, .subtree_count = 1, .subtrees = NAMES("spine"), .feather = 3),
                (const float[JOINT_COUNT]){
                    [SPINE] = 0.25F, [CHEST] = 0.5F, [HEAD] = 0.75F, [ARM_HELPER] = 0.75F, [ARM] = 0.75F, [HAND] = 1});
    stage_close(&s);
}

TEST(masks_unite_and_exclude)
{
    const stage s = stage_open(0);
    const trp_mask arm = assert_mask(&s, TRP_DESC(trp_mask_desc, .subtree_count = 1, .subtrees = NAMES("arm")),
                                     (const float[JOINT_COUNT]){[ARM_HELPER] = 1, [ARM] = 1, [HAND] = 1});
    const trp_mask mixed =
        assert_mask(&s,
                    TRP_DESC(trp_mask_desc, .joint_count = 2, .joints = NAMES("leg", "hand"), .range_first = SPINE,
                             .range_count = 2, .weight = 0.5F, .mask_count = 1, .masks = &arm),
                    (const float[JOINT_COUNT]){
                        [SPINE] = 0.5F, [CHEST] = 0.5F, [LEG] = 0.5F, [ARM_HELPER] = 1, [ARM] = 1, [HAND] = 1});
    assert_mask(&s,
                TRP_DESC(trp_mask_desc, .range_count = JOINT_COUNT, .excluded_mask = mixed, .excluded_subtree_count = 1,
                         .excluded_subtrees = NAMES("chest")),
                (const float[JOINT_COUNT]){[HIPS] = 1, [SPINE] = 0.5F, [LEG] = 0.5F});
    assert_mask(&s, TRP_DESC(trp_mask_desc, .weights = (const float[JOINT_COUNT]){[HEAD] = 0.1F, [ARM] = 0.2F}),
                (const float[JOINT_COUNT]){[HEAD] = 0.1F, [ARM_HELPER] = 0.2F, [ARM] = 0.2F});
    stage_close(&s);
}

TEST(a_bad_mask_is_refused_with_the_reason)
{
    const stage s = stage_open(0);
    trp_mask mask;
#define ADD_MASK(...) trp_animator_add_mask(s.animator, TRP_DESC(trp_mask_desc, __VA_ARGS__), &mask, ERR)
    assert_fails(ADD_MASK(.subtree_count = 1, .subtrees = NAMES("tail")), TRP_ERR_NOT_FOUND, "'tail'");
    assert_fails(ADD_MASK(.joint_count = 1), TRP_ERR_ARGUMENT, "NULL");
    assert_fails(ADD_MASK(.range_first = UINT32_MAX, .range_count = 2), TRP_ERR_ARGUMENT, "range");
    assert_fails(ADD_MASK(.excluded_mask = 1), TRP_ERR_ARGUMENT, "no mask 1");
    assert_fails(ADD_MASK(.weight = NAN), TRP_ERR_ARGUMENT, "weight");
    assert_int_equal(trp_animator_records(s.animator).mask_count, 1);
    stage_close(&s);
}

TEST(an_additive_layer_takes_each_kind_of_reference)
{
    const stage s = stage_open(0);
    PLAY(&s, .clip = STILL, .flags = TRP_PLAY_CUT);
    PLAY(&s, .clip = RELOAD, .layer = 1, .flags = TRP_PLAY_CUT, .start_s = 1.5F);
    const double base = 10 * STILL, reload = 10 * RELOAD + 0.75;
#define ADD_TO(...)                   \
    assert_ok(trp_animator_set_layer( \
        s.animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .blend = TRP_BLEND_ADDITIVE, __VA_ARGS__), ERR))
    ADD_TO(.reference = TRP_RELATIVE_TO_REST);
    assert_near(hips_x(&s), base + reload, 1e-4);
    ADD_TO(.reference = TRP_RELATIVE_TO_CLIP, .reference_clip = WALK, .reference_s = 0.5F);
    assert_near(hips_x(&s), base + reload - (10 * WALK + 0.5), 1e-4);
    ADD_TO(.reference_s = 0.5F);
    assert_near(hips_x(&s), base + 0.5, 1e-4);

    PLAY(&s, .clip = IDLE, .layer = 1, .flags = TRP_PLAY_CUT, .start_s = 1.5F);
    assert_near(hips_x(&s), base + 0.25, 1e-4);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feather_counts_the_joints_that_the_artist_sees),
        cmocka_unit_test(masks_unite_and_exclude),
        cmocka_unit_test(a_bad_mask_is_refused_with_the_reason),
        cmocka_unit_test(an_additive_layer_takes_each_kind_of_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
