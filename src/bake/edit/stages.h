/* What the import options ask to have done to a prepared source before it is baked. Each stage leaves a prepared
 * source, does nothing unless it is asked to, and may free reader->scratch. */
#ifndef TRP_BAKE_EDIT_STAGES_H
#define TRP_BAKE_EDIT_STAGES_H

#include "asset/asset.h"
#include "import/reader.h"

static inline bool trp_wants_root_motion(const trp_import_desc *desc)
{
    return (desc->flags & TRP_IMPORT_ROOT_MOTION) || desc->root_motion_joint || desc->clip_motion_count != 0;
}

trp_status trp_attach_props(trp_reader *reader);
trp_status trp_add_clip_files(trp_reader *reader);
trp_status trp_cut_clips(trp_reader *reader);
trp_status trp_extract_root_motion(trp_reader *reader);
trp_status trp_drop_unused_nodes(trp_reader *reader);
trp_status trp_follow_animated_mesh_nodes(trp_reader *reader); /* asked for by the source, not by an option */

/* After the bake: events and footfalls. Those of the mirrors that desc->edit makes are put on once it has. */
trp_status trp_mark_clips(const trp_import_desc *desc, bool of_mirrors, trp_asset *asset, trp_error *err);

/* Where the main file is a .troupe: keeps all that it holds, and bakes the clips of further files into it. */
trp_status trp_extend_asset(trp_reader *reader, trp_asset *asset);

#endif
