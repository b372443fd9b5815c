/* Makes the levels of detail. They are fitted to renders of the full meshes. Near ones keep their textures, and far
 * ones take their colours from those renders. */
#include "bake/clip/key_pose.h"
#include "bake/lod/distance.h"
#include "bake/lod/fewer_joints.h"
#include "bake/lod/match_brightness.h"
#include "bake/lod/silhouette.h"
#include "bake/lod/simplify.h"
#include "bake/lod/vertex_colors.h"

enum {
    LAST_LEVEL_TRIANGLES = 44,
    FEW_TRIANGLES = 2 * LAST_LEVEL_TRIANGLES, /* a model with no more needs no levels */
    PLENTY_OF_TRIANGLES = 30000,              /* as good a start for the coarser levels as the full meshes */
    /* Baked colours blur what is finer than a render's pixel, so their error is at least the model's size over this. */
    SIZE_OVER_BAKED_ERROR = 100
};

#define LEAST_RATIO 2.2

typedef struct level_baker {
    const trp_baker *baker;
    const trp_reader *keeper; /* its scratch lasts; the baker's own is freed after each level */
    trp_key_pose rest;
    trp_lod_mesh whole;
    trp_lod_mesh base; /* what is simplified: the whole, or for a huge model a level far finer than the next */
    float *sway_m;
    trp_far_material *materials;
    trp_reference_view *references; /* NULL until a level needs it */
    bool far;                       /* the levels have given up their textures */
    uint32_t count;
    trp_lod_mesh drafts[TRP_MAX_LODS];
    float errors_m[TRP_MAX_LODS];
} level_baker;

static float least_baked_error(const level_baker *job)
{
    return job->baker->asset->info.size_m / SIZE_OVER_BAKED_ERROR;
}

static trp_status simplify(const level_baker *job, trp_seams seams, uint32_t target, trp_lod_mesh *lod, float *error_m)
{
    const trp_reader *reader = job->baker->reader;
    TRP_TRY(trp_simplify(job->baker, &job->base, job->rest.palette, seams, target, lod));
    *error_m = INFINITY;
    return lod->index_count != 0 ? trp_lod_mesh_distance(reader, &job->whole, lod, job->rest.palette, error_m) : TRP_OK;
}

static trp_status refine(level_baker *job, trp_lod_mesh *lod, float *error_m)
{
    const trp_reader *reader = job->baker->reader;
    const trp_asset *asset = job->baker->asset;
    const trp_joint_budget budget = {job->sway_m, *error_m / 2, lod->appearances ? 2 : 4};
    TRP_TRY(trp_use_fewer_joints(reader, asset, job->rest.palette, &budget, lod));
    if (!lod->appearances && *error_m < least_baked_error(job) / 2)
        return TRP_OK; /* finer than the renders can tell */

    if (!job->references)
        TRP_TRY(trp_render_reference_views(job->keeper, asset, job->materials, &job->whole, &job->references));
    TRP_TRY(trp_fit_silhouette(reader, asset, job->references, *error_m * 0.75F, lod));
    TRP_TRY(trp_lod_mesh_distance(reader, &job->whole, lod, job->rest.palette, error_m));
    if (!lod->appearances)
        return TRP_OK;
    *error_m = fmaxf(*error_m, least_baked_error(job));
    TRP_TRY(trp_bake_vertex_colors(reader, asset, job->materials, job->references, lod));
    return trp_match_brightness(reader, asset, job->references, lod);
}

static trp_status keep(const level_baker *job, const trp_lod_mesh *lod, trp_lod_mesh *kept)
{
    trp_arena *arena = job->keeper->scratch;
    *kept = *lod;
    kept->vertices = TRP_COPY(arena, trp_lod_mesh_vertex, lod->vertices, lod->vertex_count);
    kept->indices = TRP_COPY(arena, uint32_t, lod->indices, lod->index_count);
    kept->appearances =
        lod->appearances ? TRP_COPY(arena, trp_corner_appearance, lod->appearances, lod->index_count) : NULL;
    return kept->vertices && kept->indices && (kept->appearances || !lod->appearances)
               ? TRP_OK
               : TRP_FAIL_MEMORY(job->keeper->err);
}

