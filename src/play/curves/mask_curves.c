#include "play/curves/mask_curves.h"

#include <string.h>

float trp_mask_curve_weight(const trp_animator *animator, trp_mask mask, const char *name)
{
    for (uint32_t i = animator->masked_curves.count; i-- > 0;) {
        const trp_masked_curve *entry = &animator->masked_curves.items[i];
        if (entry->mask == mask && (!entry->name || strcmp(entry->name, name) == 0))
            return entry->weight;
    }
    return 1;
}

static trp_status add(trp_animator *animator, const char *name, float weight, trp_error *err)
{
    const char *kept = name ? trp_arena_string(&animator->arena, name, strlen(name)) : NULL;
    trp_masked_curve *entry = kept || !name ? TRP_PUSH(&animator->arena, &animator->masked_curves) : NULL;
    if (!entry)
        return TRP_FAIL_MEMORY(err);
    *entry = (trp_masked_curve){kept, trp_mask_count(animator), weight};
    return TRP_OK;
}

/* The first curve that a mask names shuts out all the others. */
static trp_status include(trp_animator *animator, uint32_t first, const char *name, float weight, trp_error *err)
{
    if (animator->masked_curves.count == first)
        TRP_TRY(add(animator, NULL, 0, err));
    return add(animator, name, fmaxf(weight, trp_mask_curve_weight(animator, trp_mask_count(animator), name)), err);
}

trp_status trp_check_curve(const trp_asset *asset, const char *name, trp_error *err)
{
    for (const trp_clip *clip = asset->clips; clip != asset->clips + asset->info.clip_count; clip++) {
        if (TRP_FIND_NAMED(clip->info.curves, clip->info.curve_count, name) != TRP_NONE)
            return TRP_OK;
    }
    return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no clip has a curve named '%s'", name ? name : "");
}

trp_status trp_mask_curves(trp_animator *animator, const trp_mask_desc *desc, trp_error *err)
{
    const uint32_t first = animator->masked_curves.count;
    for (uint32_t i = 0; i < desc->curve_count; i++) {
        TRP_TRY(trp_check_curve(animator->asset, desc->curves[i], err));
        TRP_TRY(include(animator, first, desc->curves[i], desc->weight != 0 ? desc->weight : 1, err));
    }
    for (uint32_t i = 0; i < first; i++) {
        const trp_masked_curve entry = animator->masked_curves.items[i];
        for (uint32_t j = 0; entry.name && entry.weight > 0 && j < desc->mask_count; j++) {
            if (desc->masks[j] == entry.mask)
                TRP_TRY(
                    include(animator, first, entry.name, trp_mask_curve_weight(animator, entry.mask, entry.name), err));
        }
    }
    for (uint32_t i = 0; i < first; i++) {
        const trp_masked_curve entry = animator->masked_curves.items[i];
        if (entry.name && entry.mask == desc->excluded_mask)
            TRP_TRY(add(animator, entry.name,
                        fminf(trp_mask_curve_weight(animator, trp_mask_count(animator), entry.name),
                              1 - trp_mask_curve_weight(animator, entry.mask, entry.name)),
                        err));
    }
    return TRP_OK;
}
