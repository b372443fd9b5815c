#include "bake/lod/fewer_joints.h"

enum {
    MOST_KEYS_READ = 64 /* of one clip */
};

/* How far from each joint the skin that it moves extends. */
static void measure_reach(const trp_asset *asset, const trp_lod_mesh *whole, const trp_mat34 *rest_model,
                          const trp_mat34 *rest_palette, float *reach)
{
    for (uint32_t v = 0; v < whole->vertex_count; v++) {
        const trp_influences *skin = &whole->vertices[v].skin;
        const trp_vec3 position = trp_lod_mesh_position(rest_palette, &whole->vertices[v]);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t joint = asset->bindings[skin->palette_index[i]].joint;
            const float distance = trp_vec3_distance(position, trp_mat34_column(&rest_model[joint], 3));
            reach[joint] = fmaxf(reach[joint], distance * skin->weight[i]);
        }
    }
    for (uint32_t joint = asset->drawn_joint_count; joint-- > 0;) {
        const uint32_t parent = asset->joints[joint].parent;
        if (parent != TRP_NONE) {
            const float length =
                trp_vec3_distance(trp_mat34_column(&rest_model[joint], 3), trp_mat34_column(&rest_model[parent], 3));
            reach[parent] = fmaxf(reach[parent], length + reach[joint]);
        }
    }
}

static float own_sway(const trp_asset *asset, uint32_t joint, const trp_mat34 *rest_model, float reach)
{
    const trp_joint *info = &asset->joints[joint];
    const trp_mat34 above = info->parent == TRP_NONE ? TRP_MAT34_IDENTITY : rest_model[info->parent];
    const float rest_scale = fmaxf(trp_vec3_length(info->rest.scale), 1e-6F);
    float most = 0;
    for (uint32_t c = 0; c < asset->info.clip_count; c++) {
        const trp_clip *clip = &asset->clips[c];
        for (uint32_t key = 0; key < clip->info.key_count; key += 1 + clip->info.key_count / MOST_KEYS_READ) {
            const trp_transform local = trp_clip_joint_key(clip, key, joint);
            const trp_vec3 shift = trp_mat34_direction(&above, trp_vec3_sub(local.translation, info->rest.translation));
            const float turn = fminf(trp_quat_angle(local.rotation, info->rest.rotation), 2);
            const float stretch = 2 * trp_vec3_distance(local.scale, info->rest.scale) / rest_scale;
            most = fmaxf(most, trp_vec3_length(shift) + (turn + stretch) * reach);
        }
    }
    return most;
}

trp_status trp_measure_joint_sway(const trp_reader *reader, const trp_asset *asset, const trp_lod_mesh *whole,
                                  const trp_mat34 *rest_model, const trp_mat34 *rest_palette, float **sway_m)
{
    float *reach = TRP_NEW(reader->scratch, float, asset->drawn_joint_count);
    float *sway = TRP_NEW(reader->scratch, float, asset->drawn_joint_count);
    if (!reach || !sway)
        return TRP_FAIL_MEMORY(reader->err);
    measure_reach(asset, whole, rest_model, rest_palette, reach);
    for (uint32_t joint = asset->drawn_joint_count; joint-- > 0;) {
        sway[joint] += own_sway(asset, joint, rest_model, reach[joint]);
        const uint32_t parent = asset->joints[joint].parent;
        if (parent != TRP_NONE)
            sway[parent] = fmaxf(sway[parent], sway[joint]);
    }
    *sway_m = sway;
    return TRP_OK;
}

/* stand_in[entry] is the highest entry that it reaches through frozen joints alone. */
static void choose_stand_ins(const trp_asset *asset, const trp_joint_budget *budget, uint32_t *entry_for_joint,
                             uint16_t *stand_in)
{
    uint32_t entry = 0;
    for (uint32_t joint = 0; joint < asset->drawn_joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        const bool frozen = parent != TRP_NONE && budget->sway_m[joint] <= budget->tolerance_m;
        const uint32_t inherited = frozen ? entry_for_joint[parent] : TRP_NONE;
        entry_for_joint[joint] = inherited;
        for (; entry < asset->info.palette_count && asset->bindings[entry].joint == joint; entry++) {
            stand_in[entry] = (uint16_t)(inherited != TRP_NONE ? inherited : entry);
            entry_for_joint[joint] = stand_in[entry];
        }
    }
}

