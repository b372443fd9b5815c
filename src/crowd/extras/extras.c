#include "crowd/extras/extras.h"

#include "base/error.h"
#include "crowd/frame.h"
#include "crowd/programs.h"
#include "crowd/upload/upload.h"
#include "play/modify/cuts.h"
#include "play/modify/modifiers.h"

enum {
    REGION_GRAIN = TRP_GPU_BLOCK_GRAIN / sizeof(trp_cell), /* cells */
    RECORD_CELLS = sizeof(trp_modifier_record) / sizeof(trp_cell)
};

_Static_assert(CUT_SAMPLE_STEP == TRP_CUT_SAMPLE_STEP, "the CPU and the GPU sample a cut alike");

static uint32_t take_region(uint64_t *end, uint64_t cells)
{
    const uint64_t start = TRP_ROUND_UP(*end, REGION_GRAIN);
    *end = start + cells;
    return (uint32_t)start;
}

static uint32_t room_for(uint32_t count, uint32_t room)
{
    return count <= room ? room : count + count / 4;
}

/* A region that grows moves the others, so everything is sent again. */
static trp_status lay_out(trp_crowd *crowd, trp_extras_counts wanted, trp_error *err)
{
    trp_crowd_extras *extras = &crowd->extras;
    struct trp_extras_layout *layout = &extras->layout;
    trp_gpu_buffer_destroy(crowd->gpu, &extras->buffer);
    extras->sent = (trp_extras_counts){0};
    extras->room =
        (trp_extras_counts){(uint32_t)trp_with_headroom(wanted.characters),
                            room_for(wanted.blocks, extras->room.blocks), room_for(wanted.poses, extras->room.poses)};
    layout->row_cells = trp_row_cells(crowd->asset);
    layout->row_count = TRP_MAX(crowd->asset->info.joint_count + crowd->asset->info.morph_count, 1);
    layout->cut_cells = trp_animator_cut_pool(crowd->animator)->block_bytes / (uint32_t)sizeof(trp_cell);
    layout->value_stride = RECORD_CELLS * extras->room.characters;

    uint64_t end = extras->table.cell_count;
    layout->values = take_region(&end, (uint64_t)layout->rule_count * RECORD_CELLS * extras->room.characters);
    layout->links = take_region(&end, extras->features & EXTRAS_WITH_LINKS ? extras->room.characters : 0);
    layout->seats = take_region(&end, extras->features & EXTRAS_RIDES ? 3 * (uint64_t)extras->room.characters : 0);
    layout->poses = take_region(&end, (uint64_t)extras->room.poses * layout->row_cells);
    layout->cuts = take_region(&end, (uint64_t)extras->room.blocks * layout->cut_cells);
    layout->eases = take_region(&end, (uint64_t)extras->room.blocks * (1 + layout->row_cells));
    if (end * sizeof(trp_cell) > crowd->gpu->limits.max_block_bytes)
        return TRP_FAIL(
            err, TRP_ERR_LIMIT,
            "the crowd's modifiers, eases, poses and seats take %llu bytes on the GPU, and a shader can see %llu",
            (unsigned long long)(end * sizeof(trp_cell)), (unsigned long long)crowd->gpu->limits.max_block_bytes);
    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &extras->buffer, end * sizeof(trp_cell), 0, err));
    trp_gpu_buffer_write(crowd->gpu, &extras->buffer, 0, extras->table.cell_count * sizeof(trp_cell),
                         extras->table.cells);
    return TRP_OK;
}

static void send(trp_crowd *crowd, uint32_t first_cell, uint32_t sent, const trp_changed_array *array)
{
    trp_crowd_send(crowd, &crowd->extras.buffer, first_cell * sizeof(trp_cell), sent, array);
}

/* The set has an item for each of the animator's, of which the array may leave out the last. */
static void send_set(trp_crowd *crowd, uint32_t first_cell, uint32_t sent, trp_changed_array array,
                     const trp_change_set *set, uint32_t item_count)
{
    array.changes = set->list;
    array.change_count = trp_change_set_list(set, item_count);
    send(crowd, first_cell, sent, &array);
    trp_change_set_clear(set, item_count);
}

