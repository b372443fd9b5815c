/* Runs the small examples and the manual's programs, and checks what they print and draw. It needs a display. */
#include <stdio.h>

#include "examples/screenshot.h"
#include "support/test.h"
#include "tool/run_tool.h"

#define MANNEQUIN EXAMPLES "mannequin.troupe"

/* Mesa's GLX driver and D-Bus leak, and the driver is unloaded too early for a suppression to name it. */
#define RUN_WINDOWED(...) RUN_PROGRAM("/usr/bin/env", "LSAN_OPTIONS=detect_leaks=0", __VA_ARGS__)

typedef struct character {
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *pose;
} character;

static int open_mannequin(void **state)
{
    static character self;
    assert_ok(trp_asset_load(MANNEQUIN, NULL, &self.asset, ERR));
    assert_ok(trp_animator_create(self.asset, TRP_DESC(trp_animator_desc, .character_count = 1), &self.animator, ERR));
    assert_ok(trp_pose_create(self.asset, NULL, &self.pose, ERR));
    assert_ok(trp_asset_save(self.asset, "mannequin.troupe", ERR));
    assert_ok(trp_asset_save(self.asset, "hero.troupe", ERR));
    *state = &self;
    return 0;
}

static int close_mannequin(void **state)
{
    const character *self = *state;
    trp_pose_destroy(self->pose);
    trp_animator_destroy(self->animator);
    trp_asset_destroy(self->asset);
    return 0;
}

/* Gets there by a cut, where the programs get there by playing. */
static trp_pose *pose_at(const character *self, const char *clip, float time_s)
{
    const trp_play_desc cut = {sizeof cut, trp_asset_find_clip(self->asset, clip), .flags = TRP_PLAY_CUT,
                               .start_s = time_s};
    assert_ok(trp_animator_play(self->animator, 0, &cut, ERR));
    assert_ok(trp_pose_evaluate(self->pose, self->animator, 0, ERR));
    return self->pose;
}

static const char *output_of(tool_result result)
{
    expect_run(result, 0, "");
    return result.output;
}

/* Reads three numbers, and moves on to the next line. */
static trp_vec3 read_point(const char **text)
{
    char *end;
    const float x = strtof(*text, &end), y = strtof(end, &end), z = strtof(end, &end);
    require(strchr(end, '\n'), "the output ends early");
    *text = strchr(end, '\n') + 1;
    return (trp_vec3){x, y, z};
}

static float distance_from_origin_of(const trp_mat34 *matrix, trp_vec3 point)
{
    return trp_vec3_distance(point, (trp_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]});
}

static void the_readme_runs_and_reloads_from_the_waist_up(void **state)
{
    const character *self = *state;
    const char *text = output_of(RUN_PROGRAM("./readme"));
    const uint32_t leg = trp_asset_find_joint(self->asset, "thigh_l");
    const uint32_t waist = trp_asset_find_joint(self->asset, "spine_01");
    uint32_t reloading = 0;
    for (uint32_t i = 0; i < trp_asset_get_info(self->asset)->palette_count; i++) {
        const uint32_t joint = trp_asset_binding(self->asset, i)->joint;
        const float from_running =
            distance_from_origin_of(&trp_pose_palette(pose_at(self, "run", 0.5F))[i], read_point(&text));
        if (joint < waist || joint >= leg)
            assert_near(from_running, 0, 1e-4);
        reloading += from_running > 0.02F;
    }
    assert_string_equal(text, "");
    assert_true(reloading >= 10);
}

static void the_first_program_prints_every_joint(void **state)
{
    const character *self = *state;
    const char *text = output_of(RUN_PROGRAM("./first_pose"));
    const trp_mat34 *model = trp_pose_model(pose_at(self, "walk", 0.25F));
    for (uint32_t i = 0; i < trp_asset_get_info(self->asset)->joint_count; i++)
        assert_near(distance_from_origin_of(&model[i], read_point(&text)), 0, 1e-4);
}

static void the_first_window_walks_and_then_runs(void **state)
{
    const character *self = *state;
    output_of(RUN_WINDOWED("./first_window"));
    expect_character("walking.png", self->asset, pose_at(self, "walk", 0.3F));
    expect_character("running.png", self->asset, pose_at(self, "run", 0.3F));
}

