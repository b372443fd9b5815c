/* What the mannequin does with its rifle. Each ends as it began, so each can loop.
 *
 * shoot fires once, at 0 s, from the first pose of aim. reload starts from the first pose of idle: the magazine
 * comes out at 0.4 s and is back in at 1.6 s. strike is one stride of the march, with a lunge that lands at 0.55 s. The
 * pelvis faces forwards throughout, so that any of them can be laid over a gait from spine_01 up. */
#ifndef MANNEQUIN_ACTIONS_H
#define MANNEQUIN_ACTIONS_H

#include "rig.h"

#define IDLE_SECONDS 4.0F
#define AIM_SECONDS 2.0F
#define SHOOT_SECONDS 0.4F
#define RELOAD_SECONDS 2.2F
#define MAGAZINE_OUT_SECONDS 0.4F
#define MAGAZINE_IN_SECONDS 1.6F

controls action_idle(float seconds);
controls action_aim(float seconds);
controls action_shoot(float seconds);
controls action_reload(float seconds);
controls action_strike(float seconds);

#endif
