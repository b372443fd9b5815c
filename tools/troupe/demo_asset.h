/* The mannequin, which is built into the tool for commands that are given no file. */
#ifndef TOOL_DEMO_ASSET_H
#define TOOL_DEMO_ASSET_H

#include "demo/battle/battle.h"
#include "options/import_options.h"

#define DEMO_ASSET_NAME "mannequin.glb"

/* As import_asset and open_asset, but a NULL path gives the mannequin. */
trp_status import_asset_or_demo(const char *path, const import_options *options, trp_asset **asset, trp_error *err);
trp_asset *open_asset_or_demo(const char *path, const import_options *options);

/* Gives the crest and the banner, which the caller destroys even after a failure. */
trp_status import_battle_gear(battle_assets *assets, trp_error *err);

#endif
