/* What a later release may give a meaning to must be refused today. */
#include <troupe/import.h>
#include <troupe/troupe.h>

#include "support/test.h"

#define assert_refused(call) assert_fails(call, TRP_ERR_UNSUPPORTED, "reserved")

static const char BVH[] = "HIERARCHY\nROOT hips\n{\nOFFSET 0 1 0\nCHANNELS 1 Xposition\n}\n"
                          "MOTION\nFrames: 2\nFrame Time: 1\n0\n1\n";

static trp_status import(const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    return trp_import_memory("one.bvh", BVH, sizeof BVH - 1, desc, asset, err);
}

TEST(importing_and_loading)
{
    trp_asset *asset = NULL;
    const trp_clip_cut cut = {.name = "half", .end = 0.5, .reserved = 1};
    assert_fails(import(TRP_DESC(trp_import_desc, .flags = 0x40000000), &asset, ERR), TRP_ERR_ARGUMENT,
                 "flags 0x40000000");
    assert_refused(import(TRP_DESC(trp_import_desc, .reserved = 1), &asset, ERR));
    assert_refused(import(TRP_DESC(trp_import_desc, .cuts = &cut, .cut_count = 1), &asset, ERR));
    assert_refused(trp_asset_load("none.troupe", TRP_DESC(trp_load_desc, .reserved = 1), &asset, ERR));
    assert_refused(trp_asset_load_memory(BVH, sizeof BVH, TRP_DESC(trp_load_desc, .reserved = 1), &asset, ERR));
}

TEST(posing_a_batch)
{
    trp_asset *asset = NULL;
    trp_animator *animator = NULL;
    trp_batch *batch = NULL;
    const trp_scheduler scheduler = {.reserved = 1};
    assert_ok(import(NULL, &asset, ERR));
    assert_ok(trp_animator_create(asset, NULL, &animator, ERR));
    assert_refused(trp_batch_create(asset, TRP_DESC(trp_batch_desc, .scheduler = &scheduler), &batch, ERR));
    assert_ok(trp_batch_create(asset, NULL, &batch, ERR));
    assert_refused(trp_batch_evaluate(batch, animator, TRP_DESC(trp_range_desc, .reserved = 1), ERR));
    trp_batch_destroy(batch);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(building_sprites)
{
    trp_sprite_builder *builder = NULL;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    assert_refused(trp_sprite_builder_add_texture(builder, TRP_DESC(trp_sprite_texture_desc, .reserved = 1), ERR));
    assert_refused(trp_sprite_builder_add_frame(builder, TRP_DESC(trp_sprite_frame_desc, .reserved = 1), ERR));
    assert_refused(trp_sprite_builder_add_clip(builder, TRP_DESC(trp_sprite_clip_desc, .reserved = 1), ERR));
    trp_sprite_builder_destroy(builder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(importing_and_loading),
        cmocka_unit_test(posing_a_batch),
        cmocka_unit_test(building_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
