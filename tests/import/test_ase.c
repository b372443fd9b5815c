#include "import/samples.h"

#define SEED "ase/crane.ase"

static trp_asset *import_crane(const char *from, const char *to)
{
    static const uint8_t one_pixel_tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10};
    const memory_file files[] = {{"sign.tga", one_pixel_tga, sizeof one_pixel_tga}, {NULL, NULL, 0}};
    const trp_file_reader reader = memory_file_reader(files);
    sample file;
    load_seed(&file, SEED);
    if (from)
        replace(&file, from, to);
    return import_sample(&file, TRP_DESC(trp_import_desc, .file_reader = &reader));
}

TEST(objects_become_nodes_with_y_up)
{
    trp_asset *asset = import_crane(NULL, NULL);
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "eye"), 0, 1, 5, 1e-6);
    assert_vec3_near(joint_position_at(asset, 0, 0.4F, "eye.Target"), 0, 3, 0, 1e-3);
    assert_near(nearest_vertex_at(asset, TRP_NONE, 0, (trp_vec3){2.5F, 1, -1}), 0, 1e-5);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "base"))->kind, TRP_JOINT_BONE);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "eye"))->kind, TRP_JOINT_CAMERA);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "eye.Target"))->kind, TRP_JOINT_TARGET);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "jib"))->authored_parent,
                     trp_asset_find_joint(asset, "base"));
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 1); /* of the lens */
    trp_asset_destroy(asset);
}

TEST(the_clip_starts_at_the_first_frame)
{
    trp_asset *asset = import_crane("FIRSTFRAME 0", "FIRSTFRAME 2");
    assert_near(trp_asset_clip(asset, 0)->duration_s, 0.2, 1e-9);
    assert_vec3_near(joint_position_at(asset, 0, 0, "base"), 1.5, 1, 0, 1e-3);
    trp_asset_destroy(asset);
}

TEST(faces_choose_among_sub_materials)
{
    trp_asset *asset = import_crane(NULL, NULL);
    const trp_material *paint = trp_asset_material(asset, trp_asset_mesh(asset, 0)->material);
    assert_string_equal(paint->name, "red paint");
    assert_near(paint->base_color[1], 0.214, 1e-3);
    assert_near(paint->base_color[3], 0.75, 1e-6);
    assert_true(paint->double_sided && paint->alpha_mode == TRP_ALPHA_BLEND);

    const trp_mesh *mesh = trp_asset_mesh(asset, 1);
    const trp_material *sign = trp_asset_material(asset, mesh->material);
    assert_near(sign->base_color[0], 1, 0);
    assert_memory_equal(trp_asset_texture(asset, sign->base_color_map.texture)->pixels, "\x0A\x14\x1E\xFF", 4);
    assert_near(sign->base_color_map.uv_transform[0][2], -0.25, 1e-6);
    assert_near(sign->base_color_map.uv_transform[1][1], 2, 1e-6);
    assert_near(sign->base_color_map.uv_transform[1][2], -0.5, 1e-6);
    assert_near(mesh->uvs[1], 0.75, 0);
    assert_memory_equal(mesh->colors, "\xFF\x37\x00\xFF", 4);
    trp_asset_destroy(asset);
}

TEST(normals_are_kept_unless_they_disagree_with_the_faces)
{
    trp_asset *asset = import_crane(NULL, NULL);
    assert_vec3_near(trp_asset_mesh(asset, 0)->normals[0], 0, 0.8, -0.6, 1e-5);
    trp_asset_destroy(asset);
    asset = import_crane("FACENORMAL 0 0.0 0.0 1.0", "FACENORMAL 0 1.0 0.0 0.0");
    assert_vec3_near(trp_asset_mesh(asset, 0)->normals[0], 0, 1, 0, 1e-5);
    trp_asset_destroy(asset);
}

/* Two faces that meet at a right angle, facing +Z and +X in the file's world. */
static trp_asset *import_ridge(const char *rows, const char *first_groups, const char *second_groups)
{
    sample file = {0};
    sample_printf(&file,
                  "*3DSMAX_ASCIIEXPORT 200 *GEOMOBJECT { *NODE_NAME ridge *NODE_TM { %s } *MESH { *MESH_VERTEX_LIST {"
                  " *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 0 1 0 *MESH_VERTEX 2 -1 0 0 *MESH_VERTEX 3 0 0 -1 }"
                  " *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 *MESH_SMOOTHING %s"
                  " *MESH_FACE 1: A: 0 B: 3 C: 1 *MESH_SMOOTHING %s } } *WIREFRAME_COLOR 0 1 0 }",
                  rows, first_groups, second_groups);
    return import_sample(&file, TRP_DESC(trp_import_desc, .up_axis = TRP_UP_Y));
}

TEST(faces_are_smoothed_where_they_share_a_group)
{
    static const char *const groups[][2] = {{"1,32", "32"}, {"1,2", "3, 4"}, {"", ""}};
    for (size_t i = 0; i < TRP_COUNT_OF(groups); i++) {
        trp_asset *asset = import_ridge("", groups[i][0], groups[i][1]);
        assert_int_equal(trp_asset_mesh(asset, 0)->vertex_count, i == 0 ? 4 : 6);
        assert_near(trp_asset_material(asset, trp_asset_mesh(asset, 0)->material)->base_color[0], 0, 0);
        assert_int_equal(trp_asset_get_info(asset)->clip_count, 0);
        trp_asset_destroy(asset);
    }
}

