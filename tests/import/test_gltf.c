#include "import/samples.h"

#define CLOSE 1e-3
#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0
#define ACCESSOR(component, type, count, offset) \
    "{'bufferView':0,'componentType':" #component ",'type':'" #type "','count':" #count ",'byteOffset':" #offset "}"
#define FLOATS(type, count, offset) ACCESSOR(5126, type, count, offset)
#define ONE_MESH(primitive) "'nodes':[{'name':'n','mesh':0}],'meshes':[{'primitives':[{" primitive "}]}],"

static trp_asset *import_gltf(const char *members, const void *data, size_t size)
{
    sample file;
    write_gltf(&file, members, data, size);
    return import_sample(&file, NULL);
}

static void assert_vertex(const trp_asset *asset, uint32_t clip, float time_s, float x, float y, float z)
{
    assert_near(nearest_vertex_at(asset, clip, time_s, (trp_vec3){x, y, z}), 0, CLOSE);
}

TEST(json_and_glb_give_the_same_skinned_morphed_leg)
{
    static const char *const seeds[] = {"gltf/leg.gltf", "gltf/leg.glb"};
    for (size_t i = 0; i < TRP_COUNT_OF(seeds); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        trp_asset *asset = import_sample(&file, NULL);
        assert_vertex(asset, TRP_NONE, 0, 0, 1, 0.5F);
        assert_vertex(asset, 0, 0.25F, 1, 1, 1);
        assert_vertex(asset, 0, 0.25F, 1.28F, 1.96F, 0);
        assert_near(joint_position_at(asset, 0, 0.249F, "hip").x, 0, CLOSE);
        assert_memory_equal(trp_asset_mesh(asset, 0)->colors, "\xFF\x80\x00\xFF", 4);
        assert_int_equal(trp_asset_find_morph(asset, "bulge"), 0);
        assert_int_equal(trp_asset_find_skeleton(asset, "rig"), 0);
        const trp_mat34 leaning = joint_matrix_at(asset, TRP_NONE, 0, "leaning");
        assert_vec3_near(trp_mat34_point(&leaning, (trp_vec3){1, 1, 1}), 1.5, 1, 3, 1e-5);
        trp_asset_destroy(asset);
    }
}

TEST(meshopt_modes_and_filters_are_decoded)
{
    sample file;
    load_seed(&file, "gltf/sail_meshopt.gltf");
    trp_asset *asset = import_sample(&file, NULL);
    assert_vertex(asset, 0, 0, 3, 0, 0);
    assert_vertex(asset, 0, 0, 0, 2, 0);
    assert_vertex(asset, 0, 0.25F, 0, 3, 0);
    assert_vec3_near(trp_asset_mesh(asset, 0)->normals[0], 0, 0, 1, 1e-6);
    assert_vec3_near(trp_asset_mesh(asset, 1)->normals[0], 0, 0, -1, 1e-6);
    trp_asset_destroy(asset);
}

TEST(a_rotated_ancestor_that_is_no_joint_turns_the_skin_and_a_joint_wins_its_name)
{
    const float data[] = {TRIANGLE, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0};
    trp_asset *asset =
        import_gltf("'nodes':[{'name':'Head','mesh':0,'skin':0,'translation':[9,9,9]},"
                    "{'rotation':[0,1,0,0],'children':[2]},{'name':'Head'}],'skins':[{'joints':[2]}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}],"
                    "'accessors':[" FLOATS(VEC3, 3, 0) "," FLOATS(VEC4, 3, 36) "," ACCESSOR(5121, VEC4, 3, 84) "]",
                    data, sizeof data);
    assert_vertex(asset, TRP_NONE, 0, -1, 0, 0);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "Head"))->kind, TRP_JOINT_BONE);
    trp_asset_destroy(asset);
}

