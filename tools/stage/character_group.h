/* All the characters of one asset on the stage. */
#ifndef STAGE_CHARACTER_GROUP_H
#define STAGE_CHARACTER_GROUP_H

#include <troupe/crowd.h>

#include "orbit.h"

enum {
    MEASURED_MOMENTS = 24 /* of a clip, to find all that it covers */
};

typedef struct character_group {
    const trp_asset *asset;
    trp_animator *animator;
    trp_crowd *crowd;
    uint32_t layer_count;
    bool has_machines; /* from the asset's graph */
    box reach;         /* what one character covers, about its own origin; the rest pose's until it is measured */
} character_group;

/* It has as many layers as the graph if that is more. Destroy it whether or not this succeeds. */
trp_status character_group_create(trp_gl *gl, const trp_asset *asset, uint32_t count, uint32_t layer_count,
                                  trp_animator_flags flags, character_group *made, trp_error *err);
void character_group_destroy(character_group *group);

/* Its clip and state are TRP_NONE for a layer that the animator lacks. */
trp_layer_status character_layer(const character_group *group, uint32_t character, uint32_t layer);
bool character_runs_machine(const character_group *group, uint32_t character);

/* Sets reach from the poses that the first few characters have now. With `widen`, it only grows. */
trp_status character_group_measure(character_group *group, bool widen, trp_error *err);

/* Sets bounds to what one character covers now, unless that is nothing. */
trp_status character_group_measure_character(const character_group *group, uint32_t character, box *bounds,
                                             trp_error *err);

/* How far ahead of the first character another plays, as a share of the clip. */
float character_lead(uint32_t character);

/* The clip to show when none was asked for: one named idle, or else the first. TRP_NONE if there is none. */
uint32_t default_clip(const trp_asset *asset);

/* Whether that is the name of the mesh or of its node, which is the one that an artist sees. */
bool mesh_has_name(const trp_asset *asset, uint32_t mesh, const char *name);

/* Stands the groups' characters in one square about the origin, taking turns, and gives what they all cover. */
trp_status arrange_groups(const character_group *groups, uint32_t group_count, box *covered, trp_error *err);

/* From 0 up to 1, fixed for each pair, and unrelated to its neighbours'. */
float scatter(uint32_t index, uint32_t purpose);

#endif
