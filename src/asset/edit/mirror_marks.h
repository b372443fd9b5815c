#ifndef TRP_ASSET_EDIT_MIRROR_MARKS_H
#define TRP_ASSET_EDIT_MIRROR_MARKS_H

#include "asset/edit/edit.h"
#include "asset/edit/sides.h"

/* Gives a mirror all that its clip has beside its keys: events, windows and curves with their names' sides changed
 * over, and root motion, contacts and footfalls. False when memory runs out. */
bool trp_mirror_marks(trp_asset *asset, const trp_sides *sides, const trp_clip *clip, trp_clip *mirror);

#endif
