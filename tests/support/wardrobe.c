#include "support/wardrobe.h"

#include "support/test.h"

trp_asset *wardrobe_library(uint64_t seed)
{
    static const trp_motion_key travel[] = {{0, 0, 0}, {0.5F, 2, 0}};
    trp_asset *asset = random_asset(
        &(rng){seed}, &(random_asset_desc){
                          .joint_count = WARDROBE_JOINTS, .undrawn_count = 4, .morph_count = 10, .uneven_keys = true});
    asset->clips[0].motion = travel;
    asset->clips[0].motion_count = 2;
    return asset;
}

static void put_in_container(trp_asset *asset)
{
    const trp_quat turn = trp_quat_axis_angle((trp_vec3){1, 0, 0}, 1.5F), undone = trp_quat_conjugate(turn);
    trp_joint *joints = TRP_NEW(&asset->arena, trp_joint, asset->info.joint_count + 1);
    require(joints, "out of memory");
    joints[0] = (trp_joint){"Armature", TRP_NONE, .rest = {.rotation = turn, .scale = {0.01F, 0.01F, 0.01F}}};
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        trp_joint *joint = &joints[i + 1];
        *joint = asset->joints[i];
        joint->name = trp_arena_printf(&asset->arena, "rig:%s", joint->name);
        joint->owner = i + 1;
        joint->rest.translation = trp_vec3_scale(joint->rest.translation, 100);
        if (++joint->parent == 0) {
            joint->rest.rotation = trp_quat_mul(undone, joint->rest.rotation);
            joint->rest.translation = trp_quat_rotate(undone, joint->rest.translation);
        }
    }
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        asset->bindings[i].joint++;
        for (uint32_t k = 0; k < 12; k++)
            asset->bindings[i].inverse_bind.m[k / 4][k % 4] *= 100;
    }
    for (uint32_t i = 0; i < asset->info.morph_count; i++)
        asset->morphs[i].joint++;
    asset->joints = joints;
    asset->info.joint_count++;
    asset->drawn_joint_count++;
    asset->skeletons[0].root_joint++;
    asset->meshes[0].joint++;
}

trp_asset *wardrobe_body(uint64_t seed, float scale, bool in_container)
{
    trp_asset *asset = wardrobe_library(seed);
    asset->info.clip_count = 0;
    for (uint32_t i = 0; i < asset->info.joint_count; i++)
        asset->joints[i].rest.translation = trp_vec3_scale(asset->joints[i].rest.translation, scale);
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        for (uint32_t row = 0; row < 3; row++)
            asset->bindings[i].inverse_bind.m[row][3] *= scale;
    }
    trp_vec3 *positions = (trp_vec3 *)asset->meshes[0].positions;
    for (uint32_t i = 0; i < WARDROBE_VERTICES; i++)
        positions[i] = trp_vec3_scale(positions[i], scale);
    if (in_container)
        put_in_container(asset);
    assert_ok(trp_asset_finish_joints(asset, ERR));
    assert_ok(trp_asset_finish_meshes(asset, ERR));
    return asset;
}

trp_asset *wardrobe_prop(uint64_t seed)
{
    trp_asset *asset = random_asset(&(rng){seed}, &(random_asset_desc){.joint_count = 1, .morph_count = 2});
    asset->info.clip_count = 0;
    asset->joints[0].name = "prop";
    asset->joints[0].kind = TRP_JOINT_NODE;
    return asset;
}

trp_asset *wardrobe_armour(uint64_t seed)
{
    trp_asset *asset = wardrobe_body(seed, 1, false);
    for (uint32_t i = WARDROBE_JOINTS - 5; i < WARDROBE_JOINTS; i++)
        asset->joints[i].name = trp_arena_printf(&asset->arena, "cape%u", i);
    return asset;
}

trp_status compose_outfit(const outfit *pieces, const trp_allocator *allocator, trp_asset **composed, trp_error *err)
{
    const trp_asset *library = pieces->library;
    const trp_part parts[] = {{pieces->armour, NULL}, {pieces->prop, "j3"}, {pieces->prop, "j30"}};
    return trp_asset_compose(pieces->body,
                             TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = &library, .parts = parts,
                                      .part_count = 3, .allocator = allocator),
                             composed, err);
}

outfit wardrobe_outfit(uint64_t seed)
{
    outfit made = {wardrobe_body(seed, 1.3F, true), wardrobe_library(seed), wardrobe_armour(seed), wardrobe_prop(seed),
                   NULL};
    assert_ok(compose_outfit(&made, NULL, &made.composed, ERR));
    return made;
}

void destroy_outfit(const outfit *pieces)
{
    trp_asset *const assets[] = {pieces->composed, pieces->body, pieces->library, pieces->armour, pieces->prop};
    for (size_t i = 0; i < TRP_COUNT_OF(assets); i++)
        trp_asset_destroy(assets[i]);
}
