/* Textures in a .troupe file, and the memory that loading takes. */
#include "asset/file/troupe_file.h"
#include "asset/texture/texture.h"
#include "support/counting_allocator.h"
#include "support/random.h"
#include "support/test.h"
#include "support/wardrobe.h"

typedef enum picture {
    PALETTE, /* cells that shade from top to bottom */
    NOISE,
    PHOTO,
    TILES,
    PICTURE_COUNT
} picture;

static uint32_t paint(picture kind, uint32_t x, uint32_t y, rng *r)
{
    if (kind == PALETTE)
        return 0xFF000000U + (x / 128 * 0x0D0B11U) + y % 256 / 3 * 0x010101U;
    if (kind == PHOTO)
        return 0xFF000000U + ((x + y) / 2 % 200 + random_below(r, 4)) * 0x010101U + random_below(r, 2);
    return kind == NOISE ? random_bits(r) : (x % 11 * 7 + y % 5 + 1) * 0x9E3779B1U;
}

static trp_asset *asset_of_textures(uint32_t count)
{
    trp_asset *asset = trp_asset_create(NULL);
    require(asset, "out of memory");
    asset->textures = TRP_NEW(&asset->arena, trp_texture, count);
    require(asset->textures, "out of memory");
    asset->info.texture_count = count;
    return asset;
}

static trp_texture painted(trp_asset *asset, picture kind, uint32_t width, uint32_t height)
{
    uint32_t *pixels = TRP_NEW(&asset->arena, uint32_t, (size_t)width * height);
    require(pixels, "out of memory");
    rng r = {width};
    for (uint32_t i = 0; i < width * height; i++)
        pixels[i] = paint(kind, i % width, i / width, &r);
    return (trp_texture){.name = "paint", .width = width, .height = height, .pixels = (const uint8_t *)pixels};
}

static trp_bytes encoded(trp_asset *asset)
{
    trp_bytes file;
    assert_ok(trp_asset_encode(asset, &asset->arena, &file, ERR));
    return file;
}

/* Gives the size of the file. */
static size_t assert_survives(picture kind, uint32_t width, uint32_t height)
{
    trp_asset *asset = asset_of_textures(1), *loaded = NULL;
    asset->textures[0] = painted(asset, kind, width, height);
    const trp_bytes file = encoded(asset);
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    assert_int_equal(loaded->textures[0].format, TRP_TEXTURE_RGBA);
    require(memcmp(loaded->textures[0].pixels, asset->textures[0].pixels, (size_t)width * height * 4) == 0,
            "picture %d of %u x %u differs", kind, width, height);
    trp_asset_destroy(asset);
    trp_asset_destroy(loaded);
    return file.size;
}

TEST(every_picture_of_every_shape_comes_back_exactly)
{
    const uint32_t sides[] = {1, 2, 3, 17, 130};
    for (uint32_t kind = 0; kind < PICTURE_COUNT; kind++) {
        for (uint32_t i = 0; i < 25; i++)
            assert_survives((picture)kind, sides[i % 5], sides[i / 5]);
        assert_survives((picture)kind, 9000, 2);
        assert_survives((picture)kind, 1, 9000);
    }
}

TEST(pictures_shrink_and_noise_hardly_grows)
{
    assert_in_range(assert_survives(PALETTE, 1024, 1024), 0, 16000);
    assert_in_range(assert_survives(TILES, 256, 256), 0, 256 * 256 * 4 / 50);
    assert_in_range(assert_survives(PHOTO, 256, 256), 0, 256 * 256);
    assert_in_range(assert_survives(NOISE, 256, 256), 0, 256 * 256 * 4 * 106 / 100);
}

/* Every coding that is written: pixels of each kind, a second name for some, a name alone, and blocks. */
static trp_asset *all_codings(void)
{
    static const uint8_t blocks[5 * 16] = {1, 2, 3};
    trp_asset *asset = asset_of_textures(9);
    for (uint32_t kind = 0; kind < PICTURE_COUNT; kind++)
        asset->textures[kind] = painted(asset, (picture)kind, kind == NOISE ? 3 : 30, 7);
    asset->textures[4] = asset->textures[PHOTO];
    asset->textures[4].name = "again";
    asset->textures[5] = (trp_texture){"far.dds", 4096, 4096, .format = TRP_TEXTURE_NAME_ONLY, .mean = {0.5F, 0, 1, 1}};
    for (uint32_t i = 0; i < 3; i++)
        asset->textures[6 + i] =
            (trp_texture){"blocks", 5 + i, 3, .format = TRP_TEXTURE_BC1 + i, .mip_count = 3, .blocks = blocks};
    return asset;
}

TEST(names_blocks_and_shared_images_load_as_they_were_saved)
{
    trp_asset *asset = all_codings(), *loaded = NULL;
    const trp_bytes file = encoded(asset);
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    const trp_texture *textures = loaded->textures;
    assert_int_equal(trp_asset_find_texture(loaded, "again"), 4);
    assert_true(textures[4].pixels == textures[PHOTO].pixels);
    assert_true(!textures[5].pixels && !textures[5].blocks && textures[5].width == 4096 && textures[5].mean[0] == 0.5F);
    assert_true(textures[8].format == TRP_TEXTURE_BC5 && textures[8].mip_count == 3 && textures[8].blocks[2] == 3);
    assert_int_equal(trp_mip_offset(&textures[6], 3), 4 * 8);
    const trp_bytes again = encoded(loaded);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    trp_asset_destroy(asset);
    trp_asset_destroy(loaded);
}

