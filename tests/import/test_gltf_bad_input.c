#include "import/samples.h"

#define SEED "gltf/leg.gltf"

TEST(a_broken_document_names_its_cause)
{
    static const damage cases[] = {
        {"\"scene\": 0,", "\"scene\": 0,,", TRP_ERR_CORRUPT, "bad JSON at line 2, column 12"},
        {"\"2.0\"", "\"1.0\"", TRP_ERR_UNSUPPORTED, "this is glTF 1.0"},
        {"\"2.0\"", "\"2.1\",\"minVersion\":\"2.1\"", TRP_ERR_UNSUPPORTED, "needs glTF 2.1"},
        {"\"scene\": 0", "\"extensionsRequired\":[\"EXT_mesh_gpu_instancing\"]", TRP_ERR_UNSUPPORTED,
         "EXT_mesh_gpu_instancing"},
        {"\"name\":\"knee\"", "\"children\":[0]", TRP_ERR_CORRUPT, "cycle"},
        {"\"children\":[3]", "\"children\":[1]", TRP_ERR_CORRUPT, "also a child of nodes[0]"},
        {"\"children\":[3]", "\"children\":[4]", TRP_ERR_CORRUPT, "nodes[2]: 'children' refers to nodes[4]"},
        {"[0,1,0]", "[0,1e99,0]", TRP_ERR_CORRUPT, "'translation' is not an array of 3 finite numbers"},
        {"\"joints\":[0,1]", "\"joints\":[0]", TRP_ERR_CORRUPT, "vertex 2 uses joint 1, but its skin has 1"},
        {"\"joints\":[0,1]", "\"joints\":[0,1,3]", TRP_ERR_CORRUPT, "3 joints but 2 inverse bind matrices"},
        {"\"JOINTS_0\"", "\"_JOINTS\"", TRP_ERR_CORRUPT, "only one of JOINTS_0 and WEIGHTS_0"},
        {"\"CUBICSPLINE\"", "\"LINEAR\"", TRP_ERR_CORRUPT, "a count of 6, but its 2 keys need 2"},
        {"\"STEP\"", "\"SMOOTH\"", TRP_ERR_CORRUPT, "interpolation"},
        {"\"sampler\":2", "\"sampler\":3", TRP_ERR_CORRUPT, "no sampler 3"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
}

TEST(data_is_checked_against_the_bytes_that_are_there)
{
    static const damage cases[] = {
        {"\"count\":4", "\"count\":4000000000", TRP_ERR_CORRUPT, "a count of 4000000000 from offset 0 does not fit"},
        {"\"count\":4", "\"count\":-4", TRP_ERR_CORRUPT, "'count' is not a whole number"},
        {":0,\"componentType\":5126,\"count\":4", ":0,\"componentType\":5126,\"count\":3", TRP_ERR_CORRUPT,
         "index 3 is past its 3 vertices"},
        {":1,\"componentType\":5126,\"count\":4", ":1,\"componentType\":5126,\"count\":3", TRP_ERR_CORRUPT,
         "NORMAL has a count of 3"},
        {"{\"componentType\":5126,\"count\":4", "{\"componentType\":5126,\"count\":2", TRP_ERR_CORRUPT,
         "sparse index 2"},
        {"{\"componentType\":5126,\"count\":4", "{\"componentType\":5126,\"count\":4e9", TRP_ERR_LIMIT, "max_vertices"},
        {"\"VEC2\"", "\"VEC3\"", TRP_ERR_CORRUPT, "wrong for 'TEXCOORD_0'"},
        {"\"byteOffset\":0,", "\"byteOffset\":4294967290,", TRP_ERR_CORRUPT, "do not fit in a buffer"},
        {"\"byteOffset\":0,", "\"byteStride\":4,", TRP_ERR_CORRUPT, "byteStride of 4"},
        {"[{\"byteLength\":", "[{\"byteLength\":9", TRP_ERR_TRUNCATED, "ends early"},
        {"base64,", "base64,!", TRP_ERR_CORRUPT, "base64"},
        {"base64,AAAAAA", "base64,AADAfw", TRP_ERR_CORRUPT, "NaN"},
        {"\"data:", "\"gone.bin\",\"x\":\"", TRP_ERR_IO, "gone.bin"},
        {"\"data:", "\"%2E%2E/up.bin\",\"x\":\"", TRP_ERR_IO, "outside"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
}

TEST(meshopt_settings_are_checked_before_decoding)
{
    static const damage cases[] = {
        {"\"count\":3,\"byteStride\":12", "\"count\":4e9,\"byteStride\":12", TRP_ERR_CORRUPT, "cannot hold"},
        {"\"count\":3,\"byteStride\":12", "\"count\":200,\"byteStride\":12", TRP_ERR_CORRUPT, "damaged"},
        {"\"byteStride\":12", "\"byteStride\":10", TRP_ERR_CORRUPT, "do not go with"},
        {"\"EXPONENTIAL\"", "\"QUATERNION\"", TRP_ERR_CORRUPT, "do not go with"},
        {"\"count\":3,\"byteStride\":2", "\"count\":4,\"byteStride\":2", TRP_ERR_CORRUPT, "do not go with"}};
    assert_damage_reported("gltf/sail_meshopt.gltf", cases, TRP_COUNT_OF(cases));
}

TEST(nothing_is_dropped_in_silence)
{
    static const damage cases[] = {
        {"\"scene\": 0", "\"extensionsUsed\":[\"EXT_mesh_gpu_instancing\"]", TRP_OK, "EXT_mesh_gpu_instancing"},
        {"/nodes/2/weights", "/cameras/0/yfov", TRP_OK, "clip 'kick' animates '/cameras/0/yfov'"},
        {"/nodes/2/weights", "/nodes/1/weights", TRP_OK, "has no morph targets"},
        {"\"nodes\":[0,2]", "\"nodes\":[0]", TRP_OK, "mesh 'leg' is outside the default scene"},
        {"\"skin\":0,", "", TRP_OK, "weights but no skin"},
        {"\"name\":\"knee\"", "\"extras\":{\"armour\":3}", TRP_OK, "of nodes are dropped, such as 'armour'"},
        {"\"targetNames\"", "\"notes\"", TRP_OK, "of meshes are dropped, such as 'notes'"},
        {"\"wrapS\"", "\"minFilter\":9728,\"wrapS\"", TRP_OK, "minFilter"},
        {"\"COLOR_0\"", "\"_HEAT\"", TRP_OK, "attribute _HEAT"},
        {"\"targets\":[{", "\"targets\":[{\"TANGENT\":1,", TRP_OK, "morphs its TANGENT"},
        {"\"targets\":[{", "\"targets\":[{\"TEXCOORD_1\":2,", TRP_OK, "morphs its TEXCOORD_1"},
        {"\"mode\":5", "\"mode\":1", TRP_OK, "points or lines"},
        {"\"mode\":5", "\"mode\":4", TRP_OK, "incomplete triangle"},
        {"\"images\": [{", "\"images\": [{\"uri\":\"gone.png\",", TRP_OK, "gone.png"},
        {"\"normalTexture\":{", "\"normalTexture\":{\"texCoord\":1,", TRP_OK, "second set of UVs"}};
    assert_damage_reported(SEED, cases, TRP_COUNT_OF(cases));
}

TEST(limits_are_named)
{
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_nesting = 4), "max_nesting");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_joints = 3), "max_joints");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_vertices = 3), "max_vertices");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_image_side = 1), "max_image_side");
    assert_limit_named(SEED, TRP_DESC(trp_import_limits, .max_decompressed_bytes = 999), "max_decompressed_bytes");
}

TEST(a_glb_header_is_checked)
{
    static const struct {
        size_t offset;
        trp_status status;
        const char *message;
    } cases[] = {{4, TRP_ERR_UNSUPPORTED, "GLB version 1"},
                 {11, TRP_ERR_TRUNCATED, "ends early"},
                 {15, TRP_ERR_CORRUPT, "runs past"},
                 {16, TRP_ERR_CORRUPT, "no JSON chunk"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        sample file;
        load_seed(&file, "gltf/leg.glb");
        file.bytes[cases[i].offset] = 1;
        assert_fails(try_import("leg.glb", file.bytes, file.size, NULL, ERR), cases[i].status, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_document_names_its_cause),
        cmocka_unit_test(data_is_checked_against_the_bytes_that_are_there),
        cmocka_unit_test(meshopt_settings_are_checked_before_decoding),
        cmocka_unit_test(nothing_is_dropped_in_silence),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(a_glb_header_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
