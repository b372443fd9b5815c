/* What a player presses in the replay. */
#ifndef SWORDSMAN_SCRIPT_H
#define SWORDSMAN_SCRIPT_H

#include "swordsman.h"

#define KNOCK_DOWN_S 10.2F
#define BOUT_SECONDS 14.8F

/* For the frame that starts at from_s. */
commands script_commands(float from_s, float step_s);

#endif
