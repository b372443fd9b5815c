/* The states and transitions of one of a project's layers, and what the graph's readers share. */
#ifndef TRP_BAKE_PROJECT_MACHINE_H
#define TRP_BAKE_PROJECT_MACHINE_H

#include "asset/asset.h"
#include "bake/project/field.h"

/* The name of an item, kept in the asset. `earlier` has those before it, which must differ. */
const char *trp_read_new_name(const trp_field *item, trp_asset *asset, trp_names earlier);

/* The name that a field refers to, as `names` holds it. NULL if the field is missing. */
const char *trp_read_known_name(const trp_field *field, trp_names names);

/* The asset's graph has its spaces and parameters already. */
void trp_read_machine(const trp_field *field, trp_asset *asset, trp_graph_layer *layer);

#endif
