/* Hands the events of frames to the clips that show them. */
#ifndef TRP_BAKE_SPRITE_SPRITE_EVENTS_H
#define TRP_BAKE_SPRITE_SPRITE_EVENTS_H

#include "bake/baker.h"

/* Once the clips are baked. */
trp_status trp_bake_sprite_events(trp_baker *baker);

#endif
