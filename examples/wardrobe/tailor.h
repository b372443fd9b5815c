/* Stands in for a game's artists: makes the example's bodies and parts from plain arrays. Each exits if it fails. */
#ifndef WARDROBE_TAILOR_H
#define WARDROBE_TAILOR_H

#include <troupe/build.h>

enum {
    MOST_BONES = 64
};

/* How much longer or wider than the mannequin's. */
typedef struct proportions {
    float legs, back, arms, girth, head;
} proportions;

/* Gives the mannequin's joints as bones, at those proportions, and how many there are. */
uint32_t list_bones(const trp_asset *mannequin, proportions shape, trp_bone bones[MOST_BONES]);

trp_asset *make_body(const trp_asset *mannequin, proportions shape);
trp_asset *make_cape(const trp_asset *mannequin);

/* "sword", "axe", "hammer", "helmet" or "shield". */
trp_asset *make_prop(const char *name);

#endif
