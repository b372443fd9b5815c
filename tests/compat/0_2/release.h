/* What the parts of the game in this folder share. */
#ifndef TESTS_COMPAT_0_2_RELEASE_H
#define TESTS_COMPAT_0_2_RELEASE_H

#include <stdio.h>

#include <troupe/troupe.h>

#include "support/test.h"

#define MILLIMETRE 1e-3
#define DEGREE 0.017453292519943295
#define FRAME (TRP_TICKS_PER_SECOND / 60)
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each runs its tests on the asset that `open` puts in the state, stored or freshly baked, and counts the failures. */
typedef int opener(void **state);
int test_hero(opener *open);
int test_hero_graph(opener *open);
int test_snapshots(opener *open);
int test_sprites(opener *open);
int test_projects(void);

/* Checks the clips and textures of projects/mocap.troupe.json. */
void check_mocap(const trp_asset *asset);

static inline int unload(void **state)
{
    trp_asset_destroy(*state);
    return 0;
}

static inline size_t read_file(const char *path, void *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    require(file, "%s is missing", path);
    const size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    return size;
}

static inline const trp_clip_info *clip_named(const trp_asset *asset, const char *name)
{
    const trp_clip_info *clip = trp_asset_clip(asset, trp_asset_find_clip(asset, name));
    require(clip, "no clip is named %s", name);
    return clip;
}

static inline const trp_material *material_of(const trp_asset *asset, const char *mesh_name)
{
    const trp_mesh *mesh = trp_asset_mesh(asset, trp_asset_find_mesh(asset, mesh_name));
    require(mesh, "no mesh is named %s", mesh_name);
    return trp_asset_material(asset, mesh->material);
}

static inline trp_pose *make_pose(const trp_asset *asset)
{
    trp_pose *pose = NULL;
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    return pose;
}

static inline trp_transform local_of(const trp_asset *asset, const trp_pose *pose, const char *joint)
{
    trp_transform local;
    assert_ok(trp_pose_get_local(pose, trp_asset_find_joint(asset, joint), &local, ERR));
    return local;
}

static inline trp_vec3 place_of(const trp_asset *asset, const trp_pose *pose, const char *joint)
{
    trp_transform model;
    assert_ok(trp_pose_get_model(pose, trp_asset_find_joint(asset, joint), &model, ERR));
    return model.translation;
}

static inline trp_vec3 place_in_clip(const trp_asset *asset, const char *joint, const char *clip, double time_s)
{
    trp_pose *pose = make_pose(asset);
    assert_ok(trp_pose_sample(pose, trp_asset_find_clip(asset, clip), time_s, ERR));
    const trp_vec3 place = place_of(asset, pose, joint);
    trp_pose_destroy(pose);
    return place;
}

static inline trp_animator *make_animator(const trp_asset *asset, trp_animator_flags flags)
{
    trp_animator *animator = NULL;
    assert_ok(
        trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1, .flags = flags), &animator, ERR));
    return animator;
}

static inline void advance(trp_animator *animator, double seconds)
{
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(seconds), ERR));
}

static inline void set(trp_animator *animator, const char *parameter, float value)
{
    assert_ok(trp_animator_set_parameter(animator, 0, parameter, value, ERR));
}

static inline void hold(const trp_asset *asset, trp_animator *animator, uint32_t layer, const char *clip, float time_s)
{
    assert_ok(trp_animator_play(animator, 0,
                                TRP_DESC(trp_play_desc, .layer = layer, .clip = trp_asset_find_clip(asset, clip),
                                         .start_s = time_s, .flags = TRP_PLAY_CUT | TRP_PLAY_PAUSED),
                                ERR));
}

static inline trp_animator *stand_on_one_foot(const trp_asset *asset)
{
    trp_animator *animator = make_animator(asset, TRP_ANIMATOR_NO_GRAPH);
    hold(asset, animator, 0, "march", 0.25F);
    return animator;
}

static inline trp_layer_status status_of(const trp_animator *animator, uint32_t layer)
{
    trp_layer_status status = {.struct_size = sizeof status};
    assert_ok(trp_animator_get_layer(animator, 0, layer, &status, ERR));
    return status;
}

/* The hero's layers, as in projects/hero.troupe.json. */
enum {
    BODY,
    GREETING,
    LEAN,
    EXTRA,
    TOP
};

#endif
