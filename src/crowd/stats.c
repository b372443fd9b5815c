/* A draw's statistics. Reading them waits for the GPU. */
#include "base/desc.h"
#include "crowd/crowd_state.h"

static trp_status add_gpu_stats(trp_crowd *crowd, trp_crowd_stats *stats, trp_error *err)
{
    uint32_t totals[WORK_COUNTS];
    TRP_TRY(trp_gpu_buffer_read(crowd->gpu, &crowd->work, 0, sizeof totals, totals, err));
    stats->hardware = totals[WORK_HARDWARE_TOTAL];
    stats->skipped = totals[WORK_SKIPPED_TOTAL];
    for (uint32_t level = 0; level < stats->level_count; level++) {
        stats->visible_at_level[level] = totals[WORK_TOTALS + level];
        stats->visible += totals[WORK_TOTALS + level];
        stats->triangles += (uint64_t)totals[WORK_TOTALS + level] * crowd->model->level_triangles[level];
    }

    uint64_t nanoseconds[TRP_PASS_COUNT] = {0};
    TRP_TRY(trp_timer_collect(crowd->gpu, &crowd->timer, nanoseconds, err));
    float *const milliseconds[TRP_PASS_COUNT] = {&stats->upload_ms,   &stats->cull_ms,   &stats->pose_ms,
                                                 &stats->hardware_ms, &stats->raster_ms, &stats->shade_ms,
                                                 &stats->merge_ms};
    for (uint32_t pass = 0; pass < TRP_PASS_COUNT; pass++)
        *milliseconds[pass] = (float)((double)nanoseconds[pass] * 1e-6);
    return TRP_OK;
}

trp_status trp_crowd_get_stats(trp_crowd *crowd, trp_crowd_stats *stats, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    TRP_TRY(trp_result_check(stats, "trp_crowd_stats", err));
    trp_crowd_stats known = crowd->stats;
    known.level_count = crowd->model->layout.level_count;
    if (crowd->has_gpu_stats) {
        TRP_TRY(trp_gpu_check_round(crowd->gpu, crowd->timer.count > 0 ? crowd->drawn_round : 0, "crowd", err));
        trp_gpu_begin(crowd->gpu);
        TRP_TRY(trp_gpu_end(crowd->gpu, add_gpu_stats(crowd, &known, err), err));
    }
    trp_result_fill(stats, &known, sizeof known);
    return TRP_OK;
}
