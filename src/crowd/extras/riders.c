#include "crowd/extras/riders.h"

#include "base/desc.h"
#include "crowd/draw_state.h"
#include "crowd/extras/extras.h"
#include "crowd/programs.h"

void trp_dismount(trp_crowd *crowd, uint32_t rider)
{
    trp_crowd_extras *extras = &crowd->extras;
    if (rider >= extras->links.count || extras->links.cells[rider].words[TRP_LINK_MOUNT] == 0)
        return;
    trp_cell *link = trp_dirty_array_change(&extras->links, rider);
    trp_carrier *carrier = &extras->carriers[link->words[TRP_LINK_SEAT] >> 16];
    link->words[TRP_LINK_MOUNT] = 0;
    if (--carrier->rider_count == 0)
        carrier->crowd = NULL;
}

void trp_riders_follow(const trp_crowd *carrier, const trp_asset *asset)
{
    if (!(carrier->extras.asked & EXTRAS_CARRIES))
        return;
    for (trp_crowd *crowd = carrier->shared->crowds; crowd; crowd = crowd->next) {
        for (uint32_t rider = 0; rider < crowd->extras.links.count; rider++) {
            const trp_cell link = crowd->extras.links.cells[rider];
            const uint32_t seat = link.words[TRP_LINK_SEAT];
            if (link.words[TRP_LINK_MOUNT] == 0 || crowd->extras.carriers[seat >> 16].crowd != carrier)
                continue;
            const uint32_t joint = asset ? TRP_FIND_COUNTERPART(carrier->asset->joints, seat & 0xFFFF, asset->joints,
                                                                asset->info.joint_count)
                                         : TRP_NONE;
            if (joint == TRP_NONE)
                trp_dismount(crowd, rider);
            else
                trp_dirty_array_change(&crowd->extras.links, rider)->words[TRP_LINK_SEAT] = seat >> 16 << 16 | joint;
        }
    }
}

static bool depends_on(const trp_crowd *crowd, const trp_crowd *other)
{
    bool depends = crowd == other;
    for (uint32_t i = 0; !depends && i < TRP_MAX_CARRIERS; i++)
        depends = crowd->extras.carriers[i].crowd && depends_on(crowd->extras.carriers[i].crowd, other);
    return depends;
}

/* Its number among the crowd's carriers, or else a free one, or TRP_NONE. */
static uint32_t find_carrier(const trp_crowd_extras *extras, const trp_crowd *carrier)
{
    uint32_t found = TRP_NONE;
    for (uint32_t i = 0; i < TRP_MAX_CARRIERS; i++) {
        if (extras->carriers[i].crowd == carrier)
            return i;
        found = extras->carriers[i].crowd ? found : i;
    }
    return found;
}

trp_status trp_crowd_mount(trp_crowd *crowd, uint32_t rider, const trp_mount_desc *desc, trp_error *err)
{
    TRP_TRY(trp_crowd_check_character(crowd, rider, err));
    if (!desc) {
        trp_dismount(crowd, rider);
        return TRP_OK;
    }
    trp_mount_desc mount;
    TRP_TRY(TRP_DESC_COPY(trp_mount_desc, &mount, desc, err));
    TRP_TRY(trp_check_reserved(mount.reserved, "trp_mount_desc", err));
    TRP_TRY(trp_crowd_check_character(mount.crowd, mount.character, err));
    if (mount.joint >= mount.crowd->asset->info.joint_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no joint %u: the mount's asset has %u", mount.joint,
                        mount.crowd->asset->info.joint_count);
    if (mount.crowd->gpu != crowd->gpu || depends_on(mount.crowd, crowd))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "a mount must be in another crowd of the same trp_gpu, and not one that rides on the rider's");
    trp_crowd_extras *extras = &crowd->extras;
    const uint32_t number = find_carrier(extras, mount.crowd);
    if (number == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a crowd's characters may ride on %d other crowds at most",
                        TRP_MAX_CARRIERS);
    TRP_TRY(trp_extras_grow_links(crowd, err));

    trp_dismount(crowd, rider);
    extras->carriers[number] = (trp_carrier){mount.crowd, extras->carriers[number].rider_count + 1};
    trp_cell *link = trp_dirty_array_change(&extras->links, rider);
    link->words[TRP_LINK_MOUNT] = mount.character + 1;
    link->words[TRP_LINK_SEAT] = number << 16 | mount.joint;
    extras->asked |= EXTRAS_RIDES;
    mount.crowd->extras.asked |= EXTRAS_CARRIES;
    return TRP_OK;
}

