#include <stdio.h>

#include <troupe/import.h>
#include <troupe/sprite.h>

#include "support/test.h"
#include "tool/run_tool.h"

enum {
    WIDTH = 96,
    HEIGHT = 64
};

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][4];
} picture;

/* A red triangle 400 m across and far from the origin, which turns a quarter of the way round in 0.12 s. */
static const char sail[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"sail\",\"mesh\":0,\"translation\":[900,0,0],\"scale\":[400,400,400]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"doubleSided\":true,\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0,0,1],\"metallicFactor\":0}"
    "}],"
    "\"animations\":[{\"name\":\"turn\",\"samplers\":[{\"input\":1,\"output\":2}],"
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"rotation\"}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
    "{\"bufferView\":0,\"byteOffset\":44,\"componentType\":5126,\"count\":2,\"type\":\"VEC4\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":76}],\"buffers\":[{\"byteLength\":76,\"uri\":\"data:;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAI/C9T0AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAADzBDU/8wQ1Pw==\"}]}";

static int set_up(void **state)
{
    (void)state;
    write_text_file("sail.gltf", sail);
    return 0;
}

/* Gives the number of frames in the file. */
static uint32_t read_frame(const char *path, uint32_t frame, picture *out)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(path, NULL, &asset, ERR));
    assert_ok(trp_sprite_frame_pixels(asset, frame, out->pixels[0][0], sizeof *out, ERR));
    uint32_t count = 0;
    while (trp_asset_sprite_frame(asset, count))
        count++;
    trp_asset_destroy(asset);
    return count;
}

static bool is_red(const picture *p, uint32_t x, uint32_t y)
{
    return p->pixels[y][x][0] > 2 * p->pixels[y][x][1];
}

static uint32_t red_differences(const picture *a, const picture *b)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        count += is_red(a, i % WIDTH, i / WIDTH) != is_red(b, i % WIDTH, i / WIDTH);
    return count;
}

TEST(any_model_is_framed_and_the_same_call_gives_the_same_picture)
{
    expect_run(RUN_TOOL("render", "sail.gltf", "--size", "96x64", "--no-shadows", "-o", "sail.png"), 0, "");
    expect_run(RUN_TOOL("render", "sail.gltf", "--size", "96x64", "--no-shadows", "-o", "sail_again.png"), 0, "");
    assert_true(files_are_equal("sail.png", "sail_again.png"));

    static picture drawn, blank;
    read_frame("sail.png", 0, &drawn);
    assert_true(red_differences(&drawn, &blank) > WIDTH * HEIGHT / 8);
    for (uint32_t i = 0; i < WIDTH; i++)
        assert_false(is_red(&drawn, i, 0) || is_red(&drawn, i, HEIGHT - 1) || is_red(&drawn, 0, i % HEIGHT) ||
                     is_red(&drawn, WIDTH - 1, i % HEIGHT));
}

TEST(a_gif_plays_the_clip_and_ends_on_the_png)
{
    expect_run(RUN_TOOL("render", "sail.gltf", "--size", "96x64", "--no-shadows", "-o", "turn.gif", "-o", "turn.png"),
               0, "");
    static picture first, last, still;
    assert_int_equal(read_frame("turn.gif", 0, &first), 3);
    read_frame("turn.gif", 2, &last);
    read_frame("turn.png", 0, &still);
    assert_true(red_differences(&first, &last) > 100);
    for (size_t i = 0; i < sizeof last; i++)
        assert_near(((const uint8_t *)&last)[i], ((const uint8_t *)&still)[i], 8);
}

TEST(a_model_with_nothing_to_draw_gets_a_warning)
{
    char shrunk[sizeof sail];
    const char *scale = strstr(sail, "[400,400,400]");
    snprintf(shrunk, sizeof shrunk, "%.*s[0,0,0%s", (int)(scale - sail), sail, strchr(scale, ']'));
    const char *const files[] = {"{\"asset\":{\"version\":\"2.0\"}}", shrunk};
    for (size_t i = 0; i < TRP_COUNT_OF(files); i++) {
        write_text_file("blank.gltf", files[i]);
        expect_run(RUN_TOOL("render", "blank.gltf", "--size", "8x8", "-o", "blank.png"), 0,
                   "blank.gltf: there is nothing to draw");
    }
}

static uint32_t flame_pixels(const picture *p)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *color = p->pixels[i / WIDTH][i % WIDTH];
        count += color[0] > 220 && color[2] < 140;
    }
    return count;
}

TEST(the_sprite_demo_moves_and_has_its_fire)
{
    const tool_result result =
        RUN_TOOL("render", "--demo", "sprites", "--size", "96x64", "--seconds", "0.2", "-o", "camp.gif");
    expect_run(result, 0, "");
    assert_non_null(strstr(result.output, "sprites"));
    static picture first, last;
    read_frame("camp.gif", read_frame("camp.gif", 0, &first) - 1, &last);
    assert_memory_not_equal(&first, &last, sizeof first);
    assert_in_range(flame_pixels(&first), 4, WIDTH * HEIGHT / 8);
}

TEST(a_failed_render_leaves_no_file)
{
    remove("none.png");
    expect_run(RUN_TOOL("render", "sail.gltf", "--clip", "swim", "-o", "none.png"), 1,
               "sail.gltf: there is no clip 'swim'");
    expect_run(RUN_TOOL("render", "sail.gltf", "--hide", "mast", "-o", "none.png"), 1, "no mesh 'mast'");
    expect_run(RUN_TOOL("render", "sail.gltf", "--size", "0x9", "-o", "none.png"), 2, "WxH");
    expect_run(RUN_TOOL("render", "sail.gltf", "-o", "none.jpg"), 2, ".png or .gif");
    assert_false(file_exists("none.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_model_is_framed_and_the_same_call_gives_the_same_picture),
        cmocka_unit_test(a_gif_plays_the_clip_and_ends_on_the_png),
        cmocka_unit_test(a_model_with_nothing_to_draw_gets_a_warning),
        cmocka_unit_test(the_sprite_demo_moves_and_has_its_fire),
        cmocka_unit_test(a_failed_render_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
