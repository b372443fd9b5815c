#include "crowd/movement.h"

#include <string.h>

#include "base/error.h"
#include "crowd/programs.h"
#include "crowd/upload/pages.h"
#include "crowd/upload/upload.h"
#include "play/movement/view.h"

enum {
    PACK_BYTES = TRP_PLACEMENTS_PER_PACK * sizeof(trp_placement)
};

_Static_assert(COURSE_PAUSED == TRP_COURSE_PAUSED && COURSE_IN_PIECES == TRP_COURSE_IN_PIECES &&
                   COURSE_FINE == TRP_COURSE_FINE && COURSE_PIECES == TRP_COURSE_PIECES,
               "the shader follows course_layout.h");

/* As crowd_root_motion.glsl reads them. */
static trp_status upload_motion_keys(trp_crowd *crowd, trp_error *err)
{
    const trp_asset *asset = crowd->asset;
    const uint64_t header_words = 1 + 2 * (uint64_t)asset->info.clip_count;
    uint64_t word_count = header_words;
    for (uint32_t i = 0; i < asset->info.clip_count; i++)
        word_count += 3 * (uint64_t)asset->clips[i].motion_count;
    if (word_count * sizeof(uint32_t) > crowd->gpu->limits.max_block_bytes)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "max_block_bytes is too small for the clips' root motion");
    uint32_t *words = trp_alloc(&crowd->gpu->allocator, (size_t)word_count, sizeof *words);
    if (!words)
        return TRP_FAIL_MEMORY(err);
    words[0] = trp_motion_root(asset);
    for (uint32_t i = 0, next = (uint32_t)header_words; i < asset->info.clip_count; i++) {
        const trp_clip *clip = &asset->clips[i];
        words[1 + 2 * i] = next;
        words[2 + 2 * i] = clip->motion_count;
        if (clip->motion_count)
            memcpy(&words[next], clip->motion, clip->motion_count * sizeof *clip->motion);
        next += 3 * clip->motion_count;
    }
    const trp_status status =
        trp_gpu_buffer_create(crowd->gpu, word_count * sizeof *words, words, &crowd->movement.keys, err);
    trp_free(&crowd->gpu->allocator, words);
    return status;
}

/* `items` is of all the animator's characters, of which the crowd may leave out the last. */
static trp_status upload_set(trp_crowd *crowd, trp_gpu_array *gpu_array, const void *items, uint32_t item_bytes,
                             uint32_t characters_each, const trp_change_set *changes, trp_error *err)
{
    const uint32_t listed = trp_divide_up(trp_animator_count(crowd->animator), characters_each);
    const trp_changed_array array = {
        items,         item_bytes / (uint32_t)sizeof(trp_cell), trp_divide_up(crowd->character_count, characters_each),
        changes->list, trp_change_set_list(changes, listed),    NULL};
    TRP_TRY(trp_crowd_upload_array(crowd, gpu_array, &array, err));
    trp_change_set_clear(changes, listed);
    return TRP_OK;
}

static uint32_t page_size(const trp_crowd *crowd)
{
    const trp_records records = trp_animator_records(crowd->animator);
    return TRP_MIN(trp_crowd_page_limit(crowd, (uint64_t)records.layer_count * records.layer_bytes),
                   GROUP_LIMIT * LINE_THREADS);
}

/* The pass has overwritten the matrix of a character that the animator no longer places. */
static void reclaim_matrices(trp_crowd *crowd, const trp_movement_view *view)
{
    const uint32_t packs = trp_divide_up(trp_animator_count(crowd->animator), TRP_PLACEMENTS_PER_PACK);
    const uint32_t count = trp_change_set_list(view->placement_changes, packs);
    for (uint32_t i = 0; i < count * TRP_PLACEMENTS_PER_PACK; i++) {
        const uint32_t character =
            view->placement_changes->list[i / TRP_PLACEMENTS_PER_PACK] * TRP_PLACEMENTS_PER_PACK +
            i % TRP_PLACEMENTS_PER_PACK;
        if (character < crowd->placements.count && view->placements[character].scale == 0)
            trp_dirty_array_change(&crowd->placements, character);
    }
}

trp_status trp_crowd_upload_placements(trp_crowd *crowd, trp_error *err)
{
    const trp_movement_view view = trp_animator_movement(crowd->animator);
    trp_crowd_movement *sent = &crowd->movement;
    if (view.placements && crowd->placements.count > 0)
        reclaim_matrices(crowd, &view);
    /* A crowd that only its animator places keeps no matrices on the CPU. */
    if (!view.placements || crowd->placements.count > 0)
        TRP_TRY(trp_crowd_upload_dirty_array(crowd, &crowd->gpu_placements, &crowd->placements, err));
    else
        TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &crowd->gpu_placements.buffer,
                                       trp_with_headroom(crowd->character_count) * sizeof(trp_mat34), 0, err));
    if (!view.placements)
        return TRP_OK;
    if (page_size(crowd) == 0)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "max_block_bytes is too small for this crowd's characters");
    if (!sent->keys.name)
        TRP_TRY(upload_motion_keys(crowd, err));
    TRP_TRY(upload_set(crowd, &sent->anchors, view.placements, PACK_BYTES, TRP_PLACEMENTS_PER_PACK,
                       view.placement_changes, err));
    if (view.courses)
        TRP_TRY(upload_set(crowd, &sent->courses, view.courses, sizeof(trp_course), 1, view.course_changes, err));
    return trp_crowd_build(crowd, TRP_PROGRAM_MOVE, err);
}

void trp_crowd_move(trp_crowd *crowd)
{
    const trp_movement_view view = trp_animator_movement(crowd->animator);
    if (!view.placements)
        return;
    trp_gpu *gpu = crowd->gpu;
    const trp_crowd_movement *sent = &crowd->movement;
    const trp_records records = trp_animator_records(crowd->animator);
    trp_gpu_bind(gpu, BINDING_MOTION, &sent->keys);
    trp_gpu_bind(gpu, BINDING_COURSES, &sent->keys); /* unread, if there are none */
    for (uint32_t first = 0, page = page_size(crowd); first < crowd->character_count; first += page) {
        const uint32_t count = TRP_MIN(page, crowd->character_count - first);
        trp_crowd_bind_page(crowd, BINDING_RECORDS, crowd->gpu_records.buffer.name,
                            (uint64_t)records.layer_count * records.layer_bytes, first, count);
        trp_crowd_bind_page(crowd, BINDING_PLACEMENTS, crowd->gpu_placements.buffer.name, sizeof(trp_mat34), first,
                            count);
        trp_crowd_bind_page(crowd, BINDING_ANCHORS, sent->anchors.buffer.name, sizeof(trp_placement), first, count);
        if (view.courses)
            trp_crowd_bind_page(crowd, BINDING_COURSES, sent->courses.buffer.name, sizeof(trp_course), first, count);
        trp_crowd_dispatch(crowd, TRP_PROGRAM_MOVE,
                           (trp_gpu_job){{count, view.courses != NULL, crowd->placements.count == 0}}, count,
                           LINE_THREADS);
    }
}
