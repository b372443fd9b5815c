#include "support/random_asset.h"

#include "support/pose_clip.h"
#include "support/test.h"

static void *checked(void *block)
{
    require(block, "out of memory");
    return block;
}

#define NEW(asset, type, count) ((type *)checked(TRP_NEW(&(asset)->arena, type, count)))

static const char *numbered(trp_asset *asset, char letter, uint32_t number)
{
    return checked(trp_arena_printf(&asset->arena, "%c%u", letter, number));
}

static bool one_in(rng *r, uint32_t odds)
{
    return random_below(r, odds) == 0;
}

static trp_vec3 random_direction(rng *r)
{
    return trp_quat_rotate(random_rotation(r), (trp_vec3){0, 1, 0});
}

static trp_quat random_turn(rng *r, float largest)
{
    const trp_vec3 axis = random_direction(r);
    return trp_quat_axis_angle(axis, random_between(r, -largest, largest));
}

/* The joint before, or one of its ancestors, which keeps the order depth first. */
static uint32_t random_parent(rng *r, const trp_joint *joints, uint32_t joint)
{
    uint32_t parent = joint - 1;
    while (parent != 0 && one_in(r, 2))
        parent = joints[parent].parent;
    return parent;
}

static void add_joints(rng *r, const random_asset_desc *desc, trp_asset *asset)
{
    asset->drawn_joint_count = desc->joint_count;
    asset->info.joint_count = desc->joint_count + desc->undrawn_count;
    asset->joints = NEW(asset, trp_joint, asset->info.joint_count);
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        trp_joint *joint = &asset->joints[i];
        *joint = (trp_joint){.name = numbered(asset, 'j', i), .parent = TRP_NONE, .owner = i};
        if (i < desc->joint_count) {
            joint->kind = TRP_JOINT_BONE;
            joint->parent = i == 0 ? TRP_NONE : random_parent(r, asset->joints, i);
        } else if (!one_in(r, 4)) {
            joint->parent = random_below(r, i);
        }
        joint->rest.translation = random_vec3(r, -0.2F, 0.2F);
        joint->rest.rotation = random_rotation(r);
        joint->rest.scale = desc->scaled && one_in(r, 6) ? random_vec3(r, 0.8F, 1.2F) : (trp_vec3){1, 1, 1};
    }
    assert_ok(trp_asset_finish_joints(asset, ERR));
    asset->info.skeleton_count = 1;
    asset->skeletons = NEW(asset, trp_skeleton, 1);
    asset->skeletons[0] = (trp_skeleton){asset->joints[0].name, 0};

    asset->info.morph_count = desc->morph_count;
    asset->morphs = NEW(asset, trp_morph, desc->morph_count);
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        asset->morphs[i] = (trp_morph){.name = numbered(asset, 'm', i), .joint = random_below(r, desc->joint_count)};
        asset->morphs[i].rest_weight = random_between(r, 0, 0.5F);
    }
}

/* Most joints have one binding and some have two. Some with children have none. Gives each one's rest position. */
static const trp_vec3 *add_bindings(rng *r, trp_asset *asset)
{
    const uint32_t count = asset->drawn_joint_count;
    trp_mat34 *model = NEW(asset, trp_mat34, count);
    trp_vec3 *places = NEW(asset, trp_vec3, 2 * count);
    asset->bindings = NEW(asset, trp_binding, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        const trp_mat34 local = trp_mat34_from_transform(&asset->joints[i].rest);
        model[i] = i == 0 ? local : trp_mat34_mul(&model[asset->joints[i].parent], &local);
        const bool has_child = i + 1 < count && asset->joints[i + 1].parent == i;
        const uint32_t copies = has_child && one_in(r, 6) ? 0 : one_in(r, 8) ? 2 : 1;
        for (uint32_t copy = 0; copy < copies; copy++) {
            places[asset->info.palette_count] = trp_mat34_column(&model[i], 3);
            trp_binding *binding = &asset->bindings[asset->info.palette_count++];
            binding->joint = i;
            assert_true(trp_mat34_invert(&model[i], &binding->inverse_bind));
            binding->inverse_bind.m[0][3] += 0.01F * (float)copy;
        }
    }
    return places;
}

