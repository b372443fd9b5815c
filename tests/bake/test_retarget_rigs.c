/* Retargeting to and from the odd rigs that people really have. */
#include <stdio.h>

#include "asset/file/troupe_file.h"
#include "puppet.h"

typedef struct bone {
    const char *name, *parent; /* a side takes the place of the %s */
    trp_vec3 place, flesh;     /* on the left, in model space */
} bone;

static const bone BONES[] = {
    {"root", NULL, {0, 0, 0}, {0, 0, 0}},
    {"hips", "root", {0, 1, 0}, {0, 0.1F, 0}},
    {"spine", "hips", {0, 1.1F, 0}, {0, 0.2F, 0}},
    {"chest", "spine", {0, 1.3F, 0}, {0, 0.2F, 0}},
    {"head", "chest", {0, 1.6F, 0}, {0, 0.2F, 0}},
    {"arm.%s", "chest", {0.2F, 1.5F, 0}, {0.3F, 0, 0}},
    {"forearm.%s", "arm.%s", {0.5F, 1.5F, 0}, {0.3F, 0, 0}},
    {"hand.%s", "forearm.%s", {0.8F, 1.5F, 0}, {0.1F, 0, 0}},
    {"thigh.%s", "hips", {0.1F, 0.9F, 0}, {0, -0.4F, 0}},
    {"shin.%s", "thigh.%s", {0.1F, 0.5F, 0}, {0, -0.4F, 0}},
    {"foot.%s", "shin.%s", {0.1F, 0.1F, 0}, {0, -0.1F, 0.2F}},
};

static const trp_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static void add_bone(puppet *p, const bone *b)
{
    for (uint32_t side = 0; side < (strchr(b->name, '%') ? 2U : 1U); side++) {
        char name[48], parent[48];
        snprintf(name, sizeof name, b->name, side ? "R" : "L");
        snprintf(parent, sizeof parent, b->parent ? b->parent : "", side ? "R" : "L");
        const trp_mat34 above = puppet_matrix_at(p, b->parent ? puppet_index(p, parent) : TRP_NONE, 0);
        const trp_vec3 mirror = {side ? -1.0F : 1.0F, 1, 1};
        const trp_vec3 offset = trp_vec3_sub(trp_vec3_mul(b->place, mirror), trp_mat34_column(&above, 3));
        add_joint(p, name, b->parent ? parent : NULL, offset)->flesh = trp_vec3_mul(b->flesh, mirror);
    }
}

static bool lists(const char *names, const char *name)
{
    const char *found = name ? strstr(names, name) : NULL;
    return found && (found == names || found[-1] == ' ');
}

/* The usual bones, but for those named, whose children go to their parents. */
static puppet *new_body(const char *left_out)
{
    puppet *p = new_puppet();
    const char *heir = NULL;
    for (const bone *b = BONES; b < BONES + TRP_COUNT_OF(BONES); b++) {
        const bool orphan = lists(left_out, b->parent);
        heir = orphan ? heir : b->parent;
        if (!lists(left_out, b->name))
            add_bone(p, &(bone){b->name, heir, b->place, b->flesh});
    }
    return p;
}

static void forget_names(puppet *p)
{
    for (uint32_t i = 0; i < p->joint_count; i++)
        snprintf(p->joints[i].name, sizeof p->joints[i].name, "n%u", i);
}

/* From a T-pose it steps a metre, stoops, bends its elbows and its left knee, and rolls its left hand. */
static puppet *new_actor(void)
{
    puppet *p = new_body("");
    add_slide(p, "hips", Y, (trp_vec3){0, 1, 1});
    add_turn(p, "spine", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 30));
    add_turn(p, "forearm.L", TRP_QUAT_IDENTITY, degrees_about(0, 1, 0, -60));
    add_turn(p, "forearm.R", TRP_QUAT_IDENTITY, degrees_about(0, 1, 0, 60));
    add_turn(p, "hand.L", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 80));
    add_turn(p, "thigh.L", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, -40));
    add_turn(p, "shin.L", TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 70));
    return p;
}

#define RETARGET .flags = TRP_IMPORT_RETARGET, .max_error_m = 1e-4F

/* Frees both. */
static trp_asset *retarget(puppet *hero, puppet *actor)
{
    trp_asset *asset = import_puppets(hero, actor, TRP_DESC(trp_import_desc, RETARGET));
    free(hero);
    free(actor);
    return asset;
}

static const char *joint_of(const trp_asset *asset, const char *part)
{
    for (uint32_t i = 0; trp_asset_joint(asset, i); i++) {
        if (trp_asset_joint(asset, i)->part && strcmp(trp_asset_joint(asset, i)->part, part) == 0)
            return trp_asset_joint(asset, i)->name;
    }
    return "";
}

