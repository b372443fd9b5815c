/* What a player presses in the replay. */
#ifndef HERO_SCRIPT_H
#define HERO_SCRIPT_H

#include "hero.h"

#define SCRIPT_SECONDS 9.0F

controls script_controls(float time_s);

#endif
