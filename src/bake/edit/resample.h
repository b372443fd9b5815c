/* Makes new tracks by working out some nodes' transforms on every frame of a clip. */
#ifndef TRP_BAKE_EDIT_RESAMPLE_H
#define TRP_BAKE_EDIT_RESAMPLE_H

#include "bake/edit/rig.h"

enum {
    TRP_WRITES_ROTATION = 1 << TRP_PATH_ROTATION,
    TRP_WRITES_TRANSLATION = 1 << TRP_PATH_TRANSLATION,
    TRP_WRITES_SCALE = 1 << TRP_PATH_SCALE,
    TRP_WRITES_ALL = TRP_WRITES_ROTATION | TRP_WRITES_TRANSLATION | TRP_WRITES_SCALE
};

typedef struct trp_rewritten_node {
    uint32_t node; /* of reader->source */
    uint32_t channels;
} trp_rewritten_node;

typedef struct trp_rewrite {
    const trp_rewritten_node *nodes;
    uint32_t count;
    /* Gives each of those nodes its local matrix. The rig has been placed in `pose`. */
    void (*compute)(void *user, double time_s, const trp_value *pose, trp_mat34 *locals);
    void *user;
} trp_rewrite;

/* A clip bound to its rig, in reader->scratch. */
trp_status trp_rig_curves(const trp_reader *reader, const trp_rig *rig, const trp_source_clip *clip,
                          trp_curves *curves);

/* The clip's own rate, or one that follows its curves. */
double trp_frame_rate(const trp_source_clip *clip, const trp_curves *curves);

/* Plays `from` on its rig, and appends tracks to `to`, where they outrank any before. The two may be one clip.
 * Steps stay steps. A matrix that shears is approximated, with a warning. */
trp_status trp_resample(trp_reader *reader, trp_rig *rig, const trp_source_clip *from, const trp_rewrite *rewrite,
                        trp_source_clip *to);

#endif