static void poses_follows_a_joint_through_a_clip(void **state)
{
    const character *self = *state;
    const char *text = output_of(RUN_PROGRAM(EXAMPLES "poses", MANNEQUIN, "walk", "foot_l"));
    const uint32_t foot = trp_asset_find_joint(self->asset, "foot_l");
    for (uint32_t step = 0; step < 20; step++) {
        assert_near(strtod(text, NULL), step / 20.0, 1e-6);
        text = strchr(text, 's') + 1;
        const trp_mat34 *model = trp_pose_model(pose_at(self, "walk", (float)step / 20));
        assert_near(distance_from_origin_of(&model[foot], read_point(&text)), 0, 1e-4);
    }
    assert_string_equal(text, "");
    expect_run(RUN_PROGRAM(EXAMPLES "poses", MANNEQUIN, "walk", "tail"), 1, "tail");
}

static void skinned_draws_what_the_cpu_skins(void **state)
{
    const character *self = *state;
    output_of(RUN_WINDOWED((EXAMPLES "skinned"), (MANNEQUIN), "run", "skinned.png"));
    expect_character("skinned.png", self->asset, pose_at(self, "run", 0.3F));
}

enum {
    SPRITE_SIDE = 20,
    SPRITE_ZOOM = 10
};

/* Five trimmed frames of 0.125 s, the third one rotated, in a texture whose pixels all differ. */
static trp_asset *save_sprites(const char *path)
{
    uint8_t pixels[16][64][4];
    for (uint32_t i = 0; i < 16 * 64; i++)
        memcpy(pixels[i / 64][i % 64], (uint8_t[]){(uint8_t)(i % 64 * 4), (uint8_t)(i / 64 * 16), 255, 255}, 4);
    trp_sprite_builder *builder;
    assert_ok(trp_sprite_builder_create(NULL, &builder, ERR));
    assert_ok(trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = 64, .height = 16, .pixels = pixels[0][0]), ERR));
    for (uint32_t i = 0; i < 5; i++)
        assert_ok(trp_sprite_builder_add_frame(
            builder,
            TRP_DESC(trp_sprite_frame_desc, .x = 12 * i, .width = 7 + i, .height = 12, .duration_s = 0.125,
                     .full_width = SPRITE_SIDE, .full_height = SPRITE_SIDE, .offset_x = (int32_t)i, .offset_y = 3,
                     .pivot_from_center_x = 2, .pivot_from_center_y = 10, .rotated = i == 2),
            ERR));
    assert_ok(trp_sprite_builder_add_clip(builder, TRP_DESC(trp_sprite_clip_desc, .name = "spin"), ERR));
    trp_asset *asset = trp_sprite_builder_finish(builder);
    assert_ok(trp_asset_save(asset, path, ERR));
    return asset;
}

TEST(sprites_shows_each_frame_upright_and_in_place)
{
    trp_asset *asset = save_sprites("sprites.troupe");
    output_of(RUN_WINDOWED((EXAMPLES "sprites"), "sprites.troupe", "spin", "sprites.png"));
    const screenshot picture = take_screenshot("sprites.png");
    const uint32_t frames_after_300_ms[] = {2, 2, 4};
    for (int sprite = 0; sprite < 3; sprite++) {
        uint8_t frame[SPRITE_SIDE][SPRITE_SIDE][4];
        assert_ok(trp_sprite_frame_pixels(asset, frames_after_300_ms[sprite], frame[0][0], sizeof frame, ERR));
        for (int i = 0; i < SPRITE_SIDE * SPRITE_SIDE; i++) {
            const int x = i % SPRITE_SIDE, y = i / SPRITE_SIDE;
            const uint8_t *expected = frame[y][sprite == 1 ? SPRITE_SIDE - 1 - x : x];
            assert_memory_equal(pixel_of(&picture, 200 * sprite + SPRITE_ZOOM * x + 5, 20 + SPRITE_ZOOM * y + 5),
                                expected[3] ? expected : picture.pixels, 3);
        }
    }
    trp_asset_destroy(picture.asset);
    trp_asset_destroy(asset);
}

