/* Pairing two files' nodes by name. */
#ifndef TRP_BAKE_EDIT_NAMES_H
#define TRP_BAKE_EDIT_NAMES_H

#include "asset/joint_names.h"
#include "bake/edit/rig.h"

/* The first name from the entry *next onwards that the joint map pairs with this one, or NULL. */
const char *trp_next_alias(const trp_import_desc *desc, const char *name, uint32_t *next);

/* For each node of `to`, the node of `from` that has its name, or TRP_NONE. No node is used twice. The joint map comes
 * first, then names less a converter's numbers, then exact names, then those that agree. NULL when memory runs out. */
uint32_t *trp_match_nodes(const trp_import_desc *desc, const trp_rig *from, const trp_rig *to, trp_arena *arena);

#endif
