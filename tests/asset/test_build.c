/* Assets made from plain arrays. */
#include <troupe/troupe.h>

#include "asset/file/troupe_file.h"
#include "support/counting_allocator.h"
#include "support/test.h"

#define TOLERANCE 2e-4

/* An arm that hangs from the origin up the Y axis, a metre to each bone. Children come before their parents. */
enum {
    HAND,
    SHOULDER,
    ELBOW
};

/* Its descriptor points into it, so a test may change anything before it builds. */
typedef struct arm {
    trp_bone bones[3];
    float turn_times[2], turns[8], slide_times[4], slides[12], sizes[9];
    trp_track tracks[3];
    trp_clip_desc clip;
    trp_vec3 positions[3];
    uint32_t indices[3];
    uint16_t vertex_bones[15];
    float weights[15];
    trp_image image;
    trp_mesh_desc meshes[2];
    trp_build_desc desc;
} arm;

static void make_arm(arm *a)
{
    *a = (arm){.bones = {{"hand", ELBOW, .rest.translation.y = 1},
                         {"shoulder", .parent = TRP_NONE},
                         {"elbow", SHOULDER, .rest.translation.y = 1}},
               .turn_times = {0, 2},
               .turns = {0, 0, 0, 5, 0, 0, -1, -1}, /* a quarter turn about Z, at odd lengths and signs */
               .slide_times = {0.5F, 1.5F, 1.5F, 1.75F},
               .slides = {0, 0, 1, 0, 0, 2, 0, 0, 7, 0, 0, 8},
               .sizes = {1, 1, 1, 2, 2, 2, 3, 3, 3},
               .tracks = {{ELBOW, TRP_TRACK_ROTATION, 2, 0, a->turn_times, a->turns},
                          {SHOULDER, TRP_TRACK_TRANSLATION, 4, 0, a->slide_times, a->slides},
                          {HAND, TRP_TRACK_SCALE, 3, 1, NULL, a->sizes}},
               .clip = {sizeof a->clip, 3, a->tracks, "bend", 2},
               .positions = {{0, 0, 0}, {1, 1, 0}, {0, 2, 0}},
               .indices = {0, 1, 2},
               .vertex_bones = {999, 0, 0, 0, 0, SHOULDER, 0, 0, 0, ELBOW, ELBOW, ELBOW, ELBOW, ELBOW, ELBOW},
               .weights = {0, 0, 0, 0, 0, 2, 0, 0, 0, 6, 1, 1, 1, 1, 1},
               .image = {"skin", 1, 1, (const uint8_t *)"\x10\x20\x30\xFF"},
               .meshes = {{sizeof *a->meshes, 3, 3, 5, "sleeve", a->indices, a->positions, .bones = a->vertex_bones,
                           .weights = a->weights, .color_map = &a->image, .bone = SHOULDER},
                          {sizeof *a->meshes, 3, 3, 0, "blade", a->indices, a->positions, .color_map = &a->image,
                           .color = {1, 0, 0}, .bone = HAND}},
               .desc = {sizeof a->desc, 3, 1, 2, a->bones, .clips = &a->clip, .meshes = a->meshes}};
}

static trp_asset *build(const trp_build_desc *desc)
{
    trp_asset *asset = NULL;
    assert_ok(trp_asset_build(desc, &asset, ERR));
    return asset;
}

typedef struct shown {
    trp_mat34 hand;
    trp_vec3 vertices[3];
} shown;

static shown show(const trp_asset *asset, float time_s, const char *mesh)
{
    trp_animator *animator;
    trp_pose *pose;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    assert_ok(trp_animator_play(
        animator, 0, TRP_DESC(trp_play_desc, .mode = TRP_PLAY_CLAMP, .flags = TRP_PLAY_CUT, .start_s = time_s), ERR));
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    shown result = {.hand = trp_pose_model(pose)[trp_asset_find_joint(asset, "hand")]};
    assert_ok(trp_skin(asset,
                       TRP_DESC(trp_skin_desc, .mesh = trp_asset_find_mesh(asset, mesh),
                                .palette = trp_pose_palette(pose), .positions = result.vertices),
                       ERR));
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    return result;
}

