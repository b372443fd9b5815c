/* Keeps the extras buffer up to date. */
#ifndef TRP_CROWD_EXTRAS_EXTRAS_H
#define TRP_CROWD_EXTRAS_EXTRAS_H

#include "crowd/crowd_state.h"

/* Given a frame that has been started: uploads what changed, works out the eases, and fits the frame's bounds and
 * scratch to the modifiers. */
trp_status trp_extras_update(trp_crowd *crowd, struct trp_frame_layout *frame, trp_error *err);

/* For the passes that cull and pose. */
void trp_extras_bind(const trp_crowd *crowd);

/* For a character whose number is given out again. */
void trp_extras_reset(trp_crowd *crowd, uint32_t character);

/* For a crowd that has moved to another asset: its characters stop showing poses from the CPU. */
void trp_extras_forget_asset(trp_crowd *crowd);

void trp_extras_free(trp_crowd *crowd);

/* Makes sure that every character has a link. */
trp_status trp_extras_grow_links(trp_crowd *crowd, trp_error *err);

/* Builds the table anew, and says in the layout where its parts are. */
trp_status trp_rule_table_build(trp_crowd *crowd, trp_error *err);

/* The radius of a sphere about the model's own centre that holds every pose, with the modifiers' values so far. */
float trp_modified_radius(const trp_crowd *crowd);

static inline uint32_t trp_row_cells(const trp_asset *asset)
{
    return 3 * asset->info.joint_count + asset->info.morph_count;
}

#endif
