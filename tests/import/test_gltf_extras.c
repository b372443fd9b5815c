/* What a glTF has beside its poses: curves, a VRM's springs, and morphs with sides. */
#include <troupe/troupe.h>

#include "asset/asset.h"
#include "import/samples.h"

/* Accessor 0 is the times 0 and 1, 1 the numbers 2 and 6, 2 two vectors, and 3 a triangle. */
static trp_asset *import_members(const char *members, const trp_import_desc *desc)
{
    static const float data[] = {0, 1, 2, 6, 0, 0, 0, 0, 1};
    sample text = {0}, file;
    sample_printf(&text,
                  "%s,'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
                  "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'SCALAR'},"
                  "{'bufferView':0,'componentType':5126,'count':2,'type':'VEC2'},"
                  "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}]",
                  members);
    write_gltf(&file, text.bytes, data, sizeof data);
    return import_sample(&file, desc);
}

#define POINTER(sampler, path)                                                                                         \
    "{'sampler':" #sampler ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" path "'}}" \
    "}}"

TEST(pointers_become_curves_which_are_cut_with_their_clip)
{
    trp_asset *asset = import_members(
        "'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1},{'input':0,'output':2,'interpolation':'STEP'}],"
        "'channels':[" POINTER(0, "/nodes/0/extras/grip") "," POINTER(1, "/materials/0/offset") "]}]",
        TRP_DESC(trp_import_desc, .cuts = &(trp_clip_cut){"late", .start = 0.5, .end = 1}, .cut_count = 1));
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .start_s = 0.25F, .flags = TRP_PLAY_CUT), ERR));
    float grip, offset;
    assert_ok(trp_animator_get_curve(animator, 0, "grip", &grip, ERR));
    assert_ok(trp_animator_get_curve(animator, 0, "/materials/0/offset/1", &offset, ERR));
    assert_near(grip, 5, 1e-5);
    assert_near(offset, 1, 0);
    assert_int_equal(trp_asset_clip(asset, 0)->curve_count, 3);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

#define HAIR \
    "'nodes':[{'name':'head','children':[1]},{'name':'hair','children':[2]},{'name':'tip','translation':[0.2,0,0]}],"

/* The hair falls from level onto a ball, whose middle is 0.2 m below its root and 0.01 m ahead. */
TEST(a_vrms_hair_falls_and_rests_on_its_collider_in_both_versions)
{
    static const char *const VERSIONS[] = {
        HAIR "'extensions':{'VRMC_springBone':{'colliders':[{'node':0,'shape':{'capsule':{'offset':[0,-0.2,0.01],'tail'"
             ":[0,-0.5,0.01],'radius':0.08}}}],"
             "'colliderGroups':[{'colliders':[0]}],'springs':[{'colliderGroups':[0],'joints':[{'node':1,'stiffness':0,'"
             "gravityPower':0.2,'hitRadius':0.02},{'node':2}]}]}}",
        HAIR "'extensions':{'VRM':{'secondaryAnimation':{'colliderGroups':[{'node':0,'colliders':[{'offset':{'x':0,'y':"
             "-0.2,'z':0.01},'radius':0.08}]}],"
             "'boneGroups':[{'colliderGroups':[0],'bones':[1],'center':-1,'stiffiness':0,'gravityPower':0.2,'"
             "gravityDir':{'x':0,'y':-1,'z':0},'hitRadius':0.02}]}}}"};
    for (uint32_t i = 0; i < 2; i++) {
        trp_asset *asset = import_members(VERSIONS[i], NULL);
        assert_vec3_near(asset->body.colliders->from, 0, -0.2, 0.01, 1e-6);
        trp_pose *pose = pose_at(asset, TRP_NONE, 0), *rest = pose_at(asset, TRP_NONE, 0);
        for (uint32_t frame = 0; frame < 240; frame++) {
            assert_ok(trp_pose_blend(pose, TRP_DESC(trp_blend_desc, .source = rest), 1, ERR));
            assert_ok(trp_pose_swing(pose, TRP_DESC(trp_swing_desc, .step = TRP_TICKS_PER_SECOND / 60), 1, ERR));
        }
        const trp_vec3 tip = trp_mat34_column(&trp_pose_model(pose)[trp_asset_find_joint(asset, "tip")], 3);
        assert_near(trp_vec3_length(tip), 0.2, 1e-5);
        assert_near(trp_vec3_distance(tip, asset->body.colliders->from), 0.1, 0.002);
        trp_pose_destroy(pose);
        trp_pose_destroy(rest);
        trp_asset_destroy(asset);
    }
}

TEST(a_mirror_winks_with_the_other_eye)
{
    trp_asset *asset =
        import_members("'nodes':[{'mesh':0},{'name':'a_l'},{'name':'a_r'}],'meshes':[{'extras':{'targetNames':['"
                       "blinkLeft','blinkRight']},"
                       "'primitives':[{'attributes':{'POSITION':3},'targets':[{'POSITION':3},{'POSITION':3}]}]}],"
                       "'animations':[{'name':'wink','samplers':[{'input':0,'output':0}],'channels':[" POINTER(
                           0, "/nodes/0/weights/0") "]}]",
                       TRP_DESC(trp_import_desc,
                                .edit = TRP_DESC(trp_edit_desc, .clips = &(trp_clip_edit){"other", .mirror_of = "wink"},
                                                 .clip_count = 1)));
    trp_pose *pose = pose_at(asset, 1, 0.5F);
    assert_near(trp_pose_morphs(pose)[0], 0, 0);
    assert_near(trp_pose_morphs(pose)[1], 0.5, 1e-3);
    trp_pose_destroy(pose);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pointers_become_curves_which_are_cut_with_their_clip),
        cmocka_unit_test(a_vrms_hair_falls_and_rests_on_its_collider_in_both_versions),
        cmocka_unit_test(a_mirror_winks_with_the_other_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
