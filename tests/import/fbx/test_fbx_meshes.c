/* Polygons, attributes, skins, blend shapes and materials. */
#include "scene_text.h"

#include <stdio.h>

#define TRIANGLE "0,0,0, 1,0,0, 0,1,0", "0,1,-3"

static uint32_t add_model(scene_text *scene, const char *body)
{
    return add_object(scene, "Model", "model", "Mesh", ROOT, body);
}

static void assert_vertex_at(const trp_asset *asset, uint32_t clip, float time_s, trp_vec3 point)
{
    assert_near(nearest_vertex_at(asset, clip, time_s, point), 0, 2e-4);
}

/* The triangles' area, every one of which must face +Z. */
static float area_facing_z(const trp_mesh *mesh)
{
    float area = 0;
    for (const uint32_t *i = mesh->indices; i < mesh->indices + mesh->index_count; i += 3) {
        const trp_vec3 *p = mesh->positions;
        const float z = trp_vec3_cross(trp_vec3_sub(p[i[1]], p[i[0]]), trp_vec3_sub(p[i[2]], p[i[0]])).z;
        assert_true(z >= 0);
        area += z / 2;
    }
    return area;
}

static void check_polygon(const char *vertices, const char *corners, float area)
{
    scene_text scene = {0};
    add_mesh(&scene, add_model(&scene, ""), vertices, corners, "");
    trp_asset *asset = import_scene(&scene);
    assert_near(area_facing_z(trp_asset_mesh(asset, 0)), area, 1e-5);
    trp_asset_destroy(asset);
}

TEST(concave_polygons_keep_their_outline)
{
    check_polygon("0,0,0, 2,1,0, 4,0,0, 2,9,0", "0,1,2,-4", 16);
    check_polygon("0,0,0, 2,1,0, 4,0,0, 2,9,0", "1,2,3,-1", 16);
    check_polygon("0,0,0, 3,0,0, 3,3,0, 2,3,0, 2,1,0, 1,1,0, 1,3,0, 0,3,0", "0,1,2,3,4,5,6,-8", 7);
    /* A square that runs in to a square hole and back. */
    check_polygon("0,0,0, 3,0,0, 3,3,0, 0,3,0, 1,1,0, 1,2,0, 2,2,0, 2,1,0", "0,1,2,3,0,4,5,6,7,-5", 8);
}

TEST(a_geometric_transform_moves_only_its_own_instance)
{
    scene_text scene = {0};
    const uint32_t model =
        add_model(&scene, PROPERTIES(P("GeometricTranslation", 0, 0, 5) P("GeometricScaling", -2, 1, 1)));
    const uint32_t geometry = add_mesh(&scene, model, TRIANGLE, "");
    const uint32_t child =
        add_object(&scene, "Model", "child", "Mesh", model, PROPERTIES(P("Lcl Translation", 7, 0, 0)));
    add_connection(&scene, geometry, child, NULL);
    trp_asset *asset = import_scene(&scene);
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){-2, 0, 5});
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){8, 0, 0});
    assert_near(area_facing_z(trp_asset_mesh(asset, 0)), 1, 1e-5);
    trp_asset_destroy(asset);
}

static void add_cluster(scene_text *scene, uint32_t skin, const char *bone_properties, const char *body)
{
    const uint32_t cluster = add_object(scene, "Deformer", "", "Cluster", skin, body);
    char name[16];
    snprintf(name, sizeof name, "bone%u", cluster);
    add_connection(scene, add_bone(scene, name, ROOT, bone_properties), cluster, NULL);
}

TEST(every_weight_counts_and_unweighted_points_follow_the_node)
{
    scene_text scene = {0};
    const uint32_t geometry =
        add_mesh(&scene, add_model(&scene, PROPERTIES(P("Lcl Translation", 0, 0, 9))), TRIANGLE, "");
    const uint32_t skin = add_object(&scene, "Deformer", "", "Skin", geometry, "");
    for (uint32_t i = 0; i < 5; i++)
        add_cluster(&scene, skin, "", "Indexes: 1\nWeights: 3\n");
    add_cluster(&scene, skin, P("Lcl Translation", 0, 8, 0),
                "Indexes: 1\nWeights: 3\nTransform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-2,0,1\n");
    trp_asset *asset = import_scene(&scene);
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){1, 1, 0});
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){0, 1, 9});
    trp_asset_destroy(asset);
}