TEST(eight_weights_all_count_and_are_normalised)
{
    const struct {
        float positions[9];
        uint8_t joints[2][12], weights[12];
    } data = {{TRIANGLE}, {{0, 0, 0, 0}, {0, 0, 0, 1}}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
    trp_asset *asset = import_gltf(
        "'nodes':[{'mesh':0,'skin':0},{},{'translation':[0,0,8]}],'skins':[{'joints':[1,2]}],'meshes':[{'primitives':["
        "{'attributes':{'POSITION':0,'JOINTS_0':1,'JOINTS_1':2,'WEIGHTS_0':3,'WEIGHTS_1':3}}]}],"
        "'accessors':[" FLOATS(VEC3, 3, 0) "," ACCESSOR(5121, VEC4, 3, 36) "," ACCESSOR(5121, VEC4, 3, 48) "," ACCESSOR(
            5121, VEC4, 3, 60) "]",
        &data, sizeof data);
    assert_vertex(asset, TRP_NONE, 0, 0, 0, 1);
    trp_asset_destroy(asset);
}

TEST(cubic_rotations_follow_the_spline_at_unit_length)
{
    const float data[] = {0, 2, 9, 9, 9, 9, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, -1, 2, 0, 0, 1, 0, 9, 9, 9, 9};
    trp_asset *asset =
        import_gltf("'nodes':[{'children':[1]},{'name':'tip','translation':[1,0,0]}],'animations':[{'samplers':[{"
                    "'input':0,'output':1,'interpolation':'CUBICSPLINE'}],'channels':[{'sampler':0,'target':{'node':0,"
                    "'path':'rotation'}}]}],'accessors':[" FLOATS(SCALAR, 2, 0) "," FLOATS(VEC4, 6, 8) "]",
                    data, sizeof data);
    /* The middle is (0.5, 0.5) + span * (out - in) / 8 = (1, 0) in z and w. */
    assert_vec3_near(joint_position_at(asset, 0, 1, "tip"), -1, 0, 0, CLOSE);
    for (uint32_t i = 0; i < 20; i++)
        assert_near(trp_vec3_length(joint_position_at(asset, 0, 0.1F * (float)i, "tip")), 1, 1e-5);
    trp_asset_destroy(asset);
}

TEST(interleaved_weights_drive_their_own_targets)
{
    const float data[] = {TRIANGLE, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 4};
    trp_asset *asset = import_gltf(
        ONE_MESH(
            "'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':1}]") "'animations':[{'samplers':[{"
                                                                                     "'input':2,'output':3}],'channels'"
                                                                                     ":[{'sampler':0,'target':{'node':"
                                                                                     "0,'path':'weights'}}]}],'"
                                                                                     "accessors':[" FLOATS(VEC3, 3, 0) "," FLOATS(
                                                                                         VEC3, 3,
                                                                                         36) "," FLOATS(SCALAR, 2,
                                                                                                        72) "," FLOATS(SCALAR,
                                                                                                                       4,
                                                                                                                       80) "]",
        data, sizeof data);
    assert_vertex(asset, 0, 0.5F, 1.5F, 0, 2);
    trp_asset_destroy(asset);
}

TEST(interleaved_normalised_and_sparse_integers_are_read)
{
    const int16_t data[] = {0, 0, 0, 77, -32768, 0, 0, 77, 5, 5, 5, 77, 2, 0, 16384, 32767};
    trp_asset *asset = import_gltf(
        ONE_MESH("'attributes':{'POSITION':0}") "'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':8},"
                                                "{'buffer':0,'byteOffset':24,'byteLength':8}],'accessors':[{'"
                                                "bufferView':0,'componentType':5122,"
                                                "'normalized':true,'type':'VEC3','count':3,'sparse':{'count':1,'"
                                                "indices':{'bufferView':1,"
                                                "'componentType':5123},'values':{'bufferView':1,'byteOffset':2}}}]",
        data, sizeof data);
    assert_vertex(asset, TRP_NONE, 0, -1, 0, 0);
    assert_vertex(asset, TRP_NONE, 0, 0, 0.5F, 1);
    trp_asset_destroy(asset);
}

TEST(strips_and_fans_keep_their_winding)
{
    const float strip[] = {TRIANGLE, 1, 1, 0, 0, 2, 0}, fan[] = {TRIANGLE, -1, 0, 0, 0, -1, 0};
    trp_asset *assets[] = {
        import_gltf(ONE_MESH("'mode':5,'attributes':{'POSITION':0}") "'accessors':[" FLOATS(VEC3, 5, 0) "]", strip,
                    sizeof strip),
        import_gltf(ONE_MESH("'mode':6,'attributes':{'POSITION':0}") "'accessors':[" FLOATS(VEC3, 5, 0) "]", fan,
                    sizeof fan)};
    for (size_t i = 0; i < TRP_COUNT_OF(assets); i++) {
        const trp_mesh *mesh = trp_asset_mesh(assets[i], 0);
        assert_int_equal(mesh->index_count, 9);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            assert_vec3_near(mesh->normals[v], 0, 0, 1, 1e-6);
        trp_asset_destroy(assets[i]);
    }
}

TEST(an_external_buffer_is_found_by_its_escaped_name_and_asset_may_come_last)
{
    const float data[] = {TRIANGLE};
    const memory_file files[] = {{"bin/my mesh.bin", data, sizeof data}, {NULL, NULL, 0}};
    const trp_file_reader reader = memory_file_reader(files);
    sample file = {0};
    sample_printf(&file, "{'extras':{'frames':{},'meta':'%9000s'},'textures':[],", "\\'}");
    sample_printf(&file, "'buffers':[{'uri':'bin/my%%20mesh.bin','byteLength':36}],'bufferViews':[{'buffer':0,"
                         "'byteLength':36}]," ONE_MESH("'attributes':{'POSITION':0}") "'accessors':[" FLOATS(
                             VEC3, 3, 0) "],'asset':{'version':'2.0'}}");
    replace(&file, "'", "\"");
    trp_asset *asset = import_sample(&file, TRP_DESC(trp_import_desc, .file_reader = &reader));
    assert_vertex(asset, TRP_NONE, 0, 0, 1, 0);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_glb_give_the_same_skinned_morphed_leg),
        cmocka_unit_test(meshopt_modes_and_filters_are_decoded),
        cmocka_unit_test(a_rotated_ancestor_that_is_no_joint_turns_the_skin_and_a_joint_wins_its_name),
        cmocka_unit_test(eight_weights_all_count_and_are_normalised),
        cmocka_unit_test(cubic_rotations_follow_the_spline_at_unit_length),
        cmocka_unit_test(interleaved_weights_drive_their_own_targets),
        cmocka_unit_test(interleaved_normalised_and_sparse_integers_are_read),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(an_external_buffer_is_found_by_its_escaped_name_and_asset_may_come_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
