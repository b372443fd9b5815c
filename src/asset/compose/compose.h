/* Composing, for the importer. */
#ifndef TRP_ASSET_COMPOSE_COMPOSE_H
#define TRP_ASSET_COMPOSE_COMPOSE_H

#include <troupe/compose.h>

#include "base/compiler.h"

/* trp_asset_compose, with a name for each part in messages. */
TRP_PRIVATE_API trp_status trp_compose_named(const trp_asset *body, const trp_compose_desc *desc,
                                             const char *const *part_names, trp_asset **asset, trp_error *err);

#endif
