/* Finding which joint is which part of a humanoid. */
#include <stdio.h>

#include "asset/file/troupe_file.h"
#include "stick_figure.h"
#include "support/random.h"

enum {
    TANGLES = 300
};

static const char *joint_of(const trp_asset *asset, const char *part)
{
    for (uint32_t i = 0; trp_asset_joint(asset, i); i++) {
        if (trp_asset_joint(asset, i)->part && strcmp(trp_asset_joint(asset, i)->part, part) == 0)
            return trp_asset_joint(asset, i)->name;
    }
    return "";
}

TEST(fingers_are_told_apart_by_where_they_start)
{
    static const trp_vec3 starts[] = {
        {0.88F, 1.5F, -0.04F}, {0.9F, 1.5F, 0.02F}, {0.83F, 1.49F, 0.03F}, {0.89F, 1.5F, -0.02F}, {0.9F, 1.5F, 0}};
    puppet *hero = new_body("");
    for (uint32_t i = 0; i < 15; i++) {
        char name[16], parent[16];
        snprintf(name, sizeof name, "f%u.%%s", i);
        snprintf(parent, sizeof parent, "f%u.%%s", i - 1);
        const trp_vec3 place = trp_vec3_add(starts[i / 3], trp_vec3_scale(X, 0.03F * (float)(i % 3)));
        add_bone(hero, &(bone){name, i % 3 ? parent : "hand.%s", place, {0, 0, 0}});
    }
    trp_asset *asset = retarget(hero, NULL);
    assert_string_equal(joint_of(asset, "LeftThumb1"), "f6.L");
    assert_string_equal(joint_of(asset, "RightIndex2"), "f4.R");
    assert_string_equal(joint_of(asset, "LeftMiddle3"), "f14.L");
    assert_string_equal(joint_of(asset, "RightLittle1"), "f0.R");
    assert_true(has_warning(asset, "LeftRing1 is 'f9.L'"));
    trp_asset_destroy(asset);
}

TEST(a_long_clavicle_and_a_weapon_are_no_part_of_the_arm)
{
    puppet *hero = new_body("arm.%s forearm.%s hand.%s");
    add_bone(hero, &(bone){"a.%s", "chest", {0, 1.3F, 0}, {0.2F, 0.2F, 0}});
    add_bone(hero, &(bone){"b.%s", "a.%s", {0.2F, 1.5F, 0}, {0.3F, 0, 0}});
    add_bone(hero, &(bone){"c.%s", "b.%s", {0.5F, 1.5F, 0}, {0.25F, 0, 0}});
    add_bone(hero, &(bone){"d.%s", "c.%s", {0.75F, 1.5F, 0}, {0.1F, 0, 0}});
    add_bone(hero, &(bone){"axe", "d.R", {-0.8F, 1.5F, 0}, {0, 0, 1}});
    bind_skin(hero);
    trp_asset *asset = retarget(hero, NULL);
    assert_string_equal(joint_of(asset, "RightClavicle"), "a.R");
    assert_string_equal(joint_of(asset, "RightHand"), "d.R");
    trp_asset_destroy(asset);
}

TEST(sides_that_are_named_the_wrong_way_round_are_swapped)
{
    puppet *hero = new_body("");
    for (uint32_t j = 5; j < hero->joint_count; j++)
        strchr(hero->joints[j].name, '.')[1] = j % 2 ? 'R' : 'L';
    bind_skin(hero);
    trp_asset *asset = retarget(hero, new_actor());
    assert_ends_as(asset, "foot.R", "foot.L", 2e-3F);
    assert_true(has_warning(asset, "the sides are swapped"));
    trp_asset_destroy(asset);
}

TEST(a_vrm_states_its_parts_and_version_0_is_turned_round)
{
    static const char *const extensions[] = {
        "'VRM':{'humanoid':{'humanBones':[{'bone':'leftUpperArm','node':5},{'bone':'rightUpperArm','node':6},"
        "{'bone':'head','node':4},{'bone':'jaw','node':-1},{'bone':'neck','node':99}]}}",
        "'VRMC_vrm':{'humanoid':{'humanBones':{'leftUpperArm':{'node':5},'rightUpperArm':{'node':6},'head':{'node':4},"
        "'neck':{'node':99}}}}"};
    for (uint32_t version = 0; version < 2; version++) {
        puppet *hero = new_body("");
        forget_names(hero);
        hero->extensions = extensions[version];
        hero->joints[0].rest.rotation = degrees_about(0, 1, 0, version == 0 ? 180 : 0);
        trp_asset *asset = import_puppets(hero, NULL, NULL);
        assert_string_equal(joint_of(asset, "LeftUpperArm"), "n5");
        assert_string_equal(joint_of(asset, "RightFoot"), "n16");
        assert_vec3_near(joint_position_at(asset, TRP_NONE, 0, "n5"), 0.2, 1.5, 0, 1e-5);
        assert_false(has_warning(asset, "LeftUpperArm is"));
        assert_true(has_warning(asset, "part 'neck' is no node"));
        trp_asset_destroy(asset);

        /* A clip that was made on its joints goes forwards too. */
        puppet *mover = new_body("");
        forget_names(mover);
        mover->joints[0].rest = hero->joints[0].rest;
        add_slide(mover, "n1", Y, trp_vec3_add(Y, Z));
        asset = import_puppets(hero, mover, NULL);
        assert_vec3_near(joint_position_at(asset, 0, 1, "n5"), 0.2, 1.5, 1, 2e-3);
        trp_asset_destroy(asset);
        free(hero);
        free(mover);
    }
}

