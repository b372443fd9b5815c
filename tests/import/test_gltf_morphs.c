/* Sparse morph targets, and a VRM's expressions. */
#include <troupe/joints.h>

#include "import/samples.h"

#define VRM_1(expressions) "'VRMC_vrm':{'expressions':{" expressions "}}"
#define VRM_0(groups) "'VRM':{'blendShapeMaster':{'blendShapeGroups':[" groups "]}}"

/* A triangle on node 1. Morph 'up' moves its corner at the origin 1 along Y, and 'out' moves it 1 along Z. */
static trp_asset *import_face(const char *extension, trp_import_flags flags)
{
    static const float data[] = {0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 1, 0};
    sample members = {0}, file;
    sample_printf(&members,
                  "'extensions':{%s},'nodes':[{},{'mesh':0}],'meshes':[{'extras':{'targetNames':['up','out']},"
                  "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':2}]}]}],"
                  "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}",
                  extension);
    for (int offset = 40; offset >= 36; offset -= 4)
        sample_printf(&members,
                      ",{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"
                      "'indices':{'bufferView':0,'componentType':5125},'values':{'bufferView':0,'byteOffset':%d}}}",
                      offset);
    sample_printf(&members, "]");
    write_gltf(&file, members.bytes, data, sizeof data);
    return import_sample(&file, TRP_DESC(trp_import_desc, .flags = flags));
}

static void assert_moves_corner(const trp_asset *asset, const char *morph, double facing, double y, double z)
{
    trp_pose *pose = pose_at(asset, TRP_NONE, 0);
    assert_ok(trp_pose_set_morph(pose, trp_asset_find_morph(asset, morph), 1, ERR));
    trp_vec3 positions[3];
    assert_ok(trp_skin(asset,
                       TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose),
                                .morph_weights = trp_pose_morphs(pose), .positions = positions),
                       ERR));
    assert_vec3_near(positions[0], 0, y, z * facing, 1e-6);
    assert_vec3_near(positions[1], 4 * facing, 0, 0, 1e-6);
    trp_pose_destroy(pose);
}

TEST(an_expression_is_a_morph_with_one_name_in_both_versions)
{
    static const char *const versions[] = {
        VRM_1("'preset':{'happy':{'morphTargetBinds':[{'node':1,'index':0,'weight':0.5},{'node':1,'index':1,'weight':1}"
              "]},'sad':{}},"
              "'custom':{'smug':{'morphTargetBinds':[{'node':1,'index':1,'weight':0.25}]}}"),
        VRM_0("{'name':'Joy','presetName':'joy','binds':[{'mesh':0,'index':0,'weight':50},{'mesh':0,'index':1,'weight':"
              "100}]},"
              "{'presetName':'sorrow','binds':[]},"
              "{'name':'smug','presetName':'unknown','binds':[{'mesh':0,'index':1,'weight':25}]}")};
    for (size_t i = 0; i < TRP_COUNT_OF(versions); i++) {
        trp_asset *asset = import_face(versions[i], 0), *clips = import_face(versions[i], TRP_IMPORT_ANIMATION_ONLY);
        const double facing = i == 0 ? 1 : -1; /* VRM 0.x is turned to face +Z */
        assert_int_equal(trp_asset_get_info(asset)->morph_count, 4);
        assert_int_equal(trp_asset_find_morph(clips, "smug"), 3);
        assert_moves_corner(asset, "up", facing, 1, 0);
        assert_moves_corner(asset, "happy", facing, 0.5, 1);
        assert_moves_corner(asset, "smug", facing, 0, 0.25);
        trp_asset_destroy(asset);
        trp_asset_destroy(clips);
    }
}

TEST(what_an_expression_cannot_do_is_a_warning)
{
    static const char *const cases[][2] = {
        {VRM_1("'custom':{'up':{'morphTargetBinds':[{'node':1,'index':1,'weight':1}]}}"), "'up.expression'"},
        {VRM_1("'preset':{'aa':{'morphTargetBinds':[{'node':1,'index':2,'weight':1}]}}"), "'aa' names a morph"},
        {VRM_0("{'presetName':'a','binds':[{'mesh':-1,'index':-1}]}"), "'aa' names a morph"},
        {VRM_0("{'materialValues':[{}]}"), "to materials"},
        {VRM_1("'preset':{'sad':{'overrideBlink':'block'}}"), "overrides"},
        {"'VRM':{'secondaryAnimation':{'boneGroups':[{'center':0}]}}", "spring bones"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        trp_asset *asset = import_face(cases[i][0], 0);
        require(has_warning(asset, cases[i][1]), "no warning says %s", cases[i][1]);
        trp_asset_destroy(asset);
    }
}

/* Spelt out, each target would take 1.2 MB. */
TEST(sparse_targets_take_memory_only_for_what_they_move)
{
    static const uint32_t data[] = {0, 1, 99999, 0x3F800000};
    sample members = {0}, file;
    sample_printf(
        &members,
        "'nodes':[{'mesh':0}],'accessors':[{'componentType':5126,'count':100000,'type':'VEC3'},"
        "{'bufferView':0,'componentType':5125,'count':3,'type':'SCALAR'},"
        "{'componentType':5126,'count':100000,'type':'VEC3','sparse':{'count':1,"
        "'indices':{'bufferView':0,'byteOffset':8,'componentType':5125},'values':{'bufferView':0,'byteOffset':4}}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'targets':[{'POSITION':2}");
    for (uint32_t i = 1; i < 700; i++)
        sample_printf(&members, ",{'POSITION':2}");
    sample_printf(&members, "]}]}]");
    write_gltf(&file, members.bytes, data, sizeof data);
    const trp_import_limits *limits = TRP_DESC(trp_import_limits, .max_decompressed_bytes = 4 << 20);
    trp_asset *asset = import_sample(&file, TRP_DESC(trp_import_desc, .limits = limits));
    const trp_mesh *mesh = trp_asset_mesh(asset, 0);
    assert_int_equal(mesh->morph_starts[mesh->vertex_count], 700);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_expression_is_a_morph_with_one_name_in_both_versions),
        cmocka_unit_test(what_an_expression_cannot_do_is_a_warning),
        cmocka_unit_test(sparse_targets_take_memory_only_for_what_they_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
