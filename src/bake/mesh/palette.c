#include "bake/mesh/palette.h"

#include <stdlib.h>
#include <string.h>

#include "base/math3d.h"

typedef struct use {
    trp_binding binding;
    uint32_t *palette_index; /* to be told; may be NULL */
} use;

typedef TRP_LIST(use) use_list;

trp_joint_kind trp_kind_drawn_without_meshes(const trp_source *source)
{
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (source->nodes.items[i].kind == TRP_JOINT_BONE)
            return TRP_JOINT_BONE;
    }
    return TRP_JOINT_NODE;
}

bool trp_draws_as_bones(const trp_reader *reader)
{
    return reader->source->meshes.count == 0 && reader->source->nodes.count != 0 &&
           !(reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY);
}

static trp_status add_use(const trp_baker *baker, use_list *uses, use wanted)
{
    use *added = TRP_PUSH(baker->reader->arena, uses);
    if (!added)
        return TRP_FAIL_MEMORY(baker->reader->err);
    *added = wanted;
    return TRP_OK;
}

static trp_status add_mesh_uses(const trp_baker *baker, const trp_source_mesh *mesh, uint32_t *entries, use_list *uses)
{
    /* Until the palette is known, an entry just says whether it is needed. */
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const trp_influence_range range = trp_source_influences(mesh, vertex);
        bool weighted = false;
        for (const trp_source_influence *influence = range.first; influence != range.end; influence++) {
            if (influence->weight > 0) {
                entries[influence->bone] = true;
                weighted = true;
            }
        }
        entries[mesh->bone_count] |= !weighted;
    }
    for (uint32_t i = 0; i <= mesh->bone_count; i++) {
        const trp_source_bone bone =
            i < mesh->bone_count ? mesh->bones[i] : (trp_source_bone){mesh->node, TRP_MAT34_IDENTITY};
        if (entries[i])
            TRP_TRY(add_use(baker, uses, (use){{bone.inverse_bind, baker->joint_of_node[bone.node]}, &entries[i]}));
    }
    return TRP_OK;
}

static trp_status add_bone_uses(const trp_baker *baker, const trp_mat34 *rest_model, use_list *uses)
{
    const trp_joint_kind kind = trp_kind_drawn_without_meshes(baker->reader->source);
    for (uint32_t joint = 0; joint < baker->asset->info.joint_count; joint++) {
        if (baker->asset->joints[joint].kind != kind)
            continue;
        trp_binding binding = {TRP_MAT34_IDENTITY, joint};
        trp_mat34_invert(&rest_model[joint], &binding.inverse_bind);
        TRP_TRY(add_use(baker, uses, (use){binding, NULL}));
    }
    return TRP_OK;
}

static int compare_uses(const void *left, const void *right)
{
    const trp_binding *a = &((const use *)left)->binding, *b = &((const use *)right)->binding;
    if (a->joint != b->joint)
        return a->joint < b->joint ? -1 : 1;
    /* By bits, so that the palette does not depend on which of 0 and -0 the sort puts first. */
    return memcmp((const uint8_t *)&a->inverse_bind, (const uint8_t *)&b->inverse_bind, sizeof a->inverse_bind);
}

static trp_status merge_uses(const trp_baker *baker, const use_list *uses)
{
    trp_asset *asset = baker->asset;
    if (uses->count != 0)
        qsort(uses->items, uses->count, sizeof *uses->items, compare_uses);
    asset->bindings = TRP_NEW(&asset->arena, trp_binding, uses->count);
    if (!asset->bindings)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t i = 0; i < uses->count; i++) {
        if (i == 0 || compare_uses(&uses->items[i - 1], &uses->items[i]) != 0)
            asset->bindings[asset->info.palette_count++] = uses->items[i].binding;
        if (uses->items[i].palette_index)
            *uses->items[i].palette_index = asset->info.palette_count - 1;
    }
    if (asset->info.palette_count > TRP_MAX_PALETTE)
        return TRP_FAIL(baker->reader->err, TRP_ERR_LIMIT, "the skins need more than %d matrices", TRP_MAX_PALETTE);
    return TRP_OK;
}

trp_status trp_bake_palette(const trp_baker *baker, const trp_mat34 *rest_model, uint32_t ***entries)
{
    const trp_reader *reader = baker->reader;
    const trp_source *source = reader->source;
    *entries = TRP_NEW(reader->arena, uint32_t *, source->meshes.count);
    if (!*entries)
        return TRP_FAIL_MEMORY(reader->err);

    use_list uses = {0};
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        (*entries)[i] = TRP_NEW(reader->arena, uint32_t, (size_t)source->meshes.items[i].bone_count + 1);
        if (!(*entries)[i])
            return TRP_FAIL_MEMORY(reader->err);
        TRP_TRY(add_mesh_uses(baker, &source->meshes.items[i], (*entries)[i], &uses));
    }
    if (source->meshes.count == 0)
        TRP_TRY(add_bone_uses(baker, rest_model, &uses));
    return merge_uses(baker, &uses);
}
