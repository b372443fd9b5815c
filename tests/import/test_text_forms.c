/* Files as people have them, cut short and starved of memory: what all the model readers must share. */
#include <locale.h>

#include "import/samples.h"

static const char *const seeds[] = {"ase/crane.ase", "bvh/arm.bvh", "gltf/leg.gltf", "gltf/sail_meshopt.gltf",
                                    "gltf/leg.glb"};
static const char *const fbx_seeds[] = {"fbx/arm.fbx", "fbx/legacy.fbx", "fbx/arm_binary.fbx"};
enum {
    WORDY_SEED_COUNT = 2, /* those with bare numbers */
    TEXT_SEED_COUNT = 4
};

static void assert_same_assets(const trp_asset *a, const trp_asset *b)
{
    const trp_asset_info *info = trp_asset_get_info(a);
    assert_int_equal(info->joint_count, trp_asset_get_info(b)->joint_count);
    assert_int_equal(info->mesh_count, trp_asset_get_info(b)->mesh_count);
    assert_int_equal(info->warning_count, trp_asset_get_info(b)->warning_count);
    for (uint32_t i = 0; i < info->joint_count; i++)
        assert_string_equal(trp_asset_joint(a, i)->name, trp_asset_joint(b, i)->name);
    for (uint32_t i = 0; i < info->mesh_count; i++) {
        const trp_mesh *ours = trp_asset_mesh(a, i), *theirs = trp_asset_mesh(b, i);
        assert_int_equal(ours->vertex_count, theirs->vertex_count);
        assert_memory_equal(ours->positions, theirs->positions, ours->vertex_count * sizeof(trp_vec3));
        assert_memory_equal(ours->normals, theirs->normals, ours->vertex_count * sizeof(trp_vec3));
    }
    trp_pose *ours = pose_at(a, 0, 0.2F), *theirs = pose_at(b, 0, 0.2F);
    assert_memory_equal(trp_pose_model(ours), trp_pose_model(theirs), info->joint_count * sizeof(trp_mat34));
    trp_pose_destroy(ours);
    trp_pose_destroy(theirs);
}

static void assert_change_is_harmless(const char *const *names, size_t seed_count, void (*change)(sample *file))
{
    for (size_t i = 0; i < seed_count; i++) {
        sample file;
        load_seed(&file, names[i]);
        trp_asset *clean = import_sample(&file, NULL);
        change(&file);
        trp_asset *changed = import_sample(&file, NULL);
        assert_non_null(setlocale(LC_ALL, "C"));
        assert_same_assets(clean, changed);
        trp_asset_destroy(clean);
        trp_asset_destroy(changed);
    }
}

static void use_crlf(sample *file)
{
    replace(file, "\n", "\r\n");
}

static void use_cr(sample *file)
{
    replace(file, "\n", "\r");
}

static void add_mark_and_blanks(sample *file)
{
    const sample original = *file;
    file->size = 0;
    sample_printf(file, "\xEF\xBB\xBF\n%s", original.bytes);
    replace(file, "\n", " \t\n\n  \t");
}

static void widen(sample *file, size_t low_byte)
{
    const sample narrow = *file;
    *file = (sample){.size = 2 * narrow.size + 2};
    file->bytes[low_byte] = '\xFF';
    file->bytes[1 - low_byte] = '\xFE';
    for (size_t i = 0; i < narrow.size; i++)
        file->bytes[2 + 2 * i + low_byte] = narrow.bytes[i];
}

static void use_utf16_le(sample *file)
{
    widen(file, 0);
}

static void use_utf16_be(sample *file)
{
    widen(file, 1);
}

static void use_decimal_commas(sample *file)
{
    for (char *at = strchr(file->bytes, '.'); at; at = strchr(at + 1, '.'))
        *at = at[1] >= '0' && at[1] <= '9' ? ',' : '.';
}

static void use_german_locale(sample *file)
{
    (void)file;
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(line_ends_blanks_and_encodings_change_nothing)
{
    void (*const changes[])(sample *) = {use_crlf, use_cr, add_mark_and_blanks, use_utf16_le, use_utf16_be};
    for (size_t i = 0; i < TRP_COUNT_OF(changes); i++)
        assert_change_is_harmless(seeds, TEXT_SEED_COUNT, changes[i]);
}

TEST(decimal_commas_change_nothing)
{
    assert_change_is_harmless(seeds, WORDY_SEED_COUNT, use_decimal_commas);
}

TEST(the_locale_of_the_process_changes_nothing)
{
    if (!setlocale(LC_ALL, "de_DE"))
        skip();
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_change_is_harmless(seeds, TRP_COUNT_OF(seeds), use_german_locale);
    assert_change_is_harmless(fbx_seeds, TRP_COUNT_OF(fbx_seeds), use_german_locale);
}

static void assert_name_read(const char *written, const char *code_page, const char *expected)
{
    static const char *const names[] = {"base", "hips", "knee"};
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        replace(&file, names[i], written);
        trp_asset *asset = import_sample(&file, TRP_DESC(trp_import_desc, .code_page = code_page));
        assert_int_not_equal(trp_asset_find_joint(asset, expected), TRP_NONE);
        assert_int_equal(has_warning(asset, "code page"), strchr(expected, '%') != NULL);
        trp_asset_destroy(asset);
    }
}

