/* Plays the hero from a keyboard. */
#ifndef HERO_WINDOW_H
#define HERO_WINDOW_H

#include "hero.h"

/* Returns when the player quits. */
trp_status play_in_window(hero *player, trp_error *err);

#endif