static void assert_arm_moves(const trp_asset *asset)
{
    /* The time, the shoulder's z and the hand's scale. */
    const float expected[][3] = {{0, 1, 1},         {0.3F, 1, 1},      {0.99F, 1.49F, 1}, {1.01F, 1.51F, 2},
                                 {1.49F, 1.99F, 2}, {1.51F, 7.04F, 2}, {1.99F, 8, 2},     {2, 8, 3}};
    for (size_t i = 0; i < TRP_COUNT_OF(expected); i++) {
        const shown now = show(asset, expected[i][0], "sleeve");
        const double angle = expected[i][0] * TRP_PI / 4;
        assert_vec3_near(trp_mat34_column(&now.hand, 3), -sin(angle), 1 + cos(angle), expected[i][1], TOLERANCE);
        assert_near(now.hand.m[2][2], expected[i][2], TOLERANCE);
    }
    const shown end = show(asset, 2, "sleeve");
    assert_vec3_near(end.vertices[0], 0, 0, 8, TOLERANCE);
    assert_vec3_near(end.vertices[1], 0.25, 1.75, 8, TOLERANCE);
    assert_vec3_near(end.vertices[2], -1, 1, 8, TOLERANCE);
}

TEST(tracks_of_their_own_times_play_and_skin_and_survive_a_file)
{
    arm a;
    make_arm(&a);
    trp_asset *asset = build(&a.desc), *loaded = NULL;
    memset(&a, 0, sizeof a);
    assert_arm_moves(asset);
    assert_vec3_near(show(asset, 2, "blade").vertices[0], 5, 1, 8, 10 * TOLERANCE);

    trp_bytes file;
    assert_ok(trp_asset_encode(asset, &asset->arena, &file, ERR));
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    assert_arm_moves(loaded);
    trp_asset_destroy(asset);
    trp_asset_destroy(loaded);
}

TEST(what_is_left_out_is_filled_in)
{
    arm a;
    make_arm(&a);
    a.clip = (trp_clip_desc){sizeof a.clip, 2, .tracks = a.tracks};
    trp_asset *asset = build(&a.desc);
    assert_true(trp_asset_clip(asset, 0)->duration_s == 2);
    assert_string_equal(trp_asset_clip(asset, 0)->name, "#0");
    assert_string_equal(trp_asset_skeleton(asset, 0)->name, "shoulder");
    assert_int_equal(trp_asset_find_joint(asset, "hand"), 2);
    assert_near(trp_asset_get_info(asset)->size_m, sqrt(5), 1e-6);

    const trp_mesh *sleeve = trp_asset_mesh(asset, 0);
    assert_vec3_near(sleeve->normals[1], 0, 0, 1, 1e-6);
    assert_true(sleeve->influence_sets == 2 && sleeve->influences[2].weight[0] == 0.75F);
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 1);
    assert_int_equal(trp_asset_texture(asset, trp_asset_material(asset, 1)->base_color_map.texture)->pixels[1], 0x20);
    assert_true(trp_asset_material(asset, 0)->base_color[1] == 1 && trp_asset_material(asset, 1)->base_color[1] == 0);
    trp_asset_destroy(asset);
}

TEST(frames_whose_times_are_floats_need_no_table_of_times)
{
    float times_s[300], values[300][3] = {0};
    for (uint32_t i = 0; i < 300; i++)
        values[i][0] = times_s[i] = (float)i / 30;
    arm a;
    make_arm(&a);
    a.tracks[0] = (trp_track){HAND, TRP_TRACK_TRANSLATION, 300, 0, times_s, *values};
    a.clip = (trp_clip_desc){sizeof a.clip, 1, .tracks = a.tracks};
    trp_asset *asset = build(&a.desc);
    assert_true(asset->clips[0].info.key_count == 300 && !asset->clips[0].key_phases);
    assert_near(show(asset, 7.77F, "sleeve").hand.m[0][3], 7.77, TOLERANCE);
    trp_asset_destroy(asset);
}

TEST(inverse_binds_follow_their_bones)
{
    arm a;
    make_arm(&a);
    const trp_mat34 inverse_binds[3] = {TRP_MAT34_IDENTITY, TRP_MAT34_IDENTITY, TRP_MAT34_IDENTITY};
    a.desc.inverse_binds = inverse_binds;
    trp_asset *asset = build(&a.desc);
    assert_vec3_near(show(asset, 0, "blade").vertices[1], 1, 3, 1, TOLERANCE);
    trp_asset_destroy(asset);
}

TEST(bones_clips_and_meshes_that_are_built_apart_compose)
{
    arm a;
    make_arm(&a);
    trp_asset *body = build(TRP_DESC(trp_build_desc, .bone_count = 3, .bones = a.bones));
    trp_asset *library =
        build(TRP_DESC(trp_build_desc, .bone_count = 3, .bones = a.bones, .clip_count = 1, .clips = &a.clip));
    trp_asset *sleeve =
        build(TRP_DESC(trp_build_desc, .bone_count = 3, .bones = a.bones, .mesh_count = 1, .meshes = a.meshes));
    a.meshes[1].bone = 0;
    trp_asset *blade = build(TRP_DESC(trp_build_desc, .mesh_count = 1, .meshes = &a.meshes[1])), *whole = NULL;
    const trp_part parts[] = {{sleeve, NULL}, {blade, "hand"}};
    const trp_asset *libraries[] = {library};
    assert_ok(trp_asset_compose(
        body, TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = libraries, .part_count = 2, .parts = parts),
        &whole, ERR));
    assert_arm_moves(whole);
    assert_vec3_near(show(whole, 0, "blade").vertices[1], 1, 3, 1, TOLERANCE);
    trp_asset *const all[] = {whole, body, library, sleeve, blade};
    for (size_t i = 0; i < TRP_COUNT_OF(all); i++)
        trp_asset_destroy(all[i]);
}

