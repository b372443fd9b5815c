/* The installed includes, fed only through the public buffers, give the CPU's results in HLSL and in GLSL. */
#include <troupe/troupe.h>

#include "shaders/runner.h"
#include "support/random_asset.h"
#include "support/test.h"
#include "support/wardrobe.h"

enum {
    CHARACTERS = 12,
    JOINTS = 24, /* TRP_POSE_SLOTS */
    MORPHS = 3,
    MAX_PALETTE = 8 * JOINTS,
    VERTICES = 45,
    SPRITES = 64
};

static const trp_ticks THIRTY_DAYS = TRP_TICKS_PER_SECOND * 86400 * 30;

typedef trp_status table_function(const trp_asset *, uint32_t, void *, size_t, size_t *, trp_error *);

static void upload_table(table_function *write, const trp_asset *asset, uint32_t layout)
{
    size_t size;
    assert_ok(write(asset, layout, NULL, 0, &size, ERR));
    void *table = malloc(size);
    assert_ok(write(asset, layout, table, size, &size, ERR));
    set_buffer(TABLE, table, size);
    free(table);
}

/* Only what the feed lists as changed is sent. */
static trp_feed_update upload_changes(trp_feed *feed)
{
    trp_feed_update update = {.struct_size = sizeof update};
    assert_ok(trp_feed_take(feed, &update, ERR));
    for (uint32_t i = 0; i < update.change_count; i++) {
        const size_t offset = (size_t)update.changes[i] * update.record_bytes;
        patch_buffer(RECORDS, offset, (const uint8_t *)update.records + offset, update.record_bytes);
    }
    set_buffer(MASKS, update.masks, sizeof(float) * update.mask_count * update.mask_stride);
    return update;
}

static void expect_same_poses(const random_playback *playback, trp_feed *feed, const trp_mat34 *placements)
{
    static trp_mat34 palettes[CHARACTERS * MAX_PALETTE];
    const uint32_t count = trp_asset_get_info(playback->asset)->palette_count;
    assert_in_range(count, 1, MAX_PALETTE);
    const trp_feed_update update = upload_changes(feed);
    job_result results[CHARACTERS];
    set_buffer(PALETTES, NULL, sizeof palettes);
    run_job((job_settings){update.now, JOB_POSE, update.mask_stride, 3 * count, .morph_count = MORPHS}, CHARACTERS,
            results);
    read_buffer(PALETTES, palettes, sizeof palettes);

    trp_pose *pose;
    assert_ok(trp_pose_create(playback->asset, TRP_DESC(trp_pose_desc, .kernel = TRP_KERNEL_REFERENCE), &pose, ERR));
    for (uint32_t character = 0; character < CHARACTERS; character++) {
        assert_ok(trp_pose_evaluate(pose, playback->animator, character, ERR));
        for (uint32_t i = 0; i < count; i++) {
            const trp_mat34 expected = trp_mat34_mul(&placements[character], &trp_pose_palette(pose)[i]);
            for (uint32_t k = 0; k < 12; k++)
                assert_near(palettes[character * count + i].m[k / 4][k % 4], expected.m[k / 4][k % 4], 2e-4);
        }
        for (uint32_t morph = 0; morph < MORPHS; morph++)
            assert_near(results[character].cells[morph][0], trp_pose_morphs(pose)[morph], 1e-5);
        assert_near(results[character].cells[0][1], character != 0, 0);
    }
    trp_pose_destroy(pose);
}

/* Random calls may miss a kind of layer, so characters 1 to 3 are given one each, masked and in mid-fade. */
static void layer_each_blend(const random_playback *playback)
{
    trp_animator *animator = playback->animator;
    for (trp_blend blend = 0; blend < 3; blend++) {
        assert_ok(trp_animator_set_layer(animator, 1 + blend,
                                         TRP_DESC(trp_layer_desc, .layer = 1, .mask = 1, .blend = blend), ERR));
        assert_ok(trp_animator_set_weight(animator, 1 + blend, 1, 0.8F, 0, ERR));
        for (uint32_t clip = 0; clip < 2; clip++)
            assert_ok(trp_animator_play(animator, 1 + blend,
                                        TRP_DESC(trp_play_desc, .clip = clip, .layer = 1, .fade_s = 0.5F,
                                                 .flags = clip == 0 ? TRP_PLAY_CUT : 0),
                                        ERR));
    }
    assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 5, ERR));
}

