/* Timing the battle's frames, and its calls on everyone at once. */
#ifndef BENCH_BATTLE_MEASURE_H
#define BENCH_BATTLE_MEASURE_H

#include "demo/battle/battle.h"
#include "gpu_measure.h"

typedef enum battle_stage {
    STAGE_ORDERS,
    STAGE_ADVANCE,
    STAGE_DRAW,
    STAGE_EVENTS,
    STAGE_QUERIES,
    BATTLE_STAGES
} battle_stage;

typedef struct battle_settings {
    gpu_settings gpu;
    const headless *context; /* NULL: nothing is drawn */
} battle_settings;

/* Times are medians. */
typedef struct battle_row {
    uint32_t characters, threads;
    uint32_t frames;
    double frame_ms, frame_99th_ms, cpu_ms, stage_ms[BATTLE_STAGES];
    double footsteps, hits;                              /* the mean in a frame */
    double blend_point_ns, root_motion_ns, placement_ns; /* for each character */
    double cpu_bytes; /* for each character: all that the animator, the crowd and the height map take */

    trp_crowd_stats shadows, picture; /* of one frame, with its passes timed */
    uint64_t gpu_bytes;
} battle_row;

/* Given the row's characters and threads. */
trp_status measure_battle(const battle_assets *assets, const battle_settings *settings, battle_row *row,
                          trp_error *err);

#endif
