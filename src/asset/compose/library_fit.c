/* A joint takes the clip's rotation as it is. Of its translation and scale it takes only the change from the library's
 * rest pose, so that bones keep the body's lengths; and that translation is scaled by the ratio of the two bodies'
 * legs, so that feet stay on the ground. */
#include "asset/compose/library_fit.h"

#include "asset/joint_names.h"
#include "base/math3d.h"

#define RETARGET_ADVICE "; bake its clips for this body with --retarget"

typedef struct fit {
    trp_composer *composer;
    const char *label;
    const trp_clip_source *library;
    trp_rest_rig body;
    uint32_t *matches; /* for each of the body's joints */
    bool *used;        /* for each of the library's */
    float leg_ratio;
    float lift_m; /* of the hips, if one of the two rest poses does not stand on the ground */
} fit;

/* The first joint that the library moves between two of its own, or TRP_NONE. */
static uint32_t moved_between(const trp_clip_source *library, uint32_t above, uint32_t joint)
{
    do
        joint = library->rig.joints[joint].parent;
    while (joint != above && library->moved[joint] == 0);
    return joint != above ? joint : TRP_NONE;
}

static bool has_children(const trp_rest_rig *rig, uint32_t joint)
{
    for (uint32_t i = joint + 1; i < rig->count; i++) {
        if (rig->joints[i].parent == joint)
            return true;
    }
    return false;
}

/* A prop that hangs elsewhere is only left at rest, but a limb that does would move wrongly. */
static trp_status match_joint(fit *f, uint32_t joint, uint32_t namesake)
{
    const trp_rest_rig *from = &f->library->rig;
    const uint32_t above = trp_matched_ancestor(&f->body, f->matches, joint);
    const uint32_t from_above = above == TRP_NONE ? TRP_NONE : f->matches[above];
    const bool hangs_alike = trp_rest_rig_holds(from, from_above, namesake);
    const uint32_t between = hangs_alike ? moved_between(f->library, from_above, namesake) : TRP_NONE;
    if (hangs_alike && between == TRP_NONE) {
        f->matches[joint] = namesake;
        f->used[namesake] = true;
        return TRP_OK;
    }
    const bool are_bones =
        f->body.joints[joint].kind == TRP_JOINT_BONE && from->joints[namesake].kind == TRP_JOINT_BONE;
    if (!are_bones || !has_children(from, namesake))
        return TRP_OK;
    return TRP_FAIL(f->composer->err, TRP_ERR_UNSUPPORTED,
                    "%s: '%s' hangs from '%s' in only one of the two rigs" RETARGET_ADVICE, f->label,
                    f->body.joints[joint].name, hangs_alike ? from->joints[between].name : f->body.joints[above].name);
}

static trp_status match_joints(fit *f)
{
    const trp_rest_rig *from = &f->library->rig;
    bool *offered = TRP_NEW(&f->composer->scratch, bool, from->count);
    if (!offered)
        return TRP_FAIL_MEMORY(f->composer->err);
    /* A still node, such as Blender's Armature, holds only each exporter's own units and axes. */
    for (uint32_t i = 0; i < from->count; i++)
        offered[i] = from->joints[i].kind == TRP_JOINT_BONE || f->library->moved[i] != 0;
    for (uint32_t joint = 0; joint < f->body.count; joint++) {
        f->matches[joint] = TRP_NONE;
        /* A control node may share a bone's name, and must not take the bone's motion when its own twin is still. */
        const bool is_bone = f->body.joints[joint].kind == TRP_JOINT_BONE;
        const uint32_t namesake = trp_find_namesake(&f->body, joint, from, is_bone ? offered : NULL, f->matches);
        if (namesake != TRP_NONE && offered[namesake])
            TRP_TRY(match_joint(f, joint, namesake));
    }
    return TRP_OK;
}

