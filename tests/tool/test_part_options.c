#include <troupe/import.h>

#include "support/counting_allocator.h"
#include "support/test.h"
#include "tool/run_tool.h"

/* One triangle, with corners at the origin and a metre along X and Y, on a node that stands elsewhere in its file. */
static int set_up(void **state)
{
    (void)state;
    write_text_file("flag.gltf",
                    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                    "\"nodes\":[{\"name\":\"flag\",\"mesh\":0,\"translation\":[5,6,7]}],"
                    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
                    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
                    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    return 0;
}

TEST(a_baked_part_has_its_origin_on_the_joint)
{
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "--no-levels", "--part", "flag.gltf", "--attach", "flag=hand_l",
                        "--attach", "rifle=hand_r", "-o", "flagged.troupe"),
               0, "");
    trp_asset *asset = NULL;
    assert_ok(trp_asset_load("flagged.troupe", NULL, &asset, ERR));
    const trp_mesh *flag = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "flag"));
    require(flag, "no flag");
    const trp_binding *binding = trp_asset_binding(asset, flag->influences[0].palette_index[0]);
    assert_int_equal(binding->joint, trp_asset_find_joint(asset, "hand_l"));
    assert_vec3_near(trp_mat34_point(&binding->inverse_bind, (trp_vec3){1, 0, 0}), 1, 0, 0, 1e-6);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "rifle"))->parent,
                     trp_asset_find_joint(asset, "hand_r"));
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    trp_asset_destroy(asset);
}

TEST(a_body_can_leave_its_own_clips_out)
{
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "--no-levels", "--no-clips", "-o", "body.troupe"), 0, "");
    trp_asset *asset = NULL;
    assert_ok(trp_asset_load("body.troupe", NULL, &asset, ERR));
    assert_int_equal(trp_asset_get_info(asset)->clip_count, 0);
    assert_int_equal(trp_asset_get_info(asset)->mesh_count, 2);
    trp_asset_destroy(asset);
    expect_run(RUN_TOOL("bake", "body.troupe", MANNEQUIN_PATH, "--no-clips", "-o", "whole.troupe"), 0, "");
    expect_run(RUN_TOOL("pose", "whole.troupe", "--clip", "run"), 0, "");
    expect_run(RUN_TOOL("info", "whole.troupe", "--no-clips"), 1, "cannot be left out");
}

TEST(mistakes_name_the_file)
{
    expect_run(RUN_TOOL("info", "flag.gltf", "--part", "absent.glb"), 1, "absent.glb");
    expect_run(RUN_TOOL("info", "flag.gltf", "--part", "flag.gltf", "--attach", "flag=paw"), 1,
               "flag.gltf: there is no joint named 'paw'");
    expect_run(RUN_TOOL("info", "flag.gltf", "--part", "flag.gltf"), 0, "'flag' follows no joint");
    expect_run(RUN_TOOL("info", "flag.gltf", "--part", "flag.gltf", "--animation-only"), 1, "animation only");
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "--part", "flag.gltf", "-o", "flag.gltf"), 2, "overwrite");
}

static trp_status import_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    const char *const part = "flag.gltf";
    trp_asset *asset = NULL;
    const trp_status status =
        trp_import(part, TRP_DESC(trp_import_desc, .allocator = allocator, .part_files = &part, .part_file_count = 1),
                   &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(importing_parts_survives_exhausted_memory)
{
    fail_each_allocation(import_with, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_part_has_its_origin_on_the_joint),
        cmocka_unit_test(a_body_can_leave_its_own_clips_out),
        cmocka_unit_test(mistakes_name_the_file),
        cmocka_unit_test(importing_parts_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
