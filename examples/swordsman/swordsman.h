/* An action game's hero. It knows nothing of windows, drawing or physics. */
#ifndef SWORDSMAN_SWORDSMAN_H
#define SWORDSMAN_SWORDSMAN_H

#include <troupe/import.h>
#include <troupe/troupe.h>

enum {
    LIMB_COUNT = 14
};

#define BLADE_M 0.9F

typedef struct commands {
    float turn; /* from -1, right, to 1, left */
    bool forward, run;
    bool lunge, attack, change_hands, knock_down; /* each for one frame */
} commands;

/* All that the game itself must keep to roll back. */
typedef struct swordsman_state {
    trp_placement place;
    trp_placement goal; /* of the lunge */
    float speed, age_s;
    uint32_t hand;  /* 1: the left */
    uint32_t combo; /* blows so far */
    bool wants_attack, has_hit, is_down;
    float damage, hit_s; /* to the dummy, and when it was last hit */
} swordsman_state;

typedef struct swordsman {
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *pose;
    trp_collider limbs[LIMB_COUNT]; /* the pelvis is first */
    uint32_t hands[2];
    swordsman_state now;

    trp_mat34 placement;
    trp_mat34 sword; /* in the world; the blade is +Z */
    float gleam;     /* of the blade, from 0 to 1 */

    void (*on_event)(void *user, const trp_event *event); /* may be NULL */
    void *user;
} swordsman;

/* files may be NULL. Close it whether or not this succeeds. */
trp_status swordsman_open(swordsman *self, const char *path, const trp_file_reader *files, trp_error *err);
void swordsman_close(const swordsman *self);

/* Plays one frame, and leaves the pose ready to draw. */
trp_status swordsman_step(swordsman *self, commands input, float step_s, trp_error *err);

/* Whether he has nothing in hand but to walk or stand. */
bool swordsman_is_free(const swordsman *self);

#endif
