/* Whole files in every encoding, and files that are damaged or too large. */
#include "binary_writer.h"
#include "scene_text.h"

static void check_arm_surfaces(const trp_asset *asset)
{
    assert_int_equal(trp_asset_get_info(asset)->mesh_count, 2);
    const trp_mesh *hand = trp_asset_mesh(asset, 0), *shoulder = trp_asset_mesh(asset, 1);
    const trp_material *cloth = trp_asset_material(asset, hand->material);
    assert_string_equal(cloth->name, "cloth");
    assert_near(cloth->base_color[1], 0.25, 1e-6);
    assert_near(cloth->base_color[3], 0.5, 1e-6);
    assert_memory_equal(hand->colors, "\0\xff\0\xff", 4);
    assert_memory_equal(shoulder->colors, "\xff\0\0\xff", 4);
    assert_int_equal(shoulder->vertex_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_near(shoulder->uvs[2 * i], shoulder->positions[i].x, 1e-6);
        assert_near(shoulder->uvs[2 * i + 1], 1 - 1.5 * shoulder->positions[i].y, 1e-6);
        assert_vec3_near(shoulder->normals[i], 0, 0, 1, 1e-6);
    }
    const trp_texture *patch =
        trp_asset_texture(asset, trp_asset_material(asset, shoulder->material)->base_color_map.texture);
    require(patch, "the embedded texture is missing");
    assert_memory_equal(patch->pixels, "\xff\0\0\xff\0\0\xff\xff", 8);
}

static void check_arm(const void *bytes, size_t size)
{
    trp_asset *asset = import_bytes("Arm Raise.FBX", bytes, size, NULL);
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    assert_string_equal(trp_asset_clip(asset, 0)->name, "raise");
    /* At the end it has turned to +Y and is twice as long, and the mirrored slider is back at its in-between. */
    assert_vec3_near(joint_position_at(asset, 0, 0.2F, "아래팔"), 0, 2, 0, 1e-3);
    assert_near(nearest_vertex_at(asset, 0, 0.2F, (trp_vec3){-0.5F, 3, 1.25F}), 0, 1e-3);
    /* Frame 1 lies on a weighted span with one stored and one automatic slope, at 4.270 degrees. */
    assert_near(joint_position_at(asset, 0, 1 / 30.0F, "아래팔").y, 0.1489, 1e-3);
    check_arm_surfaces(asset);
    trp_asset_destroy(asset);
}

static void check_flag(const void *bytes, size_t size)
{
    trp_asset *asset = import_bytes("flag.fbx", bytes, size, NULL);
    assert_near(trp_asset_clip(asset, trp_asset_find_clip(asset, "wave"))->duration_s, 1, 1e-9);
    assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "pole"), 0, 1, 0, 1e-3);
    assert_vec3_near(joint_position_at(asset, 0, 0.1F, "pole"), 0.15625, 3, 0, 1e-3);
    assert_vec3_near(joint_position_at(asset, 0, 0.5F, "pole"), 1, 3, 0, 1e-3);
    assert_near(nearest_vertex_at(asset, 0, 0.8F, (trp_vec3){4, 3, 0.4F}), 0, 1e-3);
    trp_asset_destroy(asset);
}

TEST(every_encoding_gives_the_same_result)
{
    size_t arm_size, flag_size;
    char *arm = read_seed("arm.fbx", &arm_size), *flag = read_seed("legacy.fbx", &flag_size);
    check_arm(arm, arm_size);
    check_flag(flag, flag_size);
    for (uint32_t i = 0; i < 8; i++) {
        binary_file file = {.version = i & 1 ? 7700 : 7400, .big_endian = i & 2, .compressed = i & 4};
        write_binary(&file, arm);
        check_arm(file.bytes, file.size);
        file.version = 6100;
        write_binary(&file, flag);
        check_flag(file.bytes, file.size);
    }
    free(arm);
    free(flag);
}

TEST(line_ends_and_utf16_make_no_difference)
{
    size_t size;
    char *flag = read_seed("legacy.fbx", &size);
    uint8_t changed[16384];
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        memset(changed, 0, sizeof changed);
        changed[big_endian] = 0xff;
        changed[1 - big_endian] = 0xfe;
        for (size_t i = 0; i < size; i++)
            changed[2 + 2 * i + big_endian] = (uint8_t)flag[i];
        check_flag(changed, 2 + 2 * size);
    }
    for (uint32_t with_feed = 0; with_feed < 2; with_feed++) {
        size_t length = 0;
        for (const char *mark = "\xef\xbb\xbf\n"; *mark; mark++)
            changed[length++] = (uint8_t)*mark;
        for (size_t i = 0; i < size; i++) {
            if (flag[i] == '\n')
                changed[length++] = '\r';
            if (flag[i] != '\n' || with_feed)
                changed[length++] = (uint8_t)flag[i];
        }
        check_flag(changed, length);
    }
    free(flag);
}

