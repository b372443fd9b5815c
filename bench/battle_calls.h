/* What a bulk call costs for each character, when it is made on them all. */
#ifndef BENCH_BATTLE_CALLS_H
#define BENCH_BATTLE_CALLS_H

#include "demo/battle/battle.h"

/* Gives every soldier a new speed, and so a new blend point, on each of a few frames, and asks where each is. */
trp_status time_soldier_calls(battle *fight, double *blend_point_ns, double *root_motion_ns, trp_error *err);

/* Places characters that nobody steers, as a game does that moves them itself. */
trp_status time_placing(const trp_asset *body, uint32_t count, const trp_scheduler *scheduler, double *placement_ns,
                        trp_error *err);

#endif
