/* Where an animator meets sprites. */
#include <troupe/sprite.h>

#include <math.h>

#include "asset/sprite_facing.h"
#include "play/layer/layer_status.h"
#include "play/request.h"
#include "sprite/span.h"

trp_status trp_animator_get_sprite(const trp_animator *animator, uint32_t character, uint32_t layer, float heading,
                                   uint32_t *frame, trp_sprite_flips *flips, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!frame || !isfinite(heading))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a sprite needs a finite heading, and a place for its frame");
    const trp_asset *asset = animator->asset;
    if (!asset->timelines)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the asset is not from a sprite project that has layers");

    trp_phase phase = 0;
    const uint32_t timeline = trp_describe_layer(animator, character * animator->layer_count + layer, &phase).clip;
    *frame = TRP_NONE;
    if (flips)
        *flips = 0;
    if (timeline >= asset->info.clip_count)
        return TRP_OK;

    /* An event's phase is rounded to the nearest, so the half shows a key from the very step that fires its events. */
    const uint32_t clip = trp_timeline_choose(&asset->timelines[timeline], heading, flips);
    const trp_ticks span = trp_sprite_span(&asset->sprite_clips[clip]);
    const trp_ticks position = (trp_ticks)((phase + 0.5) / TRP_PHASE_END * (double)span);
    trp_ticks until;
    *frame =
        asset->sprite_clips[clip].keys[trp_sprite_key_in_span(asset, clip, TRP_MIN(position, span - 1), &until)].frame;
    return TRP_OK;
}