TEST(korean_names_are_read_in_utf8_and_in_a_code_page)
{
    static const char utf8[] = "\xEC\x99\xBC \xED\x8C\x94", cp949[] = "\xBF\xDE \xC6\xC8";
    assert_name_read(utf8, NULL, utf8);
    assert_name_read(cp949, "CP949", utf8);
    assert_name_read(cp949, NULL, "%BF%DE %C6%C8");
}

/* Only a cut in the last number of a BVH, between the objects of an ASE or in trailing blanks cannot be noticed. */
TEST(a_file_cut_short_is_refused)
{
    for (size_t i = 0; i < TRP_COUNT_OF(seeds); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        const size_t step = file.size / 200 + 1, cuts = (file.size + step - 1) / step;
        assert_in_range(import_cut_short(seeds[i], file.bytes, file.size, NULL), cuts - 1, cuts);
    }
}

TEST(each_allocation_may_fail)
{
    for (size_t i = 0; i < TRP_COUNT_OF(seeds); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        import_starved(seeds[i], file.bytes, file.size, NULL);
    }
}

TEST(an_animation_only_import_keeps_the_clip)
{
    for (size_t i = 0; i < TRP_COUNT_OF(seeds); i++) {
        sample file;
        load_seed(&file, seeds[i]);
        trp_asset *asset = import_sample(&file, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY));
        assert_int_equal(trp_asset_get_info(asset)->clip_count, 1);
        assert_int_equal(trp_asset_get_info(asset)->texture_count, 0);
        assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
        trp_asset_destroy(asset);
    }
}

TEST(a_stated_code_page_wins_where_the_format_fixes_no_encoding)
{
    static const char *const files[][2] = {
        {"ase/crane.ase", "base"}, {"bvh/arm.bvh", "hips"}, {"fbx/legacy.fbx", "pole"}, {"gltf/leg.gltf", "knee"}};
    static const char also_utf8[] = "\xC3\xA2", korean[] = "\xEC\xB0\xBD";
    const trp_import_desc *desc = TRP_DESC(trp_import_desc, .code_page = "CP949");
    for (size_t i = 0; i < TRP_COUNT_OF(files); i++) {
        sample file, marked = {0};
        load_seed(&file, files[i][0]);
        replace(&file, files[i][1], also_utf8);
        sample_printf(&marked, "\xEF\xBB\xBF%s", file.bytes);
        trp_asset *plain = import_sample(&file, desc), *utf8 = import_sample(&marked, desc);
        assert_int_not_equal(trp_asset_find_joint(plain, strstr(files[i][0], "gltf") ? also_utf8 : korean), TRP_NONE);
        assert_int_not_equal(trp_asset_find_joint(utf8, also_utf8), TRP_NONE);
        trp_asset_destroy(plain);
        trp_asset_destroy(utf8);
    }
}

TEST(a_stray_byte_harms_only_its_own_string)
{
    sample file;
    load_seed(&file, "gltf/leg.gltf");
    replace(&file, "knee", "\xEC\x86\x90");
    replace(&file, "leaning", "\xA9 2020");
    trp_asset *asset = import_sample(&file, NULL);
    assert_int_not_equal(trp_asset_find_joint(asset, "\xEC\x86\x90"), TRP_NONE);
    assert_int_not_equal(trp_asset_find_joint(asset, "%A9 2020"), TRP_NONE);
    trp_asset_destroy(asset);
}

TEST(ase_and_bvh_drop_nothing_in_silence)
{
    static const damage ase[] = {
        {"*MATERIAL_TWOSIDED", "*MATERIAL_WIRE", TRP_OK, "wireframe"},
        {"*MESH_TVERTLIST", "*MESH_MAPPINGCHANNEL 2 {\n}\n*MESH_TVERTLIST", TRP_OK, "further sets of UVs"},
        {"*BITMAP ", "*MAP_AMOUNT 0.5\n*BITMAP ", TRP_OK, "whatever its amount"},
        {"*CAMERAOBJECT {", "*CAMERAOBJECT {\n*NODE_VISIBILITY_TRACK {\n}", TRP_OK, "visibility"},
        {"*CAMERAOBJECT", "*LIGHTOBJECT", TRP_OK, "cameras and lights"},
        {"*CAMERAOBJECT", "*PARTICLES", TRP_OK, "*PARTICLES is unknown"}};
    assert_damage_reported("ase/crane.ase", ase, TRP_COUNT_OF(ase));
    assert_damage_reported("bvh/arm.bvh", &(damage){"Yposition", "Xposition", TRP_OK, "one channel twice"}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_blanks_and_encodings_change_nothing),
        cmocka_unit_test(decimal_commas_change_nothing),
        cmocka_unit_test(the_locale_of_the_process_changes_nothing),
        cmocka_unit_test(korean_names_are_read_in_utf8_and_in_a_code_page),
        cmocka_unit_test(a_file_cut_short_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(an_animation_only_import_keeps_the_clip),
        cmocka_unit_test(a_stated_code_page_wins_where_the_format_fixes_no_encoding),
        cmocka_unit_test(a_stray_byte_harms_only_its_own_string),
        cmocka_unit_test(ase_and_bvh_drop_nothing_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
