#include "asset/posing.h"

static trp_status wear(const trp_asset *body, const trp_asset *part, const char *joint,
                       const trp_joint_pair *attachment, trp_asset **composed, trp_error *err)
{
    return trp_asset_compose(body,
                             TRP_DESC(trp_compose_desc, .parts = &(trp_part){part, joint}, .part_count = 1,
                                      .attachments = attachment, .attachment_count = attachment != NULL),
                             composed, err);
}

/* `shift` is how far the prop's file is moved to bring its chosen origin to the joint. */
static void assert_on_joint(const trp_asset *composed, const trp_asset *prop, const char *joint, float joint_scale,
                            trp_vec3 shift)
{
    trp_vec3 worn[WARDROBE_VERTICES];
    trp_pose *pose = pose_in_a_fade(composed, 0, TRP_KERNEL_FASTEST);
    skin_mesh(composed, pose, 1, false, worn);
    const trp_mat34 *holder = &trp_pose_model(pose)[trp_asset_find_joint(composed, joint)];
    trp_pose *alone = NULL;
    trp_vec3 in_its_file[WARDROBE_VERTICES];
    assert_ok(trp_pose_create(prop, NULL, &alone, ERR));
    skin_mesh(prop, alone, 0, false, in_its_file);
    for (uint32_t i = 0; i < WARDROBE_VERTICES; i++) {
        const trp_vec3 in_joint = trp_vec3_scale(trp_vec3_add(in_its_file[i], shift), 1 / joint_scale);
        assert_near(trp_vec3_distance(worn[i], trp_mat34_point(holder, in_joint)), 0, 1e-5);
    }
    trp_pose_destroy(alone);
    trp_pose_destroy(pose);
}

TEST(parts_of_one_name_take_its_attachments_in_turn)
{
    trp_asset *body = wardrobe_library(1), *prop = wardrobe_prop(1), *composed = NULL;
    const trp_part parts[] = {{prop, NULL}, {prop, NULL}, {prop, NULL}};
    const trp_joint_pair hands[] = {{"prop", "j5"}, {"prop", "j9"}};
    trp_compose_desc desc = {sizeof desc, .parts = parts, .part_count = 1, .attachments = hands, .attachment_count = 2};
    assert_fails(trp_asset_compose(body, &desc, &composed, ERR), TRP_ERR_NOT_FOUND, "'prop' left to attach to 'j9'");
    desc.part_count = 3;
    assert_ok(trp_asset_compose(body, &desc, &composed, ERR));
    for (uint32_t i = 0; i < 3; i++) {
        const trp_joint *node = trp_asset_joint(composed, trp_asset_mesh(composed, 1 + i)->joint);
        assert_string_equal(trp_asset_joint(composed, node->parent)->name, i == 0 ? "j5" : "j9");
    }
    trp_asset_destroy(composed);
    trp_asset_destroy(prop);
    trp_asset_destroy(body);
}

TEST(capes_whose_bones_share_names_each_keep_their_springs)
{
    trp_asset *body = wardrobe_body(1, 1, true), *cape = wardrobe_armour(1), *composed = NULL;
    const trp_spring spring = {.joint = "cape22"};
    const trp_collider collider = {.joint = "j3", .to = {0, 0.5F, 0}, .radius = 0.25F};
    assert_ok(trp_asset_edit(
        cape,
        TRP_DESC(trp_edit_desc, .springs = &spring, .spring_count = 1, .colliders = &collider, .collider_count = 1),
        ERR));
    const trp_part parts[] = {{cape, NULL}, {cape, NULL}};
    assert_ok(trp_asset_compose(body, TRP_DESC(trp_compose_desc, .parts = parts, .part_count = 2), &composed, ERR));
    const uint32_t first = trp_asset_find_joint(composed, composed->body.springs[0].joint);
    const uint32_t second = trp_asset_find_joint(composed, composed->body.springs[1].joint);
    assert_true(first != second && first != TRP_NONE);
    assert_string_equal(trp_asset_joint(composed, second)->name, "2:cape22");

    /* This body's joints are in centimetres. */
    assert_vec3_near(composed->body.colliders[0].to, 0, 50, 0, 1e-2);
    assert_near(composed->body.colliders[0].radius, 25, 1e-2);
    trp_asset_destroy(composed);
    trp_asset_destroy(cape);
    trp_asset_destroy(body);
}

TEST(a_rigid_part_follows_its_joint_and_the_body_moves_as_before)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        trp_asset *body = wardrobe_library(seed), *prop = wardrobe_prop(seed), *composed = NULL;
        const char *joint = seed % 2 ? "j5" : "j29"; /* which moved nothing before */
        assert_ok(wear(body, prop, joint, NULL, &composed, ERR));
        assert_on_joint(composed, prop, joint, 1, (trp_vec3){0, 0, 0});
        assert_same_skin(composed, 0, 0, body, 1);
        assert_true(trp_asset_find_joint(composed, "prop") >= composed->drawn_joint_count);
        assert_ptr_equal(trp_asset_mesh(composed, 1)->positions, trp_asset_mesh(prop, 0)->positions);
        trp_asset_destroy(composed);

        assert_ok(wear(body, prop, NULL, &(trp_joint_pair){"prop", joint}, &composed, ERR));
        assert_on_joint(composed, prop, joint, 1, trp_vec3_scale(prop->joints[0].rest.translation, -1));
        trp_asset_destroy(composed);
        trp_asset_destroy(prop);
        trp_asset_destroy(body);
    }
}

