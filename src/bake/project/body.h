/* A project's springs, colliders and legs. */
#ifndef TRP_BAKE_PROJECT_BODY_H
#define TRP_BAKE_PROJECT_BODY_H

#include "asset/asset.h"
#include "bake/project/field.h"

void trp_apply_project_body(const trp_field *root, trp_asset *asset);

#endif