/* The hero's joint ends up placed and turned as the actor's does. */
static void assert_ends_as(const trp_asset *asset, const char *joint, const char *actors, float tolerance)
{
    puppet *actor = new_actor();
    const trp_mat34 wanted = puppet_matrix_at(actor, puppet_index(actor, actors), 1),
                    got = joint_matrix_at(asset, 0, 1, joint);
    assert_near(matrix_distance(&got, &wanted), 0, tolerance);
    free(actor);
}

static trp_vec3 axis_at(const trp_asset *asset, float time_s, const char *joint, trp_vec3 axis)
{
    const trp_mat34 model = joint_matrix_at(asset, 0, time_s, joint);
    return trp_mat34_direction(&model, axis);
}

TEST(feet_that_hang_from_the_root_stay_on_their_shins)
{
    for (uint32_t named = 0; named < 2; named++) {
        puppet *hero = new_body("foot.%s");
        add_bone(hero, &(bone){"knee.%s", "root", {0.1F, 0.5F, 0.5F}, {0, 0, 0}});
        add_bone(hero, &(bone){"foot.%s", "root", {0.1F, 0.1F, 0}, {0, -0.1F, 0.2F}});
        bind_skin(hero);
        if (!named)
            forget_names(hero);
        trp_asset *asset = retarget(hero, new_actor());
        assert_ends_as(asset, named ? "foot.L" : "n17", "foot.L", 2e-3F);
        assert_int_equal(has_warning(asset, "LeftFoot is 'n17'"), !named);
        trp_asset_destroy(asset);
    }
}

TEST(a_spine_beside_the_controls_goes_with_them)
{
    puppet *hero = new_body("");
    for (uint32_t i = 1; i < 4; i++)
        hero->joints[i].flesh = (trp_vec3){0, 0, 0};
    add_bone(hero, &(bone){"DEF-spine", "root", {0, 1, 0}, {0, 0.1F, 0}});
    add_bone(hero, &(bone){"DEF-spine.001", "DEF-spine", {0, 1.1F, 0}, {0, 0.2F, 0}});
    add_bone(hero, &(bone){"DEF-spine.002", "DEF-spine.001", {0, 1.3F, 0}, {0, 0.2F, 0}});
    bind_skin(hero);
    trp_asset *asset = retarget(hero, new_actor());
    assert_ends_as(asset, "DEF-spine", "hips", 2e-3F);
    assert_ends_as(asset, "DEF-spine.002", "chest", 2e-3F);
    trp_asset_destroy(asset);
}

