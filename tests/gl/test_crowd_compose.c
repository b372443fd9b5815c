/* What crowds share on the GPU, and parts worn in a crowd. */
#include <troupe/import.h>
#include <troupe/pose.h>

#include "gl/support/stage.h"
#include "support/wardrobe.h"

enum {
    BODIES = 10
};

/* One character of an asset, on a trp_gl that others use too. */
static stage join(trp_gl *gl, const trp_asset *asset, uint32_t clip)
{
    stage made = {.gl = gl};
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &made.animator, ERR));
    assert_ok(trp_crowd_create(gl, made.animator, NULL, &made.crowd, ERR));
    assert_ok(trp_animator_play(made.animator, 0,
                                TRP_DESC(trp_play_desc, .clip = clip, .flags = TRP_PLAY_CUT, .start_s = 0.3F), ERR));
    return made;
}

static void leave(const stage *self)
{
    trp_crowd_destroy(self->crowd);
    trp_animator_destroy(self->animator);
}

static trp_asset *import_mannequin(trp_import_flags flags)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH, TRP_DESC(trp_import_desc, .flags = flags), &asset, ERR));
    return asset;
}

static void assert_posed_as_on_the_cpu(const stage *self, const trp_asset *asset)
{
    trp_mat34 gpu[64];
    trp_pose *pose = NULL;
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    assert_ok(trp_pose_evaluate(pose, self->animator, 0, ERR));
    assert_ok(trp_crowd_read_joints(self->crowd, 0, gpu, ERR));
    for (uint32_t i = 0; i < asset->info.joint_count; i++)
        assert_near(trp_vec3_distance(trp_mat34_column(&gpu[i], 3), trp_mat34_column(&trp_pose_model(pose)[i], 3)), 0,
                    3e-4);
    trp_pose_destroy(pose);
}

TEST(bodies_share_a_library_whichever_comes_or_goes)
{
    trp_asset *owned = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = WARDROBE_JOINTS,
                                                                    .undrawn_count = 4,
                                                                    .morph_count = 10,
                                                                    .clip_count = 150,
                                                                    .uneven_keys = true});
    const trp_asset *library = owned;
    const stage host = open_stage(library, (stage_desc){0});
    const uint64_t with_library = trp_gl_memory_bytes(host.gl);
    trp_asset *bodies[BODIES], *composed[BODIES];
    stage crowds[BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        bodies[i] = wardrobe_body(1, 0.6F + 0.1F * (float)i, i % 2);
        assert_ok(trp_asset_compose(bodies[i], TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = &library),
                                    &composed[i], ERR));
        crowds[i] = join(host.gl, composed[i], 10 * i + 1);
    }
    assert_true(trp_gl_memory_bytes(host.gl) - with_library < BODIES * with_library / 5);

    /* The second takes the room that the first left, and the library outlasts the crowd that brought it. */
    assert_posed_as_on_the_cpu(&crowds[3], composed[3]);
    trp_crowd_destroy(host.crowd);
    leave(&crowds[2]);
    const uint64_t before = trp_gl_memory_bytes(host.gl);
    crowds[2] = join(host.gl, composed[2], 7);
    assert_true(trp_gl_memory_bytes(host.gl) - before < with_library / 10);
    for (uint32_t i = 0; i < BODIES; i++) {
        if (i % 3 != 1)
            assert_posed_as_on_the_cpu(&crowds[i], composed[i]);
        leave(&crowds[i]);
        trp_asset_destroy(composed[i]);
        trp_asset_destroy(bodies[i]);
    }
    assert_int_equal(trp_gl_memory_bytes(host.gl), 0);
    close_stage(&(stage){host.gl, host.animator, NULL});
    trp_asset_destroy(owned);
}

TEST(a_second_crowd_of_one_asset_adds_only_its_characters)
{
    static picture first_picture, second_picture;
    trp_asset *asset = import_mannequin(TRP_IMPORT_NO_LEVELS);
    const stage host = open_stage(asset, (stage_desc){0}), first = join(host.gl, asset, 1);
    const trp_camera camera = trp_camera_perspective((trp_vec3){0, 1, 3}, (trp_vec3){0, 1, 0}, 0.8F, 5.0F / 3, 0.1F, 0);
    const trp_draw_desc draw = {sizeof draw, .camera = &camera};
    take_picture(*state, &first, &draw, &first_picture);
    const uint64_t with_one = trp_gl_memory_bytes(host.gl);
    const stage second = join(host.gl, asset, 1);
    take_picture(*state, &second, &draw, &second_picture);
    assert_in_range(trp_gl_memory_bytes(host.gl) - with_one, 1, 32 << 10);
    leave(&first);
    take_picture(*state, &second, &draw, &second_picture);
    assert_true(covered_pixels(&first_picture) > 500);
    assert_int_equal(differing_pixels(&first_picture, &second_picture, 0), 0);
    leave(&second);
    close_stage(&host);
    trp_asset_destroy(asset);
}