static void set_influences(rng *r, uint32_t palette_count, uint32_t set_count, trp_influences *sets)
{
    const uint32_t count = 1 + random_below(r, 4 * set_count);
    float left = 1;
    for (uint32_t i = 0; i < count; i++) {
        const float weight = i + 1 < count ? left * random_between(r, 0.55F, 0.7F) : left;
        sets[i / 4].palette_index[i % 4] = (uint16_t)random_below(r, palette_count);
        sets[i / 4].weight[i % 4] = weight;
        left -= weight;
    }
}

static void add_morph_deltas(rng *r, trp_asset *asset, trp_mesh *mesh)
{
    uint32_t *starts = NEW(asset, uint32_t, mesh->vertex_count + 1);
    trp_morph_delta *deltas = NEW(asset, trp_morph_delta, (size_t)mesh->vertex_count * asset->info.morph_count);
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (uint32_t morph = 0; morph < asset->info.morph_count; morph++) {
            if (!one_in(r, 3))
                continue;
            deltas[count] = (trp_morph_delta){.morph = morph, .position = random_vec3(r, -0.05F, 0.05F)};
            deltas[count++].normal = random_vec3(r, -0.1F, 0.1F);
        }
        starts[vertex + 1] = count;
    }
    mesh->morph_starts = starts;
    mesh->morph_deltas = deltas;
}

static void add_material(trp_asset *asset)
{
    const trp_map none = {.texture = TRP_NONE, .uv_transform = {{1, 0, 0}, {0, 1, 0}}};
    asset->info.material_count = 1;
    asset->materials = NEW(asset, trp_material, 1);
    asset->materials[0] = (trp_material){.name = "plain",
                                         .base_color = {0.8F, 0.8F, 0.8F, 1},
                                         .normal_scale = 1,
                                         .double_sided = 1,
                                         .base_color_map = none,
                                         .normal_map = none,
                                         .specular_map = none,
                                         .emissive_map = none};
}

static void add_mesh(rng *r, const random_asset_desc *desc, trp_asset *asset)
{
    const trp_vec3 *places = add_bindings(r, asset);
    const uint32_t count = desc->vertex_count;
    uint32_t *indices = NEW(asset, uint32_t, count + 2);
    trp_vec3 *positions = NEW(asset, trp_vec3, count), *normals = NEW(asset, trp_vec3, count);
    float *tangents = NEW(asset, float, 4 * count), *shares = NEW(asset, float, count);
    trp_influences *influences = NEW(asset, trp_influences, count * desc->influence_sets);
    trp_asset_info *info = &asset->info;
    for (uint32_t i = 0; i < count; i++) {
        trp_influences *sets = &influences[i * desc->influence_sets];
        set_influences(r, info->palette_count, desc->influence_sets, sets);
        indices[i] = i;
        positions[i] = trp_vec3_add(places[sets->palette_index[0]], random_vec3(r, -0.1F, 0.1F));
        normals[i] = random_direction(r);
        const trp_vec3 along = trp_vec3_perpendicular(normals[i]);
        memcpy(&tangents[4 * i], (const float[]){along.x, along.y, along.z, i % 2 ? 1.0F : -1.0F}, sizeof(float[4]));
        shares[i] = trp_clamp(random_between(r, -0.5F, 1.5F), 0, 1);
        info->rest_min = i == 0 ? positions[i] : trp_vec3_min(info->rest_min, positions[i]);
        info->rest_max = i == 0 ? positions[i] : trp_vec3_max(info->rest_max, positions[i]);
    }
    info->size_m = trp_vec3_distance(info->rest_min, info->rest_max);
    info->mesh_count = 1;
    asset->meshes = NEW(asset, trp_mesh, 1);
    asset->meshes[0] = (trp_mesh){.name = "body",
                                  .vertex_count = count,
                                  .index_count = (count + 2) / 3 * 3,
                                  .influence_sets = desc->influence_sets,
                                  .indices = indices,
                                  .positions = positions,
                                  .normals = normals,
                                  .tangents = tangents,
                                  .uvs = NEW(asset, float, 2 * count),
                                  .influences = influences,
                                  .dual_quaternion_shares = desc->dual_quaternions ? shares : NULL};
    if (desc->morph_count != 0)
        add_morph_deltas(r, asset, &asset->meshes[0]);
    add_material(asset);
    assert_ok(trp_asset_finish_meshes(asset, ERR));
}