static void expect_asset_to_agree(rng *random, const trp_asset *asset, uint32_t layout)
{
    random_playback playback = {.asset = asset, .layer_count = 2};
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = CHARACTERS), &playback.animator,
                                  ERR));
    playback.mask_count = add_random_masks(random, asset, playback.animator);
    trp_feed *feed;
    assert_ok(trp_feed_create(playback.animator, layout, &feed, ERR));
    assert_ok(trp_animator_set_active(playback.animator, 0, false, ERR));

    trp_mat34 placements[CHARACTERS];
    for (uint32_t i = 0; i < CHARACTERS; i++)
        placements[i] = trp_mat34_from_transform(
            &(trp_transform){{(float)i, 0, 1}, trp_quat_axis_angle((trp_vec3){0, 1, 0}, (float)i), {1, 1, 1}});
    upload_table(trp_clip_table, asset, layout);
    set_buffer(ITEMS, placements, sizeof placements);
    set_buffer(RECORDS, NULL, (size_t)CHARACTERS * 2 * 32 * (1 + 3));
    for (uint32_t round = 0; round < 4; round++) {
        expect_same_poses(&playback, feed, placements);
        random_calls(random, &playback);
        expect_same_poses(&playback, feed, placements);
        layer_each_blend(&playback);
        expect_same_poses(&playback, feed, placements);
        assert_ok(trp_animator_advance(playback.animator, THIRTY_DAYS, ERR));
    }
    trp_feed_destroy(feed);
    trp_animator_destroy(playback.animator);
}

static void expect_poses_to_agree(uint32_t layout)
{
    for (uint32_t seed = 1; seed <= 6; seed++) {
        rng random = {seed};
        trp_asset *asset = random_asset(&random, &(random_asset_desc){.joint_count = JOINTS,
                                                                      .undrawn_count = seed % 3,
                                                                      .morph_count = MORPHS,
                                                                      .scaled = seed % 2,
                                                                      .uneven_keys = true});
        expect_asset_to_agree(&random, asset, layout);
        trp_asset_destroy(asset);
    }

    /* A library's clips reach a larger body, with more joints and other axes, through a map. */
    for (uint32_t seed = 1; seed <= 2; seed++) {
        const outfit pieces = wardrobe_outfit(seed);
        assert_non_null(pieces.composed->clips[0].map);
        expect_asset_to_agree(&(rng){seed}, pieces.composed, layout);
        destroy_outfit(&pieces);
    }
}

TEST(poses_agree_through_fades_masks_and_every_blend)
{
    expect_poses_to_agree(TRP_BUFFER_LAYOUT);
}

TEST(poses_agree_from_packed_keys)
{
    expect_poses_to_agree(TRP_BUFFER_LAYOUT_2);
}

static void upload_vertices(const trp_mesh *mesh)
{
    struct {
        trp_vec3 position;
        float share;
        trp_vec3 normal;
        float padding;
        uint32_t indices[4];
        float weights[4];
    } items[VERTICES] = {0};
    for (uint32_t i = 0; i < VERTICES; i++) {
        items[i].position = mesh->positions[i];
        items[i].share = mesh->dual_quaternion_shares ? mesh->dual_quaternion_shares[i] : 0;
        items[i].normal = mesh->normals[i];
        for (uint32_t k = 0; k < 4; k++) {
            items[i].indices[k] = mesh->influences[i].palette_index[k];
            items[i].weights[k] = mesh->influences[i].weight[k];
        }
    }
    set_buffer(ITEMS, items, sizeof items);
}

