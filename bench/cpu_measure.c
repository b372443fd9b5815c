#include "cpu_measure.h"

#include <stdlib.h>

#include "output/report.h"
#include "output/timing.h"

enum {
    TURNS = 3, /* that each row takes, alternating with its neighbours so that all meet the same noise */
    MOST_SAMPLES = 3000,
    MOST_CONTENDERS = 4
};

static const double SHORTEST_SAMPLE_S = 2e-4; /* far above the cost of reading the clock */
static const double LONGEST_ROW_S = 1.5;      /* a row that has used this much takes no further turn */

typedef struct contender {
    trp_status (*frame)(const struct contender *self, trp_error *err);
    const void *work;
    trp_batch *batch;
    trp_kernel kernel;
    uint32_t frames_per_sample, sample_count;
    double spent_s;
    double samples[MOST_SAMPLES]; /* seconds per frame */
} contender;

static trp_status take_turn(contender *c, double turn_s, trp_error *err)
{
    const uint32_t most = c->sample_count + MOST_SAMPLES / TURNS;
    const double until_s = c->spent_s + turn_s;
    while (c->sample_count == 0 || (c->spent_s < until_s && c->sample_count < most)) {
        const double start_s = seconds_now();
        for (uint32_t i = 0; i < c->frames_per_sample; i++) {
            const trp_status status = c->frame(c, err);
            if (status != TRP_OK)
                return status;
        }
        const double taken_s = seconds_now() - start_s;
        c->spent_s += taken_s;
        if (taken_s < SHORTEST_SAMPLE_S)
            c->frames_per_sample *= 2;
        else
            c->samples[c->sample_count++] = taken_s / c->frames_per_sample;
    }
    return TRP_OK;
}

static trp_status race(contender *contenders, uint32_t count, double seconds_each, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < TURNS * count && status == TRP_OK; i++) {
        contender *c = &contenders[i % count];
        if (i < count)
            c->frames_per_sample = 1;
        if (c->spent_s < seconds_each + LONGEST_ROW_S)
            status = take_turn(c, seconds_each / TURNS, err);
    }
    return status;
}

static double median_ns(contender *c)
{
    return median(c->samples, c->sample_count) * 1e9;
}

typedef struct posing_work {
    trp_animator *animator;
    trp_range_desc range;
} posing_work;

static trp_status pose_frame(const contender *self, trp_error *err)
{
    const posing_work *work = self->work;
    const trp_status status = trp_animator_advance(work->animator, TRP_TICKS_PER_SECOND / 60, err);
    return status == TRP_OK ? trp_batch_evaluate(self->batch, work->animator, &work->range, err) : status;
}

typedef struct posing_run {
    const cpu_scene *scene;
    const cpu_settings *settings;
    const trp_scheduler *scheduler;
    cpu_results *results;
} posing_run;

static trp_status race_batches(const posing_run *run, const char *pipeline, const posing_work *work,
                               contender *contenders, trp_error *err)
{
    posing_row *rows = &run->results->posing[run->results->posing_count];
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < MOST_CONTENDERS && status == TRP_OK; i++) {
        const trp_batch_desc desc = {.struct_size = sizeof desc,
                                     .kernel = i < 2 ? run->settings->kernel : TRP_KERNEL_REFERENCE,
                                     .joint_limit = run->settings->joint_limit,
                                     .scheduler = i % 2 ? run->scheduler : NULL};
        rows[i] =
            (posing_row){pipeline, desc.kernel, work->range.count, .threads = i % 2 ? run->scheduler->thread_count : 1};
        contenders[i].frame = pose_frame;
        contenders[i].work = work;
        status = trp_batch_create(run->scene->asset, &desc, &contenders[i].batch, err);
    }
    if (status == TRP_OK)
        status = pose_frame(contenders, err); /* untimed, because it brings the palettes' pages into being */
    if (status == TRP_OK)
        status = race(contenders, MOST_CONTENDERS, run->settings->seconds_per_row, err);
    for (uint32_t i = 0; i < MOST_CONTENDERS; i++) {
        if (status == TRP_OK)
            rows[i].ns_per_joint = median_ns(&contenders[i]) / work->range.count / run->scene->joint_count;
        trp_batch_destroy(contenders[i].batch);
    }
    run->results->posing_count += MOST_CONTENDERS;
    return status;
}