TEST(twist_bones_are_no_elbows_and_share_the_hands_roll)
{
    puppet *hero = new_body("forearm.%s hand.%s");
    add_bone(hero, &(bone){"a.%s", "arm.%s", {0.35F, 1.5F, 0}, {0.15F, 0, 0}});
    add_bone(hero, &(bone){"b.%s", "a.%s", {0.5F, 1.5F, 0}, {0.15F, 0, 0}});
    add_bone(hero, &(bone){"c.%s", "b.%s", {0.65F, 1.5F, 0}, {0.15F, 0, 0}});
    add_bone(hero, &(bone){"d.%s", "c.%s", {0.8F, 1.5F, 0}, {0.1F, 0, 0}});
    bind_skin(hero);
    trp_asset *asset = retarget(hero, new_actor());
    assert_ends_as(asset, "b.L", "forearm.L", 2e-3F);
    assert_ends_as(asset, "d.L", "hand.L", 2e-3F);
    assert_near(trp_vec3_dot(axis_at(asset, 1, "b.L", Y), axis_at(asset, 1, "c.L", Y)), cos(40 * TRP_PI / 180), 2e-3);
    trp_asset_destroy(asset);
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

TEST(a_body_may_lack_hands_elbows_and_a_head)
{
    puppet *hero = new_body("hand.%s foot.%s head");
    bind_skin(hero);
    trp_asset *asset = retarget(hero, new_actor());
    assert_ends_as(asset, "forearm.R", "forearm.R", 0.01F);
    assert_ends_as(asset, "shin.L", "shin.L", 0.01F);
    trp_asset_destroy(asset);

    /* An arm of one piece points at where the actor's hand is, and so does a whole arm that follows it. */
    hero = new_body("forearm.%s");
    asset = retarget(hero, new_actor());
    assert_near(axis_at(asset, 1, "arm.L", X).x, cos(TRP_PI / 6), 2e-3);
    trp_asset_destroy(asset);
    puppet *actor = new_body("forearm.%s");
    add_turn(actor, "arm.L", TRP_QUAT_IDENTITY, degrees_about(0, 1, 0, -90));
    asset = retarget(new_body(""), actor);
    assert_vec3_near(joint_position_at(asset, 0, 1, "hand.L"), 0.2, 1.5, 0.6, 2e-3);
    trp_asset_destroy(asset);
}

TEST(a_character_that_rests_posed_stands_as_its_skin_was_bound)
{
    puppet *hero = new_body("");
    bind_skin(hero);
    hero->joints[puppet_index(hero, "head")].rest.rotation = degrees_about(0, 1, 0, 50);
    hero->joints[puppet_index(hero, "thigh.R")].rest.rotation = degrees_about(1, 0, 0, 40);
    trp_asset *asset = retarget(hero, new_actor());
    assert_ends_as(asset, "head", "head", 2e-3F);
    assert_true(has_warning(asset, "skin's bind pose"));
    trp_asset_destroy(asset);
}

/* Gives the joints other axes, and leaves the rest pose and the clip as they look. */
static void turn_axes(puppet *p, const trp_quat *axes)
{
    for (uint32_t j = 0; j < p->joint_count; j++) {
        const uint32_t parent = p->joints[j].parent;
        const trp_quat undo = parent == TRP_NONE ? TRP_QUAT_IDENTITY : trp_quat_conjugate(axes[parent]);
        trp_transform *rest = &p->joints[j].rest;
        rest->translation = trp_quat_rotate(undo, rest->translation);
        rest->rotation = trp_quat_mul(trp_quat_mul(undo, rest->rotation), axes[j]);
        for (puppet_track *t = p->tracks; t < p->tracks + p->track_count; t++) {
            for (uint32_t key = 0; t->joint == j && t->path == TRP_PATH_ROTATION && key < t->key_count; key++) {
                trp_quat *rotation = (trp_quat *)t->values + key;
                *rotation = trp_quat_mul(trp_quat_mul(undo, *rotation), axes[j]);
            }
        }
    }
}

TEST(an_actor_need_not_rest_standing)
{
    for (uint32_t i = 0; i < 3; i++) {
        const bool along_bones = i > 0, folded = i == 2;
        puppet *actor = new_actor();
        actor->joints[puppet_index(actor, "spine")].rest.rotation = degrees_about(1, 0, 0, 30);
        trp_quat axes[PUPPET_JOINTS];
        for (uint32_t j = 0; j < actor->joint_count; j++)
            axes[j] = along_bones && j > 0 ? trp_quat_between(X, j < 5 || j >= 11 ? trp_vec3_scale(Y, j < 5 ? 1 : -1)
                                                                                  : actor->joints[j].flesh)
                                           : TRP_QUAT_IDENTITY;
        turn_axes(actor, axes);
        /* As in a BVH, the clip then holds the whole pose. */
        const uint32_t moved = actor->track_count;
        for (uint32_t j = 0; folded && j < actor->joint_count; j++) {
            bool turns = false;
            for (uint32_t t = 0; t < moved; t++)
                turns = turns || (actor->tracks[t].joint == j && actor->tracks[t].path == TRP_PATH_ROTATION);
            if (!turns)
                add_turn(actor, actor->joints[j].name, actor->joints[j].rest.rotation, actor->joints[j].rest.rotation);
            actor->joints[j].rest.rotation = TRP_QUAT_IDENTITY;
        }
        trp_asset *asset = retarget(new_body(""), actor);
        assert_ends_as(asset, "head", "head", 2e-3F);
        assert_ends_as(asset, "forearm.R", "forearm.R", 2e-3F);
        assert_ends_as(asset, "foot.L", "foot.L", 2e-3F);
        assert_true(has_warning(asset, "jump.gltf: it does not rest standing"));
        trp_asset_destroy(asset);
    }
}

TEST(a_swimmer_is_not_taken_to_be_z_up)
{
    puppet *actor = new_body("");
    add_turn(actor, "hips", degrees_about(1, 0, 0, 90), degrees_about(1, 0, 0, 90));
    trp_asset *asset = retarget(new_body(""), actor);
    assert_vec3_near(axis_at(asset, 1, "head", Y), 0, 0, 1, 2e-3);
    assert_false(has_warning(asset, "up axis"));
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
        cmocka_unit_test(feet_that_hang_from_the_root_stay_on_their_shins),
        cmocka_unit_test(a_spine_beside_the_controls_goes_with_them),
        cmocka_unit_test(twist_bones_are_no_elbows_and_share_the_hands_roll),
        cmocka_unit_test(fingers_are_told_apart_by_where_they_start),
        cmocka_unit_test(a_long_clavicle_and_a_weapon_are_no_part_of_the_arm),
        cmocka_unit_test(a_body_may_lack_hands_elbows_and_a_head),
        cmocka_unit_test(a_character_that_rests_posed_stands_as_its_skin_was_bound),
        cmocka_unit_test(an_actor_need_not_rest_standing),
        cmocka_unit_test(a_swimmer_is_not_taken_to_be_z_up),
        cmocka_unit_test(sides_that_are_named_the_wrong_way_round_are_swapped),
        cmocka_unit_test(a_vrm_states_its_parts_and_version_0_is_turned_round),
        cmocka_unit_test(a_baked_character_is_found_by_its_skin_and_keeps_its_parts),
        cmocka_unit_test(what_is_no_humanoid_is_refused_with_the_cause),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
