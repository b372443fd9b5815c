/* The whole vector kernel. A file names it with TRP_WIDE_KERNEL and includes this, once for each instruction set. */
#ifndef TRP_POSE_KERNEL_WIDE_KERNEL_TABLE_H
#define TRP_POSE_KERNEL_WIDE_KERNEL_TABLE_H

#include "pose/kernel/kernel.h"
#include "pose/kernel/wide/hierarchy.h"
#include "pose/kernel/wide/hierarchy_x8.h"
#include "pose/kernel/wide/layers.h"
#include "pose/kernel/wide/morph_weights.h"
#include "pose/kernel/wide/skin.h"

static void write_matrices(const trp_plan *plan, const trp_workspace *workspace, uint32_t count, trp_mat34 *matrices)
{
    if (count == TRP_PACKET_SIZE) {
        write_packet_matrices(plan, workspace, matrices);
        return;
    }
    for (size_t i = 0; i < count; i++)
        write_character_matrices(plan, workspace, &workspace->characters[i], matrices + i * plan->output_count);
}

const trp_kernel_table TRP_WIDE_KERNEL = {blend_joints, blend_morphs, settle, write_matrices, skin};

#endif