TEST(a_part_shares_only_the_textures_that_are_the_same)
{
    static const uint8_t blocks[2][8] = {{1}, {2}}, pixels[4] = {3};
    const trp_texture textures[] = {{"a", 1, 1, .format = TRP_TEXTURE_NAME_ONLY},
                                    {"b", 1, 1, .format = TRP_TEXTURE_NAME_ONLY},
                                    {"a", 1, 1, .format = TRP_TEXTURE_BC1, .mip_count = 1, .blocks = blocks[0]},
                                    {"a", 1, 1, .format = TRP_TEXTURE_BC1, .mip_count = 1, .blocks = blocks[1]},
                                    {"a", 1, 1, .pixels = pixels}};
    trp_asset *prop = wardrobe_prop(1), *composed = NULL;
    prop->textures = (trp_texture *)textures;
    prop->info.texture_count = TRP_COUNT_OF(textures);
    assert_ok(trp_asset_compose(prop, TRP_DESC(trp_compose_desc, .part_count = 1, .parts = &(trp_part){prop, "prop"}),
                                &composed, ERR));
    assert_int_equal(trp_asset_get_info(composed)->texture_count, TRP_COUNT_OF(textures));
    trp_asset_destroy(composed);
    trp_asset_destroy(prop);
}

/* The sanitizers watch this one. */
TEST(a_wrong_byte_is_refused_or_safe_and_claims_little_memory)
{
    trp_asset *asset = all_codings();
    const trp_bytes file = encoded(asset);
    uint8_t *bytes = (uint8_t *)file.data;
    uint32_t refused = 0;
    for (size_t i = 0; i < 3 * file.size; i++) {
        const uint8_t flip = (const uint8_t[]){0x01, 0x30, 0xFF}[i % 3];
        bytes[i / 3] ^= flip;
        trp_seal_troupe_file(bytes, file.size);
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        trp_asset *loaded = NULL;
        refused += trp_asset_load_memory(bytes, file.size, TRP_DESC(trp_load_desc, .allocator = &allocator), &loaded,
                                         NULL) != TRP_OK;
        assert_in_range(counts.bytes, 0, 8192 * file.size + 100000);
        trp_asset_destroy(loaded);
        bytes[i / 3] ^= flip;
    }
    assert_in_range(refused, file.size / 2, 3 * file.size);
    trp_asset_destroy(asset);
}

static trp_status load_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    trp_asset *loaded = NULL;
    const trp_status status = trp_asset_load(context, TRP_DESC(trp_load_desc, .allocator = allocator), &loaded, err);
    trp_asset_destroy(loaded);
    return status;
}

TEST(loading_every_coding_survives_exhausted_memory)
{
    trp_asset *asset = all_codings();
    asset->textures[NOISE] = painted(asset, NOISE, 64, 64);
    char path[] = "codings.troupe";
    assert_ok(trp_asset_save(asset, path, ERR));
    fail_each_allocation(load_with, path);
    trp_asset_destroy(asset);
}

static bool lend(void *user, const char *path, const void **bytes, size_t *size)
{
    const trp_bytes *file = user;
    *bytes = file->data;
    *size = file->size;
    return path != NULL;
}

/* Noise makes the file as large as the asset, so a copy of it would double what is ever allocated. */
TEST(loading_allocates_little_more_than_stays)
{
    trp_asset *asset = asset_of_textures(1);
    asset->textures[0] = painted(asset, NOISE, 512, 512);
    trp_bytes file = encoded(asset);
    assert_ok(trp_asset_save(asset, "noise.troupe", ERR));
    const trp_file_reader pack = {lend, NULL, &file};
    for (uint32_t from_pack = 0; from_pack < 2; from_pack++) {
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        trp_asset *loaded = NULL;
        assert_ok(trp_asset_load(
            "noise.troupe", TRP_DESC(trp_load_desc, .allocator = &allocator, .file_reader = from_pack ? &pack : NULL),
            &loaded, ERR));
        assert_in_range(counts.bytes, 512 * 512 * 4, 512 * 512 * 4 * 11 / 10);
        assert_memory_equal(loaded->textures[0].pixels, asset->textures[0].pixels, 512 * 512 * 4);
        trp_asset_destroy(loaded);
    }
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_of_every_shape_comes_back_exactly),
        cmocka_unit_test(pictures_shrink_and_noise_hardly_grows),
        cmocka_unit_test(names_blocks_and_shared_images_load_as_they_were_saved),
        cmocka_unit_test(a_part_shares_only_the_textures_that_are_the_same),
        cmocka_unit_test(a_wrong_byte_is_refused_or_safe_and_claims_little_memory),
        cmocka_unit_test(loading_every_coding_survives_exhausted_memory),
        cmocka_unit_test(loading_allocates_little_more_than_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
