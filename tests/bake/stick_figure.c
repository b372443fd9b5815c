#include "stick_figure.h"

#include <stdio.h>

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

void add_bone(puppet *p, const bone *b)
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
    const char *found = strstr(names, name);
    return found && (found == names || found[-1] == ' ');
}

puppet *new_body(const char *left_out)
{
    puppet *p = new_puppet();
    const char *heir = NULL;
    for (const bone *b = BONES; b < BONES + TRP_COUNT_OF(BONES); b++) {
        const bool orphan = b->parent && lists(left_out, b->parent);
        heir = orphan ? heir : b->parent;
        if (!lists(left_out, b->name))
            add_bone(p, &(bone){b->name, heir, b->place, b->flesh});
    }
    return p;
}

void forget_names(puppet *p)
{
    for (uint32_t i = 0; i < p->joint_count; i++)
        snprintf(p->joints[i].name, sizeof p->joints[i].name, "n%u", i);
}

puppet *new_actor(void)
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

trp_asset *retarget(puppet *hero, puppet *actor)
{
    trp_asset *asset = import_puppets(hero, actor, TRP_DESC(trp_import_desc, RETARGET));
    free(hero);
    free(actor);
    return asset;
}

void assert_ends_as(const trp_asset *asset, const char *joint, const char *actors, float tolerance)
{
    puppet *actor = new_actor();
    const trp_mat34 wanted = puppet_matrix_at(actor, puppet_index(actor, actors), 1),
                    got = joint_matrix_at(asset, 0, 1, joint);
    assert_near(matrix_distance(&got, &wanted), 0, tolerance);
    free(actor);
}
