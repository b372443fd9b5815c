/* The steps of trp_asset_edit. Each replaces the lists that it changes with new ones from the asset's arena, so that a
 * draft of the asset can be dropped on a failure. */
#ifndef TRP_ASSET_EDIT_EDIT_H
#define TRP_ASSET_EDIT_EDIT_H

#include "asset/asset.h"
#include "base/error.h"

/* Replaces *name, which must be UTF-8 and not empty, with the asset's own copy. */
trp_status trp_keep_name(trp_asset *asset, const char **name, trp_error *err);

/* Whether the numbers are sound. The loader asks too. */
bool trp_window_fits(const trp_window *window, const trp_clip *clip);
TRP_PRIVATE_API bool trp_curve_is_sound(const trp_clip_curve *curve);
bool trp_spring_is_sound(const trp_spring *spring);
bool trp_collider_is_sound(const trp_collider *collider);

trp_status trp_add_windows(trp_asset *asset, trp_clip *clip, const trp_window *windows, uint32_t count, trp_error *err);
TRP_PRIVATE_API trp_status trp_add_curves(trp_asset *asset, trp_clip *clip, const trp_clip_curve *curves,
                                          uint32_t count, trp_error *err);

/* Springs, colliders and legs. */
TRP_PRIVATE_API trp_status trp_edit_body(trp_asset *asset, const trp_edit_desc *desc, trp_error *err);

/* Finds when a clip has each of the asset's feet planted, and from that its footfalls unless they are marked. */
TRP_PRIVATE_API trp_status trp_find_contacts(trp_asset *asset, trp_clip *clip, trp_error *err);

/* Makes *mirror, which has its name already. */
trp_status trp_mirror_clip(trp_asset *asset, const trp_clip *clip, trp_clip *mirror, trp_error *err);

#endif