TEST(a_baked_character_is_found_by_its_skin_and_keeps_its_parts)
{
    puppet *hero = new_body(""), *actor = new_actor();
    bind_skin(hero);
    forget_names(hero);
    trp_asset *asset = import_puppets(hero, NULL, NULL);
    assert_string_equal(joint_of(asset, "Head"), "");
    memory_file files[3] = {0};
    write_puppet(actor, "jump.gltf", files);
    const trp_file_reader reader = memory_file_reader(files);
    for (uint32_t pass = 0; pass < 2; pass++) {
        trp_arena arena = trp_arena_make(NULL);
        trp_bytes bytes;
        assert_ok(trp_asset_encode(asset, &arena, &bytes, ERR));
        trp_asset_destroy(asset);
        asset = import_bytes("hero.troupe", bytes.data, bytes.size,
                             pass ? NULL
                                  : TRP_DESC(trp_import_desc, RETARGET, .file_reader = &reader,
                                             .clip_files = &files[0].path, .clip_file_count = 1));
        trp_arena_free(&arena);
        assert_string_equal(joint_of(asset, "LeftHand"), "n9");
        assert_ends_as(asset, "n9", "hand.L", 2e-3F);
    }
    trp_asset_destroy(asset);
    free(actor);
    free(hero);
}

TEST(what_is_no_humanoid_is_refused_with_the_cause)
{
    puppet *armless = new_body("arm.%s forearm.%s hand.%s"), *actor = new_actor();
    add_slide(armless, "hips", Y, X);
    assert_fails(refuse_puppets(armless, actor, TRP_DESC(trp_import_desc, RETARGET), ERR), TRP_ERR_NOT_FOUND,
                 "the character to retarget to: it has no two arms");
    assert_fails(refuse_puppets(actor, armless, TRP_DESC(trp_import_desc, RETARGET), ERR), TRP_ERR_NOT_FOUND,
                 "jump.gltf: it has no two arms");
    free(actor);
    trp_asset *asset = retarget(armless, NULL);
    assert_true(has_warning(asset, "clips cannot be retargeted to it"));
    trp_asset_destroy(asset);
}

TEST(any_tangle_of_joints_is_retargeted_or_refused)
{
    uint32_t retargeted = 0;
    for (uint32_t seed = 0; seed < TANGLES; seed++) {
        rng r = {seed};
        puppet *both[] = {new_body(""), new_actor()}, *p = both[seed % 2];
        if (seed % 3 == 0)
            forget_names(p);
        if (seed % 4 == 0)
            bind_skin(p);
        for (uint32_t change = 0; change <= seed % 7; change++) {
            const uint32_t index = 1 + random_below(&r, p->joint_count - 1), other = random_below(&r, index),
                           kind = random_below(&r, 6);
            puppet_joint *joint = &p->joints[index];
            if (kind < 2)
                joint->parent = kind == 0 ? other : TRP_NONE;
            else if (kind == 2)
                memcpy(joint->name, p->joints[other].name, sizeof joint->name);
            else if (kind == 3)
                joint->rest.rotation = random_rotation(&r);
            else
                *(kind == 4 ? &joint->rest.translation : &joint->rest.scale) =
                    trp_vec3_scale(random_vec3(&r, -1, 1), (float)random_below(&r, 2));
        }
        trp_error err;
        const trp_status status =
            refuse_puppets(both[0], both[1], TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_RETARGET), &err);
        require(status == TRP_OK || status == TRP_ERR_NOT_FOUND, "seed %u: %s", seed, err.message);
        retargeted += status == TRP_OK;
        free(both[0]);
        free(both[1]);
    }
    assert_true(retargeted > TANGLES / 2);
}

TEST(running_out_of_memory_is_clean)
{
    puppet *hero = new_body(""), *actor = new_actor();
    bind_skin(hero);
    forget_names(hero);
    starve_puppets(hero, actor, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_RETARGET));
    free(hero);
    free(actor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fingers_are_told_apart_by_where_they_start),
        cmocka_unit_test(a_long_clavicle_and_a_weapon_are_no_part_of_the_arm),
        cmocka_unit_test(sides_that_are_named_the_wrong_way_round_are_swapped),
        cmocka_unit_test(a_vrm_states_its_parts_and_version_0_is_turned_round),
        cmocka_unit_test(a_baked_character_is_found_by_its_skin_and_keeps_its_parts),
        cmocka_unit_test(what_is_no_humanoid_is_refused_with_the_cause),
        cmocka_unit_test(any_tangle_of_joints_is_retargeted_or_refused),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
