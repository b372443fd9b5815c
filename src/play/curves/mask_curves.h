/* What masks say of curves. Curves belong to clips and not to the asset, so these go by name. */
#ifndef TRP_PLAY_CURVES_MASK_CURVES_H
#define TRP_PLAY_CURVES_MASK_CURVES_H

#include "play/animator.h"

/* Of several that fit a curve, the last counts. With none, a curve passes whole. */
typedef struct trp_masked_curve {
    const char *name; /* NULL: any */
    trp_mask mask;
    float weight;
} trp_masked_curve;

float trp_mask_curve_weight(const trp_animator *animator, trp_mask mask, const char *name);

/* For the mask that is about to be added. Errors: TRP_ERR_NOT_FOUND for a curve that no clip has; TRP_ERR_MEMORY. */
trp_status trp_mask_curves(trp_animator *animator, const trp_mask_desc *desc, trp_error *err);

/* Whether any of the asset's clips has a curve of that name. */
trp_status trp_check_curve(const trp_asset *asset, const char *name, trp_error *err);

#endif
