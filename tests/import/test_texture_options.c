/* Textures as blocks or as names, and images that several materials share. */
#include "asset/file/troupe_file.h"
#include "base/color.h"
#include "base/error.h"
#include "import/samples.h"

/* Two pixels, stored as BGRA: opaque red and opaque green. The same bytes with other alphas follow. */
#define TGA(alpha) 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 8, 0, 0, 255, alpha, 0, 255, 0, alpha
static const uint8_t opaque_tga[] = {TGA(255)}, clear_tga[] = {TGA(51)};

/* Three images of the same bytes, as a colour map, a normal map and an emissive map. */
#define THREE_IMAGES                                                                            \
    "'nodes':[{}],'images':[{'name':'skin','bufferView':0},{'name':'bumps','bufferView':0},"    \
    "{'name':'glow','bufferView':0}],'textures':[{'source':0},{'source':1},{'source':2}],"      \
    "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}," \
    "'normalTexture':{'index':1},'emissiveTexture':{'index':2}}]"

static trp_asset *import_with(const char *members, const uint8_t *tga, trp_import_flags flags)
{
    sample file;
    write_gltf(&file, members, tga, sizeof opaque_tga);
    return import_sample(&file, TRP_DESC(trp_import_desc, .flags = flags));
}

static const trp_texture *named(const trp_asset *asset, const char *name)
{
    const trp_texture *texture = trp_asset_texture(asset, trp_asset_find_texture(asset, name));
    require(texture, "there is no texture '%s'", name);
    return texture;
}

TEST(an_image_that_is_stored_twice_is_kept_once)
{
    trp_asset *asset = import_with(THREE_IMAGES, opaque_tga, 0);
    assert_true(named(asset, "skin")->pixels == named(asset, "glow")->pixels);
    trp_asset_destroy(asset);
}

TEST(each_map_gets_the_blocks_that_suit_it)
{
    trp_asset *opaque = import_with(THREE_IMAGES, opaque_tga, TRP_IMPORT_TEXTURE_BLOCKS);
    trp_asset *clear = import_with(THREE_IMAGES, clear_tga, TRP_IMPORT_TEXTURE_BLOCKS);
    const trp_texture *skin = named(opaque, "skin"), *bumps = named(opaque, "bumps");
    assert_true(skin->format == TRP_TEXTURE_BC1 && skin->mip_count == 2 && !skin->pixels);
    assert_true(skin->blocks == named(opaque, "glow")->blocks);
    assert_int_equal(bumps->format, TRP_TEXTURE_BC5);
    assert_int_equal(named(clear, "skin")->format, TRP_TEXTURE_BC3);
    assert_int_equal(named(clear, "skin")->blocks[0], 51);
    assert_near(named(clear, "skin")->mean[3], 0.2, 1e-6);

    /* The 1 x 1 mipmap's first end point: half the light of red, which is 188 of 255, but half of a normal's x. */
    assert_near(skin->blocks[8 + 1] >> 3, 188.0 / 255 * 31, 1.5);
    assert_near(bumps->blocks[16], 127.5, 0.5);
    trp_asset_destroy(opaque);
    trp_asset_destroy(clear);
}

TEST(names_are_those_of_the_artists_images_even_missing_ones)
{
    trp_asset *asset =
        import_with("'nodes':[{}],'images':[{'name':'skin','bufferView':0},{'uri':'art/bumps.dds'}],"
                    "'textures':[{'source':0},{'source':1}],'materials':[{'normalTexture':{'index':1},"
                    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}}}]",
                    opaque_tga, TRP_IMPORT_TEXTURE_NAMES);
    const trp_material *material = trp_asset_material(asset, 0);
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 2);
    assert_int_equal(material->base_color_map.texture, trp_asset_find_texture(asset, "skin"));
    assert_int_equal(material->normal_map.texture, trp_asset_find_texture(asset, "bumps.dds"));
    const trp_texture *skin = named(asset, "skin");
    assert_true(skin->format == TRP_TEXTURE_NAME_ONLY && !skin->pixels && !skin->blocks && skin->width == 2);
    assert_near(skin->mean[0], 0.5, 1e-6);
    assert_true(has_warning(asset, "kept no size or colour"));
    trp_asset_destroy(asset);
}

