#include "morphs.h"

static trp_status apply(morph_choice *choice, uint32_t morph, trp_animator *animator, trp_error *err)
{
    trp_status status = TRP_OK;
    if (!choice->modifier)
        status = trp_animator_add_modifier(
            animator, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH, .morph = morph), &choice->modifier, err);
    for (uint32_t i = 0; i < trp_animator_count(animator) && status == TRP_OK; i++)
        status = trp_animator_modify(animator, (trp_characters){.first = i, .count = 1},
                                     TRP_DESC(trp_modify_desc, .modifier = choice->modifier, .values = &choice->weight),
                                     choice->is_set ? 1 : 0, err);
    choice->is_set &= status == TRP_OK;
    return status;
}

trp_status morphs_apply(const file_settings *file, const character_group *group, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; trp_asset_morph(file->asset, i) && status == TRP_OK; i++) {
        if (file->morphs[i].is_set || file->morphs[i].modifier)
            status = apply(&file->morphs[i], i, group->animator, err);
    }
    return status;
}