static uint32_t indices_so_far(const level_baker *job)
{
    return job->count != 0 ? job->drafts[job->count - 1].index_count : job->whole.index_count;
}

static bool is_worth_having(const level_baker *job, const trp_lod_mesh *lod, float error_m)
{
    return isfinite(error_m) && lod->index_count < indices_so_far(job) * 0.8;
}

static trp_status add_level(level_baker *job, uint32_t target)
{
    trp_lod_mesh lod = {0};
    float error_m = INFINITY;
    if (!job->far)
        TRP_TRY(simplify(job, TRP_KEEP_SEAMS, target, &lod, &error_m));
    if (error_m < 2 * least_baked_error(job) && is_worth_having(job, &lod, error_m)) {
        if (lod.index_count > 3 * PLENTY_OF_TRIANGLES)
            TRP_TRY(keep(job, &lod, &job->base));
    } else {
        TRP_TRY(simplify(job, TRP_IGNORE_SEAMS, target, &lod, &error_m));
        /* One that strays far less than its colours do would lose to the next level, so it is not worth fitting. */
        const bool too_fine = error_m < least_baked_error(job) / 2 && target > 3 * FEW_TRIANGLES;
        if (too_fine || !is_worth_having(job, &lod, error_m))
            return TRP_OK;
        job->far = true;
        lod.appearances = TRP_NEW(job->baker->reader->scratch, trp_corner_appearance, lod.index_count);
        if (!lod.appearances)
            return TRP_FAIL_MEMORY(job->baker->reader->err);
    }
    TRP_TRY(refine(job, &lod, &error_m));
    while (job->count != 0 && job->errors_m[job->count - 1] >= error_m)
        job->count--;
    TRP_TRY(keep(job, &lod, &job->drafts[job->count]));
    job->errors_m[job->count] = error_m;
    job->count += isfinite(error_m) ? 1 : 0;
    return TRP_OK;
}

static trp_status store_levels(const level_baker *job)
{
    trp_asset *asset = job->baker->asset;
    asset->lods = TRP_NEW(&asset->arena, trp_lod, job->count);
    if (!asset->lods)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    asset->lod_count = job->count;
    for (uint32_t i = 0; i < job->count; i++) {
        asset->lods[i].info.error_m = job->errors_m[i];
        TRP_TRY(trp_store_lod_mesh(job->baker, &job->drafts[i], &asset->lods[i]));
        trp_arena_free(job->baker->reader->scratch);
    }
    return trp_store_far_materials(job->baker, job->materials);
}

trp_status trp_bake_levels(trp_baker *baker)
{
    const trp_reader *reader = baker->reader;
    const trp_asset *asset = baker->asset;
    if (reader->desc->flags & TRP_IMPORT_NO_LEVELS || asset->info.size_m == 0)
        return TRP_OK;
    trp_reader keeper = *reader;
    keeper.scratch = reader->arena;
    level_baker job = {.baker = baker, .keeper = &keeper};
    TRP_TRY(trp_lod_mesh_whole(&keeper, asset, &job.whole));
    if (job.whole.index_count <= 3 * FEW_TRIANGLES)
        return TRP_OK;
    job.base = job.whole;
    TRP_TRY(trp_pose_key(asset, NULL, 0, keeper.scratch, &job.rest, reader->err));
    TRP_TRY(trp_plan_far_materials(&keeper, asset, &job.whole, &job.materials));
    TRP_TRY(trp_measure_joint_sway(&keeper, asset, &job.whole, job.rest.model, job.rest.palette, &job.sway_m));

    const double whole_ratio = job.whole.index_count / (3.0 * LAST_LEVEL_TRIANGLES);
    const uint32_t steps = (uint32_t)fmin(fmax(log(whole_ratio) / log(LEAST_RATIO), 1), TRP_MAX_LODS);
    for (uint32_t i = 1; i <= steps; i++) {
        trp_report_progress(reader, "levels of detail", (i - 1.0) / steps);
        TRP_TRY(add_level(&job, 3 * (uint32_t)lround(LAST_LEVEL_TRIANGLES * pow(whole_ratio, 1 - (double)i / steps))));
        trp_arena_free(reader->scratch);
    }
    return store_levels(&job);
}