/* The point (1, 0, 0) is shared between a bone at rest and one turned by 120 degrees. */
static void check_twist(const char *skin_body, float radius)
{
    scene_text scene = {0};
    const uint32_t geometry = add_mesh(&scene, add_model(&scene, ""), TRIANGLE, "");
    const uint32_t skin = add_object(&scene, "Deformer", "", "Skin", geometry, skin_body);
    add_cluster(&scene, skin, "", "Indexes: 1\nWeights: 0.5\n");
    add_cluster(&scene, skin, P("Lcl Rotation", 0, 0, 120), "Indexes: 1\nWeights: 0.5\n");
    trp_asset *asset = import_scene(&scene);
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){radius / 2, radius * sqrtf(3) / 2, 0});
    trp_asset_destroy(asset);
}

TEST(dual_quaternions_keep_the_volume)
{
    check_twist("SkinningType: \"Linear\"\n", 0.5F);
    check_twist("SkinningType: \"DualQuaternion\"\n", 1);
    check_twist("SkinningType: \"Blend\"\nIndexes: 1\nBlendWeights: 0.5\n", 0.75F);
}

/* The mesh was bound 2 along X, and its bone has since risen by 3. */
static void check_carried(const char *application, const char *model_body, trp_vec3 expected, bool warns)
{
    char header[200];
    snprintf(header, sizeof header, "SceneInfo: {\n" PROPERTIES(P("LastSaved|ApplicationName", "%s")) "}\n",
             application);
    scene_text scene = {.header = header};
    const uint32_t geometry = add_mesh(&scene, add_model(&scene, model_body), TRIANGLE, "");
    add_cluster(&scene, add_object(&scene, "Deformer", "", "Skin", geometry, ""), P("Lcl Translation", 2, 3, 0),
                "Indexes: 1\nWeights: 1\nTransformLink: 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1\n");
    trp_asset *asset = import_scene(&scene);
    assert_near(nearest_vertex_at(asset, TRP_NONE, 0, expected), 0, 1e-5);
    assert_int_equal(has_warning(asset, "after binding"), warns);
    trp_asset_destroy(asset);
}

TEST(a_maya_mesh_that_moved_after_binding_moves_twice)
{
    const char *const turned = PROPERTIES(P("Lcl Translation", 0, 0, 5) P("Lcl Rotation", 0, 0, 90));
    check_carried("Maya", PROPERTIES(P("Lcl Translation", 2, 0, 0)), (trp_vec3){3, 3, 0}, false);
    check_carried("Maya", turned, (trp_vec3){-3, 1, 5}, true);
    check_carried("Blender", turned, (trp_vec3){3, 3, 0}, false);
}

static uint32_t add_channel(scene_text *scene, const char *body)
{
    const uint32_t geometry = add_mesh(scene, add_model(scene, ""), TRIANGLE, "");
    return add_object(scene, "Deformer", "smile", "BlendShapeChannel",
                      add_object(scene, "Deformer", "", "BlendShape", geometry, ""), body);
}

