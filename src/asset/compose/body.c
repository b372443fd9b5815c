/* Springs, colliders and legs name their joints, and a clip's contacts go by its own asset's legs. */
#include <string.h>

#include "asset/compose/composer.h"
#include "asset/edit/edit.h"
#include "asset/joint_names.h"
#include "base/math3d.h"

static bool body_names(const trp_body *body, const char *name)
{
    bool named = TRP_FIND_NAMED(body->springs, body->spring_count, name) != TRP_NONE ||
                 TRP_FIND_NAMED(body->colliders, body->collider_count, name) != TRP_NONE;
    for (uint32_t i = 0; i < body->leg_count; i++) {
        const trp_leg *leg = &body->legs[i];
        named = named || strcmp(leg->hip, name) == 0 || strcmp(leg->knee, name) == 0 || strcmp(leg->ankle, name) == 0 ||
                strcmp(leg->toe, name) == 0;
    }
    return named;
}

bool trp_name_must_be_unique(const trp_composer *composer, const char *name)
{
    for (uint32_t i = 0; i <= composer->desc.part_count; i++) {
        if (body_names(&composer->pieces[i].asset->body, name))
            return true;
    }
    return false;
}

static const char *name_in_result(const trp_asset *result, const trp_piece *piece, const char *name)
{
    const uint32_t joint = trp_asset_find_joint(piece->asset, name);
    return joint != TRP_NONE ? result->joints[piece->joints[joint]].name : "";
}

trp_status trp_join_springs(trp_composer *composer, const trp_piece *piece)
{
    trp_asset *result = composer->result;
    const trp_body *part = &piece->asset->body, *body = &result->body;
    trp_spring *springs = TRP_LONGER(&result->arena, trp_spring, body->springs, body->spring_count, part->spring_count);
    trp_collider *colliders =
        TRP_LONGER(&result->arena, trp_collider, body->colliders, body->collider_count, part->collider_count);
    if (!springs || !colliders)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i < part->spring_count; i++) {
        trp_spring *spring = &springs[result->body.spring_count++];
        *spring = part->springs[i];
        spring->joint = name_in_result(result, piece, spring->joint);
    }
    for (uint32_t i = 0; i < part->collider_count; i++) {
        trp_collider *collider = &colliders[result->body.collider_count++];
        *collider = part->colliders[i];
        const uint32_t joint = trp_asset_find_joint(piece->asset, collider->joint);
        const trp_mat34 correction = joint != TRP_NONE ? piece->corrections[joint] : TRP_MAT34_IDENTITY;
        collider->from = trp_mat34_point(&correction, collider->from);
        collider->to = trp_mat34_point(&correction, collider->to);
        collider->radius *= trp_vec3_length(trp_mat34_column(&correction, 0));
        if (!trp_collider_is_sound(collider))
            return TRP_FAIL(composer->err, TRP_ERR_UNSUPPORTED, "%s: its size is too far from the body's",
                            trp_part_label(composer, (uint32_t)(piece - composer->pieces) - 1));
        collider->joint = name_in_result(result, piece, collider->joint);
    }
    result->body.springs = springs;
    result->body.colliders = colliders;
    return TRP_OK;
}

trp_status trp_fit_contacts(const trp_composer *composer, const trp_asset *source, trp_clip *clip)
{
    const trp_body *own = &composer->result->body, *other = &source->body;
    bool same_legs = own->leg_count == other->leg_count;
    for (uint32_t i = 0; same_legs && i < own->leg_count; i++)
        same_legs = trp_names_agree(own->legs[i].ankle, other->legs[i].ankle);
    return same_legs ? TRP_OK : trp_find_contacts(composer->result, clip, composer->err);
}
