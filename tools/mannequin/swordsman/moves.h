/* What the swordsman does, with his sword in his right hand. Its blade leaves the fist by the thumb. */
#ifndef MANNEQUIN_SWORDSMAN_MOVES_H
#define MANNEQUIN_SWORDSMAN_MOVES_H

#include "motion/clips.h"

enum {
    MOVE_COUNT = 9
};

/* The root carries the travel. Returns NULL when out of memory. Release the clip with free(). */
clip *move_create(uint32_t index);

#endif