static trp_status check_coverage(const fit *f, bool moves_morphs)
{
    const trp_rest_rig *from = &f->library->rig;
    uint32_t moved = 0, used = 0, moved_bones = 0, body_bones = 0, lacked = TRP_NONE;
    for (uint32_t i = from->count; i-- > 0;) {
        if (f->library->moved[i] == 0)
            continue;
        moved++;
        moved_bones += from->joints[i].kind == TRP_JOINT_BONE;
        used += f->used[i];
        lacked = f->used[i] ? lacked : i;
    }
    for (uint32_t i = 0; i < f->body.count; i++)
        body_bones += f->body.joints[i].kind == TRP_JOINT_BONE;
    if (lacked == TRP_NONE)
        return TRP_OK;
    if (2 * used < TRP_MIN(moved_bones, body_bones) || (used == 0 && !moves_morphs))
        return TRP_FAIL(f->composer->err, TRP_ERR_UNSUPPORTED,
                        "%s: the body lacks %u of the %u joints that it moves, such as '%s'" RETARGET_ADVICE, f->label,
                        moved - used, moved, from->joints[lacked].name);
    return trp_compose_warn(f->composer, f->label,
                            trp_arena_printf(&f->composer->scratch,
                                             "%u of the joints that it moves have no place in the body, such as '%s'",
                                             moved - used, from->joints[lacked].name));
}

static float height(const trp_rest_rig *rig, uint32_t joint)
{
    return rig->model[joint].m[1][3];
}

/* Motion capture often rests with its hips at the origin, and its clips lift them. */
static float lift_to_ground(const trp_rest_rig *rig, uint32_t hips, uint32_t foot)
{
    const float sunk = -height(rig, foot);
    return sunk > 0.25F * (height(rig, hips) - height(rig, foot)) ? sunk : 0;
}

/* Names are no help here. A leg is the longest drop from a joint to one below it, if that ends near the lowest. */
static trp_status measure_legs(fit *f, float otherwise)
{
    const trp_rest_rig *from = &f->library->rig;
    uint32_t *lowest = TRP_NEW(&f->composer->scratch, uint32_t, f->body.count);
    if (!lowest)
        return TRP_FAIL_MEMORY(f->composer->err);
    for (uint32_t joint = 0; joint < f->body.count; joint++)
        lowest[joint] = joint;
    uint32_t hips = TRP_NONE;
    float leg = 0, lowest_y = INFINITY;
    for (uint32_t joint = f->body.count; joint-- > 0;) {
        if (f->matches[joint] == TRP_NONE)
            continue;
        const float low = height(&f->body, lowest[joint]), drop = height(&f->body, joint) - low;
        const uint32_t above = trp_matched_ancestor(&f->body, f->matches, joint);
        if (above != TRP_NONE && low < height(&f->body, lowest[above]))
            lowest[above] = lowest[joint];
        lowest_y = fminf(lowest_y, low);
        if (drop > leg) {
            hips = joint;
            leg = drop;
        }
    }
    f->leg_ratio = otherwise;
    if (hips == TRP_NONE)
        return TRP_OK;
    const uint32_t foot = lowest[hips];
    const float ratio = leg / (height(from, f->matches[hips]) - height(from, f->matches[foot]));
    if (isnormal(ratio) && ratio > 0 && height(&f->body, foot) - lowest_y < leg) {
        f->leg_ratio = ratio;
        f->lift_m =
            lift_to_ground(&f->body, hips, foot) - ratio * lift_to_ground(from, f->matches[hips], f->matches[foot]);
    }
    return TRP_OK;
}

/* The rotation of the still joints between one and its matched ancestor. */
static trp_quat turn_between(const trp_rest_rig *rig, uint32_t above, uint32_t joint)
{
    trp_quat turn = TRP_QUAT_IDENTITY;
    while ((joint = rig->joints[joint].parent) != above)
        turn = trp_quat_mul(rig->joints[joint].rest.rotation, turn);
    return turn;
}

static float ratio_or_one(float a, float b)
{
    const float ratio = a / b;
    return isnormal(ratio) && fabsf(ratio - 1) > 1e-6F ? ratio : 1;
}

static bool is_carried(const fit *f, uint32_t joint)
{
    while ((joint = trp_matched_ancestor(&f->body, f->matches, joint)) != TRP_NONE) {
        if (f->library->moved[f->matches[joint]] >> TRP_CHANNEL_TRANSLATION & 1)
            return true;
    }
    return false;
}

