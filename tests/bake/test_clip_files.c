/* Clips from further files, bound by joint name. */
#include <stdio.h>

#include "asset/file/troupe_file.h"
#include "puppet.h"

static const char *const BONES[] = {"Hips", "Spine", "Arm", "Hand", "Leg"};

/* How one exporter writes the same body. */
typedef struct exporter {
    const char *prefix;
    float armature_scale;               /* 0: there is no Armature node */
    trp_quat armature_turn;             /* undone by the hips */
    trp_quat axes[TRP_COUNT_OF(BONES)]; /* of each bone, relative to the plain export's; zero: the same */
} exporter;

/* The body turns every bone and moves its hips, over one second. */
static puppet *export_body(const exporter *e, bool moving)
{
    static const int parents[] = {-1, 0, 1, 2, 0};
    static const trp_vec3 offsets[] = {{0, 1, 0}, {0, 0.4F, 0.05F}, {0.2F, 0.1F, 0}, {0.5F, 0, 0.1F}, {0.1F, -0.5F, 0}};
    const float scale = e->armature_scale != 0 ? e->armature_scale : 1;
    puppet *p = new_puppet();
    if (e->armature_scale != 0) {
        puppet_joint *armature = add_joint(p, "Armature", NULL, (trp_vec3){0, 0, 0});
        armature->rest = (trp_transform){{0, 0, 0}, trp_quat_normalize(e->armature_turn), {scale, scale, scale}};
        armature->plain = true;
    }
    const uint32_t first = p->joint_count;
    for (uint32_t i = 0; i < TRP_COUNT_OF(BONES); i++) {
        char name[48];
        snprintf(name, sizeof name, "%s%s", e->prefix ? e->prefix : "", BONES[i]);
        const char *parent = i > 0 ? p->joints[first + (uint32_t)parents[i]].name : first != 0 ? "Armature" : NULL;
        const trp_quat into_parent =
            trp_quat_conjugate(trp_quat_normalize(i > 0 ? e->axes[parents[i]] : e->armature_turn));
        const trp_vec3 offset = trp_vec3_scale(trp_quat_rotate(into_parent, offsets[i]), 1 / scale);
        const trp_quat axes = trp_quat_normalize(e->axes[i]), rest = trp_quat_mul(into_parent, axes);
        add_joint(p, name, parent, offset)->rest.rotation = rest;
        const trp_quat turn = degrees_about(1, (float)i, 2 - (float)i, 50);
        if (moving)
            add_turn(p, name, rest, trp_quat_mul(into_parent, trp_quat_mul(turn, axes)));
        if (moving && i == 0)
            add_slide(p, name, offset, trp_vec3_scale(trp_quat_rotate(into_parent, (trp_vec3){1, 0.8F, 2}), 1 / scale));
    }
    return p;
}

/* The bound clip must be what the character's own exporter would have written. */
static void assert_plays_as(const trp_asset *asset, uint32_t clip, const puppet *expected)
{
    for (uint32_t step = 0; step <= 7; step++) {
        for (uint32_t joint = 0; joint < expected->joint_count; joint++) {
            const trp_mat34 exact = puppet_matrix_at(expected, joint, (float)step / 7);
            const trp_mat34 baked = joint_matrix_at(asset, clip, (float)step / 7, expected->joints[joint].name);
            const float scale = trp_vec3_length(trp_mat34_column(&exact, 0));
            assert_near(trp_vec3_distance(trp_mat34_column(&exact, 3), trp_mat34_column(&baked, 3)), 0, 1e-4);
            assert_near(matrix_distance(&exact, &baked), 0, 1e-4 + 2e-3 * scale);
        }
    }
}

#define PRECISE .max_error_m = 5e-5F

