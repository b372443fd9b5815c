/* The uniforms that say when it is and what the characters are, and sending them. */
#include "crowd/frame.h"
#include "play/movement/view.h"

#include <string.h>

enum {
    /* llvmpipe ends a thread's loops, with no error, once they have made 65,535 turns in all. */
    SOFTWARE_LOOP_TURNS = 60000
};

_Static_assert(sizeof(struct trp_frame_layout) <= 16384, "every API promises uniform blocks of this size");

uint32_t trp_crowd_additive_layers(const trp_crowd *crowd)
{
    const trp_records records = trp_animator_records(crowd->animator);
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < records.layer_count; layer++)
        count += records.additive_layers >> layer & 1;
    return count;
}

uint32_t trp_crowd_steps_per_run(const trp_crowd *crowd)
{
    /* More than a joint and a morph take together, with every slot of every layer in use and additive. */
    const trp_records records = trp_animator_records(crowd->animator);
    const uint32_t turns = 8 + 3 * records.layer_count * (records.slot_count + 2) * (records.slot_count + 2);
    const uint32_t steps = SOFTWARE_LOOP_TURNS / turns / 4 * 4;
    const trp_asset_info *info = &crowd->asset->info;
    return crowd->gpu->limits.is_software && TRP_MAX(info->joint_count, info->morph_count) > steps ? steps : 0;
}

uint32_t trp_frame_add_scratch(struct trp_frame_layout *frame, uint32_t cells)
{
    const uint32_t first = frame->model.scratch_cells;
    frame->model.scratch_cells += cells;
    frame->model.posed_cells += cells + cells % 2;
    return first;
}

void trp_crowd_start_frame(const trp_crowd *crowd, struct trp_frame_layout *frame)
{
    const trp_records records = trp_animator_records(crowd->animator);
    frame->now_low = (uint32_t)records.now;
    frame->now_high = (uint32_t)((uint64_t)records.now >> 32);
    const trp_ground *ground = trp_animator_movement(crowd->animator).ground;
    memcpy(frame->ground, (const float[]){ground->x, ground->z, ground->cells_per_m, 0}, sizeof frame->ground);
    frame->mask_stride = records.mask_stride;
    frame->model = crowd->model->layout;
    memcpy(frame->bounds, &crowd->model->bounds.center, sizeof(trp_vec3));
    frame->bounds[3] = crowd->model->bounds.radius[trp_crowd_additive_layers(crowd)];
}

static uint64_t offset_of(uint32_t view)
{
    return view == VIEW_LIMIT ? 0 : TRP_FRAME_BYTES(view);
}

void trp_crowd_bind_frame(const trp_crowd *crowd, const struct trp_frame_layout *frame)
{
    trp_gpu *gpu = crowd->gpu;
    /* Uploading may have moved the masks since the frame was started. */
    struct trp_frame_layout sent = *frame;
    sent.masks = 4 * crowd->clips.masks->first_cell;
    sent.clip_table = crowd->clips.tables[crowd->clips.table_count - 1]->first_cell;
    const uint32_t first_copy = frame->view_count > 0 ? 0 : VIEW_LIMIT;
    for (uint32_t view = 0; view < TRP_MAX(frame->view_count, 1); view++) {
        sent.view = frame->views[view];
        trp_gpu_buffer_write(gpu, &crowd->frame, offset_of(first_copy + view), sizeof sent, &sent);
    }
    trp_crowd_bind_view(crowd, first_copy);
    trp_gpu_bind(gpu, BINDING_CLIPS, &crowd->clips.pool->buffer);
    trp_gpu_bind(gpu, BINDING_MODEL, &crowd->model->buffer);
    if (crowd->movement.ground.name)
        trp_gpu_bind_map(gpu, UNIT_GROUND, crowd->movement.ground.name, TRP_SAMPLER_TEXELS);
}

void trp_crowd_bind_view(const trp_crowd *crowd, uint32_t view)
{
    crowd->gpu->bindings.uniforms =
        (trp_gpu_range){crowd->frame.name, offset_of(view), sizeof(struct trp_frame_layout)};
}
