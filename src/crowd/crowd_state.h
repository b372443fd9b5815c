/* The inside of a crowd.
 *
 * A draw uploads what changed, then takes the characters a page at a time, a page being as many as a shader can see of
 * each buffer. It culls a page into lists by level, and takes those a batch at a time, a batch being as many as the
 * scratch buffer has palettes for: pose, and then for each view draw in hardware, rasterise in compute and shade. The
 * CPU never learns how many are visible, so it issues every batch that could be needed, and the spare ones are empty.
 */
#ifndef TRP_CROWD_CROWD_STATE_H
#define TRP_CROWD_CROWD_STATE_H

#include "crowd/extras/extras_state.h"
#include "crowd/model/model_state.h"
#include "crowd/shared/shared.h"
#include "crowd/surfaces/surfaces_state.h"
#include "crowd/timing/raster_trial.h"
#include "crowd/timing/timer.h"
#include "crowd/upload/dirty_array.h"
#include "gpu/device.h"
#include "play/evaluator_view.h"

typedef enum trp_crowd_program {
    TRP_PROGRAM_UPLOAD,
    TRP_PROGRAM_COPY,
    TRP_PROGRAM_MOVE,
    TRP_PROGRAM_EASE,
    TRP_PROGRAM_SEAT,
    TRP_PROGRAM_CULL,
    TRP_PROGRAM_DEPTH_TILES,
    TRP_PROGRAM_SIFT,
    TRP_PROGRAM_PLAN,
    TRP_PROGRAM_POSE,
    TRP_PROGRAM_CLEAR,
    TRP_PROGRAM_RASTER,
    TRP_PROGRAM_RASTER_SPARSE,
    TRP_PROGRAM_SHADE,
    TRP_PROGRAM_SHADE_DEPTH,
    TRP_PROGRAM_MERGE,
    TRP_PROGRAM_MERGE_DEPTH,
    TRP_PROGRAM_MESH,
    TRP_PROGRAM_MESH_DEPTH,
    TRP_PROGRAM_CUTOUT,
    TRP_PROGRAM_CUTOUT_DEPTH,
    TRP_PROGRAM_MESH_PIXELS,
    TRP_PROGRAM_MESH_PIXELS_DEPTH,
    TRP_PROGRAM_MESH_SURFACES,
    TRP_PROGRAM_SHADE_SURFACES,
    TRP_PROGRAM_FIND_WINNERS,
    TRP_PROGRAM_POSE_PREVIOUS,
    TRP_PROGRAM_POSE_PREVIOUS_WINNERS,
    TRP_PROGRAM_KEEP_PLACEMENTS,
    TRP_PROGRAM_READ_POSE,
    TRP_PROGRAM_READ_VERTICES,
    TRP_PROGRAM_COUNT
} trp_crowd_program;

/* The GPU's copy of an array. */
typedef struct trp_gpu_array {
    trp_gpu_buffer buffer;
    uint32_t count; /* items that it has been sent */
} trp_gpu_array;

/* The GPU's copy of the animator's movement. */
typedef struct trp_crowd_movement {
    trp_gpu_array anchors, courses;
    trp_gpu_buffer keys; /* the clips' root motion */
    trp_gpu_texture ground;
    uint32_t ground_serial;
} trp_crowd_movement;

struct trp_crowd {
    trp_crowd *next; /* of the same trp_gpu */
    trp_gpu *gpu;
    trp_animator *animator;
    const trp_asset *asset;
    char *shading_source;
    uint32_t scratch_bytes;

    trp_crowd_shared *shared;
    trp_crowd_model *model;
    trp_crowd_clips clips;
    uint32_t mask_count;

    /* Up to the last that has not been removed, so that removing some is a way out when GPU memory runs short. */
    uint32_t character_count;
    trp_dirty_array placements, appearances, values;
    trp_gpu_array gpu_records, gpu_placements, gpu_appearances, gpu_values;
    bool hides_meshes; /* or ever has */
    trp_crowd_movement movement;
    trp_crowd_extras extras;
    trp_crowd_surfaces surfaces;
    uint32_t placement_buffer, placement_offset, placement_stride; /* of the latest draw */

    trp_gpu_buffer frame, work;
    /* In place of the shared ones, where a draw's results must last until the host records it. */
    trp_gpu_buffer own_palettes, own_pixels;
    uint64_t drawn_round;
    uint32_t programs[TRP_PROGRAM_COUNT];
    bool is_wide[TRP_PROGRAM_COUNT]; /* a rasteriser that has 64-bit atomics, and so takes one pass */

    trp_crowd_stats stats; /* the part that the CPU knows */
    bool has_gpu_stats;
    trp_pass_timer timer;
    trp_raster_trial trial;
};

/* Frees the buffers that grow with the crowd or the picture. The next draw makes and fills them again. */
void trp_crowd_release_buffers(trp_crowd *crowd);

/* Unless it has some, takes over own_palettes and own_pixels from a crowd whose draw has been recorded, so that crowds
 * which are drawn in different render passes need only one set. */
void trp_crowd_take_idle_scratch(trp_crowd *crowd);

/* trp_gpu_take_failure, after which every crowd sends again what may have been dropped. */
trp_status trp_crowd_take_failure(trp_crowd *crowd, trp_status status, trp_error *err);

trp_status trp_crowd_check_character(const trp_crowd *crowd, uint32_t character, trp_error *err);
trp_status trp_crowd_check_mesh(const trp_crowd *crowd, uint32_t mesh, trp_error *err);

/* In a character's appearance, the word whose bit mesh % 32 hides a mesh. */
static inline uint32_t *trp_hidden_word(trp_cell *appearance, uint32_t mesh)
{
    return &appearance[1 + mesh / 128].words[mesh / 32 % 4];
}

/* Rounds up by at most an eighth, so that a growing crowd's buffers seldom have to. */
static inline uint64_t trp_with_headroom(uint32_t count)
{
    uint64_t step = 64;
    while (16 * step <= count)
        step *= 2;
    return TRP_ROUND_UP(count, step);
}

static inline uint32_t trp_divide_up(uint32_t count, uint32_t divisor)
{
    return count / divisor + (count % divisor != 0);
}

#endif
