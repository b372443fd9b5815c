/* Poses ranges of characters a packet at a time, and shares them out among threads. */
#include <troupe/batch.h>

#include "base/desc.h"
#include "base/platform.h"
#include "evaluate/check.h"
#include "evaluate/whole_pose.h"
#include "play/modify/undo.h"

enum {
    SHARE = 2 * TRP_PACKET_SIZE /* characters that a thread takes at a time */
};

/* Each thread starts on its own stretch of the range, whose matrices its cache may still hold from the frame before,
 * and then helps with the others'. */
typedef struct stretch {
    _Alignas(TRP_CACHE_LINE) trp_atomic next_share;
    uint32_t end_share;
} stretch;

/* What one thread needs for characters that are more than their layers. */
typedef struct adjusting {
    trp_inertia inertia;
    float *unwanted_morphs;
} adjusting;

struct trp_batch {
    trp_arena arena; /* owns the batch itself and all its arrays */
    const trp_kernel_table *kernel;
    trp_plan plan;
    trp_plan whole_plan; /* a modifier may read a joint that the matrices do not need */
    trp_scheduler scheduler;
    trp_workspace *workspaces; /* these three have one for each thread */
    adjusting *adjustings;
    stretch *stretches;
};

typedef struct job {
    const trp_batch *batch;
    const trp_animator *animator;
    trp_range_desc range;
    uint32_t task_count;
    bool adjusts;
} job;

static bool make_arrays(const trp_asset *asset, const trp_batch_desc *options, trp_batch *batch)
{
    batch->workspaces = TRP_NEW(&batch->arena, trp_workspace, batch->scheduler.thread_count);
    batch->stretches = TRP_NEW(&batch->arena, stretch, batch->scheduler.thread_count);
    batch->adjustings = TRP_NEW(&batch->arena, adjusting, batch->scheduler.thread_count);
    if (!batch->workspaces || !batch->stretches || !batch->adjustings ||
        !trp_plan_make(asset, TRP_MATRICES_MODEL, 0, &batch->arena, &batch->whole_plan) ||
        !trp_plan_make(asset, options->matrices, options->joint_limit, &batch->arena, &batch->plan))
        return false;
    for (uint32_t i = 0; i < batch->scheduler.thread_count; i++) {
        adjusting *own = &batch->adjustings[i];
        own->unwanted_morphs = TRP_NEW(&batch->arena, float, asset->info.morph_count);
        if (!own->unwanted_morphs || !trp_inertia_make(asset, &batch->arena, &own->inertia) ||
            !trp_workspace_make(&batch->plan, &batch->whole_plan, true, &batch->arena, &batch->workspaces[i]))
            return false;
    }
    return true;
}

trp_status trp_batch_create(const trp_asset *asset, const trp_batch_desc *desc, trp_batch **batch, trp_error *err)
{
    if (!asset || !batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a batch needs an asset and somewhere to go");
    trp_batch_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_batch_desc, &options, desc, err));
    TRP_TRY(trp_check_scheduler(options.scheduler, err));
    if (options.matrices > TRP_MATRICES_MODEL)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%u is no kind of matrices", options.matrices);

    trp_batch made = {.arena = trp_arena_make(options.allocator)};
    made.scheduler = options.scheduler ? *options.scheduler : (trp_scheduler){.thread_count = 1};
    TRP_TRY(trp_kernel_choose(options.kernel, &made.kernel, err));
    trp_batch *home = TRP_NEW(&made.arena, trp_batch, 1);
    if (!home || !make_arrays(asset, &options, &made)) {
        trp_arena_free(&made.arena);
        return TRP_FAIL_MEMORY(err);
    }
    *home = made;
    *batch = home;
    return TRP_OK;
}

void trp_batch_destroy(trp_batch *batch)
{
    if (!batch)
        return;
    trp_arena arena = batch->arena;
    trp_arena_free(&arena);
}

static TRP_NO_INLINE void pose_adjusted(const job *work, const trp_workspace *workspace, uint32_t lane,
                                        uint32_t character, float *morphs)
{
    const trp_batch *batch = work->batch;
    const adjusting *own = &batch->adjustings[workspace - batch->workspaces];
    const trp_poser poser = {batch->kernel, &batch->whole_plan, workspace, &own->inertia};
    trp_pose_whole(&poser, work->animator, character, &workspace->characters[lane],
                   morphs ? morphs : own->unwanted_morphs);
}

