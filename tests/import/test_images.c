#include <spng.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "import/samples.h"

static void append(void *user, void *bytes, int size)
{
    sample *file = user;
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size += (size_t)size;
}

TEST(the_hosts_stb_settings_change_nothing)
{
    static const uint8_t white_over_black[] = {255, 255, 255, 0, 0, 0};
    sample files[4] = {0};
    stbi_write_png_to_func(append, &files[0], 1, 2, 3, white_over_black, 0);
    stbi_write_jpg_to_func(append, &files[1], 1, 2, 3, white_over_black, 100);
    stbi_write_bmp_to_func(append, &files[2], 1, 2, 3, white_over_black);
    stbi_write_tga_to_func(append, &files[3], 1, 2, 3, white_over_black);
    stbi_set_flip_vertically_on_load(1);
    for (const sample *file = files; file < files + TRP_COUNT_OF(files); file++) {
        trp_asset *asset = import_sample(file, NULL);
        assert_true(trp_asset_texture(asset, 0)->pixels[0] > 250);
        trp_asset_destroy(asset);
        int width = 0, height = 0;
        stbi_uc *hosts = stbi_load_from_memory((const stbi_uc *)file->bytes, (int)file->size, &width, &height, NULL, 4);
        assert_true(hosts[0] < 5); /* and they still hold for the host */
        stbi_image_free(hosts);
    }
    stbi_set_flip_vertically_on_load(0);
}

/* 8 x 8 pixels of a pattern. Zero is transparent where the kind has no alpha. */
static void write_png(sample *file, uint8_t color_type, uint8_t bit_depth, uint8_t interlace)
{
    uint8_t pixels[8 * 8 * 8];
    struct spng_plte palette = {.n_entries = bit_depth <= 8 ? 1U << bit_depth : 0};
    for (uint32_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i < 8 ? 0 : i * 37);
    for (uint32_t i = 0; i < palette.n_entries; i++)
        palette.entries[i] = (struct spng_plte_entry){(uint8_t)i, (uint8_t)(i * 7), 200, 0};
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &(struct spng_ihdr){8, 8, bit_depth, color_type, .interlace_method = interlace});
    if (color_type == SPNG_COLOR_TYPE_INDEXED)
        spng_set_plte(png, &palette);
    if (color_type <= SPNG_COLOR_TYPE_INDEXED)
        spng_set_trns(png, &(struct spng_trns){.n_type3_entries = 1});
    static const size_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    assert_int_equal(
        spng_encode_image(png, pixels, 8 * channels[color_type] * bit_depth, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    int error = 0;
    void *bytes = spng_get_png_buffer(png, &file->size, &error);
    memcpy(file->bytes, bytes, file->size);
    free(bytes);
    spng_ctx_free(png);
}

TEST(every_kind_of_png_agrees_with_another_decoder)
{
    static const uint8_t kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16},
                                       {3, 1}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < 2 * TRP_COUNT_OF(kinds); i++) {
        sample file;
        write_png(&file, kinds[i / 2][0], kinds[i / 2][1], i % 2);
        file.bytes[29] ^= 1; /* the header's checksum, which real files get wrong */
        int width = 0, height = 0;
        stbi_uc *expected =
            stbi_load_from_memory((const stbi_uc *)file.bytes, (int)file.size, &width, &height, NULL, 4);
        trp_asset *asset = import_sample(&file, NULL);
        require(memcmp(trp_asset_texture(asset, 0)->pixels, expected, 8 * 8 * 4) == 0, "kind %zu differs", i);
        stbi_image_free(expected);
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_stb_settings_change_nothing),
        cmocka_unit_test(every_kind_of_png_agrees_with_another_decoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
