/* Seeded bodies, clip libraries and parts that go together. */
#ifndef TESTS_SUPPORT_WARDROBE_H
#define TESTS_SUPPORT_WARDROBE_H

#include <troupe/compose.h>

#include "support/random_asset.h"

enum {
    WARDROBE_JOINTS = 27,  /* that are drawn; four more are not */
    WARDROBE_VERTICES = 45 /* of each mesh */
};

/* The same rig, mesh and four clips for the same seed. The first clip travels. */
trp_asset *wardrobe_library(uint64_t seed);

/* That rig with no clips, and with bones and skin `scale` times as long. With in_container, it hangs from a turned
 * and scaled node, as an exporter's Armature, and looks the same. */
trp_asset *wardrobe_body(uint64_t seed, float scale, bool in_container);

/* A rigid mesh with two morphs, on a node named "prop". */
trp_asset *wardrobe_prop(uint64_t seed);

/* That rig with its last five drawn bones named apart, as a cape's are, and its mesh. */
trp_asset *wardrobe_armour(uint64_t seed);

/* A larger body in a container, a library, armour and two props: `composed`, and what it borrows from. */
typedef struct outfit {
    trp_asset *body, *library, *armour, *prop, *composed;
} outfit;

outfit wardrobe_outfit(uint64_t seed);
trp_status compose_outfit(const outfit *pieces, const trp_allocator *allocator, trp_asset **composed, trp_error *err);
void destroy_outfit(const outfit *pieces);

#endif