static void send_dirty_array(trp_crowd *crowd, uint32_t first_cell, uint32_t sent, uint32_t count,
                             trp_dirty_array *items)
{
    const trp_changed_array array = trp_changed_array_of(items, count);
    send(crowd, first_cell, sent, &array);
    trp_dirty_array_clear_changes(items);
}

/* A link that has gone stale does no harm, since an ease names its owner. */
static void link_owner(trp_crowd_extras *extras, const trp_cut_pool *pool, uint32_t block)
{
    const uint32_t owner = trp_cut_block_at(pool, block)->owner;
    if (owner != TRP_NONE && extras->links.cells[owner].words[TRP_LINK_CUTS] != block + 1)
        trp_dirty_array_change(&extras->links, owner)->words[TRP_LINK_CUTS] = block + 1;
}

/* Returns whether any block of cuts was new or had changed. */
static bool link_owners(trp_crowd_extras *extras, const trp_cut_pool *pool)
{
    const uint32_t change_count = trp_change_set_list(&pool->changes, pool->count);
    for (uint32_t i = 0; i < change_count; i++)
        link_owner(extras, pool, pool->changes.list[i]);
    for (uint32_t block = extras->sent.blocks; block < pool->count; block++)
        link_owner(extras, pool, block);
    return change_count > 0 || extras->sent.blocks < pool->count;
}

static void send_changes(trp_crowd *crowd, trp_extras_counts wanted)
{
    trp_crowd_extras *extras = &crowd->extras;
    const struct trp_extras_layout *layout = &extras->layout;
    uint32_t modifier_count = 0;
    const trp_modifier_state *modifiers = trp_animator_modifiers(crowd->animator, &modifier_count);
    for (uint32_t i = 0; i < modifier_count; i++) {
        const trp_changed_array values = {(const trp_cell *)modifiers[i].records, RECORD_CELLS,
                                          .count = wanted.characters};
        send_set(crowd, layout->values + i * layout->value_stride, extras->sent.characters, values,
                 &modifiers[i].changes, trp_animator_count(crowd->animator));
    }
    const trp_cut_pool *pool = trp_animator_cut_pool(crowd->animator);
    const trp_changed_array cuts = {(const trp_cell *)pool->blocks, layout->cut_cells, .count = pool->count};
    send_set(crowd, layout->cuts, extras->sent.blocks, cuts, &pool->changes, pool->count);
    send_dirty_array(crowd, layout->links, extras->sent.characters, TRP_MIN(wanted.characters, extras->links.count),
                     &extras->links);
    send_dirty_array(crowd, layout->poses, extras->sent.poses, wanted.poses, &extras->poses);
    extras->sent = wanted;
}

/* llvmpipe cuts a thread's loops short, so there each cut has a dispatch of its own. */
static void work_out_eases(trp_crowd *crowd, const struct trp_frame_layout *frame)
{
    const trp_cut_pool *pool = trp_animator_cut_pool(crowd->animator);
    const uint32_t row_count = frame->extras.row_count, most_blocks = GROUP_LIMIT * POSE_THREADS / row_count;
    const uint32_t runs = crowd->gpu->limits.is_software ? trp_most_cuts(pool) : 1;
    trp_crowd_bind_frame(crowd, frame);
    trp_extras_bind(crowd);
    for (uint32_t run = 0; run < runs; run++) {
        for (uint32_t first = 0; first < pool->count; first += most_blocks) {
            const uint32_t count = TRP_MIN(pool->count - first, most_blocks);
            trp_crowd_dispatch(crowd, TRP_PROGRAM_EASE,
                               (trp_gpu_job){{first, run, run + 1 < runs ? run + 1 : TRP_NONE, count}},
                               count * row_count, POSE_THREADS);
        }
    }
}

