/* Plays the script with no display. */
#ifndef HERO_REPLAY_H
#define HERO_REPLAY_H

#include "hero.h"

/* Saves it all as a GIF, or its end as a PNG. A NULL path draws nothing. */
trp_status replay(hero *player, const char *path, trp_error *err);

#endif