static void assert_binds(const exporter *of_hero, const exporter *of_clip)
{
    puppet *hero = export_body(of_hero, false), *mover = export_body(of_clip, true),
           *expected = export_body(of_hero, true);
    trp_asset *asset = import_puppets(hero, mover, TRP_DESC(trp_import_desc, PRECISE));
    assert_string_equal(trp_asset_clip(asset, 0)->name, "jump");
    assert_plays_as(asset, 0, expected);
    assert_false(has_warning(asset, "jump.gltf"));
    trp_asset_destroy(asset);
    free(hero);
    free(mover);
    free(expected);
}

TEST(every_exporter_binds_to_every_other)
{
    const trp_quat swap = degrees_about(1, 1, 1, 120), z_up = degrees_about(1, 0, 0, -90);
    const exporter exporters[] = {
        {.prefix = ""},
        {.prefix = "mixamorig:", .armature_scale = 0.01F, .armature_turn = z_up},
        {.prefix = "mixamorig1_", .armature_scale = 100},
        {.prefix = "rig|other:", .armature_scale = 1, .axes = {swap, swap, swap, swap, swap}},
        {.axes = {degrees_about(1, 2, 3, 40), degrees_about(0, 1, 0, 170), swap, z_up, degrees_about(3, 0, 1, -100)}},
    };
    for (uint32_t i = 0; i < TRP_COUNT_OF(exporters) * TRP_COUNT_OF(exporters); i++)
        assert_binds(&exporters[i / TRP_COUNT_OF(exporters)], &exporters[i % TRP_COUNT_OF(exporters)]);
}

/* A file with no mesh often rests in its clip's first frame, or anywhere at all. */
TEST(the_clip_files_rest_pose_does_not_matter)
{
    const trp_quat swap = degrees_about(0, 0, 1, 90);
    const exporter plain = {0}, swapped = {.axes = {swap, swap, swap, swap, swap}};
    for (uint32_t i = 0; i < 2; i++) {
        puppet *hero = export_body(&plain, false), *mover = export_body(i ? &swapped : &plain, true);
        puppet *expected = export_body(&plain, true);
        for (uint32_t joint = 0; joint < mover->joint_count; joint++)
            mover->joints[joint].rest.rotation = degrees_about(1, 0, (float)joint, 80);
        trp_asset *asset = import_puppets(hero, mover, TRP_DESC(trp_import_desc, PRECISE));
        assert_plays_as(asset, 0, expected);
        trp_asset_destroy(asset);
        free(hero);
        free(mover);
        free(expected);
    }
}

TEST(a_moving_ancestor_that_the_character_lacks_still_moves_it)
{
    puppet *hero = export_body(&(exporter){0}, false), *mover = export_body(&(exporter){.armature_scale = 1}, false);
    add_slide(mover, "Armature", (trp_vec3){0, 0, 0}, (trp_vec3){0, 0, 4});
    trp_asset *asset = import_puppets(hero, mover, NULL);
    assert_vec3_near(joint_position_at(asset, 0, 0.5F, "Leg"), 0.1, 0.5, 2, 1e-3);
    assert_false(has_warning(asset, "bind to nothing"));
    trp_asset_destroy(asset);
    free(hero);
    free(mover);
}

TEST(what_binds_to_nothing_is_listed_and_nothing_at_all_is_an_error)
{
    puppet *hero = export_body(&(exporter){0}, true), *mover = export_body(&(exporter){0}, true);
    add_joint(mover, "Tail", "Hips", (trp_vec3){0, 0, -1});
    add_turn(mover, "Tail", TRP_QUAT_IDENTITY, degrees_about(0, 1, 0, 20));
    trp_asset *asset = import_puppets(hero, mover, NULL);
    assert_int_equal(trp_asset_get_info(asset)->clip_count, 2);
    assert_true(has_warning(asset, "jump.gltf: these tracks bind to nothing: 'Tail'"));
    trp_asset_destroy(asset);

    puppet *stranger = export_body(&(exporter){.prefix = "x"}, true), *still = export_body(&(exporter){0}, false);
    assert_fails(refuse_puppets(hero, stranger, NULL, ERR), TRP_ERR_NOT_FOUND, "moves/jump.gltf: none of its tracks");
    assert_fails(refuse_puppets(hero, still, NULL, ERR), TRP_ERR_NOT_FOUND, "moves/jump.gltf: it has no animation");
    const char *missing = "missing.glb";
    assert_fails(
        refuse_puppets(hero, NULL, TRP_DESC(trp_import_desc, .clip_files = &missing, .clip_file_count = 1), ERR),
        TRP_ERR_IO, "missing.glb");

    const trp_joint_pair map[] = {
        {"xHips", "Hips"}, {"Spine", "xSpine"}, {"xArm", "Arm"}, {"xHand", "Hand"}, {"xLeg", "Leg"}};
    asset = import_puppets(hero, stranger, TRP_DESC(trp_import_desc, PRECISE, .joint_map = map, .joint_map_count = 5));
    assert_plays_as(asset, 1, hero);
    trp_asset_destroy(asset);
    free(hero);
    free(mover);
    free(stranger);
    free(still);
}