static const trp_phase *random_key_phases(rng *r, bool steps, uint32_t key_count, trp_asset *asset)
{
    trp_phase *phases = NEW(asset, trp_phase, key_count);
    const uint32_t gap = TRP_PHASE_END / (key_count - 1);
    for (uint32_t key = 1; key + 1 < key_count; key++) {
        const bool step = steps && key % 3 == 2;
        phases[key] = step ? phases[key - 1] : key * gap - gap / 3 + random_below(r, gap / 3 * 2);
    }
    phases[key_count - 1] = TRP_PHASE_END;
    return phases;
}

/* Whole groups of tracks often stay at rest, or at some other constant, as they do in real clips. */
static void animate_joint(rng *r, const random_asset_desc *desc, const trp_asset *asset, uint32_t joint,
                          uint32_t key_count, trp_transform *keys)
{
    const bool turns = !one_in(r, 8), slides = joint == 0 || one_in(r, 12), grows = desc->scaled && one_in(r, 10);
    const float reach = desc->largest_turn > 0 ? desc->largest_turn / 2 : (float)TRP_PI;
    const trp_quat middle = trp_quat_mul(asset->joints[joint].rest.rotation, random_turn(r, reach));
    for (uint32_t key = 0; key < key_count; key++) {
        trp_transform *pose = &keys[key * asset->info.joint_count + joint];
        *pose = asset->joints[joint].rest;
        if (turns)
            pose->rotation = trp_quat_mul(middle, random_turn(r, fminf(reach, 0.75F)));
        if (turns && one_in(r, 2))
            pose->rotation = trp_quat_scale(pose->rotation, -1);
        if (slides)
            pose->translation = trp_vec3_add(pose->translation, random_vec3(r, -0.1F, 0.1F));
        if (grows)
            pose->scale = random_vec3(r, 0.7F, 1.3F);
    }
}

static trp_clip random_clip(rng *r, const random_asset_desc *desc, trp_asset *asset, uint32_t number)
{
    const uint32_t joint_count = asset->info.joint_count, key_count = 2 + random_below(r, 10);
    const uint32_t track_count = joint_count * TRP_JOINT_CHANNELS + desc->morph_count;
    trp_transform *joints = NEW(asset, trp_transform, key_count * joint_count);
    float *morphs = NEW(asset, float, key_count * desc->morph_count);
    float *tolerances = NEW(asset, float, track_count);
    for (uint32_t joint = 0; joint < joint_count; joint++)
        animate_joint(r, desc, asset, joint, key_count, joints);
    for (uint32_t i = 0; i < key_count * desc->morph_count; i++)
        morphs[i] = random_between(r, -0.2F, 1.2F);
    const bool still = number == 3;
    for (uint32_t i = 0; i < track_count; i++)
        tolerances[i] = still && i > 2 ? 100 : 2e-3F / (float)(1 << random_below(r, 17));

    pose_keys poses = {.name = numbered(asset, 'c', number), .key_count = key_count, .joints = joints};
    poses.morphs = morphs;
    poses.tolerances = tolerances;
    poses.duration_s = random_between(r, 0.4F, 2);
    if (desc->uneven_keys && number % 2 == 1)
        poses.key_phases = random_key_phases(r, desc->steps, key_count, asset);
    return encode_poses(asset, &poses);
}

trp_asset *random_asset(rng *r, const random_asset_desc *desc)
{
    random_asset_desc full = desc ? *desc : (random_asset_desc){0};
    full.joint_count = full.joint_count ? full.joint_count : 1 + random_below(r, 70);
    full.clip_count = full.clip_count ? full.clip_count : 4;
    full.vertex_count = full.vertex_count ? full.vertex_count : 45;
    full.influence_sets = full.influence_sets ? full.influence_sets : 1;

    trp_asset *asset = checked(trp_asset_create(full.allocator));
    asset->info.source_format = "random";
    asset->info.source_axes = "+X +Y +Z";
    asset->info.source_unit_m = 1;
    asset->info.max_error_m = 1e-3F;
    add_joints(r, &full, asset);
    add_mesh(r, &full, asset);
    asset->clips = NEW(asset, trp_clip, full.clip_count);
    for (uint32_t i = 0; i < full.clip_count; i++)
        asset->clips[i] = random_clip(r, &full, asset, i);
    asset->info.clip_count = full.clip_count;
    return asset;
}
