/* A draw's statistics. Reading them waits for the GPU. */
#include "base/desc.h"
#include "gl/crowd/crowd_state.h"

static void add_gpu_stats(trp_crowd *crowd, trp_crowd_stats *stats)
{
    uint32_t totals[WORK_COUNTS];
    trp_gl_state state;
    trp_gl_save_state(crowd->gl, &state);
    trp_gl_buffer_copy(crowd->gl, &crowd->work, 0, &crowd->totals, sizeof totals);
    trp_gl_buffer_read(crowd->gl, &crowd->totals, 0, sizeof totals, totals);
    trp_gl_restore_state(crowd->gl, &state);
    stats->hardware = totals[WORK_HARDWARE_TOTAL];
    for (uint32_t level = 0; level < stats->level_count; level++) {
        stats->visible_at_level[level] = totals[WORK_TOTALS + level];
        stats->visible += totals[WORK_TOTALS + level];
        stats->triangles += (uint64_t)totals[WORK_TOTALS + level] * crowd->model->level_triangles[level];
    }

    trp_timer_collect(crowd->gl, &crowd->timer);
    float *const milliseconds[TRP_PASS_COUNT] = {&stats->upload_ms,   &stats->cull_ms,   &stats->pose_ms,
                                                 &stats->hardware_ms, &stats->raster_ms, &stats->shade_ms,
                                                 &stats->merge_ms};
    for (uint32_t pass = 0; pass < TRP_PASS_COUNT; pass++)
        *milliseconds[pass] = (float)((double)crowd->timer.nanoseconds[pass] * 1e-6);
}

trp_status trp_crowd_get_stats(trp_crowd *crowd, trp_crowd_stats *stats, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    TRP_TRY(trp_result_check(stats, "trp_crowd_stats", err));
    trp_crowd_stats known = crowd->stats;
    known.level_count = crowd->model->layout.level_count;
    if (crowd->has_gpu_stats)
        add_gpu_stats(crowd, &known);
    trp_result_fill(stats, &known, sizeof known);
    return TRP_OK;
}
