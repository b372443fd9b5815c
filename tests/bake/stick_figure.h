/* A plain humanoid puppet in a T-pose, to be made odd in one way at a time. */
#ifndef TESTS_BAKE_STICK_FIGURE_H
#define TESTS_BAKE_STICK_FIGURE_H

#include "puppet.h"

#define RETARGET .flags = TRP_IMPORT_RETARGET, .max_error_m = 1e-4F
#define X ((trp_vec3){1, 0, 0})
#define Y ((trp_vec3){0, 1, 0})
#define Z ((trp_vec3){0, 0, 1})

typedef struct bone {
    const char *name, *parent; /* a side takes the place of the %s */
    trp_vec3 place, flesh;     /* on the left, in model space */
} bone;

/* Adds it on both sides, if it has a side. */
void add_bone(puppet *p, const bone *b);

/* The usual bones, but for those in a list such as "head hand.%s", whose children go to their parents. */
puppet *new_body(const char *left_out);

/* Names each joint by its index: "n0", "n1". */
void forget_names(puppet *p);

/* From a T-pose it steps a metre, stoops, bends its elbows and its left knee, and rolls its left hand. */
puppet *new_actor(void);

/* Frees both. actor may be NULL. */
trp_asset *retarget(puppet *hero, puppet *actor);

/* The hero's joint ends up placed and turned as new_actor's does. */
void assert_ends_as(const trp_asset *asset, const char *joint, const char *actors, float tolerance);

#endif