/* `start` counts from the start of the range. */
static void pose_packet(const job *work, const trp_workspace *workspace, uint32_t start, uint32_t count)
{
    const trp_plan *plan = &work->batch->plan;
    const trp_kernel_table *kernel = work->batch->kernel;
    const trp_range_desc *range = &work->range;
    if (!range->characters)
        trp_undo_note_look(work->animator, range->first + start, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = start + i,
                       character = range->characters ? range->characters[place] : range->first + place;
        float *morphs =
            range->morph_weights ? range->morph_weights + (size_t)place * plan->asset->info.morph_count : NULL;
        if (range->characters)
            trp_undo_note_look(work->animator, character, 1);
        if (work->adjusts && trp_character_is_adjusted(work->animator, character)) {
            pose_adjusted(work, workspace, i, character, morphs);
            continue;
        }
        trp_recipe recipe;
        trp_animator_recipe(work->animator, character, &recipe);
        kernel->blend_joints(plan, &recipe, workspace, &workspace->characters[i]);
        if (morphs)
            kernel->blend_morphs(plan->asset, &recipe, morphs);
    }
    kernel->write_matrices(plan, workspace, count, range->matrices + (size_t)start * plan->output_count);
}

static void pose_packets(const job *work, const trp_workspace *workspace, uint32_t start, uint32_t count)
{
    for (uint32_t left = count; left != 0;) {
        const uint32_t size = TRP_MIN(left, (uint32_t)TRP_PACKET_SIZE);
        pose_packet(work, workspace, start + count - left, size);
        left -= size;
    }
}

static void take_shares(void *context, uint32_t thread)
{
    const job *work = context;
    for (uint32_t i = 0; i < work->task_count; i++) {
        stretch *from = &work->batch->stretches[(thread + i) % work->task_count];
        for (uint32_t share; (share = trp_atomic_increment(&from->next_share)) < from->end_share;) {
            const uint32_t start = share * SHARE;
            pose_packets(work, &work->batch->workspaces[thread], start,
                         TRP_MIN(work->range.count - start, (uint32_t)SHARE));
        }
    }
}

static void share_out(trp_batch *batch, job *work)
{
    const uint64_t share_count = (work->range.count - 1) / SHARE + 1;
    work->task_count = (uint32_t)TRP_MIN(batch->scheduler.thread_count, share_count);
    for (uint32_t i = 0; i < work->task_count; i++) {
        batch->stretches[i].next_share.value = (uint32_t)(share_count * i / work->task_count);
        batch->stretches[i].end_share = (uint32_t)(share_count * (i + 1) / work->task_count);
    }
    batch->scheduler.run(batch->scheduler.user, take_shares, work, work->task_count);
}

static trp_status check_range(const trp_asset *asset, const trp_animator *animator, const trp_range_desc *range,
                              trp_error *err)
{
    if (!range->matrices)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a range needs somewhere for its matrices to go");
    if (!range->characters)
        return trp_check_character(asset, animator, (uint64_t)range->first + range->count - 1, err);
    if (range->first != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a range takes a first character or a list of them, not both");
    uint32_t highest = 0;
    for (uint32_t i = 0; i < range->count; i++)
        highest = TRP_MAX(highest, range->characters[i]);
    return trp_check_character(asset, animator, highest, err);
}

trp_status trp_batch_evaluate(trp_batch *batch, const trp_animator *animator, const trp_range_desc *range,
                              trp_error *err)
{
    if (!batch || !animator || !range)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a batch, an animator and a range");
    job work = {.batch = batch, .animator = animator, .adjusts = trp_animator_adjusts(animator)};
    TRP_TRY(TRP_DESC_COPY(trp_range_desc, &work.range, range, err));
    TRP_TRY(trp_check_reserved(work.range.reserved, "trp_range_desc", err));
    if (work.range.count == 0)
        return TRP_OK;
    TRP_TRY(check_range(batch->plan.asset, animator, &work.range, err));

    if (batch->scheduler.thread_count == 1 || work.range.count <= SHARE)
        pose_packets(&work, batch->workspaces, 0, work.range.count);
    else
        share_out(batch, &work);
    return TRP_OK;
}