/* The part is a second mannequin that stands on the first one's head. */
TEST(a_part_has_levels_and_is_hidden_at_each)
{
    static picture worn, bare, alone;
    trp_asset *body = import_mannequin(0), *composed = NULL;
    assert_ok(trp_asset_compose(body, TRP_DESC(trp_compose_desc, .parts = &(trp_part){body, "head"}, .part_count = 1),
                                &composed, ERR));
    assert_int_equal(composed->info.texture_count, body->info.texture_count);
    assert_true(composed->info.rest_max.y > 3);
    const stage self = open_stage(composed, (stage_desc){.animator = {.character_count = 1}});
    const stage plain = open_stage(body, (stage_desc){.animator = {.character_count = 1}});
    const trp_camera camera =
        trp_camera_orthographic((trp_vec3){0, 1.8F, 5}, (trp_vec3){0, 1.8F, 0}, 4, 5.0F / 3, 0.1F, 10);
    uint64_t triangles = UINT64_MAX;
    for (uint32_t step = 0; step < 3; step++) {
        const trp_draw_desc draw = {sizeof draw, .camera = &camera, .max_error_px = 0.01F * powf(40, (float)step),
                                    .raster = step == 1 ? TRP_RASTER_HARDWARE : TRP_RASTER_COMPUTE};
        for (uint32_t shown = 0; shown < 2; shown++) {
            for (uint32_t mesh = body->info.mesh_count; mesh < composed->info.mesh_count; mesh++)
                assert_ok(trp_crowd_show_mesh(self.crowd, 0, mesh, shown, ERR));
            take_picture(*state, &self, &draw, shown ? &worn : &bare);
        }
        assert_true(stats_of(&self).triangles < triangles / 2);
        triangles = stats_of(&self).triangles;
        take_picture(*state, &plain, &draw, &alone);
        assert_near(covered_pixels(&bare), covered_pixels(&alone), 0.02 * covered_pixels(&alone));
        assert_near(covered_pixels(&worn), 2 * covered_pixels(&alone), 0.3 * covered_pixels(&alone));
    }
    close_stage(&plain);
    close_stage(&self);
    trp_asset_destroy(composed);
    trp_asset_destroy(body);
}

TEST(a_crowd_follows_its_animator_to_an_asset_with_a_library_and_parts)
{
    const outfit pieces = wardrobe_outfit(3);
    trp_asset *plain = wardrobe_library(3);
    const stage self = open_stage(plain, (stage_desc){.animator.character_count = 1});
    trp_mask mask;
    assert_ok(
        trp_animator_add_mask(self.animator, TRP_DESC(trp_mask_desc, .range_first = 3, .range_count = 20), &mask, ERR));
    assert_ok(trp_animator_set_layer(self.animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = mask), ERR));
    for (uint32_t layer = 0; layer < 2; layer++)
        assert_ok(trp_animator_play(self.animator, 0, TRP_DESC(trp_play_desc, .clip = 1 + layer, .layer = layer), ERR));
    assert_ok(trp_animator_advance(self.animator, TRP_TICKS_PER_SECOND / 20, ERR));
    assert_posed_as_on_the_cpu(&self, plain);

    assert_ok(trp_animator_set_asset(self.animator, pieces.composed, ERR));
    trp_asset_destroy(plain);
    assert_posed_as_on_the_cpu(&self, pieces.composed);
    trp_crowd_destroy(self.crowd);
    assert_int_equal(trp_gl_memory_bytes(self.gl), 0);
    close_stage(&(stage){self.gl, self.animator, NULL});
    destroy_outfit(&pieces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_share_a_library_whichever_comes_or_goes),
        cmocka_unit_test(a_second_crowd_of_one_asset_adds_only_its_characters),
        cmocka_unit_test(a_part_has_levels_and_is_hidden_at_each),
        cmocka_unit_test(a_crowd_follows_its_animator_to_an_asset_with_a_library_and_parts),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
