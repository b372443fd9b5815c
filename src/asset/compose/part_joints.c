/* Finds the place of each part's joints. One with a namesake in the body's skeleton becomes that joint. Any other, such
 * as a cape's bone or a gun's muzzle, is added below its parent's place. */
#include "asset/compose/joint_list.h"
#include "asset/joint_names.h"
#include "base/math3d.h"

typedef struct joining {
    trp_composer *composer;
    trp_joint_list list;
    bool *in_skeleton;       /* for each of the body's joints: a bone, or a socket below one */
    bool *attachments_found; /* for each of the caller's */

    /* The part in hand, and for each of its joints: */
    const char *label;
    trp_piece *piece;
    trp_rest_rig rig;
    uint32_t *matches;
    uint32_t *holders; /* the listed joint that it is attached to, or TRP_NONE */
} joining;

static bool holds_a_mesh(const trp_asset *asset, uint32_t joint)
{
    for (uint32_t i = 0; i < asset->info.mesh_count && asset->joints[joint].kind != TRP_JOINT_BONE; i++) {
        if (asset->meshes[i].joint == joint)
            return true;
    }
    return false;
}

static trp_mat34 scaling(float scale)
{
    return trp_mat34_from_transform(&(trp_transform){.rotation = TRP_QUAT_IDENTITY, .scale = {scale, scale, scale}});
}

static trp_mat34 without_origin(trp_mat34 matrix)
{
    matrix.m[0][3] = matrix.m[1][3] = matrix.m[2][3] = 0;
    return matrix;
}

static trp_status find_holder(const joining *j, const char *name, uint32_t *holder)
{
    *holder = trp_asset_find_joint(j->composer->pieces[0].asset, name);
    for (uint32_t i = 0; *holder == TRP_NONE && i < j->list.count; i++)
        *holder = trp_names_agree(j->list.items[i].joint.name, name) ? i : TRP_NONE;
    if (*holder == TRP_NONE)
        return TRP_FAIL(j->composer->err, TRP_ERR_NOT_FOUND, "%s: there is no joint named '%s' to put it on", j->label,
                        name);
    return TRP_OK;
}

/* Parts whose nodes share a name, such as two swords or two of Blender's Cubes, take that name's attachments in turn.
 * Any further part takes the last. */
static trp_status attach_nodes(const joining *j)
{
    const trp_compose_desc *desc = &j->composer->desc;
    bool *has_its_own = TRP_NEW(&j->composer->scratch, bool, j->rig.count);
    if (!has_its_own)
        return TRP_FAIL_MEMORY(j->composer->err);
    for (uint32_t i = 0; i < j->rig.count; i++)
        j->holders[i] = TRP_NONE;
    for (uint32_t i = 0; i < desc->attachment_count; i++) {
        const trp_asset *part = j->piece->asset;
        const uint32_t node = trp_asset_find_joint(part, desc->attachments[i].first);
        if (node == TRP_NONE || has_its_own[node])
            continue;
        TRP_TRY(find_holder(j, desc->attachments[i].second, &j->holders[node]));
        has_its_own[node] = !j->attachments_found[i];
        j->attachments_found[i] = true;
    }
    return TRP_OK;
}

static bool is_attached(const joining *j, uint32_t joint)
{
    while (joint != TRP_NONE && j->holders[joint] == TRP_NONE)
        joint = j->rig.joints[joint].parent;
    return joint != TRP_NONE;
}

/* Exporters differ in the scale and the axes that they give the same bones. */
static trp_status match_by_name(const joining *j, bool binds)
{
    const trp_rest_rig *body = &j->composer->sources[0].rig;
    for (uint32_t i = 0; i < j->rig.count; i++) {
        const bool may_match = binds && !is_attached(j, i) && !holds_a_mesh(j->piece->asset, i);
        j->matches[i] = may_match ? trp_find_namesake(&j->rig, i, body, j->in_skeleton, j->matches) : TRP_NONE;
    }
    const trp_limb_comparison limbs = trp_compare_limbs(&j->rig, body, j->matches);
    if (!limbs.same_axes && !limbs.same_stance)
        return TRP_FAIL(j->composer->err, TRP_ERR_UNSUPPORTED,
                        "%s: its bones have other axes and another rest pose than the body's, such as the one above "
                        "'%s'; skin it to the body's own skeleton",
                        j->label, j->rig.joints[limbs.odd_joint].name);
    for (uint32_t i = 0; i < j->rig.count; i++) {
        j->piece->corrections[i] = TRP_MAT34_IDENTITY;
        if (j->matches[i] == TRP_NONE)
            continue;
        const float scale = trp_rest_scale(&j->rig, i) / trp_rest_scale(body, j->matches[i]);
        const trp_mat34 own = without_origin(j->rig.model[i]), other = without_origin(body->model[j->matches[i]]);
        trp_mat34 undone;
        if (!limbs.same_axes && trp_mat34_invert(&other, &undone))
            j->piece->corrections[i] = trp_mat34_mul(&undone, &own);
        else if (fabsf(scale - 1) > 1e-4F)
            j->piece->corrections[i] = scaling(scale);
    }
    return TRP_OK;
}

