/* What can be baked, but not as its author meant, is never passed over in silence. */
#include "import/samples.h"

static bool triangle_warns(const char *members, float second_weight, const char *warning)
{
    const float weights[] = {1 - second_weight, second_weight};
    const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, weights[0], weights[1], 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    sample text = {0}, file;
    sample_printf(&text,
                  "'nodes':[{'name':'leaf','mesh':0,'skin':0},{}],'skins':[{'joints':[1]}],'accessors':["
                  "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
                  "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
                  "{'componentType':5121,'count':3,'type':'VEC4'}],"
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}]%s",
                  members);
    write_gltf(&file, text.bytes, data, sizeof data);
    trp_asset *asset = import_sample(&file, NULL);
    const bool warns = has_warning(asset, warning);
    trp_asset_destroy(asset);
    return warns;
}

TEST(negative_weights)
{
    assert_false(triangle_warns("", 0.5F, "negative"));
    assert_true(triangle_warns("", -0.5F, "mesh 'leaf' has negative skin weights"));
}

TEST(fbx_weights_that_cannot_be_used)
{
    static const damage cases[] = {{"a: 1,0.5,0.5,1", "a: 1,-0.5,0.5,1", TRP_OK, "weights that are negative"},
                                   {"a: 1,0.5,0.5,1", "a: 1,0.5", TRP_OK, "missing"},
                                   {"a: 0,1,4,5", "a: 0,1,4,500", TRP_OK, "for no vertex"}};
    assert_damage_reported("fbx/arm.fbx", cases, TRP_COUNT_OF(cases));
}

TEST(clips_of_one_name)
{
    sample members = {0};
    sample_printf(&members, ",'animations':[{'name':'a','channels':[]},{'name':'b','channels':[]},"
                            "{'name':'c','channels':[]}]");
    assert_false(triangle_warns(members.bytes, 0, "several clips"));
    replace(&members, "'c'", "'a'");
    assert_true(triangle_warns(members.bytes, 0, "several clips are named 'a'"));
}

TEST(textures_without_uvs)
{
    const damage no_uvs = {"TEXCOORD_0", "TEXCOORD_7", TRP_OK, "has textures but no UVs"};
    assert_damage_reported("gltf/leg.gltf", &no_uvs, 1);
}

TEST(broken_numbers_and_counts_in_ascii_fbx)
{
    static const damage cases[] = {{"\"A\",1.0,0,0", "\"A\",-1.#IND,0,0", TRP_ERR_CORRUPT, "NaN or infinite"},
                                   {"\"A\",1.0,0,0", "\"A\",1,nan,0", TRP_ERR_CORRUPT, "NaN or infinite"},
                                   {"\"A\",1.0,0,0", "\"A\",1,0,inf", TRP_ERR_CORRUPT, "NaN or infinite"},
                                   {"a: 0,30,90", "a: 0,-nan(ind),90", TRP_ERR_CORRUPT, "NaN or infinite"},
                                   {"Vertices: *18", "Vertices: *21", TRP_OK, "Vertices is not as long as it says"},
                                   {"a: 3\n", "a: 30\n", TRP_OK, "offsets for no vertex"}};
    assert_damage_reported("fbx/arm.fbx", cases, TRP_COUNT_OF(cases));
}

static bool spinner_warns(const char *interpolation, uint32_t value_count, const float *values)
{
    float data[13] = {0};
    memcpy(&data[1], values, sizeof(float[4]) * value_count);
    sample text = {0}, file;
    sample_printf(
        &text,
        "'nodes':[{'name':'top'}],'accessors':[{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':%u,'type':'VEC4'}],"
        "'animations':[{'name':'spin','samplers':[{'input':0,'output':1,'interpolation':'%s'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]",
        value_count, interpolation);
    write_gltf(&file, text.bytes, data, sizeof data);
    trp_asset *asset = import_sample(&file, NULL);
    const bool warns = has_warning(asset, "clip 'spin' has a rotation key of length 0 on 'top'");
    trp_asset_destroy(asset);
    return warns;
}

TEST(rotations_of_no_length)
{
    const damage at_rest = {"[0,0,0,1]", "[0,0,0,0]", TRP_OK, "node 'knee' has a rotation of length 0"};
    assert_damage_reported("gltf/leg.gltf", &at_rest, 1);
    assert_true(spinner_warns("LINEAR", 1, (float[4]){0}));
    assert_true(spinner_warns("CUBICSPLINE", 3, (float[12]){[3] = 1, [11] = 1}));
    assert_false(spinner_warns("CUBICSPLINE", 3, (float[12]){[7] = 1}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_weights),
        cmocka_unit_test(fbx_weights_that_cannot_be_used),
        cmocka_unit_test(clips_of_one_name),
        cmocka_unit_test(textures_without_uvs),
        cmocka_unit_test(broken_numbers_and_counts_in_ascii_fbx),
        cmocka_unit_test(rotations_of_no_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