TEST(the_kernels_vertices_are_borrowed_and_follow_the_renumbered_morphs)
{
    trp_asset *body = wardrobe_library(1), *prop = wardrobe_prop(2), *composed = NULL;
    assert_ok(wear(body, prop, "j5", NULL, &composed, ERR));
    assert_ptr_equal(composed->skin_blocks[0].vertices, body->skin_blocks[0].vertices);
    assert_ptr_equal(composed->skin_blocks[1].vertices, prop->skin_blocks[0].vertices);
    assert_ptr_equal(composed->skin_blocks[1].morphs.deltas, prop->skin_blocks[0].morphs.deltas);

    float weights[64] = {0};
    weights[body->info.morph_count] = 0.5F;
    weights[body->info.morph_count + 1] = 1;
    trp_pose *pose = pose_in_a_fade(composed, 0, TRP_KERNEL_FASTEST);
    trp_vec3 skinned[2][WARDROBE_VERTICES];
    for (trp_kernel kernel = TRP_KERNEL_FASTEST; kernel <= TRP_KERNEL_REFERENCE; kernel++)
        assert_ok(trp_skin(composed,
                           TRP_DESC(trp_skin_desc, .mesh = 1, .palette = trp_pose_palette(pose),
                                    .morph_weights = weights, .positions = skinned[kernel], .kernel = kernel),
                           ERR));
    for (uint32_t i = 0; i < WARDROBE_VERTICES; i++)
        assert_near(trp_vec3_distance(skinned[0][i], skinned[1][i]), 0, 1e-5);
    trp_pose_destroy(pose);
    trp_asset_destroy(composed);
    trp_asset_destroy(prop);
    trp_asset_destroy(body);
}

TEST(a_rigid_part_keeps_its_size_on_a_scaled_skeleton)
{
    trp_asset *library = wardrobe_library(1), *body = wardrobe_body(1, 1, true), *prop = wardrobe_prop(1),
              *composed = NULL;
    trp_asset *playing = with_library(body, library);
    assert_ok(wear(playing, prop, "j7", NULL, &composed, ERR));
    assert_on_joint(composed, prop, "rig:j7", 0.01F, (trp_vec3){0, 0, 0});
    trp_asset *const all[] = {composed, playing, prop, body, library};
    for (size_t i = 0; i < TRP_COUNT_OF(all); i++)
        trp_asset_destroy(all[i]);
}

TEST(a_skinned_part_binds_by_name_and_shares_the_palette)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        trp_asset *body = wardrobe_library(seed), *armour = wardrobe_body(seed, 1, seed % 2), *composed = NULL;
        assert_ok(wear(body, armour, NULL, NULL, &composed, ERR));
        assert_same_skin(composed, 0, 1, body, 1);
        assert_int_equal(composed->info.palette_count, body->info.palette_count);
        assert_int_equal(composed->info.material_count, 1);
        trp_asset_destroy(composed);
        trp_asset_destroy(armour);
        trp_asset_destroy(body);
    }
}

TEST(a_parts_own_bones_join_the_skeleton_in_depth_first_order)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        const outfit pieces = wardrobe_outfit(seed);
        const trp_asset *asset = pieces.composed;
        assert_true(trp_asset_find_joint(asset, "cape26") < asset->drawn_joint_count);
        for (uint32_t i = 1; i < asset->drawn_joint_count; i++) {
            uint32_t above = i - 1;
            while (above != TRP_NONE && above != asset->joints[i].parent)
                above = asset->joints[above].parent;
            assert_int_equal(above, asset->joints[i].parent);
        }
        assert_same_skin(asset, 0, 0, pieces.library, 1.3F);
        destroy_outfit(&pieces);
    }
}

TEST(mistakes_are_named)
{
    trp_asset *body = wardrobe_library(1), *prop = wardrobe_prop(1), *armour = wardrobe_body(1, 1, false),
              *composed = NULL;
    assert_fails(wear(body, prop, "hand", NULL, &composed, ERR), TRP_ERR_NOT_FOUND,
                 "parts[0]: there is no joint named 'hand'");
    assert_fails(wear(body, prop, NULL, &(trp_joint_pair){"axe", "j1"}, &composed, ERR), TRP_ERR_NOT_FOUND, "'axe'");
    assert_fails(wear(body, NULL, NULL, NULL, &composed, ERR), TRP_ERR_ARGUMENT, "parts[0]");
    for (uint32_t i = 0; i < armour->info.joint_count; i++)
        armour->joints[i].name = "other";
    assert_fails(wear(body, armour, NULL, NULL, &composed, ERR), TRP_ERR_NOT_FOUND, "none of the joints");
    armour->info.mesh_count = 0;
    assert_fails(wear(body, armour, NULL, NULL, &composed, ERR), TRP_ERR_NOT_FOUND, "no meshes");
    assert_null(composed);

    assert_ok(wear(body, prop, NULL, NULL, &composed, ERR));
    assert_non_null(strstr(trp_asset_warning(composed, 0), "'prop' follows no joint"));
    trp_asset *const all[] = {composed, armour, prop, body};
    for (size_t i = 0; i < TRP_COUNT_OF(all); i++)
        trp_asset_destroy(all[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_of_one_name_take_its_attachments_in_turn),
        cmocka_unit_test(capes_whose_bones_share_names_each_keep_their_springs),
        cmocka_unit_test(a_rigid_part_follows_its_joint_and_the_body_moves_as_before),
        cmocka_unit_test(the_kernels_vertices_are_borrowed_and_follow_the_renumbered_morphs),
        cmocka_unit_test(a_rigid_part_keeps_its_size_on_a_scaled_skeleton),
        cmocka_unit_test(a_skinned_part_binds_by_name_and_shares_the_palette),
        cmocka_unit_test(a_parts_own_bones_join_the_skeleton_in_depth_first_order),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
