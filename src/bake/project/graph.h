/* A project's masks, blend spaces, parameters and layers. */
#ifndef TRP_BAKE_PROJECT_GRAPH_H
#define TRP_BAKE_PROJECT_GRAPH_H

#include "bake/project/field.h"

/* Replaces the asset's graph if the project has one, and checks that an animator accepts it. */
void trp_read_project_graph(const trp_field *root, trp_asset *asset);

#endif
