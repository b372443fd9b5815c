/* Seeded random modifiers, values for them, and inertial cuts. */
#ifndef TESTS_SUPPORT_RANDOM_MODIFIERS_H
#define TESTS_SUPPORT_RANDOM_MODIFIERS_H

#include <troupe/modifiers.h>

#include "support/random_asset.h"

/* One of each kind, in the order of the kinds, so that a kind is also its modifier's handle. The asset needs a morph.
 */
void add_random_modifiers(rng *r, const trp_asset *asset, trp_animator *animator);

/* Fades most of those modifiers to new values and weights on every character. Targets are within 10 m of `near_to`. */
void set_random_modifiers(rng *r, trp_animator *animator, trp_vec3 near_to);

/* Stands the characters here and there on hills, with their feet fitted to them by random weights. The legs are the
 * first two chains of three joints that hang from the first root. Gives how many it found. */
uint32_t add_random_feet(rng *r, const trp_asset *asset, trp_animator *animator);

void random_inertial_cut(rng *r, const random_playback *playback, uint32_t character);

#endif
