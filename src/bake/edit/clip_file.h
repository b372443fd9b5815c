/* A further file, whose clips are moved onto the main file's joints. */
#ifndef TRP_BAKE_EDIT_CLIP_FILE_H
#define TRP_BAKE_EDIT_CLIP_FILE_H

#include "bake/edit/rig.h"

typedef struct trp_clip_file {
    trp_reader *reader; /* the main file's */
    trp_arena *arena;   /* lives until this file is done with */
    const char *name;   /* without its folder */
    trp_source *source;
    trp_rig from, to;
    trp_source_clip *clips;         /* the main source's, one for each of this file's, waiting for their tracks */
    bool *used_nodes, *used_morphs; /* of this file: to be set for those whose tracks move the character */
} trp_clip_file;

/* As trp_match_nodes. Where the main file splits a joint over a helper and the further file does not, it is first split
 * there too. */
uint32_t *trp_match_clip_file(trp_clip_file *file);

/* Joint by joint, for the same skeleton. */
trp_status trp_bind_clips(trp_clip_file *file);

#endif