/* Each page of the carrier meets each batch of riders, and those whose mount is not on it are passed over. */
static void run_seat_pass(const trp_draw_state *draw, const trp_crowd *riders, uint32_t number)
{
    trp_crowd *carrier = draw->crowd;
    trp_gpu *gpu = carrier->gpu;
    const struct trp_frame_layout *frame = &draw->frame;
    trp_draw_state_place(draw);
    trp_gpu_bind(gpu, BINDING_PALETTES, &carrier->shared->palettes);
    for (uint32_t first = 0; first < draw->character_count; first += frame->page_size) {
        const uint32_t count = TRP_MIN(frame->page_size, draw->character_count - first);
        trp_draw_state_bind_page(draw, first, count);
        trp_gpu_bind(gpu, BINDING_RIDERS, &riders->extras.buffer);
        for (uint32_t rider = 0; rider < frame->rider_count; rider += frame->batch_size)
            trp_crowd_dispatch(carrier, TRP_PROGRAM_SEAT, (trp_gpu_job){{rider, first, count, number}},
                               TRP_MIN(frame->batch_size, frame->rider_count - rider), POSE_THREADS);
    }
}

static trp_status seat_on(trp_crowd *carrier, const trp_crowd *riders, uint32_t number, trp_error *err)
{
    trp_draw_state draw = {.crowd = carrier};
    TRP_TRY(trp_draw_state_prepare_poses(&draw, true, err));
    if (draw.character_count == 0)
        return TRP_OK;
    struct trp_frame_layout *frame = &draw.frame;
    frame->rider_count = riders->character_count;
    frame->rider_links = riders->extras.layout.links;
    frame->rider_seats = riders->extras.layout.seats;
    TRP_TRY(trp_draw_state_size_batches(&draw, frame->rider_count, frame->model.scratch_cells, err));
    TRP_TRY(trp_gpu_buffer_reserve(carrier->gpu, &carrier->shared->palettes,
                                   (uint64_t)frame->batch_size * frame->model.scratch_cells * sizeof(trp_cell), 0,
                                   err));
    TRP_TRY(trp_crowd_build(carrier, TRP_PROGRAM_SEAT, err));
    run_seat_pass(&draw, riders, number);
    return TRP_OK;
}

trp_status trp_seat_riders(trp_crowd *crowd, trp_error *err)
{
    const trp_crowd_extras *extras = &crowd->extras;
    if (!(extras->features & EXTRAS_RIDES))
        return TRP_OK;
    trp_gpu_buffer_fill(crowd->gpu, &extras->buffer, extras->layout.seats * sizeof(trp_cell),
                        crowd->character_count * sizeof(trp_mat34), EMPTY_SEAT);
    for (uint32_t i = 0; i < TRP_MAX_CARRIERS; i++) {
        trp_crowd *carrier = extras->carriers[i].crowd;
        if (!carrier)
            continue;
        /* The work counts towards this draw, and not the carrier's last. */
        const trp_crowd_stats own = carrier->stats;
        const trp_status status = seat_on(carrier, crowd, i, err);
        crowd->stats.uploaded_bytes += carrier->stats.uploaded_bytes - own.uploaded_bytes;
        crowd->stats.dispatches += carrier->stats.dispatches - own.dispatches;
        carrier->stats = own;
        TRP_TRY(status);
    }
    return TRP_OK;
}