TEST(numbers_that_a_converter_gave_every_joint_are_ignored)
{
    /* The hero's "spine_02" is the clip's "spine", and not the clip's own "spine_02". */
    static const char *const plain[] = {"hips", "spine", "spine_02", "head"};
    static const char *const numbered[] = {"hips_01", "spine_02", "spine_02_03", "head_04"};
    static const char *const renumbered[] = {"hips_7", "spine_6", "spine_02_5", "head_4"};
    const char *const *const pairs[][2] = {{numbered, plain}, {plain, numbered}, {numbered, renumbered}};
    for (uint32_t i = 0; i < TRP_COUNT_OF(pairs); i++) {
        puppet *both[] = {new_puppet(), new_puppet()};
        for (uint32_t j = 0; j < 8; j++) {
            const char *const *names = pairs[i][j / 4];
            add_joint(both[j / 4], names[j % 4], j % 4 ? names[j % 4 - 1] : NULL, (trp_vec3){0, 1, 0});
        }
        add_turn(both[1], pairs[i][1][1], TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 90));
        trp_asset *asset = import_puppets(both[0], both[1], NULL);
        assert_vec3_near(joint_position_at(asset, 0, 1, pairs[i][0][3]), 0, 2, 2, 2e-3);
        trp_asset_destroy(asset);
        free(both[0]);
        free(both[1]);
    }
}

TEST(clips_of_one_name_take_the_least_free_numbers)
{
    static const char text[] =
        "HIERARCHY ROOT a { OFFSET 0 1 0 CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 1\n9\n";
    static const char *const paths[] = {"go.3.bvh", "go.02.bvh", "go.bvh", "go.bvh", "go.bvh", "go.3.bvh"};
    static const char *const names[] = {"go.3", "go.02", "go", "go.2", "go.4", "go.3.2"};
    const memory_file files[] = {
        {paths[0], text, sizeof text - 1}, {paths[1], text, sizeof text - 1}, {paths[2], text, sizeof text - 1}, {0}};
    const trp_file_reader reader = memory_file_reader(files);
    trp_asset *asset = import_bytes(
        "hero.bvh", text, sizeof text - 1,
        TRP_DESC(trp_import_desc, .file_reader = &reader, .clip_files = paths, .clip_file_count = TRP_COUNT_OF(paths)));
    for (uint32_t i = 0; i < TRP_COUNT_OF(names); i++)
        assert_string_equal(trp_asset_clip(asset, 1 + i)->name, names[i]);
    trp_asset_destroy(asset);
}

TEST(morphs_bind_by_name)
{
    puppet *hero = export_body(&(exporter){0}, false), *mover = export_body(&(exporter){.prefix = "other:"}, false);
    hero->reach = mover->reach = 1;
    mover->morph_prefix = "shapes.";
    add_track(mover, "other:Leg",
              (puppet_track){.path = TRP_PATH_MORPH, .key_count = 2, (const float[]){0, 1}, (const float[]){0, 1}});
    trp_asset *asset = import_puppets(hero, mover, NULL);
    assert_near(nearest_vertex_at(asset, 0, 0.25F, (trp_vec3){1.1F, 0.75F, 0}), 0, 1e-3);
    trp_asset_destroy(asset);
    free(hero);
    free(mover);
}

