/* The stretch of a sprite clip that a timeline covers. */
#ifndef TRP_SPRITE_SPAN_H
#define TRP_SPRITE_SPAN_H

#include <troupe/sprite.h>

#include "base/compiler.h"

/* All of a clip that ends, or one period of a clip that does not. */
TRP_PRIVATE_API trp_ticks trp_sprite_span(const trp_sprite_clip *clip);

/* The key that shows at a position within that span, and when it gives way to the next. */
TRP_PRIVATE_API uint32_t trp_sprite_key_in_span(const trp_asset *asset, uint32_t clip, trp_ticks position,
                                                trp_ticks *until);

#endif