TEST(in_betweens_are_passed_in_turn_and_extended_beyond)
{
    scene_text scene = {0};
    const uint32_t channel = add_channel(&scene, "FullWeights: 100,-50,50\n");
    add_object(&scene, "Geometry", "", "Shape", channel, "Indexes: 1\nVertices: 2,0,0\n");
    add_object(&scene, "Geometry", "", "Shape", channel, "Indexes: 1\nVertices: 0,-1,0\n");
    add_object(&scene, "Geometry", "", "Shape", channel, "Indexes: 1\nVertices: 0,0,1\n");
    animate(&scene, add_clip(&scene, "clip", 0, 5), channel, "DeformPercent", "DeformPercent",
            KEYS({0, -100, .flags = LINEAR}, {5, 150, .flags = LINEAR}), "");
    trp_asset *asset = import_scene(&scene);
    assert_int_not_equal(trp_asset_find_morph(asset, "smile"), TRP_NONE);
    assert_int_not_equal(trp_asset_find_morph(asset, "smile@50"), TRP_NONE);
    assert_vertex_at(asset, 0, 0, (trp_vec3){1, -2, 0});
    assert_vertex_at(asset, 0, 2, (trp_vec3){1, 0, 0});
    assert_vertex_at(asset, 0, 2.5F, (trp_vec3){1, 0, 0.5F});
    assert_vertex_at(asset, 0, 3.5F, (trp_vec3){2, 0, 0.5F});
    assert_vertex_at(asset, 0, 5, (trp_vec3){5, 0, -1});
    trp_asset_destroy(asset);
}

TEST(full_weights_may_mask_a_single_shape)
{
    scene_text scene = {0};
    const uint32_t channel = add_channel(&scene, "DeformPercent: 50\nFullWeights: 100,25\n");
    add_object(&scene, "Geometry", "", "Shape", channel, "Indexes: 1,2\nVertices: 0,0,8, 0,0,8\n");
    trp_asset *asset = import_scene(&scene);
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){1, 0, 4});
    assert_vertex_at(asset, TRP_NONE, 0, (trp_vec3){0, 1, 1});
    trp_asset_destroy(asset);
}

TEST(a_texture_is_found_beside_the_file_despite_a_stale_path)
{
    static const uint8_t TGA[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10};
    scene_text scene = {0};
    const uint32_t model = add_model(&scene, "");
    add_mesh(&scene, model, TRIANGLE, "");
    const uint32_t material = add_object(&scene, "Material", "skin", "", model, "");
    add_connection(&scene,
                   add_object(&scene, "Texture", "", "", ROOT,
                              "FileName: \"C:\\Art\\Hero\\skin.tga\"\n" PROPERTIES(P("Scaling", 2, 3, 1))),
                   material, "DiffuseColor");
    add_connection(&scene, add_object(&scene, "Texture", "", "", ROOT, "RelativeFilename: \"..\\outside.tga\"\n"),
                   material, "NormalMap");
    const char *text = finish_scene(&scene);
    const memory_file files[] = {{"hero/skin.tga", TGA, sizeof TGA},
                                 {"outside.tga", TGA, sizeof TGA},
                                 {"hero/../outside.tga", TGA, sizeof TGA},
                                 {0}};
    const trp_file_reader reader = memory_file_reader(files);
    trp_asset *asset =
        import_bytes("hero/hero.fbx", text, strlen(text), TRP_DESC(trp_import_desc, .file_reader = &reader));
    const trp_material *made = trp_asset_material(asset, trp_asset_mesh(asset, 0)->material);
    assert_int_equal(trp_asset_texture(asset, made->base_color_map.texture)->pixels[0], 10);
    const float transform[2][3] = {{2, 0, 0}, {0, 3, -2}};
    for (uint32_t i = 0; i < 6; i++)
        assert_near(made->base_color_map.uv_transform[i / 3][i % 3], transform[i / 3][i % 3], 1e-6);
    assert_int_equal(made->normal_map.texture, TRP_NONE);
    assert_true(has_warning(asset, "outside.tga"));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_polygons_keep_their_outline),
        cmocka_unit_test(a_geometric_transform_moves_only_its_own_instance),
        cmocka_unit_test(every_weight_counts_and_unweighted_points_follow_the_node),
        cmocka_unit_test(dual_quaternions_keep_the_volume),
        cmocka_unit_test(a_maya_mesh_that_moved_after_binding_moves_twice),
        cmocka_unit_test(in_betweens_are_passed_in_turn_and_extended_beyond),
        cmocka_unit_test(full_weights_may_mask_a_single_shape),
        cmocka_unit_test(a_texture_is_found_beside_the_file_despite_a_stale_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