static trp_joint_source fit_joint(const fit *f, uint32_t joint)
{
    const trp_rest_rig *from = &f->library->rig;
    const uint32_t match = f->matches[joint], above = trp_matched_ancestor(&f->body, f->matches, joint);
    const trp_joint *own = &f->body.joints[joint], *other = &from->joints[match];
    trp_joint_source source = TRP_UNCHANGED_SOURCE(match, f->library->moved[match]);

    const trp_quat turn = trp_quat_mul(trp_quat_conjugate(turn_between(&f->body, above, joint)),
                                       turn_between(from, above == TRP_NONE ? TRP_NONE : f->matches[above], match));
    if (trp_quat_angle(turn, TRP_QUAT_IDENTITY) > 1e-6F)
        source.turn = trp_quat_normalize(turn);
    const float own_scale = trp_rest_scale(&f->body, own->parent);
    source.stretch = ratio_or_one(f->leg_ratio * trp_rest_scale(from, other->parent), own_scale);
    source.offset = trp_vec3_sub(own->rest.translation,
                                 trp_adjust_vector(&source, TRP_CHANNEL_TRANSLATION, other->rest.translation));
    source.growth = (trp_vec3){ratio_or_one(own->rest.scale.x, other->rest.scale.x),
                               ratio_or_one(own->rest.scale.y, other->rest.scale.y),
                               ratio_or_one(own->rest.scale.z, other->rest.scale.z)};
    if (f->lift_m != 0 && !is_carried(f, joint)) {
        const trp_quat parent = own->parent == TRP_NONE ? TRP_QUAT_IDENTITY : f->body.rotations[own->parent];
        source.offset = trp_vec3_add(
            source.offset, trp_quat_rotate(trp_quat_conjugate(parent), (trp_vec3){0, f->lift_m / own_scale, 0}));
    }
    return source;
}

uint32_t trp_find_moved_morph(const trp_clip_source *source, const trp_asset *result, uint32_t morph)
{
    const trp_morph *wanted = &result->morphs[morph];
    uint32_t found = TRP_NONE;
    for (uint32_t i = 0; i < source->asset->info.morph_count; i++) {
        const trp_morph *offered = &source->asset->morphs[i];
        if (!trp_names_agree(offered->name, wanted->name))
            continue;
        /* Several meshes may have a morph of one name, and an unnamed one has only its number on its own mesh. */
        if (trp_names_agree(source->asset->joints[offered->joint].name, result->joints[wanted->joint].name))
            return source->moved_morphs[i] ? i : TRP_NONE;
        if (found == TRP_NONE && source->moved_morphs[i] && wanted->name[0] != '#')
            found = i;
    }
    return found;
}

trp_status trp_fit_library(trp_composer *composer, uint32_t library, trp_clip_map *map, float *leg_ratio)
{
    const trp_asset *result = composer->result;
    fit f = {composer, trp_library_label(composer, library), .library = &composer->sources[1 + library],
             .matches = TRP_NEW(&composer->scratch, uint32_t, result->info.joint_count)};
    f.used = TRP_NEW(&composer->scratch, bool, f.library->rig.count);
    if (!f.matches || !f.used || !trp_rest_rig_make(result, &composer->scratch, &f.body))
        return TRP_FAIL_MEMORY(composer->err);

    bool moves_morphs = false;
    for (uint32_t morph = 0; morph < result->info.morph_count; morph++) {
        map->morphs[morph] = trp_find_moved_morph(f.library, result, morph);
        moves_morphs = moves_morphs || map->morphs[morph] != TRP_NONE;
    }
    TRP_TRY(match_joints(&f));
    TRP_TRY(check_coverage(&f, moves_morphs));
    const trp_limb_comparison limbs = trp_compare_limbs(&f.body, &f.library->rig, f.matches);
    if (!limbs.same_axes)
        return TRP_FAIL(composer->err, TRP_ERR_UNSUPPORTED,
                        "%s: its bones have other axes than the body's, such as the one above '%s'" RETARGET_ADVICE,
                        f.label, result->joints[limbs.odd_joint].name);
    TRP_TRY(measure_legs(&f, limbs.length_ratio));
    for (uint32_t joint = 0; joint < f.body.count; joint++)
        map->joints[joint] = f.matches[joint] == TRP_NONE ? TRP_UNCHANGED_SOURCE(0, 0) : fit_joint(&f, joint);
    *leg_ratio = ratio_or_one(f.leg_ratio, 1);
    return TRP_OK;
}