static trp_influences fewer_influences(const trp_influences *skin, const uint16_t *stand_in, uint32_t most)
{
    trp_influences merged = {0};
    for (uint32_t i = 0; i < 4; i++) {
        merged.palette_index[i] = stand_in[skin->palette_index[i]];
        uint32_t first = 0;
        while (merged.palette_index[first] != merged.palette_index[i])
            first++;
        merged.weight[first] += skin->weight[i];
    }
    trp_influences kept = {0};
    float total = 0;
    for (uint32_t i = 0; i < most; i++) {
        uint32_t heaviest = 0;
        for (uint32_t k = 1; k < 4; k++)
            heaviest = merged.weight[k] > merged.weight[heaviest] ? k : heaviest;
        kept.palette_index[i] = merged.palette_index[heaviest];
        kept.weight[i] = merged.weight[heaviest];
        total += kept.weight[i];
        merged.weight[heaviest] = 0;
    }
    for (uint32_t i = 0; i < 4; i++) {
        kept.weight[i] /= total;
        if (kept.weight[i] == 0)
            kept.palette_index[i] = kept.palette_index[0];
    }
    return kept;
}

static bool has_morphs(const trp_mesh *mesh, uint32_t vertex)
{
    return mesh->morph_starts && mesh->morph_starts[vertex] != mesh->morph_starts[vertex + 1];
}

/* The new matrices may expect the vertex in another space, as when a prop is handed to the hand. */
static void reskin(const trp_asset *asset, const trp_mat34 *rest_palette, const trp_influences *skin, bool textured,
                   trp_lod_mesh_vertex *vertex)
{
    const trp_mat34 old = trp_skin_matrix(rest_palette, &vertex->skin), changed = trp_skin_matrix(rest_palette, skin);
    trp_mat34 undo;
    if (!trp_mat34_invert(&changed, &undo))
        return;
    const trp_mat34 move = trp_mat34_mul(&undo, &old);
    bool turned = false;
    for (uint32_t cell = 0; cell < 9; cell++)
        turned = turned || !(fabsf(move.m[cell / 3][cell % 3] - (cell % 4 == 0 ? 1.0F : 0.0F)) < 0.02F);
    /* Tangents and morph deltas are shared with the full mesh, so they cannot turn along. */
    if (!trp_mat34_is_finite(&move) ||
        (turned && (textured || has_morphs(&asset->meshes[vertex->mesh], vertex->vertex))))
        return;
    vertex->position = trp_mat34_point(&move, vertex->position);
    vertex->normal = trp_vec3_normalize(trp_mat34_direction(&move, vertex->normal));
    vertex->skin = *skin;
}

trp_status trp_use_fewer_joints(const trp_reader *reader, const trp_asset *asset, const trp_mat34 *rest_palette,
                                const trp_joint_budget *budget, trp_lod_mesh *lod)
{
    uint32_t *entry_for_joint = TRP_NEW(reader->scratch, uint32_t, asset->drawn_joint_count);
    uint16_t *stand_in = TRP_NEW(reader->scratch, uint16_t, asset->info.palette_count);
    if (!entry_for_joint || !stand_in)
        return TRP_FAIL_MEMORY(reader->err);
    choose_stand_ins(asset, budget, entry_for_joint, stand_in);
    for (uint32_t v = 0; v < lod->vertex_count; v++) {
        const trp_influences skin = fewer_influences(&lod->vertices[v].skin, stand_in, budget->most_influences);
        reskin(asset, rest_palette, &skin, !lod->appearances, &lod->vertices[v]);
    }
    return TRP_OK;
}