TEST(skinning_agrees_with_matrices_and_dual_quaternions)
{
    for (uint32_t seed = 1; seed <= 8; seed++) {
        rng random = {seed};
        trp_asset *asset = random_asset(
            &random, &(random_asset_desc){.joint_count = 9, .scaled = seed > 4, .dual_quaternions = seed % 2});
        random_playback playback = {.asset = asset, .layer_count = 2};
        trp_pose *pose;
        assert_ok(
            trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &playback.animator, ERR));
        assert_ok(trp_animator_play(playback.animator, 0, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
        assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
        assert_ok(trp_pose_evaluate(pose, playback.animator, 0, ERR));
        const trp_mat34 *palette = trp_pose_palette(pose);
        trp_vec3 expected[2][VERTICES];
        assert_ok(trp_skin(
            asset, TRP_DESC(trp_skin_desc, .palette = palette, .positions = expected[0], .normals = expected[1]), ERR));

        const uint32_t first_cell = 5;
        job_result results[VERTICES];
        upload_vertices(trp_asset_mesh(asset, 0));
        set_buffer(PALETTES, NULL, MAX_PALETTE * sizeof *palette);
        patch_buffer(PALETTES, first_cell * 16, palette, trp_asset_get_info(asset)->palette_count * sizeof *palette);
        run_job((job_settings){.job = JOB_SKIN, .palette_cells = first_cell}, VERTICES, results);
        for (uint32_t i = 0; i < VERTICES; i++) {
            const float *position = results[i].cells[0], *normal = results[i].cells[1];
            assert_vec3_near(expected[0][i], position[0], position[1], position[2], 2e-5);
            assert_vec3_near(expected[1][i], normal[0], normal[1], normal[2], 2e-4);
        }
        trp_pose_destroy(pose);
        trp_animator_destroy(playback.animator);
        trp_asset_destroy(asset);
    }
}

/* Nine trimmed frames of uneven lengths on two pages, every other one rotated, and clips of 1, 4, 7 and 9 keys. */
static trp_asset *make_sprites(void)
{
    trp_sprite_builder *builder;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    for (uint32_t i = 0; i < 2; i++)
        assert_ok(trp_sprite_builder_add_texture(
            builder, TRP_DESC(trp_sprite_texture_desc, .width = 100 + 28 * i, .height = 50), ERR));
    for (uint32_t i = 0; i < 9; i++)
        assert_ok(trp_sprite_builder_add_frame(
            builder,
            TRP_DESC(trp_sprite_frame_desc, .texture = i / 5, .x = 9 * i, .y = i, .width = 3 + i, .height = 12 - i,
                     .duration_s = 0.03 + 0.017 * i, .full_width = 20, .full_height = 16, .offset_x = (int32_t)i,
                     .offset_y = 2, .pivot_from_center_y = 8, .rotated = i % 2),
            ERR));
    for (uint32_t i = 0; i < 4; i++)
        assert_ok(trp_sprite_builder_add_clip(
            builder, TRP_DESC(trp_sprite_clip_desc, .frame_count = TRP_MIN(1 + 3 * i, 9)), ERR));
    return trp_sprite_builder_finish(builder);
}

/* Small steps, then a jump of 30 days, then small steps again. */
static trp_ticks clock_reading(uint32_t round)
{
    return (round >= 20 ? THIRTY_DAYS : 0) + round * (TRP_TICKS_PER_SECOND / 23);
}

TEST(sprites_show_the_same_frames_and_corners)
{
    trp_asset *asset = make_sprites();
    rng random = {7};
    trp_sprite_player players[SPRITES] = {0};
    trp_sprite_playback playbacks[SPRITES];
    for (uint32_t i = 0; i < SPRITES; i++) {
        const trp_sprite_play_desc desc = {sizeof desc,
                                           .clip = i % 4,
                                           .flags = TRP_SPRITE_SET_MODE | (i % 5 == 0 ? TRP_SPRITE_REVERSE : 0),
                                           .mode = i % 3,
                                           .repeat_count = i % 7 == 0 ? 3 : 0,
                                           .speed = (float)random_below(&random, 600) / 100 - 3,
                                           .start_s = i * 0.01};
        assert_ok(trp_sprite_play(asset, &players[i], &desc, 0, ERR));
        playbacks[i] = players[i].playback;
    }
    upload_table(trp_sprite_table, asset, TRP_BUFFER_LAYOUT);
    set_buffer(ITEMS, playbacks, sizeof playbacks);
    for (uint32_t round = 0; round < 40; round++) {
        job_result results[SPRITES];
        run_job((job_settings){clock_reading(round), .job = JOB_SPRITES}, SPRITES, results);
        trp_sprite_advance(asset, players, SPRITES, clock_reading(round));
        for (uint32_t i = 0; i < SPRITES; i++) {
            const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, players[i].frame);
            assert_near(results[i].cells[0][0], players[i].frame, 0);
            assert_near(results[i].cells[0][1], frame->texture, 0);
            trp_sprite_corner corners[4];
            trp_sprite_frame_quad(frame, 0, corners);
            for (uint32_t k = 0; k < 3; k++) {
                const float expected[4] = {corners[k].x, corners[k].y, corners[k].u, corners[k].v};
                for (uint32_t n = 0; n < 4; n++)
                    assert_near(results[i].cells[1 + k][n], expected[n], 1e-6);
            }
        }
    }
    trp_asset_destroy(asset);
}

