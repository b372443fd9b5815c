#include <troupe/import.h>

#include "base/file.h"
#include "support/test.h"
#include "viewer/controls/sprite_playback.h"

#define FRAME "{\"filename\": \"a\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 100}"

static trp_asset *import_sprite(void)
{
    static const uint8_t pixel[18 + 3] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24}; /* a TGA */
    static const char atlas[] = "{\"frames\": [" FRAME ", " FRAME ", " FRAME ", " FRAME "],"
                                "\"meta\": {\"image\": \"pixel.tga\", \"frameTags\": ["
                                "{\"name\": \"attack\", \"from\": 0, \"to\": 0},"
                                "{\"name\": \"idle\", \"from\": 1, \"to\": 3}]}}";
    trp_asset *asset = NULL;
    assert_ok(trp_file_write("pixel.tga", (trp_bytes){pixel, sizeof pixel}, ERR));
    assert_ok(trp_import_memory("atlas.json", atlas, strlen(atlas), NULL, &asset, ERR));
    return asset;
}

TEST(the_timeline_is_of_the_clip_that_the_first_sprite_plays)
{
    static viewer_model model;
    static sprite_stage set;
    trp_asset *asset = import_sprite();
    assert_ok(settings_create(&model.files[0], "atlas.json", asset, ERR));
    sprite_playback_observe(&model, &set);
    assert_string_equal(model.time.clip_name, "idle");
    assert_int_equal(model.time.mark_count, 3);

    model.files[0].layers[0].clip = 0;
    sprite_playback_observe(&model, &set);
    assert_string_equal(model.time.clip_name, "attack");
    settings_destroy(&model.files[0]);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timeline_is_of_the_clip_that_the_first_sprite_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
