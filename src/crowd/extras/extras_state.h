/* What a crowd keeps for modifiers, inertial cuts, poses from the CPU and riders. A shader can be shown only eight
 * buffers, so on the GPU they are regions of one. A crowd that uses none lacks that buffer and the code that reads it.
 */
#ifndef TRP_CROWD_EXTRAS_EXTRAS_STATE_H
#define TRP_CROWD_EXTRAS_EXTRAS_STATE_H

#include "crowd/model/bounds.h"
#include "crowd/upload/dirty_array.h"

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

enum {
    TRP_MAX_CARRIERS = 16
};

/* Another crowd, on whose characters some of this one's ride. */
typedef struct trp_carrier {
    trp_crowd *crowd; /* NULL while none does */
    uint32_t rider_count;
} trp_carrier;

typedef struct trp_crowd_extras {
    uint32_t features; /* EXTRAS_ bits, which are only ever added */
    uint32_t asked;    /* those that the next update is to add for riders */
    trp_gpu_buffer buffer;
    struct trp_extras_layout layout;
    trp_extras_counts room, sent;
    trp_rule_table table;
    trp_dirty_array links, poses;
    uint32_t free_pose; /* plus 1, or 0; its first word names the next */
    trp_ticks eased_at;
    trp_carrier carriers[TRP_MAX_CARRIERS];
} trp_crowd_extras;

/* The words of a link. */
enum {
    TRP_LINK_CUTS,
    TRP_LINK_POSE,
    TRP_LINK_MOUNT,
    TRP_LINK_SEAT
};

#endif
