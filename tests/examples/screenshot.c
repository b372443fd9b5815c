#include "examples/screenshot.h"

#include <stdio.h>

#include <troupe/import.h>

#include "support/test.h"

screenshot take_screenshot(const char *path)
{
    trp_asset *asset;
    assert_ok(trp_import(path, TRP_DESC(trp_import_desc, .grid = TRP_DESC(trp_flipbook_desc, .columns = 1, .rows = 1)),
                         &asset, ERR));
    assert_int_equal(remove(path), 0);
    const trp_texture *image = trp_asset_texture(asset, 0);
    return (screenshot){asset, (int)image->width, (int)image->height, image->pixels};
}

const uint8_t *pixel_of(const screenshot *picture, int x, int y)
{
    require(x >= 0 && x < picture->width && y >= 0 && y < picture->height, "(%d, %d) is outside the picture", x, y);
    return picture->pixels + 4 * (y * picture->width + x);
}

static trp_vec3 on_screen(const screenshot *picture, const trp_asset_info *info, trp_vec3 point)
{
    const trp_vec3 from_middle =
        trp_vec3_sub(point, trp_vec3_scale(trp_vec3_add(info->rest_min, info->rest_max), 0.5F));
    const float pixels_per_m = (float)picture->height / info->size_m;
    return (trp_vec3){(float)picture->width / 2 + pixels_per_m * (0.6F * from_middle.x + 0.8F * from_middle.z),
                      (float)picture->height / 2 - pixels_per_m * from_middle.y, 0};
}

static void fill_triangle(const screenshot *picture, const trp_vec3 corners[3], bool *covered)
{
    const trp_vec3 low = trp_vec3_min(corners[0], trp_vec3_min(corners[1], corners[2]));
    const trp_vec3 high = trp_vec3_max(corners[0], trp_vec3_max(corners[1], corners[2]));
    for (int y = TRP_MAX((int)low.y, 0); y <= (int)high.y && y < picture->height; y++) {
        for (int x = TRP_MAX((int)low.x, 0); x <= (int)high.x && x < picture->width; x++) {
            const trp_vec3 middle = {(float)x + 0.5F, (float)y + 0.5F, 0};
            int to_the_left = 0;
            for (int i = 0; i < 3; i++)
                to_the_left +=
                    trp_vec3_cross(trp_vec3_sub(corners[(i + 1) % 3], corners[i]), trp_vec3_sub(middle, corners[i])).z >
                    0;
            if (to_the_left % 3 == 0)
                covered[y * picture->width + x] = true;
        }
    }
}

static void fill_mesh(const screenshot *picture, const trp_asset *asset, uint32_t index, trp_pose *pose, bool *covered)
{
    const trp_mesh *mesh = trp_asset_mesh(asset, index);
    trp_vec3 *positions = calloc(mesh->vertex_count, sizeof *positions);
    require(positions, "out of memory");
    assert_ok(trp_skin(
        asset, TRP_DESC(trp_skin_desc, .mesh = index, .palette = trp_pose_palette(pose), .positions = positions), ERR));
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        trp_vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = on_screen(picture, trp_asset_get_info(asset), positions[mesh->indices[first + i]]);
        fill_triangle(picture, corners, covered);
    }
    free(positions);
}

void expect_character(const char *path, const trp_asset *asset, trp_pose *pose)
{
    const screenshot picture = take_screenshot(path);
    const int pixel_count = picture.width * picture.height;
    bool *covered = calloc((size_t)pixel_count, sizeof *covered);
    require(covered, "out of memory");
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->mesh_count; i++)
        fill_mesh(&picture, asset, i, pose, covered);

    int drawn = 0, wrong = 0, bright = 0;
    for (int i = 0; i < pixel_count; i++) {
        const uint8_t *pixel = picture.pixels + 4 * i;
        const bool is_drawn = memcmp(pixel, picture.pixels, 3) != 0;
        drawn += is_drawn;
        wrong += is_drawn != covered[i];
        bright += pixel[0] > 150;
    }
    require(drawn > pixel_count / 30 && wrong < drawn / 200, "%s: %d pixels drawn, %d wrong", path, drawn, wrong);
    require(bright > drawn / 10 && bright < drawn * 9 / 10, "%s is not lit: %d of %d are bright", path, bright, drawn);
    free(covered);
    trp_asset_destroy(picture.asset);
}
