/* Walking and running, in place. Marching and charging have their paces, and are made to be blended.
 *
 * All cycles start as the left heel strikes, and the right heel strikes at half the cycle. A planted foot moves
 * backwards at the ground speed, so a character that is moved forwards at that speed does not slide.
 *
 *           cycle    ground speed    each foot is down for
 *   walk    1.0 s    1.4 m/s         60% of the cycle, and in the march 55%
 *   run     0.7 s    4.0 m/s         29%, and in the charge 33%
 */
#ifndef MANNEQUIN_GAIT_H
#define MANNEQUIN_GAIT_H

#include "rig.h"

#define WALK_SECONDS 1.0F
#define WALK_SPEED 1.4F
#define RUN_SECONDS 0.7F
#define RUN_SPEED 4.0F

controls gait_walk(float seconds);
controls gait_run(float seconds);
controls gait_march(float seconds);
controls gait_charge(float seconds);

#endif
