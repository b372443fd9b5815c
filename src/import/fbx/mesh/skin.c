/* Skins: which bones move each control point, and how their effects are blended. */
#include "import/fbx/mesh/mesh.h"

typedef struct cluster {
    fbx_integers points;
    fbx_reals weights;
} cluster;

static trp_status read_matrix(const fbx_mesh *mesh, const fbx_record *parent, const char *name, trp_mat34 *matrix)
{
    fbx_reals numbers;
    TRP_TRY(trp_fbx_reals(&mesh->scene->document.tree, mesh->arena, parent, name, &numbers));
    *matrix = TRP_MAT34_IDENTITY;
    for (uint32_t i = 0; numbers.count >= 16 && i < 12; i++)
        matrix->m[i % 3][i / 3] = (float)numbers.items[i / 3 * 4 + i % 3];
    return TRP_OK;
}

static bool counts(const fbx_mesh *mesh, const cluster *c, uint32_t i)
{
    return i < c->weights.count && c->points.items[i] >= 0 && c->points.items[i] < mesh->point_count &&
           (float)c->weights.items[i] > 0;
}

static bool drops_weights(const fbx_mesh *mesh, const cluster *c)
{
    for (uint32_t i = 0; i < TRP_MIN(c->points.count, c->weights.count); i++) {
        if ((float)c->weights.items[i] != 0 && !counts(mesh, c, i))
            return true;
    }
    return c->points.count != c->weights.count;
}

/* Turns the clusters' lists of points into each point's list of influences. */
static trp_status gather_influences(fbx_mesh *mesh, const cluster *clusters)
{
    fbx_skin *skin = &mesh->skin;
    /* Counted two places on, so that filling moves each start into its place. */
    skin->starts = TRP_NEW(mesh->arena, uint32_t, (size_t)mesh->point_count + 2);
    if (!skin->starts)
        return TRP_FAIL_MEMORY(mesh->scene->reader->err);
    uint64_t total = 0;
    for (const cluster *c = clusters; c < clusters + skin->bone_count; c++) {
        for (uint32_t i = 0; i < c->points.count; i++) {
            if (counts(mesh, c, i)) {
                skin->starts[c->points.items[i] + 2]++;
                total++;
            }
        }
    }
    skin->influences = total <= UINT32_MAX ? TRP_NEW(mesh->arena, trp_source_influence, (size_t)total) : NULL;
    if (!skin->influences)
        return TRP_FAIL_MEMORY(mesh->scene->reader->err);
    for (size_t i = 0; i < mesh->point_count; i++)
        skin->starts[i + 2] += skin->starts[i + 1];
    for (uint32_t bone = 0; bone < skin->bone_count; bone++) {
        const cluster *c = &clusters[bone];
        for (uint32_t i = 0; i < c->points.count; i++) {
            if (counts(mesh, c, i))
                skin->influences[skin->starts[c->points.items[i] + 1]++] =
                    (trp_source_influence){bone, (float)c->weights.items[i]};
        }
    }
    return TRP_OK;
}

static trp_status read_clusters(fbx_mesh *mesh, const fbx_object *deformer)
{
    const fbx_tree *tree = &mesh->scene->document.tree;
    fbx_skin *skin = &mesh->skin;
    uint32_t count = 0;
    FBX_EACH_LINK (link, deformer->sources, FBX_CLUSTER)
        count++;
    TRP_TRY(trp_reserve_decompressed(tree->reader, (uint64_t)count * (sizeof(cluster) + sizeof(trp_source_bone))));
    cluster *clusters = TRP_NEW(mesh->arena, cluster, count);
    skin->bones = TRP_NEW(mesh->arena, trp_source_bone, count);
    if (!clusters || !skin->bones)
        return TRP_FAIL_MEMORY(tree->reader->err);
    FBX_EACH_LINK (link, deformer->sources, FBX_CLUSTER) {
        const fbx_record *record = link->object->record;
        const fbx_object *bone = trp_fbx_first_linked(link->object->sources, FBX_MODEL);
        cluster *c = &clusters[skin->bone_count];
        TRP_TRY(trp_fbx_integers(tree, mesh->arena, record, "Indexes", &c->points));
        TRP_TRY(trp_fbx_reals(tree, mesh->arena, record, "Weights", &c->weights));
        if (drops_weights(mesh, c))
            TRP_TRY(trp_warn(
                tree->reader,
                "skin cluster '%.*s' has weights that are negative, missing or for no vertex, and those are dropped",
                FBX_QUOTE(link->object->name)));
        if (c->points.count == 0)
            continue;
        if (!bone) {
            TRP_TRY(trp_warn(tree->reader, "skin cluster '%.*s' has no bone, so its weights are dropped",
                             FBX_QUOTE(link->object->name)));
            continue;
        }
        skin->bones[skin->bone_count].node = bone->index;
        TRP_TRY(read_matrix(mesh, record, "Transform", &skin->bones[skin->bone_count++].inverse_bind));
    }
    return gather_influences(mesh, clusters);
}

static trp_status read_shares(fbx_mesh *mesh, const fbx_record *record)
{
    const fbx_tree *tree = &mesh->scene->document.tree;
    const trp_bytes type = trp_fbx_text(trp_fbx_child(record, "SkinningType"), 0);
    if (!fbx_is(type, "DualQuaternion") && !fbx_is(type, "Blend"))
        return TRP_OK;
    float *shares = mesh->skin.dual_quaternion_shares = TRP_NEW(mesh->arena, float, mesh->point_count);
    if (!shares)
        return TRP_FAIL_MEMORY(tree->reader->err);
    if (fbx_is(type, "DualQuaternion")) {
        for (uint32_t i = 0; i < mesh->point_count; i++)
            shares[i] = 1;
        return TRP_OK;
    }
    cluster listed;
    TRP_TRY(trp_fbx_integers(tree, mesh->arena, record, "Indexes", &listed.points));
    TRP_TRY(trp_fbx_reals(tree, mesh->arena, record, "BlendWeights", &listed.weights));
    for (uint32_t i = 0; i < listed.points.count; i++) {
        if (counts(mesh, &listed, i))
            shares[listed.points.items[i]] = fminf((float)listed.weights.items[i], 1);
    }
    return TRP_OK;
}