TEST(flipbooks_show_the_same_cells)
{
    rng random = {8};
    trp_flipbook books[SPRITES];
    for (uint32_t i = 0; i < SPRITES; i++) {
        const trp_flipbook_desc desc = {sizeof desc,
                                        .flags = i % 32,
                                        .columns = 2 + random_below(&random, 8),
                                        .rows = 1 + random_below(&random, 8),
                                        .first_cell = i % 2,
                                        .frames_per_second = (float)(1 + random_below(&random, 90000)) / 1000,
                                        .mode = i % 3,
                                        .start = (trp_ticks)(i % 5) * TRP_TICKS_PER_SECOND / 9};
        assert_ok(trp_flipbook_init(&desc, &books[i], ERR));
    }
    set_buffer(ITEMS, books, sizeof books);
    for (uint32_t round = 0; round < 40; round++) {
        job_result results[SPRITES];
        run_job((job_settings){clock_reading(round), .job = JOB_FLIPBOOKS}, SPRITES, results);
        for (uint32_t i = 0; i < SPRITES; i++) {
            const trp_flipbook_frame shown = trp_flipbook_at(&books[i], clock_reading(round));
            const trp_flipbook_cell cell = shown.cell, next = shown.next;
            const float expected[3][4] = {
                {(float)cell.index, (float)cell.column, (float)cell.row, shown.blend},
                {cell.uv_offset[0], cell.uv_offset[1], books[i].uv_scale[0], books[i].uv_scale[1]},
                {next.uv_offset[0], next.uv_offset[1], (float)next.index, 0}};
            for (uint32_t k = 0; k < 12; k++)
                assert_near(results[i].cells[k / 4][k % 4], expected[k / 4][k % 4], 1e-6);
        }
    }
}

TEST(skinning_and_flipbooks_link_as_glsl_330)
{
    expect_vertex_shader(
        "#version 330 core\n"
        "uniform samplerBuffer palette;\n"
        "#define TRP_PALETTE(cell) texelFetch(palette, int(cell))\n",
        "trp_skin.glsl",
        "in vec3 position; in uvec4 indices; in vec4 weights;\n"
        "void main() {\n"
        "    gl_Position = vec4(trp_mat34_point(trp_skin_matrix(0u, indices, weights), position), 1.0);\n"
        "}\n");
    expect_vertex_shader("#version 330 core\n", "trp_flipbook.glsl",
                         "uniform uvec4 book[4]; uniform uvec2 now;\n"
                         "void main() {\n"
                         "    trp_flipbook played = trp_flipbook_read(book[0], book[1], book[2], book[3]);\n"
                         "    gl_Position = trp_flipbook_at(played, now).cell.uv_offset.xyxy;\n"
                         "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_agree_through_fades_masks_and_every_blend),
        cmocka_unit_test(skinning_agrees_with_matrices_and_dual_quaternions),
        cmocka_unit_test(sprites_show_the_same_frames_and_corners),
        cmocka_unit_test(flipbooks_show_the_same_cells),
    };
    const struct CMUnitTest old_glsl[] = {cmocka_unit_test(skinning_and_flipbooks_link_as_glsl_330)};
    const struct CMUnitTest packed[] = {cmocka_unit_test(poses_agree_from_packed_keys)};
    return cmocka_run_group_tests_name("HLSL, layout 2", packed, open_hlsl_2, close_runner) +
           cmocka_run_group_tests_name("GLSL, layout 2", packed, open_glsl_2, close_runner) +
           cmocka_run_group_tests_name("HLSL", tests, open_hlsl, close_runner) +
           cmocka_run_group_tests_name("GLSL", tests, open_glsl, close_runner) +
           cmocka_run_group_tests_name("GLSL 3.30", old_glsl, open_glsl, close_runner);
}
