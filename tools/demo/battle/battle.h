/* The game that `make run` shows and `troupe bench battle` times, with no graphics. Two armies fill a square of hills,
 * one body height apart, and meet along its diagonal. Each sixtieth of a second 1% of them get a new speed and heading,
 * 0.25% attack, and the game asks where 1,000 of them are. */
#ifndef DEMO_BATTLE_BATTLE_H
#define DEMO_BATTLE_BATTLE_H

#include "soldiers.h"

enum {
    ARMIES = 2,
    QUERIES = 1000
};

#define LONGEST_BATTLE_STEP_S 0.1

/* What the game has decided for the next frame, and what it remembers of where the soldiers were. */
typedef struct battle_orders {
    uint32_t *steered, *attackers;
    float *speeds, *triggers;
    trp_steering *steerings;
    uint32_t steered_count, attacker_count;
    double steered_due, attackers_due;

    uint32_t asked[QUERIES];
    trp_placement answers[QUERIES];
    uint32_t asked_count, next_asked;
    uint8_t
        *homeward; /* for each soldier: 0, or in 255ths of a turn the way back to the post that it has strayed from */
} battle_orders;

typedef struct battle {
    battle_roles roles;
    float side_m; /* the square runs from the origin along +X and +Z */
    trp_ground_desc ground;
    soldiers troops;
    battle_orders orders;
    uint32_t draws; /* of random numbers */
    uint64_t footsteps, hits;
} battle;

/* The assets must outlive it. Close it whether or not this succeeds. */
trp_status battle_open(battle *fight, const battle_assets *assets, uint32_t count, const trp_scheduler *scheduler,
                       trp_error *err);
void battle_close(battle *fight);

static inline uint32_t army_of(uint32_t soldier)
{
    return soldier % ARMIES;
}

float battle_ground_height(const battle *fight, float x, float z);

/* A frame is these in turn, with trp_animator_advance after the orders. The first is the game's own thinking, and makes
 * no call to Troupe. */
void battle_choose_orders(battle *fight, double step_s);
trp_status battle_give_orders(battle *fight, trp_error *err);
trp_status battle_read_events(battle *fight, trp_error *err);
trp_status battle_ask_positions(battle *fight, trp_error *err);

/* All of that, in as many steps as it takes. */
trp_status battle_step(battle *fight, double step_s, trp_error *err);

#endif