#define assert_refused(change, message)                                                 \
    do {                                                                                \
        make_arm(&a);                                                                   \
        a.change;                                                                       \
        assert_fails(trp_asset_build(&a.desc, &asset, ERR), TRP_ERR_ARGUMENT, message); \
    } while (0)

TEST(bad_bones_and_clips_are_named)
{
    arm a;
    trp_asset *asset = NULL;
    assert_refused(desc.bones = NULL, "bones, clips or meshes is NULL");
    assert_refused(bones[ELBOW].parent = 3, "bone 2 'elbow': its parent is 3");
    assert_refused(bones[SHOULDER].parent = HAND, "bone 0 'hand': its parents form a circle");
    assert_refused(bones[HAND].rest.scale.x = NAN, "bone 0 'hand': its rest pose is not finite");
    assert_refused(bones[HAND].rest.scale.x = 1, "bone 0 'hand': its rest pose has a scale of 0");
    assert_refused(bones[ELBOW].name = "\xFF", "not UTF-8");
    assert_refused(clip.struct_size = 0, "clip 0: set struct_size");
    assert_refused(clip.duration_s = -1, "clip 0 'bend': duration_s is -1");
    assert_refused(clip.duration_s = 0, "track 2: it has no times_s");
    assert_refused(clip.duration_s = 1.9, "track 0: key 1 is at 2 s, past the clip's end");
    assert_refused(tracks[1].bone = 3, "clip 0 'bend': track 1: it names bone 3");
    assert_refused(tracks[1].kind = 3, "track 1: kind");
    assert_refused(tracks[1].key_count = 0, "track 1: it needs values");
    assert_refused(tracks[2] = a.tracks[1], "track 2: bone 'shoulder' has a track of this kind already");
    assert_refused(slide_times[2] = 1, "track 1: key 2 is at 1 s, which is out of order");
    assert_refused(slide_times[0] = NAN, "track 1: key 0");
    assert_refused(slides[4] = INFINITY, "track 1: key 1 is not finite");
    assert_refused(turns[3] = 0, "track 0: key 0 is a rotation of length 0");
    assert_null(asset);
}

TEST(bad_meshes_are_named)
{
    arm a;
    trp_asset *asset = NULL;
    assert_refused(meshes[1].struct_size = 8, "mesh 1: its struct_size is 8");
    assert_refused(meshes[1].positions = NULL, "mesh 1 'blade': it needs positions");
    assert_refused(meshes[1].index_count = 2, "mesh 1 'blade': index_count is 2");
    assert_refused(meshes[1].bone = 7, "mesh 1 'blade': it names bone 7");
    assert_refused(meshes[1].color.y = -1, "mesh 1 'blade': its color");
    assert_refused(meshes[0].bones = NULL, "both bones and weights");
    assert_refused(indices[2] = 3, "mesh 0 'sleeve': indices[2] is 3, but there are 3 vertices");
    assert_refused(positions[1].z = NAN, "mesh 0 'sleeve': vertex 1: its position is not finite");
    assert_refused(positions[1].z = 3e38F, "too large");
    assert_refused(weights[0] = 1, "mesh 0 'sleeve': vertex 0: it names bone 999");
    assert_refused(weights[14] = -1, "vertex 2: a weight is -1");
    assert_refused(image.width = 0, "its color_map is 0 x 1");
    assert_null(asset);
}

static trp_status build_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    arm *a = context;
    trp_asset *asset = NULL;
    a->desc.allocator = allocator;
    const trp_status status = trp_asset_build(&a->desc, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(building_survives_exhausted_memory)
{
    arm a;
    make_arm(&a);
    fail_each_allocation(build_with, &a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_of_their_own_times_play_and_skin_and_survive_a_file),
        cmocka_unit_test(what_is_left_out_is_filled_in),
        cmocka_unit_test(frames_whose_times_are_floats_need_no_table_of_times),
        cmocka_unit_test(inverse_binds_follow_their_bones),
        cmocka_unit_test(bones_clips_and_meshes_that_are_built_apart_compose),
        cmocka_unit_test(bad_bones_and_clips_are_named),
        cmocka_unit_test(bad_meshes_are_named),
        cmocka_unit_test(building_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