TEST(unnamed_joints_bind_only_between_equal_trees)
{
    puppet *hero = export_body(&(exporter){0}, false), *mover = export_body(&(exporter){0}, true);
    for (uint32_t i = 0; i < hero->joint_count; i++)
        hero->joints[i].name[0] = mover->joints[i].name[0] = '\0';
    trp_asset *asset = import_puppets(hero, mover, NULL);
    assert_vec3_near(joint_position_at(asset, 0, 1, "#0"), 1, 0.8, 2, 1e-3);
    trp_asset_destroy(asset);
    mover->joints[4].parent = 1;
    assert_fails(refuse_puppets(hero, mover, NULL, ERR), TRP_ERR_NOT_FOUND, "none of its tracks");
    free(hero);
    free(mover);
}

static trp_asset *import_files(const memory_file *files, const char *const *clip_files, uint32_t count)
{
    const trp_file_reader reader = memory_file_reader(files);
    return import_bytes(
        files[0].path, files[0].bytes, files[0].size,
        TRP_DESC(trp_import_desc, PRECISE, .file_reader = &reader, .clip_files = clip_files, .clip_file_count = count));
}

TEST(a_bvh_in_centimetres_binds_to_a_character_in_metres)
{
    static const char bvh[] = "HIERARCHY ROOT Hips { OFFSET 0 100 0 CHANNELS 3 Xposition Yposition Zposition\n"
                              "JOINT Spine { OFFSET 0 40 5 CHANNELS 1 Zrotation\n"
                              "JOINT Arm { OFFSET 20 10 0 CHANNELS 1 Zrotation End Site { OFFSET 50 0 10 } } }\n"
                              "JOINT Leg { OFFSET 10 -50 0 CHANNELS 1 Zrotation End Site { OFFSET 0 -50 0 } } }\n"
                              "MOTION\nFrames: 2\nFrame Time: 0.5\n0 100 0 0 0 0\n0 100 300 90 0 0\n";
    puppet *hero = export_body(&(exporter){.prefix = "mixamorig:", .armature_scale = 0.01F}, false);
    memory_file files[4] = {[2] = {"a.b/walk.take.bvh", bvh, sizeof bvh - 1}};
    write_puppet(hero, "hero.gltf", files);
    trp_asset *asset = import_files(files, &files[2].path, 1);
    assert_string_equal(trp_asset_clip(asset, 0)->name, "walk.take");
    assert_vec3_near(joint_position_at(asset, 0, 0.5F, "mixamorig:Hand"), -0.1, 2.1, 3.15, 1e-4);
    assert_true(has_warning(asset, "100 times as long"));
    trp_asset_destroy(asset);
    free(hero);
}

