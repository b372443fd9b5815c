#include "sprite_playback.h"

#include <math.h>

/* Whatever the sliders say, the chosen cells stay within the grid. */
static void fit_cells(trp_flipbook_desc *grid)
{
    if (grid->columns == 0)
        return;
    grid->rows = grid->rows != 0 ? grid->rows : 1;
    const uint32_t cells = grid->columns * grid->rows;
    grid->first_cell = grid->first_cell < cells ? grid->first_cell : cells - 1;
    if (grid->frame_count > cells - grid->first_cell)
        grid->frame_count = cells - grid->first_cell;
}

trp_status sprite_playback_apply(viewer_model *model, sprite_stage *set, trp_error *err)
{
    fit_cells(&model->sprites.grid);
    model->sprites.start_s = model->time.time_s;
    set->settings = model->sprites;
    set->now = 0;
    for (uint32_t i = 0; i < set->group_count; i++)
        set->groups[i].clip = model->files[i].layers[0].clip;
    return sprite_stage_play(set, err);
}

/* Just inside the next frame or the one before, round the cycle's ends. */
static float stepped(const timeline *time, float direction)
{
    if (time->mark_count == 0)
        return time->time_s;
    uint32_t now = 0;
    while (now + 1 < time->mark_count && time->marks[now + 1].time_s <= time->time_s)
        now++;
    return time->marks[(now + (direction > 0 ? 1 : time->mark_count - 1)) % time->mark_count].time_s + 5e-5F;
}

trp_status sprite_playback_perform(viewer_model *model, sprite_stage *set, request asked, trp_error *err)
{
    if (asked.kind == ASK_PLAY) {
        model->files[model->chosen_file].layers[0].clip = asked.index;
        model->sprites.grid.columns = 0;
        model->time.time_s = 0;
    } else if (asked.kind == ASK_SEEK) {
        model->time.time_s = asked.amount;
    } else if (asked.kind == ASK_STEP) {
        model->time.time_s = stepped(&model->time, asked.amount);
    }
    return sprite_playback_apply(model, set, err);
}

/* What the first sprite plays: a clip, or with none the grid. */
typedef struct cycle {
    const trp_sprite_clip *clip;
    const trp_flipbook_desc *grid;
    uint32_t frame_count;
    trp_play_mode mode;
} cycle;

static double frame_seconds(const cycle *played, uint32_t frame)
{
    if (!played->clip)
        return 1 / (played->grid->frames_per_second != 0 ? played->grid->frames_per_second : 10.0);
    const uint32_t key = played->grid->flags & TRP_FLIPBOOK_REVERSE ? played->frame_count - 1 - frame : frame;
    return (double)played->clip->keys[key].duration / (double)TRP_TICKS_PER_SECOND;
}

static void mark_frames(timeline *time, const cycle *played)
{
    const uint32_t count = played->frame_count;
    const uint32_t way_back = played->mode == TRP_PLAY_PING_PONG && count > 2 ? count - 2 : 0;
    double time_s = 0;
    time->mark_count = 0;
    for (uint32_t i = 0; i < count + way_back; i++) {
        if (i < MOST_MARKS)
            time->marks[time->mark_count++] = (timeline_mark){.time_s = (float)time_s};
        time_s += frame_seconds(played, i < count ? i : 2 * count - 2 - i);
    }
    time->duration_s = (float)time_s;
}

void sprite_playback_observe(viewer_model *model, const sprite_stage *set)
{
    const sprite_settings *settings = &set->settings;
    const trp_flipbook_desc *grid = &settings->grid;
    const file_settings *file = &model->files[model->chosen_file];
    const trp_sprite_clip *clip =
        trp_asset_sprite_clip(file->asset, clip_of_first_sprite(file->asset, file->layers[0].clip));
    timeline *time = &model->time;
    cycle played = {.grid = grid, .mode = grid->mode};
    time->clip_name = NULL;
    if (grid->columns != 0) {
        played.frame_count = grid->frame_count ? grid->frame_count : grid->columns * grid->rows - grid->first_cell;
        time->clip_name = "flipbook";
    } else if (clip && !model->is_demo) {
        played = (cycle){clip, grid, clip->key_count, grid->mode};
        if (!settings->has_mode)
            played.mode = clip->mode == TRP_PLAY_CLAMP ? TRP_PLAY_LOOP : clip->mode;
        time->clip_name = clip->name;
    }
    mark_frames(time, &played);

    const double passed_s = settings->start_s + (double)set->now / (double)TRP_TICKS_PER_SECOND;
    const bool ends = played.mode == TRP_PLAY_CLAMP || time->duration_s == 0;
    time->time_s = (float)(ends ? fmin(passed_s, time->duration_s) : fmod(passed_s, time->duration_s));
}