static void fit_frame(const trp_crowd *crowd, struct trp_frame_layout *frame)
{
    const trp_crowd_extras *extras = &crowd->extras;
    frame->extras = extras->layout;
    if (extras->layout.rule_count == 0)
        return;
    frame->bounds[3] = trp_modified_radius(crowd);
    if (extras->table.slot_count > frame->model.stack_size) {
        const uint32_t slot_cells = frame->model.scratch_cells / frame->model.stack_size;
        trp_frame_add_scratch(frame, slot_cells * (extras->table.slot_count - frame->model.stack_size));
        frame->model.stack_size = extras->table.slot_count;
    }
    frame->extras.scratch_chain = trp_frame_add_scratch(frame, 3 * extras->layout.chain_count);
}

trp_status trp_extras_update(trp_crowd *crowd, struct trp_frame_layout *frame, trp_error *err)
{
    trp_crowd_extras *extras = &crowd->extras;
    uint32_t modifier_count = 0;
    const trp_modifier_state *modifiers = trp_animator_modifiers(crowd->animator, &modifier_count);
    const trp_cut_pool *pool = trp_animator_cut_pool(crowd->animator);
    const trp_extras_counts wanted = {crowd->character_count, pool->count, extras->poses.count};
    uint32_t features = extras->features | extras->asked | (wanted.blocks ? EXTRAS_EASES : 0U) |
                        (wanted.poses ? EXTRAS_SHOWN_POSES : 0U);
    for (uint32_t i = 0; i < modifier_count; i++)
        features |= EXTRAS_MODIFIERS | (modifiers[i].rule.kind == TRP_MODIFIER_FEET ? EXTRAS_FEET : 0U);
    if (features == 0)
        return TRP_OK;
    if (features != extras->features || modifier_count != extras->layout.rule_count || !extras->table.cells) {
        if (features != extras->features)
            trp_crowd_drop_posing_programs(crowd);
        extras->features = features;
        trp_gpu_buffer_destroy(crowd->gpu, &extras->buffer);
        TRP_TRY(trp_rule_table_build(crowd, err));
    }
    if (!extras->buffer.name || wanted.characters > extras->room.characters || wanted.blocks > extras->room.blocks ||
        wanted.poses > extras->room.poses)
        TRP_TRY(lay_out(crowd, wanted, err));
    if (features & EXTRAS_WITH_LINKS)
        TRP_TRY(trp_extras_grow_links(crowd, err));
    if (features & EXTRAS_EASES)
        TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_EASE, err));

    const trp_ticks now = trp_animator_records(crowd->animator).now;
    const bool eases_are_stale = link_owners(extras, pool) || extras->eased_at != now;
    send_changes(crowd, wanted);
    fit_frame(crowd, frame);
    if (wanted.blocks > 0 && eases_are_stale)
        work_out_eases(crowd, frame);
    extras->eased_at = now;
    return TRP_OK;
}

void trp_extras_bind(const trp_crowd *crowd)
{
    if (crowd->extras.features)
        trp_gpu_bind(crowd->gpu, BINDING_EXTRAS, &crowd->extras.buffer);
}

trp_status trp_extras_grow_links(trp_crowd *crowd, trp_error *err)
{
    static const trp_cell UNLINKED = {{0}};
    crowd->extras.links.item_cells = 1;
    crowd->extras.links.initial = &UNLINKED;
    return trp_dirty_array_grow(&crowd->extras.links, &crowd->gpu->allocator, trp_animator_count(crowd->animator), err);
}

void trp_extras_free(trp_crowd *crowd)
{
    trp_crowd_extras *extras = &crowd->extras;
    trp_gpu_buffer_destroy(crowd->gpu, &extras->buffer);
    trp_arena_free(&extras->table.arena);
    trp_dirty_array_free(&extras->links, &crowd->gpu->allocator);
    trp_dirty_array_free(&extras->poses, &crowd->gpu->allocator);
    *extras = (trp_crowd_extras){0};
}