static bool is_moved_by_a_library(const trp_composer *composer, const char *bare_name)
{
    for (uint32_t index = 1; index <= composer->desc.library_count; index++) {
        const trp_clip_source *library = &composer->sources[index];
        for (uint32_t i = 0; i < library->rig.count; i++) {
            if (library->moved[i] != 0 && trp_bare_names_agree(library->rig.bare_names[i], bare_name))
                return true;
        }
    }
    return false;
}

static trp_mat34 undo_scale_of(const trp_listed_joint *holder)
{
    const float scale = trp_vec3_length(trp_mat34_column(&holder->model, 0));
    return scaling(isnormal(scale) ? 1 / scale : 1);
}

static bool is_listed(const trp_joint_list *list, const char *name)
{
    return TRP_FIND_NAMED(list->items, list->count, name) != TRP_NONE;
}

/* Two capes may name their bones alike, and each must keep its own springs. Libraries ignore the namespace. */
static const char *name_apart(const joining *j, const char *name)
{
    const char *own = name;
    if (!is_listed(&j->list, name) || !trp_name_must_be_unique(j->composer, name))
        return name;
    for (uint32_t number = 2; own && is_listed(&j->list, own); number++)
        own = trp_arena_printf(&j->composer->result->arena, "%u:%s", number, name);
    return own;
}

/* root_holder is what the whole part hangs from, or TRP_NONE. An attached node keeps the size and the facing that it
 * has in its own file. */
static trp_status add_joint(joining *j, uint32_t index, uint32_t root_holder)
{
    trp_joint joint = j->rig.joints[index];
    joint.name = name_apart(j, joint.name);
    if (!joint.name)
        return TRP_FAIL_MEMORY(j->composer->err);
    const uint32_t own_parent = joint.parent;
    trp_mat34 local = trp_mat34_from_transform(&joint.rest), before = TRP_MAT34_IDENTITY;
    if (j->holders[index] != TRP_NONE || (own_parent == TRP_NONE && root_holder != TRP_NONE)) {
        joint.parent = j->holders[index] != TRP_NONE ? j->holders[index] : root_holder;
        before = undo_scale_of(&j->list.items[joint.parent]);
        local = j->holders[index] != TRP_NONE ? without_origin(j->rig.model[index]) : local;
    } else if (own_parent != TRP_NONE) {
        joint.parent = j->piece->joints[own_parent];
        before = j->piece->corrections[own_parent];
    }
    local = trp_mat34_mul(&before, &local);
    const bool moves_over =
        own_parent == TRP_NONE || j->holders[index] != TRP_NONE || j->matches[own_parent] != TRP_NONE;
    joint.rest = moves_over && trp_mat34_is_finite(&local) ? trp_mat34_decompose(&local) : joint.rest;
    if (!trp_mat34_is_finite(&local) || !trp_transform_is_finite(&joint.rest))
        return TRP_FAIL(j->composer->err, TRP_ERR_UNSUPPORTED, "%s: its size is too far from the body's", j->label);
    joint.kind = joint.kind == TRP_JOINT_HELPER ? TRP_JOINT_NODE : joint.kind;
    joint.owner = j->piece->joints[index] = j->list.count;

    j->list.items[j->list.count++] = (trp_listed_joint){
        joint, joint.parent == TRP_NONE ? local : trp_mat34_mul(&j->list.items[joint.parent].model, &local),
        .is_fixed = joint.kind != TRP_JOINT_BONE && !is_moved_by_a_library(j->composer, j->rig.bare_names[index])};
    return TRP_OK;
}

/* Moves a binding up past fixed nodes, so that a prop adds no joint to those that are posed, and marks it as drawn. */
static trp_binding draw_with(const trp_joint_list *list, trp_binding binding)
{
    for (const trp_listed_joint *at; (at = &list->items[binding.joint])->is_fixed && at->joint.parent != TRP_NONE;) {
        const trp_mat34 local = trp_mat34_from_transform(&at->joint.rest);
        binding = (trp_binding){trp_mat34_mul(&local, &binding.inverse_bind), at->joint.parent};
    }
    trp_mark_drawn(list, binding.joint);
    return binding;
}

static bool follows_the_body(const joining *j, uint32_t joint)
{
    while (joint != TRP_NONE && joint >= j->composer->sources[0].rig.count)
        joint = j->list.items[joint].joint.parent;
    return joint != TRP_NONE;
}

