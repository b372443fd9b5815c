/* Finds the joints of one limb from the lengths of its bones. */
#ifndef TRP_BAKE_RETARGET_LIMB_SHAPE_H
#define TRP_BAKE_RETARGET_LIMB_SHAPE_H

#include "bake/retarget/humanoid.h"

/* The longest way down the bones from a node. */
typedef struct trp_branch {
    float length;
    uint32_t next; /* the bone on that way, or TRP_NONE */
} trp_branch;

/* One for each node. NULL when memory runs out. */
trp_branch *trp_measure_branches(const trp_survey *survey, trp_arena *arena);

/* The nearest bone above, or TRP_NONE. */
uint32_t trp_parent_bone(const trp_survey *survey, uint32_t node);

/* Fills in the joints that the limb lacks, among `root` and what hangs from it, and says where it ends. `twin` is the
 * other side's root. */
void trp_complete_limb(const trp_survey *survey, const trp_branch *branches, uint32_t root, uint32_t twin,
                       trp_limb_kind kind, trp_limb *limb);

/* For a hand of four or five fingers, none of which is named. */
void trp_find_fingers(const trp_survey *survey, const trp_branch *branches, trp_limb *arm);

#endif
