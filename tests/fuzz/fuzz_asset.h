#ifndef TESTS_FUZZ_FUZZ_ASSET_H
#define TESTS_FUZZ_FUZZ_ASSET_H

#include <troupe/asset.h>

/* Plays, poses, skins and composes an asset. Aborts if it, or what it composes to, does not load once it is saved. */
void fuzz_asset(const trp_asset *asset);

#endif
