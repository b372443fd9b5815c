#include "import/samples.h"

/* Two pixels, stored as BGRA. As a metallic-roughness map, the first is rough plastic and the second smooth metal. */
static const uint8_t image_tga[] = {0, 0, 2, 0,  0, 0, 0,   0,   0,   0,   0,  0,   2,
                                    0, 1, 0, 32, 8, 0, 255, 128, 255, 255, 55, 128, 0};

static trp_asset *import_material(const char *material)
{
    sample members = {0}, file;
    sample_printf(&members,
                  "'nodes':[{}],'images':[{'name':'dots','bufferView':0}],'textures':[{'source':0,'sampler':0}],"
                  "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],'materials':[{%s},{%s}]",
                  material, material);
    write_gltf(&file, members.bytes, image_tga, sizeof image_tga);
    return import_sample(&file, NULL);
}

static const uint8_t *pixels_of(const trp_asset *asset, trp_map map)
{
    require(map.texture != TRP_NONE, "there is no such map");
    return trp_asset_texture(asset, map.texture)->pixels;
}

TEST(metal_moves_colour_from_diffuse_to_specular)
{
    trp_asset *asset = import_material("'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,0.25],'metallicFactor':0.75,"
                                       "'roughnessFactor':0.25},'alphaMode':'BLEND','doubleSided':true");
    const trp_material *m = trp_asset_material(asset, 0);
    assert_near(m->base_color[0], 0.25, 1e-6);
    assert_near(m->base_color[3], 0.25, 1e-6);
    assert_near(m->specular[0], 0.76, 1e-6);
    assert_near(m->specular[2], 0.01, 1e-6);
    assert_near(m->gloss, 0.75, 1e-6);
    assert_true(m->alpha_mode == TRP_ALPHA_BLEND && m->double_sided && m->specular_map.texture == TRP_NONE);
    trp_asset_destroy(asset);
}

TEST(a_metallic_roughness_map_gives_specular_and_diffuse_maps)
{
    trp_asset *asset = import_material(
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}}");
    const trp_material *m = trp_asset_material(asset, 0);
    assert_memory_equal(pixels_of(asset, m->specular_map), ((uint8_t[]){56, 56, 56, 0, 128, 55, 255, 200}), 8);
    assert_memory_equal(pixels_of(asset, m->base_color_map), ((uint8_t[]){128, 255, 0, 255, 0, 0, 0, 0}), 8);
    assert_true(m->specular[0] == 1 && m->gloss == 1 && m->base_color[0] == 1);
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 2); /* shared by both materials, without their input */
    trp_asset_destroy(asset);
}

TEST(materials_share_a_derived_map_only_if_all_its_inputs_agree)
{
#define MAPPED "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0},"
    trp_asset *asset = import_material(MAPPED "'roughnessFactor':1}},{" MAPPED "'roughnessFactor':0}");
    const trp_material *rough = trp_asset_material(asset, 0), *smooth = trp_asset_material(asset, 1);
    assert_int_equal(pixels_of(asset, rough->specular_map)[3], 0);
    assert_int_equal(pixels_of(asset, smooth->specular_map)[3], 255);
    assert_int_equal(rough->base_color_map.texture, smooth->base_color_map.texture);
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 3);
    trp_asset_destroy(asset);
}

TEST(the_specular_and_ior_extensions_set_reflectance)
{
#define PLASTIC "'pbrMetallicRoughness':{'metallicFactor':0},'extensions':{'KHR_materials_ior':{'ior':3},"
    trp_asset *asset = import_material(PLASTIC "'KHR_materials_specular':{'specularFactor':0.5,"
                                               "'specularColorFactor':[1,2,8]}}");
    const float *specular = trp_asset_material(asset, 0)->specular;
    assert_vec3_near(((trp_vec3){specular[0], specular[1], specular[2]}), 0.125, 0.25, 0.5, 1e-6);
    trp_asset_destroy(asset);

    asset = import_material(PLASTIC "'KHR_materials_specular':{'specularTexture':{'index':0}}}");
    assert_memory_equal(pixels_of(asset, trp_asset_material(asset, 0)->specular_map),
                        ((uint8_t[]){137, 137, 137, 0, 0, 0, 0, 0}), 8);
    trp_asset_destroy(asset);
}

TEST(specular_glossiness_is_taken_as_it_is)
{
    trp_asset *asset = import_material("'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0.5,"
                                       "'diffuseFactor':[0.25,1,1,1],'specularGlossinessTexture':{'index':0}}}");
    const trp_material *m = trp_asset_material(asset, 0);
    assert_true(m->gloss == 0.5F && m->base_color[0] == 0.25F && m->specular[1] == 1);
    assert_int_equal(m->specular_map.texture, trp_asset_find_texture(asset, "dots"));
    trp_asset_destroy(asset);
}

TEST(samplers_and_texture_transforms_reach_the_map)
{
    trp_asset *asset = import_material("'normalTexture':{'index':0,'scale':0.5,'extensions':{'KHR_texture_transform':{"
                                       "'offset':[5,7],'scale':[2,3],'rotation':1.5707963}}}");
    const trp_map map = trp_asset_material(asset, 0)->normal_map;
    const float expected[2][3] = {{0, 3, 5}, {-2, 0, 7}};
    for (uint32_t i = 0; i < 6; i++)
        assert_near(map.uv_transform[i / 3][i % 3], expected[i / 3][i % 3], 1e-6);
    assert_true(map.wrap_u == TRP_WRAP_CLAMP && map.wrap_v == TRP_WRAP_MIRROR && map.nearest);
    assert_near(trp_asset_material(asset, 0)->normal_scale, 0.5, 0);
    trp_asset_destroy(asset);
}

TEST(unlit_and_strong_materials_emit)
{
    trp_asset *asset = import_material("'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1]},"
                                       "'extensions':{'KHR_materials_unlit':{}}");
    assert_true(trp_asset_material(asset, 0)->emissive[0] == 0.5F && trp_asset_material(asset, 0)->base_color[0] == 0);
    assert_int_equal(trp_asset_material(asset, 0)->flags, TRP_MATERIAL_UNLIT | TRP_MATERIAL_COLORED_EMISSION);
    trp_asset_destroy(asset);
    asset = import_material("'emissiveFactor':[0.5,0,0],"
                            "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}}");
    assert_near(trp_asset_material(asset, 0)->emissive[0], 4, 0);
    trp_asset_destroy(asset);
}

TEST(vertex_colours_multiply_the_specular_colour_of_metals_alone)
{
    sample file;
    load_seed(&file, "gltf/leg.gltf");
    for (uint32_t plastic = 0; plastic < 2; plastic++) {
        if (plastic)
            replace(&file, "\"metallicFactor\":0.5", "\"metallicFactor\":0");
        trp_asset *asset = import_sample(&file, NULL);
        assert_int_equal(trp_asset_material(asset, 0)->flags, plastic ? 0 : TRP_MATERIAL_COLORED_SPECULAR);
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metal_moves_colour_from_diffuse_to_specular),
        cmocka_unit_test(a_metallic_roughness_map_gives_specular_and_diffuse_maps),
        cmocka_unit_test(materials_share_a_derived_map_only_if_all_its_inputs_agree),
        cmocka_unit_test(the_specular_and_ior_extensions_set_reflectance),
        cmocka_unit_test(specular_glossiness_is_taken_as_it_is),
        cmocka_unit_test(samplers_and_texture_transforms_reach_the_map),
        cmocka_unit_test(unlit_and_strong_materials_emit),
        cmocka_unit_test(vertex_colours_multiply_the_specular_colour_of_metals_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
