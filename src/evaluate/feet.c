/* Tells a pose's feet which of them the animator's clips have planted. */
#include "asset/clip/curves.h"
#include "base/desc.h"
#include "evaluate/check.h"
#include "pose/body/frame.h"
#include "pose/layer.h"

/* The rest pose stands on all its feet. An additive layer leaves them as they are. */
static float blend_contact(const trp_recipe *recipe, uint32_t leg, uint32_t hip)
{
    float contact = 1;
    for (const trp_recipe_layer *layer = recipe->layers; layer != recipe->layers + recipe->layer_count; layer++) {
        float own = 0;
        for (const trp_recipe_sample *sample = layer->samples; sample != layer->samples + layer->sample_count;
             sample++) {
            const trp_clip *clip = sample->clip;
            const bool is_known = leg < clip->contact_count;
            own = trp_lerp(own,
                           is_known ? trp_curve_value(&clip->contacts[leg], trp_phase_seconds(clip, sample->phase)) : 0,
                           sample->mix);
        }
        if (layer->blend != TRP_BLEND_ADDITIVE)
            contact = trp_lerp(contact, own, trp_layer_weight(layer, hip));
    }
    return contact;
}

trp_status trp_pose_plant_feet(trp_pose *pose, const trp_feet_desc *desc, float weight, trp_error *err)
{
    trp_feet_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_feet_desc, &ours, desc, err));
    TRP_TRY(trp_check_frame(pose, ours.placement, ours.step, weight, err));
    if (!ours.animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "planting feet needs the animator");
    TRP_TRY(trp_check_character(pose->asset, ours.animator, ours.character, err));
    if (pose->legs.count == 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the asset has no legs: name them with trp_asset_edit");
    trp_recipe recipe;
    trp_animator_recipe(ours.animator, ours.character, &recipe);
    float contacts[TRP_MAX_LEGS];
    for (uint32_t leg = 0; leg < pose->legs.count; leg++)
        contacts[leg] = blend_contact(&recipe, leg, pose->legs.joints[leg].hip);
    trp_plant_feet(pose, &ours, contacts, weight);
    return TRP_OK;
}