static trp_status measure_crowd(const posing_run *run, bool full, uint32_t count, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(run->scene->asset);
    posing_work work = {.range = {.struct_size = sizeof work.range, .count = count}};
    work.range.matrices = calloc((size_t)count * info->palette_count, sizeof(trp_mat34));
    work.range.morph_weights = calloc((size_t)count * info->morph_count + 1, sizeof(float));
    contender *contenders = calloc(MOST_CONTENDERS, sizeof *contenders);
    trp_status status = TRP_ERR_MEMORY;
    if (work.range.matrices && work.range.morph_weights && contenders)
        status = start_cpu_scene(run->scene, full, count, &work.animator, err);
    else
        out_of_memory(err);
    if (status == TRP_OK) {
        run->results->character_bytes = trp_animator_character_bytes(work.animator);
        status = race_batches(run, full ? "full" : "simple", &work, contenders, err);
    }
    trp_animator_destroy(work.animator);
    free(work.range.matrices);
    free(work.range.morph_weights);
    free(contenders);
    return status;
}

trp_status measure_posing(const cpu_scene *scene, const cpu_settings *settings, cpu_results *results, trp_error *err)
{
    const uint32_t usual_sizes[] = {1, 1000, 20000};
    const uint32_t *sizes = settings->characters ? &settings->characters : usual_sizes;
    const uint32_t size_count = settings->characters ? 1 : 3;

    trp_thread_pool *pool = NULL;
    trp_status status =
        trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = settings->thread_count), &pool, err);
    const posing_run run = {scene, settings, trp_thread_pool_scheduler(pool), results};
    for (uint32_t i = 0; i < 2 * size_count && status == TRP_OK; i++)
        status = measure_crowd(&run, i >= size_count, sizes[i % size_count], err);
    trp_thread_pool_destroy(pool);
    return status;
}

typedef struct skinning_work {
    const trp_asset *asset;
    trp_skin_desc desc;
} skinning_work;

static trp_status skin_frame(const contender *self, trp_error *err)
{
    const skinning_work *work = self->work;
    trp_skin_desc desc = work->desc;
    desc.kernel = self->kernel;
    trp_status status = TRP_OK;
    for (const trp_mesh *mesh; status == TRP_OK && (mesh = trp_asset_mesh(work->asset, desc.mesh)); desc.mesh++) {
        if (!(mesh->flags & TRP_MESH_BONES))
            status = trp_skin(work->asset, &desc, err);
    }
    return status;
}

static trp_status race_skinning(skinning_work *work, const cpu_settings *settings, contender *contenders,
                                cpu_results *results, trp_error *err)
{
    trp_pose *pose = NULL;
    trp_status status = trp_pose_create(work->asset, NULL, &pose, err);
    work->desc.palette = trp_pose_palette(pose);
    for (uint32_t i = 0; i < 2; i++) {
        contenders[i].frame = skin_frame;
        contenders[i].work = work;
        contenders[i].kernel = i == 0 ? settings->kernel : TRP_KERNEL_REFERENCE;
    }
    if (status == TRP_OK)
        status = race(contenders, 2, settings->seconds_per_row, err);
    for (uint32_t i = 0; i < 2 && status == TRP_OK; i++) {
        const double ns_per_vertex = median_ns(&contenders[i]) / (double)results->vertex_count;
        results->skinning[results->skinning_count++] = (skinning_row){contenders[i].kernel, ns_per_vertex};
    }
    trp_pose_destroy(pose);
    return status;
}

trp_status measure_skinning(const trp_asset *asset, const cpu_settings *settings, cpu_results *results, trp_error *err)
{
    for (uint32_t i = 0; trp_asset_mesh(asset, i); i++) {
        if (!(trp_asset_mesh(asset, i)->flags & TRP_MESH_BONES))
            results->vertex_count += trp_asset_mesh(asset, i)->vertex_count;
    }
    if (results->vertex_count == 0)
        return TRP_OK;
    skinning_work work = {asset, {.struct_size = sizeof work.desc}};
    work.desc.positions = calloc(results->vertex_count, sizeof(trp_vec3));
    work.desc.normals = calloc(results->vertex_count, sizeof(trp_vec3));
    contender *contenders = calloc(2, sizeof *contenders);
    const trp_status status = work.desc.positions && work.desc.normals && contenders
                                  ? race_skinning(&work, settings, contenders, results, err)
                                  : out_of_memory(err);
    free(work.desc.positions);
    free(work.desc.normals);
    free(contenders);
    return status;
}