static trp_status import_again(trp_asset *baked, trp_import_flags flags, trp_asset **asset, trp_error *err)
{
    trp_bytes file;
    TRP_TRY(trp_asset_encode(baked, &baked->arena, &file, err));
    return trp_import_memory("baked.troupe", file.data, file.size, TRP_DESC(trp_import_desc, .flags = flags), asset,
                             err);
}

TEST(a_baked_file_can_give_up_its_pixels_but_not_get_them_back)
{
    trp_asset *whole = import_with(THREE_IMAGES, opaque_tga, 0), *blocks = NULL, *names = NULL, *none = NULL;
    assert_ok(import_again(whole, TRP_IMPORT_TEXTURE_BLOCKS, &blocks, ERR));
    assert_int_equal(named(blocks, "skin")->format, TRP_TEXTURE_BC1);
    assert_ok(import_again(blocks, TRP_IMPORT_TEXTURE_NAMES, &names, ERR));
    assert_true(!named(names, "skin")->blocks && named(names, "skin")->mean[1] == 0.5F);
    assert_fails(import_again(names, TRP_IMPORT_TEXTURE_BLOCKS, &none, ERR), TRP_ERR_UNSUPPORTED, "only the name");
    assert_fails(import_again(whole, TRP_IMPORT_TEXTURE_BLOCKS | TRP_IMPORT_TEXTURE_NAMES, &none, ERR),
                 TRP_ERR_ARGUMENT, "both");
    assert_fails(try_import("hero.tga", opaque_tga, sizeof opaque_tga,
                            TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_TEXTURE_NAMES), ERR),
                 TRP_ERR_UNSUPPORTED, "sprites");
    trp_asset_destroy(whole);
    trp_asset_destroy(blocks);
    trp_asset_destroy(names);
}

TEST(tints_of_one_metal_share_their_maps)
{
    static const uint8_t metal_tga[] = {0, 0, 2, 0,  0, 0,   0,  0,   0,   0,   0,  0,   2,
                                        0, 1, 0, 32, 8, 255, 99, 200, 255, 255, 99, 200, 255};
    sample members = {0};
    sample_printf(&members, "'nodes':[{}],'images':[{'bufferView':0}],'textures':[{'source':0}],'materials':[");
    for (uint32_t i = 1; i <= 8; i++)
        sample_printf(&members,
                      "{'pbrMetallicRoughness':{'baseColorFactor':[0.%u,1,1,1],'baseColorTexture':{'index':0},"
                      "'metallicRoughnessTexture':{'index':0}}}%s",
                      i, i < 8 ? "," : "]");
    trp_asset *asset = import_with(members.bytes, metal_tga, 0);
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 3);
    for (uint32_t i = 1; i <= 8; i++) {
        const trp_material *material = trp_asset_material(asset, i - 1);
        const float red =
            trp_srgb_to_linear((float)trp_asset_texture(asset, material->specular_map.texture)->pixels[0] / 255);
        assert_near(material->specular[0] * red, 0.1 * i * trp_srgb_to_linear(200.0F / 255), 0.004);
    }
    trp_asset_destroy(asset);
}

TEST(making_blocks_survives_exhausted_memory)
{
    sample file;
    write_gltf(&file, THREE_IMAGES, clear_tga, sizeof clear_tga);
    import_starved("three.gltf", file.bytes, file.size, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_TEXTURE_BLOCKS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_that_is_stored_twice_is_kept_once),
        cmocka_unit_test(each_map_gets_the_blocks_that_suit_it),
        cmocka_unit_test(names_are_those_of_the_artists_images_even_missing_ones),
        cmocka_unit_test(a_baked_file_can_give_up_its_pixels_but_not_get_them_back),
        cmocka_unit_test(tints_of_one_metal_share_their_maps),
        cmocka_unit_test(making_blocks_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