static trp_status bind_part(const joining *j)
{
    const trp_asset *part = j->piece->asset;
    uint32_t loose = TRP_NONE;
    bool any_follows = false;
    for (uint32_t i = 0; i < part->info.palette_count; i++) {
        const trp_binding *own = &part->bindings[i];
        const trp_binding binding = {trp_mat34_mul(&j->piece->corrections[own->joint], &own->inverse_bind),
                                     j->piece->joints[own->joint]};
        j->piece->bindings[i] = draw_with(&j->list, binding);
        if (!trp_mat34_is_finite(&j->piece->bindings[i].inverse_bind))
            return TRP_FAIL(j->composer->err, TRP_ERR_UNSUPPORTED, "%s: its size is too far from the body's", j->label);
        const bool follows = follows_the_body(j, binding.joint);
        any_follows = any_follows || follows;
        loose = follows || loose != TRP_NONE ? loose : own->joint;
    }
    for (uint32_t i = 0; i < part->info.morph_count; i++)
        j->piece->morph_joints[i] =
            draw_with(&j->list, (trp_binding){TRP_MAT34_IDENTITY, j->piece->joints[part->morphs[i].joint]}).joint;
    if (loose == TRP_NONE)
        return TRP_OK;
    const trp_joint *joint = &part->joints[loose];
    if (!any_follows && joint->kind == TRP_JOINT_BONE)
        return TRP_FAIL(j->composer->err, TRP_ERR_NOT_FOUND,
                        "%s: the body has none of the joints that it is skinned to, such as '%s'", j->label,
                        joint->name);
    return trp_compose_warn(
        j->composer, j->label,
        trp_arena_printf(&j->composer->scratch, "'%s' follows no joint of the body: attach it to one", joint->name));
}

static bool make_room(trp_piece *piece, trp_arena *arena)
{
    const trp_asset *asset = piece->asset;
    piece->joints = TRP_NEW(arena, uint32_t, asset->info.joint_count);
    piece->bindings = TRP_COPY(arena, trp_binding, asset->bindings, asset->info.palette_count);
    piece->morph_joints = TRP_NEW(arena, uint32_t, asset->info.morph_count);
    return piece->joints && piece->bindings && piece->morph_joints;
}

static trp_status join_part(joining *j, uint32_t index)
{
    trp_arena *scratch = &j->composer->scratch;
    const trp_part *part = &j->composer->desc.parts[index];
    const uint32_t count = part->asset->info.joint_count;
    j->label = trp_part_label(j->composer, index);
    j->piece = &j->composer->pieces[1 + index];
    j->matches = TRP_NEW(scratch, uint32_t, count);
    j->holders = TRP_NEW(scratch, uint32_t, count);
    j->piece->corrections = TRP_NEW(scratch, trp_mat34, count);
    if (!j->matches || !j->holders || !j->piece->corrections || !make_room(j->piece, scratch) ||
        !trp_rest_rig_make(part->asset, scratch, &j->rig))
        return TRP_FAIL_MEMORY(j->composer->err);

    uint32_t root_holder = TRP_NONE;
    if (part->joint)
        TRP_TRY(find_holder(j, part->joint, &root_holder));
    TRP_TRY(attach_nodes(j));
    TRP_TRY(match_by_name(j, !part->joint));
    for (uint32_t i = 0; i < count; i++) {
        if (j->matches[i] != TRP_NONE)
            j->piece->joints[i] = j->matches[i];
        else
            TRP_TRY(add_joint(j, i, root_holder));
    }
    return bind_part(j);
}

static void list_body(joining *j)
{
    const trp_piece *piece = &j->composer->pieces[0];
    const trp_asset *body = piece->asset;
    for (uint32_t i = 0; i < body->info.joint_count; i++) {
        const trp_joint *joint = &body->joints[i];
        j->list.items[j->list.count++] =
            (trp_listed_joint){*joint, j->composer->sources[0].rig.model[i], .is_drawn = i < body->drawn_joint_count};
        piece->joints[i] = i;
        j->in_skeleton[i] = joint->kind == TRP_JOINT_BONE ||
                            (joint->parent != TRP_NONE && j->in_skeleton[joint->parent] && !holds_a_mesh(body, i));
    }
    for (uint32_t i = 0; i < body->info.morph_count; i++)
        piece->morph_joints[i] = body->morphs[i].joint;
}

trp_status trp_join_part_joints(trp_composer *composer)
{
    const trp_compose_desc *desc = &composer->desc;
    size_t most_joints = 0;
    for (uint32_t i = 0; i <= desc->part_count; i++)
        most_joints += composer->pieces[i].asset->info.joint_count;
    joining j = {composer, .list = {.items = TRP_NEW(&composer->scratch, trp_listed_joint, most_joints)},
                 .in_skeleton = TRP_NEW(&composer->scratch, bool, composer->sources[0].rig.count),
                 .attachments_found = TRP_NEW(&composer->scratch, bool, desc->attachment_count)};
    if (!j.list.items || !j.in_skeleton || !j.attachments_found || !make_room(composer->pieces, &composer->scratch))
        return TRP_FAIL_MEMORY(composer->err);
    list_body(&j);
    for (uint32_t i = 0; i < desc->part_count; i++)
        TRP_TRY(join_part(&j, i));
    for (uint32_t i = 0; i < desc->attachment_count; i++) {
        if (!j.attachments_found[i])
            return TRP_FAIL(composer->err, TRP_ERR_NOT_FOUND, "no part has a node named '%s' left to attach to '%s'",
                            desc->attachments[i].first, desc->attachments[i].second);
    }
    return trp_store_joints(composer, &j.list);
}
