/* Orders a source's nodes as joints, and names its skeletons. */
#include "bake/baker.h"
#include "bake/mesh/palette.h"

typedef struct node_links {
    uint32_t first_child, next_sibling;
    bool drawn;
} node_links;

static uint32_t owner_of(const trp_source *source, uint32_t node)
{
    return source->nodes.items[node].kind == TRP_JOINT_HELPER ? source->nodes.items[node].owner : node;
}

static void mark_drawn(const trp_source *source, node_links *links, uint32_t node)
{
    for (; node != TRP_NONE && !links[node].drawn; node = source->nodes.items[node].parent)
        links[node].drawn = true;
}

static void mark_mesh_nodes(const trp_source *source, node_links *links, const trp_source_mesh *mesh)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influence_range range = trp_source_influences(mesh, vertex);
        bool weighted = false;
        for (const trp_source_influence *influence = range.first; influence != range.end; influence++) {
            if (influence->weight > 0) {
                mark_drawn(source, links, mesh->bones[influence->bone].node);
                weighted = true;
            }
        }
        if (!weighted)
            mark_drawn(source, links, mesh->node);
    }
}

static void mark_all_drawn(const trp_source *source, node_links *links)
{
    for (uint32_t i = 0; i < source->meshes.count; i++)
        mark_mesh_nodes(source, links, &source->meshes.items[i]);
    for (uint32_t i = 0; i < source->morphs.count; i++)
        mark_drawn(source, links, source->morphs.items[i].node);

    const trp_joint_kind stand_in = trp_kind_drawn_without_meshes(source);
    for (uint32_t i = 0; source->meshes.count == 0 && i < source->nodes.count; i++) {
        if (source->nodes.items[i].kind == stand_in)
            mark_drawn(source, links, i);
    }
    /* A node stays beside its helpers, so that it precedes the children that hang from them. */
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (links[i].drawn)
            mark_drawn(source, links, owner_of(source, i));
    }
}

/* Children keep the source's order, except that the rest of a parent's own helper chain goes first.
 * links[count] stands for the scene. */
static void link_children(const trp_source *source, node_links *links)
{
    const uint32_t count = source->nodes.count;
    for (uint32_t i = 0; i <= count; i++)
        links[i].first_child = TRP_NONE;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = count; i-- > 0;) {
            const uint32_t parent = source->nodes.items[i].parent;
            const bool same_owner = parent != TRP_NONE && owner_of(source, parent) == owner_of(source, i);
            if (same_owner == (pass == 1)) {
                node_links *above = &links[parent == TRP_NONE ? count : parent];
                links[i].next_sibling = above->first_child;
                above->first_child = i;
            }
        }
    }
}

static uint32_t next_depth_first(const trp_source *source, const node_links *links, uint32_t node)
{
    if (links[node].first_child != TRP_NONE)
        return links[node].first_child;
    while (node != TRP_NONE && links[node].next_sibling == TRP_NONE)
        node = source->nodes.items[node].parent;
    return node == TRP_NONE ? TRP_NONE : links[node].next_sibling;
}

static trp_status order_nodes(trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    const uint32_t count = source->nodes.count;
    node_links *links = TRP_NEW(baker->reader->arena, node_links, count + 1);
    baker->joint_of_node = links ? TRP_NEW(baker->reader->arena, uint32_t, count) : NULL;
    if (!baker->joint_of_node)
        return TRP_FAIL_MEMORY(baker->reader->err);
    mark_all_drawn(source, links);
    link_children(source, links);

    for (uint32_t i = 0; i < count; i++)
        baker->asset->drawn_joint_count += links[i].drawn;
    uint32_t next_drawn = 0, next_other = baker->asset->drawn_joint_count;
    for (uint32_t node = links[count].first_child; node != TRP_NONE; node = next_depth_first(source, links, node))
        baker->joint_of_node[node] = links[node].drawn ? next_drawn++ : next_other++;
    return TRP_OK;
}

static trp_status copy_joints(const trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    asset->joints = TRP_NEW(&asset->arena, trp_joint, source->nodes.count);
    if (!asset->joints)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.joint_count = source->nodes.count;
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        const trp_source_node *node = &source->nodes.items[i];
        trp_joint *joint = &asset->joints[baker->joint_of_node[i]];
        joint->parent = node->parent == TRP_NONE ? TRP_NONE : baker->joint_of_node[node->parent];
        joint->owner = baker->joint_of_node[owner_of(source, i)];
        joint->kind = node->kind;
        joint->rest = node->rest;
        TRP_TRY(trp_keep_string(baker, node->name, &joint->name));
        if (node->part)
            TRP_TRY(trp_keep_string(baker, node->part, &joint->part));
    }
    return trp_asset_finish_joints(asset, baker->reader->err);
}

static bool starts_a_skeleton(const trp_asset *asset, uint32_t index)
{
    const trp_joint *joint = &asset->joints[index];
    return joint->kind == TRP_JOINT_BONE &&
           (joint->authored_parent == TRP_NONE || asset->joints[joint->authored_parent].kind != TRP_JOINT_BONE);
}

static trp_status name_skeletons(const trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    uint32_t count = source->skeletons.count;
    for (uint32_t i = 0; source->skeletons.count == 0 && i < asset->info.joint_count; i++)
        count += starts_a_skeleton(asset, i);
    asset->skeletons = TRP_NEW(&asset->arena, trp_skeleton, count);
    if (!asset->skeletons)
        return TRP_FAIL_MEMORY(baker->reader->err);

    for (uint32_t i = 0; i < source->skeletons.count; i++) {
        const trp_source_skeleton *named = &source->skeletons.items[i];
        const bool has_name = named->name && named->name[0] != '\0';
        trp_skeleton *skeleton = &asset->skeletons[asset->info.skeleton_count++];
        skeleton->root_joint = baker->joint_of_node[named->root_node];
        TRP_TRY(
            trp_keep_string(baker, has_name ? named->name : asset->joints[skeleton->root_joint].name, &skeleton->name));
    }
    for (uint32_t i = 0; asset->info.skeleton_count < count; i++) {
        if (starts_a_skeleton(asset, i))
            asset->skeletons[asset->info.skeleton_count++] = (trp_skeleton){asset->joints[i].name, i};
    }
    return TRP_OK;
}

static trp_status copy_morphs(const trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    asset->morphs = TRP_NEW(&asset->arena, trp_morph, source->morphs.count);
    if (!asset->morphs)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.morph_count = source->morphs.count;
    for (uint32_t i = 0; i < source->morphs.count; i++) {
        const trp_source_morph *morph = &source->morphs.items[i];
        asset->morphs[i].joint = baker->joint_of_node[morph->node];
        asset->morphs[i].rest_weight = morph->rest_weight;
        TRP_TRY(trp_keep_string(baker, morph->name, &asset->morphs[i].name));
    }
    return TRP_OK;
}

trp_status trp_bake_joints(trp_baker *baker)
{
    TRP_TRY(order_nodes(baker));
    TRP_TRY(copy_joints(baker));
    TRP_TRY(name_skeletons(baker));
    return copy_morphs(baker);
}
