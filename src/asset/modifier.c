/* Checks that the joints which a modifier or IK names are the asset's, and form a chain. */
#include "asset/modifier.h"

#include "base/desc.h"
#include "base/math3d.h"

trp_status trp_check_asset_joint(const trp_asset *asset, uint32_t joint, trp_error *err)
{
    if (joint >= asset->info.joint_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no joint %u: the asset has %u", joint,
                        asset->info.joint_count);
    return TRP_OK;
}

trp_status trp_check_below(const trp_asset *asset, uint32_t joint, uint32_t ancestor, trp_error *err)
{
    TRP_TRY(trp_check_asset_joint(asset, joint, err));
    TRP_TRY(trp_check_asset_joint(asset, ancestor, err));
    for (uint32_t above = asset->joints[joint].parent; above != TRP_NONE; above = asset->joints[above].parent) {
        if (above == ancestor)
            return TRP_OK;
    }
    return TRP_FAIL(err, TRP_ERR_ARGUMENT, "joint '%s' is not below '%s'", asset->joints[joint].name,
                    asset->joints[ancestor].name);
}

static trp_status check_links(const trp_asset *asset, const trp_aim_desc *aim, trp_error *err)
{
    if (!aim->links)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "link_count is %u, but links is NULL", aim->link_count);
    for (uint32_t i = 0; i < aim->link_count; i++) {
        const trp_aim_link *link = &aim->links[i];
        if (!(link->share >= 0 && isfinite(link->share)))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "link %u's share is %g, and must be finite and not negative", i,
                            link->share);
        if (i + 1 < aim->link_count)
            TRP_TRY(trp_check_below(asset, link[1].joint, link->joint, err));
        else if (link->joint != aim->joint)
            TRP_TRY(trp_check_below(asset, aim->joint, link->joint, err));
    }
    return TRP_OK;
}

trp_status trp_check_rule_joints(const trp_asset *asset, const trp_modifier_rule *rule, trp_error *err)
{
    for (uint32_t i = 0; rule->kind == TRP_MODIFIER_FEET && i < rule->link_count; i++)
        TRP_TRY(trp_check_below(asset, rule->links[i].joint, i % 3 ? rule->links[i - 1].joint : rule->joint, err));
    const trp_aim_desc aim = trp_rule_aim(rule);
    return rule->kind == TRP_MODIFIER_AIM ? check_links(asset, &aim, err) : TRP_OK;
}

trp_status trp_read_aim(const trp_asset *asset, const trp_aim_desc *desc, trp_aim_desc *aim, trp_aim_link *alone,
                        trp_error *err)
{
    TRP_TRY(TRP_DESC_COPY(trp_aim_desc, aim, desc, err));
    TRP_TRY(trp_check_reserved(aim->reserved, "trp_aim_desc", err));
    *alone = (trp_aim_link){aim->joint, 1};
    if (aim->link_count == 0) {
        aim->links = alone;
        aim->link_count = 1;
    }
    TRP_TRY(trp_check_asset_joint(asset, aim->joint, err));
    TRP_TRY(check_links(asset, aim, err));
    if (!trp_vec3_is_finite(aim->origin) || !trp_vec3_is_finite(aim->forward))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the line of sight is not finite");
    if (!(aim->max_angle >= 0 && isfinite(aim->max_angle)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_angle is %g, and must be finite and not negative", aim->max_angle);
    if (!(aim->give_up_angle >= 0 && aim->give_up_angle < (float)TRP_PI))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "give_up_angle is %g, and must be from 0 to under half a turn",
                        aim->give_up_angle);
    if (trp_vec3_length(aim->forward) == 0)
        aim->forward = (trp_vec3){0, 0, 1};
    return TRP_OK;
}
