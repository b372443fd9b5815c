/* What a crowd keeps for modifiers, inertial cuts and poses from the CPU. A shader can be shown only eight buffers, so
 * on the GPU they are regions of one. A crowd that uses none has no such buffer, and its shaders no such code. */
#ifndef TRP_GL_CROWD_EXTRAS_EXTRAS_STATE_H
#define TRP_GL_CROWD_EXTRAS_EXTRAS_STATE_H

#include "gl/crowd/dirty_array.h"
#include "gl/crowd/model/bounds.h"

/* The start of the buffer, which follows from the asset and the animator's modifiers. */
typedef struct trp_rule_table {
    trp_arena arena;
    trp_cell *cells; /* NULL until it is built */
    uint32_t cell_count;
    uint32_t slot_count;     /* of facings, to pose the chain */
    trp_joint_range *ranges; /* scratch, for bounds */
} trp_rule_table;

typedef struct trp_extras_counts {
    uint32_t characters, blocks, poses;
} trp_extras_counts;

typedef struct trp_crowd_extras {
    uint32_t features; /* EXTRAS_ bits, which are only ever added */
    trp_gl_buffer buffer;
    struct trp_extras_layout layout;
    trp_extras_counts room, sent;
    trp_rule_table table;
    trp_dirty_array links, poses;
    uint32_t free_pose; /* plus 1, or 0; its first word names the next */
    trp_ticks eased_at;
} trp_crowd_extras;

/* The words of a link. */
enum {
    TRP_LINK_CUTS,
    TRP_LINK_POSE
};

#endif
