/* Retargeting to and from the odd rigs that people really have. */
#include "stick_figure.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_that_hang_from_the_root_stay_on_their_shins),
        cmocka_unit_test(a_spine_beside_the_controls_goes_with_them),
        cmocka_unit_test(twist_bones_are_no_elbows_and_share_the_hands_roll),
        cmocka_unit_test(a_body_may_lack_hands_elbows_and_a_head),
        cmocka_unit_test(a_character_that_rests_posed_stands_as_its_skin_was_bound),
        cmocka_unit_test(an_actor_need_not_rest_standing),
        cmocka_unit_test(a_swimmer_is_not_taken_to_be_z_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