TEST(a_mirrored_mesh_still_faces_out)
{
    trp_asset *asset = import_ridge("*TM_ROW0 -1 0 0", "", "");
    const trp_mesh *mesh = trp_asset_mesh(asset, 0);
    const trp_mat34 world = joint_matrix_at(asset, TRP_NONE, 0, "ridge");
    const trp_vec3 *p = mesh->positions;
    const uint32_t *corner = mesh->indices;
    const trp_vec3 facing = trp_vec3_cross(trp_mat34_direction(&world, trp_vec3_sub(p[corner[1]], p[corner[0]])),
                                           trp_mat34_direction(&world, trp_vec3_sub(p[corner[2]], p[corner[0]])));
    assert_near(facing.x + facing.z, 1, 1e-5);
    assert_near(trp_vec3_dot(facing, trp_mat34_direction(&world, mesh->normals[corner[0]])), 1, 1e-5);
    trp_asset_destroy(asset);
}

TEST(bad_input_names_its_cause)
{
    static const damage cases[] = {
        {"NUMVERTEX 4", "NUMVERTEX 4000000000", TRP_ERR_CORRUPT, "*MESH_NUMVERTEX is 4000000000, but there are 4"},
        {"NUMFACES 2", "NUMFACES 1", TRP_ERR_CORRUPT, "mesh 'jib': *MESH_NUMFACES is 1"},
        {"C: 3", "C: 4", TRP_ERR_CORRUPT, "line 75: there is no *MESH_VERTEX 4"},
        {"TFACE 1 0 1 0", "TFACE 1 0 2 0", TRP_ERR_CORRUPT, "there is no *MESH_TVERT 2"},
        {"VERTEX 1 2.5", "VERTEX 1 1.#QNB", TRP_ERR_CORRUPT, "found '1.#QNB'"},
        {"ROW3 0.0 -5.0 1.0", "ROW3 0.0 -5.0", TRP_ERR_CORRUPT, "a finite number is missing"},
        {"POS_KEY 1440", "POS_KEY 100", TRP_ERR_CORRUPT, "before that of the key before"},
        {"FRAMESPEED 10", "FRAMESPEED 0", TRP_ERR_CORRUPT, "SCENE_FRAMESPEED"},
        {"LASTFRAME 4", "LASTFRAME -4", TRP_ERR_CORRUPT, "to frame -4"},
        {"LASTFRAME 4", "LASTFRAME 400000", TRP_ERR_LIMIT, "max_clip_seconds"},
        {"*HELPER_CLASS \"Bone\"", "*NODE_PARENT \"jib\"", TRP_ERR_CORRUPT, "cycle"},
        {"*CAMERAOBJECT {", "*CAMERAOBJECT { *X {", TRP_ERR_TRUNCATED, "*CAMERAOBJECT on line"},
        {"*CAMERAOBJECT {", "} *CAMERAOBJECT {", TRP_ERR_CORRUPT, "expected a *KEYWORD"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_joints = 3), "max_joints");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_nesting = 3), "max_nesting");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_vertices = 3), "max_vertices");
}

TEST(nothing_is_dropped_in_silence)
{
    static const damage cases[] = {
        {"PARENT \"base\"", "PARENT \"mast\"", TRP_OK, "the parent 'mast' of 'jib' is not in the file"},
        {"*MATERIAL_REF 0", "*MESH_ANIMATION { }", TRP_OK, "vertex animation of 'jib'"},
        {"*MATERIAL_REF 0", "*MESH_WEIGHTS { }", TRP_OK, "the skin of 'jib'"},
        {"*MATERIAL_REF 0", "*MATERIAL_REF 1", TRP_OK, "uses material 1"},
        {"*CONTROL_ROT_TCB", "*CONTROL_ROT_NOISE", TRP_OK, "*CONTROL_ROT_NOISE of 'base' is unknown"},
        {"*CONTROL_SCALE_KEY", "*CONTROL_KEY", TRP_OK, "keys that are not *CONTROL_SCALE_KEY"},
        {"0.001 0.0 0.0 0", "0.001 0.0 0.0 32768", TRP_OK, "constant velocity"},
        {"*TM_ROW0 1.0", "*TM_ROW0 0.0", TRP_OK, "'jib' has a scale of zero"},
        {"*MAP_DIFFUSE", "*MAP_BUMP", TRP_OK, "*MAP_BUMP of material 'sign'"},
        {"*HELPEROBJECT", "*SHAPEOBJECT", TRP_OK, "shape 'base'"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_become_nodes_with_y_up),
        cmocka_unit_test(the_clip_starts_at_the_first_frame),
        cmocka_unit_test(faces_choose_among_sub_materials),
        cmocka_unit_test(normals_are_kept_unless_they_disagree_with_the_faces),
        cmocka_unit_test(faces_are_smoothed_where_they_share_a_group),
        cmocka_unit_test(a_mirrored_mesh_still_faces_out),
        cmocka_unit_test(bad_input_names_its_cause),
        cmocka_unit_test(nothing_is_dropped_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
