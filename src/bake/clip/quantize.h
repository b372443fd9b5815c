/* How finely each track of a clip is rounded. */
#ifndef TRP_BAKE_CLIP_QUANTIZE_H
#define TRP_BAKE_CLIP_QUANTIZE_H

#include "asset/clip/encode.h"
#include "bake/clip/clip_error.h"

typedef struct trp_quantize_job {
    trp_skin_meter *meter;
    trp_curves *curves;
    const trp_key_times *times;
    const trp_track_keys *sampled; /* these two are per track */
    const float *leverage;
    float allowed_m;
    trp_arena *arena;
} trp_quantize_job;

/* Gives the keys their tracks, with about the coarsest tolerances at which the clip measures within allowed_m at the
 * skin. If none will do, it ends on the finest. Errors: TRP_ERR_MEMORY. */
trp_status trp_quantize(const trp_quantize_job *job, trp_clip_keys *keys, float *error_m, trp_error *err);

#endif
