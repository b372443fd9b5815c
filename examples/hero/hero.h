/* A third-person shooter's hero. It knows nothing of windows or drawing. */
#ifndef HERO_HERO_H
#define HERO_HERO_H

#include <troupe/troupe.h>

enum {
    FULL_MAGAZINE = 6
};

typedef struct controls {
    float turn; /* from -1, right, to 1, left */
    bool forward, run, aim, shoot, reload;
} controls;

typedef struct hero {
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *pose;

    trp_vec3 position;
    float heading, speed;
    trp_mat34 placement;
    uint32_t ammo;
    float age_s, since_shot_s;

    float aiming;     /* how far the rifle is brought to bear, from 0 to 1 */
    trp_vec3 target;  /* a drone, that weaves about ahead */
    trp_mat34 muzzle; /* in the world; the barrel is +Z */

    void (*on_event)(void *user, const char *name); /* may be NULL */
    void *user;
} hero;

/* path is hero.troupe.json, baked: it has the layers, events and state machine. Close it whether or not this succeeds.
 */
trp_status hero_open(hero *self, const char *path, trp_error *err);
void hero_close(const hero *self);

/* Plays one frame, and leaves the pose ready to draw. */
trp_status hero_step(hero *self, controls input, float step_s, trp_error *err);

#endif