static bool nearly_same_place(const fbx_mesh *mesh, const trp_mat34 *a, const trp_mat34 *b)
{
    float farthest = 0, reach = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        const trp_vec3 point = trp_mat34_point(a, mesh->points[i]);
        farthest = fmaxf(farthest, trp_vec3_distance(point, trp_mat34_point(b, mesh->points[i])));
        reach = fmaxf(reach, trp_vec3_distance(point, trp_mat34_point(a, mesh->points[0])));
    }
    return farthest <= reach / 1000;
}

/* Maya alone moves a skinned mesh a second time, by however far its node has gone since it was bound. */
static trp_status read_carrier(fbx_mesh *mesh, const fbx_object *deformer)
{
    const fbx_scene *scene = mesh->scene;
    const fbx_object *first = trp_fbx_first_linked(deformer->sources, FBX_CLUSTER);
    if (!scene->from_maya || !first || !trp_fbx_child(first->record, "TransformLink"))
        return TRP_OK;
    trp_mat34 to_bone, bone_to_world, world = TRP_MAT34_IDENTITY;
    TRP_TRY(read_matrix(mesh, first->record, "Transform", &to_bone));
    TRP_TRY(read_matrix(mesh, first->record, "TransformLink", &bone_to_world));
    const trp_mat34 world_at_bind = trp_mat34_mul(&bone_to_world, &to_bone);

    const trp_source_node *nodes = scene->reader->source->nodes.items;
    bool moves = false;
    for (uint32_t n = mesh->node; n != TRP_NONE; n = nodes[n].parent) {
        const trp_mat34 local = trp_mat34_from_transform(&nodes[n].rest);
        world = trp_mat34_mul(&local, &world);
        moves |= scene->nodes.items[nodes[n].kind == TRP_JOINT_HELPER ? nodes[n].owner : n].moves;
    }
    if (moves || !nearly_same_place(mesh, &world_at_bind, &world))
        mesh->skin.carried = trp_mat34_invert(&world_at_bind, &mesh->skin.world_to_carrier);
    return TRP_OK;
}

/* In a legacy file, a skin hangs from any one of the models that share the mesh. */
static const fbx_link *find_skins(const fbx_mesh *mesh)
{
    const fbx_scene *scene = mesh->scene;
    const fbx_link *skins = trp_fbx_next_link(mesh->geometry->sources, FBX_SKIN);
    for (uint32_t i = 0; !skins && i < scene->nodes.count; i++) {
        if (scene->nodes.items[i].geometry == mesh->geometry)
            skins = trp_fbx_next_link(scene->nodes.items[i].model->sources, FBX_SKIN);
    }
    return skins;
}

trp_status trp_fbx_read_skin(fbx_mesh *mesh)
{
    const fbx_link *skins = find_skins(mesh);
    if (!skins)
        return TRP_OK;
    if (trp_fbx_next_link(skins->next, FBX_SKIN))
        TRP_TRY(trp_warn(mesh->scene->reader, "mesh '%.*s' has several skins, and only the first is kept",
                         FBX_QUOTE(mesh->scene->nodes.items[mesh->node].model->name)));
    TRP_TRY(read_clusters(mesh, skins->object));
    TRP_TRY(read_carrier(mesh, skins->object));
    return read_shares(mesh, skins->object->record);
}

trp_status trp_fbx_add_skin(const fbx_mesh *mesh, trp_source_mesh *part)
{
    trp_reader *reader = mesh->scene->reader;
    const fbx_skin *skin = &mesh->skin;
    if (skin->bone_count == 0)
        return TRP_OK;
    uint64_t total = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        total += skin->starts[mesh->vertices[i].point + 1] - skin->starts[mesh->vertices[i].point];
    TRP_TRY(trp_reserve_decompressed(reader, total * sizeof(trp_source_influence) +
                                                 (uint64_t)skin->bone_count * sizeof(trp_source_bone)));
    part->carried = skin->carried;
    part->world_to_carrier = skin->world_to_carrier;
    part->bone_count = skin->bone_count;
    part->bones = TRP_COPY(reader->arena, trp_source_bone, skin->bones, skin->bone_count);
    part->influence_starts = TRP_NEW(reader->arena, uint32_t, (size_t)mesh->vertex_count + 1);
    part->influences = total <= UINT32_MAX ? TRP_NEW(reader->arena, trp_source_influence, (size_t)total) : NULL;
    float *shares = skin->dual_quaternion_shares ? TRP_NEW(reader->arena, float, mesh->vertex_count) : NULL;
    if (!part->bones || !part->influence_starts || !part->influences || (skin->dual_quaternion_shares && !shares))
        return TRP_FAIL_MEMORY(reader->err);
    part->dual_quaternion_shares = shares;
    for (uint32_t i = 0, filled = 0; i < mesh->vertex_count; i++) {
        const uint32_t point = mesh->vertices[i].point;
        for (uint32_t k = skin->starts[point]; k < skin->starts[point + 1]; k++)
            part->influences[filled++] = skin->influences[k];
        part->influence_starts[i + 1] = filled;
        if (shares)
            shares[i] = skin->dual_quaternion_shares[point];
    }
    return TRP_OK;
}
