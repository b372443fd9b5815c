/* How surfaces look, where their textures are found, and what is left out. */
#include "scene_text.h"

#define TRIANGLE "0,0,0, 1,0,0, 0,1,0", "0,1,-3"
#define BLENDER "Creator: \"Blender (stable FBX IO) - 3.4.1\"\n"
#define LAYER(kind, set, mapping, values)                                  \
    "LayerElement" kind ": " #set " {\nMappingInformationType: \"" mapping \
    "\"\nReferenceInformationType: \"Direct\"\n" values "\n}\n"

static const uint8_t TGA[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10};

/* Gives the material. */
static uint32_t add_triangle(scene_text *scene, const char *model_body, const char *mesh_body,
                             const char *material_body)
{
    const uint32_t model = add_object(scene, "Model", "model", "Mesh", ROOT, model_body);
    add_mesh(scene, model, TRIANGLE, mesh_body);
    return material_body ? add_object(scene, "Material", "skin", "", model, material_body) : 0;
}

static const trp_material *material_of(const trp_asset *asset, uint32_t mesh)
{
    return trp_asset_material(asset, trp_asset_mesh(asset, mesh)->material);
}

static trp_asset *import_with(scene_text *scene, const memory_file *files, trp_import_flags flags)
{
    const char *text = finish_scene(scene);
    const trp_file_reader reader = memory_file_reader(files);
    return import_bytes("models/hero.fbx", text, strlen(text),
                        TRP_DESC(trp_import_desc, .flags = flags, .file_reader = &reader));
}

TEST(vertex_colours_are_srgb)
{
    scene_text scene = {0};
    add_triangle(&scene, "", LAYER("Color", 0, "AllSame", "Colors: *4 {\na: 0.5,1,0,0.5\n}"), NULL);
    trp_asset *asset = import_scene(&scene);
    assert_memory_equal(trp_asset_mesh(asset, 0)->colors, ((uint8_t[]){55, 255, 0, 128}), 4);
    trp_asset_destroy(asset);
}

TEST(a_model_without_culling_is_two_sided)
{
    scene_text scene = {0};
    add_triangle(&scene, "Culling: \"CullingOff\"\n", "", "");
    add_triangle(&scene, "Culling: \"CullingOff\"\n", "", NULL);
    add_triangle(&scene, "Culling: \"CullingOnCCW\"\n", "", "");
    add_triangle(&scene, "", "", NULL);
    trp_asset *asset = import_scene(&scene);
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(material_of(asset, i)->double_sided, i < 2);
    trp_asset_destroy(asset);
}

TEST(blenders_own_conventions_are_undone)
{
    scene_text scene = {.header = BLENDER};
    const uint32_t tiled = add_triangle(&scene, "", "", "");
    add_connection(
        &scene,
        add_object(&scene, "Texture", "", "", ROOT,
                   "FileName: \"skin.tga\"\n" PROPERTIES(P("Scaling", 0.5, 0.25, 1) P("Rotation", 0, 0, -1.5707963))),
        tiled, "DiffuseColor");
    add_triangle(&scene, "", "",
                 PROPERTIES(P("DiffuseColor", 1, 0.5, 0) P("ReflectionFactor", 1) P("Shininess", 56.25)));
    trp_asset *asset = import_with(&scene, (memory_file[]){{"models/skin.tga", TGA, sizeof TGA}, {0}}, 0);
    assert_near(material_of(asset, 0)->base_color_map.uv_transform[0][1], 4, 1e-5);
    assert_near(material_of(asset, 0)->base_color_map.uv_transform[1][0], -2, 1e-5);
    const trp_material *gold = material_of(asset, 1);
    assert_true(gold->base_color[0] == 0 && gold->gloss == 0.75F);
    assert_near(gold->specular[1], 0.5, 1e-6);
    trp_asset_destroy(asset);
}

TEST(a_plainer_copy_stands_in_for_the_artists_own_file)
{
    static const struct {
        memory_file files[3];
        trp_import_flags flags;
        bool found;
    } cases[] = {{{{"models/skin.tga", TGA, sizeof TGA}}, 0, true},
                 {{{"models/skin.psd", "8BPS", 4}, {"models/textures/skin.tga", TGA, sizeof TGA}}, 0, true},
                 {{{"models/../Textures/skin.tga", TGA, sizeof TGA}}, TRP_IMPORT_ANY_FOLDER, true},
                 {{{"models/../Textures/skin.tga", TGA, sizeof TGA}}, 0, false}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        scene_text scene = {0};
        const uint32_t material = add_triangle(&scene, "", "", "");
        add_connection(&scene, add_object(&scene, "Texture", "", "", ROOT, "FileName: \"D:\\art\\skin.psd\"\n"),
                       material, "DiffuseColor");
        trp_asset *asset = import_with(&scene, cases[i].files, cases[i].flags);
        assert_int_equal(trp_asset_find_texture(asset, "skin.tga") != TRP_NONE, cases[i].found);
        assert_true(has_warning(asset, cases[i].found ? "'skin.tga' is used" : "left out the texture"));
        trp_asset_destroy(asset);
    }
}

TEST(nothing_is_dropped_in_silence)
{
    static const char *const cases[][3] = {
        {PROPERTIES("P: \"health\", \"int\", \"Integer\", \"A+U\",3\n"), "", "custom properties"},
        {"", LAYER("UV", 0, "AllSame", "") LAYER("UV", 1, "AllSame", ""), "further sets"},
        {"", LAYER("Tangent", 0, "AllSame", ""), "tangents"},
        {"", LAYER("Normal", 0, "ByEdge", ""), "mapped ByEdge"},
        {PROPERTIES("P: \"MaxHandle\", \"int\", \"Integer\", \"UH\",3\n"), "", "maps on 'Bump'"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        scene_text scene = {0};
        const uint32_t material = add_triangle(&scene, cases[i][0], cases[i][1], "");
        add_connection(&scene, add_object(&scene, "Texture", "", "", ROOT, ""), material, "Bump");
        trp_asset *asset = import_scene(&scene);
        require(has_warning(asset, cases[i][2]), "no warning says %s", cases[i][2]);
        assert_int_equal(has_warning(asset, "custom properties"), i == 0);
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertex_colours_are_srgb),
        cmocka_unit_test(a_model_without_culling_is_two_sided),
        cmocka_unit_test(blenders_own_conventions_are_undone),
        cmocka_unit_test(a_plainer_copy_stands_in_for_the_artists_own_file),
        cmocka_unit_test(nothing_is_dropped_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
