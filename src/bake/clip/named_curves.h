#ifndef TRP_BAKE_CLIP_NAMED_CURVES_H
#define TRP_BAKE_CLIP_NAMED_CURVES_H

#include "bake/baker.h"

/* Gives a baked clip its source's curves, as straight lines between keys. */
trp_status trp_bake_named_curves(const trp_baker *baker, const trp_source_clip *source, trp_arena *scratch,
                                 trp_clip *clip);

#endif