/* A hip, a knee that ignores its parent's scale, and a foot. The knee turns about Z, and the hip may scale. */
static memory_file write_fbx(char *text, size_t capacity, const char *path, const char *knee_properties,
                             const char *hip_scales, const char *knee_angles)
{
    static const char curve[] = " AnimationCurve: %d, \"AnimCurve::\", \"\" {\n  KeyTime: *2 { a: 0,46186158000 }\n"
                                "  KeyValueFloat: *2 { a: %s }\n  KeyAttrFlags: *1 { a: 4 }\n"
                                "  KeyAttrDataFloat: *4 { a: 0,0,0,0 }\n  KeyAttrRefCount: *1 { a: 2 }\n }\n";
    char curves[2][400];
    snprintf(curves[0], sizeof curves[0], curve, 31, knee_angles);
    snprintf(curves[1], sizeof curves[1], curve, 32, hip_scales);
    const int size = snprintf(
        text, capacity,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Properties70: {\n  P: \"UnitScaleFactor\", \"double\", \"\", \"\",100\n }\n}\nObjects: {\n"
        " Model: 1, \"Model::hip\", \"LimbNode\" {\n }\n"
        " Model: 2, \"Model::knee\", \"LimbNode\" {\n  Properties70: {\n"
        "   P: \"Lcl Translation\", \"\", \"\", \"A\",1,0,0\n   P: \"InheritType\", \"enum\", \"\", \"\",2\n%s  }\n }\n"
        " Model: 3, \"Model::foot\", \"LimbNode\" {\n  Properties70: {\n"
        "   P: \"Lcl Translation\", \"\", \"\", \"A\",1,0,0\n  }\n }\n"
        " AnimationStack: 10, \"AnimStack::take\", \"\" {\n  Properties70: {\n"
        "   P: \"LocalStop\", \"KTime\", \"\", \"\",46186158000\n  }\n }\n"
        " AnimationLayer: 11, \"AnimLayer::\", \"\" {\n }\n"
        " AnimationCurveNode: 21, \"AnimCurveNode::R\", \"\" {\n }\n"
        " AnimationCurveNode: 22, \"AnimCurveNode::S\", \"\" {\n }\n%s%s}\n"
        "Connections: {\n C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",3,2\n C: \"OO\",11,10\n C: \"OO\",21,11\n"
        " C: \"OO\",22,11\n C: \"OP\",21,2, \"Lcl Rotation\"\n C: \"OP\",22,1, \"Lcl Scaling\"\n"
        " C: \"OP\",31,21, \"d|Z\"\n C: \"OP\",32,22, \"d|X\"\n C: \"OP\",32,22, \"d|Y\"\n C: \"OP\",32,22, "
        "\"d|Z\"\n}\n",
        knee_properties, curves[0], curves[1]);
    require(size > 0 && (size_t)size < capacity, "too much text");
    return (memory_file){path, text, (size_t)size};
}

static void assert_fbx_binds(const char *hero_knee, const char *hero_scales, const char *clip_knee,
                             const char *clip_scales)
{
    char texts[2][4096];
    const memory_file files[3] = {write_fbx(texts[0], sizeof texts[0], "hero.fbx", hero_knee, hero_scales, "0,0"),
                                  write_fbx(texts[1], sizeof texts[1], "kick.fbx", clip_knee, clip_scales, "0,90")};
    trp_asset *alone = import_files(&files[1], NULL, 0), *bound = import_files(files, &files[1].path, 1);
    for (uint32_t step = 0; step <= 2; step++) {
        const trp_mat34 expected = joint_matrix_at(alone, 0, (float)step / 2, "foot");
        const trp_mat34 actual = joint_matrix_at(bound, 1, (float)step / 2, "foot");
        assert_near(matrix_distance(&expected, &actual), 0, 1e-3);
    }
    assert_near(joint_matrix_at(bound, 1, 1, "foot").m[1][0], 1, 1e-3);
    assert_false(has_warning(bound, "kick.fbx"));
    trp_asset_destroy(alone);
    trp_asset_destroy(bound);
}

TEST(an_fbx_clip_binds_whatever_pivots_either_file_has)
{
    static const char pivot[] = "   P: \"RotationPivot\", \"Vector3D\", \"\", \"\",0.2,0.1,0\n";
    assert_fbx_binds(pivot, "1,1", "", "1,1");
    assert_fbx_binds("", "1,1", pivot, "1,1");
    assert_fbx_binds(pivot, "1,1", pivot, "1,1");
}

TEST(a_helper_joint_may_be_in_either_file)
{
    assert_fbx_binds("", "1,2", "", "1,1");
    assert_fbx_binds("", "1,1", "", "1,3");
    assert_fbx_binds("", "1,2", "", "1,3");
}

static memory_file save_as(const char *path, trp_asset *asset, trp_arena *arena)
{
    trp_bytes bytes;
    assert_ok(trp_asset_encode(asset, arena, &bytes, ERR));
    trp_asset_destroy(asset);
    return (memory_file){path, bytes.data, bytes.size};
}

TEST(baked_files_serve_as_the_character_and_as_clips)
{
    trp_arena arena = trp_arena_make(NULL);
    puppet *hero = export_body(&(exporter){0}, true), *mover = export_body(&(exporter){.armature_scale = 0.01F}, true);
    const trp_import_desc *precise = TRP_DESC(trp_import_desc, .max_error_m = 2e-5F);
    const memory_file files[3] = {save_as("hero.troupe", import_puppets(hero, NULL, precise), &arena),
                                  save_as("take.troupe", import_puppets(mover, NULL, precise), &arena)};
    trp_asset *asset = import_files(files, &files[1].path, 1);
    assert_string_equal(trp_asset_clip(asset, 0)->name, "take");
    assert_string_equal(trp_asset_clip(asset, 1)->name, "take.2");
    assert_true(has_warning(asset, "there is already a clip named 'take'"));
    assert_plays_as(asset, 0, hero);
    assert_plays_as(asset, 1, hero);

    const memory_file once = save_as("", asset, &arena),
                      again = save_as("", import_files(files, &files[1].path, 1), &arena);
    assert_int_equal(once.size, again.size);
    assert_memory_equal(once.bytes, again.bytes, once.size);

    const trp_file_reader reader = memory_file_reader(files);
    import_starved(
        files[0].path, files[0].bytes, files[0].size,
        TRP_DESC(trp_import_desc, .file_reader = &reader, .clip_files = &files[1].path, .clip_file_count = 1));
    assert_fails(try_import(files[0].path, files[0].bytes, files[0].size,
                            TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION), ERR),
                 TRP_ERR_UNSUPPORTED, "it is baked");
    trp_arena_free(&arena);
    free(hero);
    free(mover);
}