TEST(the_knight_runs_to_the_post_and_strikes_it)
{
    assert_string_equal(output_of(RUN_WINDOWED((EXAMPLES "knight"), "knight.png")), "run\nidle\nattack\nhit 1\n");
    const screenshot picture = take_screenshot("knight.png");
    assert_memory_equal(pixel_of(&picture, 120, 147), ((const uint8_t[]){245, 250, 255}), 3); /* his blade, mirrored */
    trp_asset_destroy(picture.asset);
}

TEST(the_wardrobes_front_rank_has_swapped_its_weapons)
{
    output_of(RUN_WINDOWED((EXAMPLES "wardrobe"), (EXAMPLES "wardrobe.dir/clips.troupe"), "run", "wardrobe.png"));
    const screenshot picture = take_screenshot("wardrobe.png");
    const uint8_t *axe = pixel_of(&picture, 66, 220), *hammer = pixel_of(&picture, 163, 224);
    const uint8_t *giants_hammer = pixel_of(&picture, 606, 160);
    assert_true(axe[1] > 2 * axe[0] && axe[1] > 3 * axe[2] / 2);
    assert_true(hammer[2] > 2 * hammer[1] && giants_hammer[2] > 2 * giants_hammer[1]);
    trp_asset_destroy(picture.asset);
}

/* How many in a hundred pixels of a rectangle have much more of one channel than of the opposite one. */
static int percent_tinted(const screenshot *picture, int channel, int left, int top, int width, int height)
{
    int count = 0;
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = pixel_of(picture, left + i % width, top + i / width);
        count += pixel[channel] > pixel[2 - channel] + 20;
    }
    return 100 * count / (width * height);
}

TEST(the_horde_and_the_hosts_scene_hide_each_other)
{
    enum {
        RED = 0,
        BLUE = 2
    };
    output_of(RUN_WINDOWED((EXAMPLES "horde"), (MANNEQUIN), "run", "horde.png"));
    const screenshot picture = take_screenshot("horde.png");
    assert_in_range(percent_tinted(&picture, RED, 0, 240, 310, 240), 35, 85);
    assert_in_range(percent_tinted(&picture, BLUE, 330, 240, 310, 240), 35, 85);

    /* The nearest pillar on the left hides the ranks that show beside it, and its foot is hidden by those in front. */
    assert_int_equal(percent_tinted(&picture, RED, 192, 165, 16, 50), 0);
    assert_true(percent_tinted(&picture, RED, 160, 165, 16, 50) > 70);
    assert_true(percent_tinted(&picture, RED, 195, 240, 16, 25) > 40);

    /* The host's haze takes the colour out of the farthest ranks: the built-in lighting has none. */
    const uint8_t *far = pixel_of(&picture, 296, 137);
    assert_true(far[0] > far[2] && far[2] > 150);
    trp_asset_destroy(picture.asset);
}

#define WITH_MANNEQUIN(test) cmocka_unit_test_setup_teardown(test, open_mannequin, close_mannequin)

TEST(the_small_battles_armies_face_each_other_and_are_heard)
{
    const char *said =
        output_of(RUN_WINDOWED((EXAMPLES "battle"), (EXAMPLES "soldier.troupe"), "strike", "battle.png"));
    assert_in_range(strtoul(said, NULL, 10), 220, 270); /* 400 soldiers take two steps a second, for 0.3 s */
    const screenshot picture = take_screenshot("battle.png");
    assert_in_range(percent_tinted(&picture, 0, 60, 180, 200, 120), 20, 90);
    assert_in_range(percent_tinted(&picture, 2, 380, 180, 200, 120), 20, 90);
    trp_asset_destroy(picture.asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MANNEQUIN(the_readme_runs_and_reloads_from_the_waist_up),
        WITH_MANNEQUIN(the_first_program_prints_every_joint),
        WITH_MANNEQUIN(the_first_window_walks_and_then_runs),
        WITH_MANNEQUIN(poses_follows_a_joint_through_a_clip),
        WITH_MANNEQUIN(skinned_draws_what_the_cpu_skins),
        cmocka_unit_test(sprites_shows_each_frame_upright_and_in_place),
        cmocka_unit_test(the_knight_runs_to_the_post_and_strikes_it),
        cmocka_unit_test(the_wardrobes_front_rank_has_swapped_its_weapons),
        cmocka_unit_test(the_horde_and_the_hosts_scene_hide_each_other),
        cmocka_unit_test(the_small_battles_armies_face_each_other_and_are_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