TEST(an_animation_only_import_keeps_joints_and_morphs)
{
    size_t size;
    char *arm = read_seed("arm.fbx", &size);
    trp_asset *asset =
        import_bytes("arm.fbx", arm, size, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY));
    assert_int_equal(trp_asset_find_mesh(asset, "sleeve"), TRP_NONE);
    assert_int_not_equal(trp_asset_find_morph(asset, "flex"), TRP_NONE);
    assert_vec3_near(joint_position_at(asset, 0, 0.2F, "아래팔"), 0, 2, 0, 1e-3);
    trp_asset_destroy(asset);
    free(arm);
}

static uint32_t cut_count(size_t size)
{
    return (uint32_t)((size - 1) / (size / 200 + 1) + 1);
}

TEST(cut_or_starved_imports_fail_cleanly)
{
    size_t size;
    char *arm = read_seed("arm.fbx", &size);
    binary_file file = {.version = 7500, .compressed = true};
    write_binary(&file, arm);
    assert_int_equal(import_cut_short("arm.fbx", arm, size - 1, NULL), cut_count(size - 1));
    assert_int_equal(import_cut_short("arm.fbx", file.bytes, file.size, NULL), cut_count(file.size));
    import_starved("arm.fbx", arm, size, NULL);
    import_starved("arm.fbx", file.bytes, file.size, NULL);
    free(arm);

    char *flag = read_seed("legacy.fbx", &size);
    assert_true(import_cut_short("flag.fbx", flag, size, NULL) > 150); /* a cut between its last sections is valid */
    import_starved("flag.fbx", flag, size, NULL);
    free(flag);
}

TEST(each_limit_is_named)
{
    static const struct {
        trp_import_limits limits;
        const char *field;
    } CASES[] = {{{.max_nesting = 2}, "max_nesting"},
                 {{.max_decompressed_bytes = 1000}, "max_decompressed_bytes"},
                 {{.max_joints = 2}, "max_joints"},
                 {{.max_vertices = 7}, "max_vertices"},
                 {{.max_image_side = 1}, "max_image_side"}};
    size_t size;
    char *arm = read_seed("arm.fbx", &size);
    binary_file file = {.version = 7400};
    write_binary(&file, arm);
    for (size_t i = 0; i < TRP_COUNT_OF(CASES); i++) {
        trp_import_limits limits = CASES[i].limits;
        limits.struct_size = sizeof limits;
        const trp_import_desc desc = {.struct_size = sizeof desc, .limits = &limits};
        assert_fails(try_import("arm.fbx", arm, size, &desc, ERR), TRP_ERR_LIMIT, CASES[i].field);
        assert_fails(try_import("arm.fbx", file.bytes, file.size, &desc, ERR), TRP_ERR_LIMIT, CASES[i].field);
    }
    free(arm);
}

static trp_status try_text(const char *text, trp_error *err)
{
    return try_import("bad.fbx", text, strlen(text), NULL, err);
}

TEST(faults_in_a_scene_are_named)
{
    assert_fails(try_text("; FBX 7.4.0\nObjects: {\n}\n}\n", ERR), TRP_ERR_CORRUPT, "line 4");
    assert_fails(try_text("; FBX 7.4.0\nObjects: {\nModel: 1, \"Mod", ERR), TRP_ERR_TRUNCATED, "inside a string");
    assert_fails(try_text("; FBX 5.8.0\nModel: \"box\" {\n}\n", ERR), TRP_ERR_UNSUPPORTED, "5800 is too old");

    scene_text scene = {0};
    add_bone(&scene, "egg", add_bone(&scene, "hen", 2, ""), "");
    assert_fails(try_text(finish_scene(&scene), ERR), TRP_ERR_CORRUPT, "its own ancestor");

    scene = (scene_text){0};
    add_mesh(&scene, add_bone(&scene, "box", ROOT, ""), "0,0,0, 1,0,0, 0,1,0", "0,1,-4", "");
    assert_fails(try_text(finish_scene(&scene), ERR), TRP_ERR_CORRUPT, "mesh 'box': a polygon uses vertex 3 of 3");

    scene = (scene_text){0};
    add_clip(&scene, "for ever", 0, 1e8);
    assert_fails(try_text(finish_scene(&scene), ERR), TRP_ERR_LIMIT, "max_clip_seconds");
}

TEST(an_arrays_count_is_checked_against_its_bytes)
{
    for (uint32_t compressed = 0; compressed < 2; compressed++) {
        binary_file file = {.version = 7400, .compressed = compressed};
        write_binary(&file, "Vertices: 1,2,3\n");
        const size_t count_at = 27 + 13 + strlen("Vertices") + 1;
        assert_int_equal(file.bytes[count_at], 3);
        file.bytes[count_at + 3] = 0x7f;
        assert_fails(try_import("bad.fbx", file.bytes, file.size, NULL, ERR), TRP_ERR_CORRUPT, "more elements");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_result),
        cmocka_unit_test(line_ends_and_utf16_make_no_difference),
        cmocka_unit_test(an_animation_only_import_keeps_joints_and_morphs),
        cmocka_unit_test(cut_or_starved_imports_fail_cleanly),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(faults_in_a_scene_are_named),
        cmocka_unit_test(an_arrays_count_is_checked_against_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