TEST(a_baked_file_of_clips_tells_only_of_what_is_lost)
{
    trp_arena arena = trp_arena_make(NULL);
    puppet *hero = export_body(&(exporter){0}, false), *mover = export_body(&(exporter){0}, true);
    add_joint(mover, "Cape", "Spine", (trp_vec3){2e-21F, 0, -1});
    trp_asset *take = import_puppets(mover, NULL, NULL);
    take->clips[0].info.mode = TRP_PLAY_CLAMP;
    const memory_file files[3] = {save_as("hero.troupe", import_puppets(hero, NULL, NULL), &arena),
                                  save_as("take.troupe", take, &arena)};
    trp_asset *asset = import_files(files, &files[1].path, 1);
    assert_false(has_warning(asset, "bind to nothing"));
    assert_true(has_warning(asset, "is left behind, so it loops"));
    const trp_joint_pair misspelt = {"swrod", "Hand"};
    assert_fails(try_import(files[0].path, files[0].bytes, files[0].size,
                            TRP_DESC(trp_import_desc, .attachments = &misspelt, .attachment_count = 1), ERR),
                 TRP_ERR_NOT_FOUND, "a node named 'swrod'");
    trp_asset_destroy(asset);
    trp_arena_free(&arena);
    free(hero);
    free(mover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_exporter_binds_to_every_other),
        cmocka_unit_test(the_clip_files_rest_pose_does_not_matter),
        cmocka_unit_test(a_moving_ancestor_that_the_character_lacks_still_moves_it),
        cmocka_unit_test(what_binds_to_nothing_is_listed_and_nothing_at_all_is_an_error),
        cmocka_unit_test(numbers_that_a_converter_gave_every_joint_are_ignored),
        cmocka_unit_test(clips_of_one_name_take_the_least_free_numbers),
        cmocka_unit_test(morphs_bind_by_name),
        cmocka_unit_test(unnamed_joints_bind_only_between_equal_trees),
        cmocka_unit_test(a_bvh_in_centimetres_binds_to_a_character_in_metres),
        cmocka_unit_test(an_fbx_clip_binds_whatever_pivots_either_file_has),
        cmocka_unit_test(a_helper_joint_may_be_in_either_file),
        cmocka_unit_test(baked_files_serve_as_the_character_and_as_clips),
        cmocka_unit_test(a_baked_file_of_clips_tells_only_of_what_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
