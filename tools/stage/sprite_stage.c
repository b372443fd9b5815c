#include "sprite_stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "headless/headless.h"

enum {
    PHASE_PURPOSE = 300
};

trp_status sprite_stage_create(sprite_stage *set, trp_gl_function (*get_function)(const char *name), float aspect,
                               trp_error *err)
{
    *set = (sprite_stage){.aspect = aspect, .pixel_size = 1, .background = {0.30F, 0.33F, 0.39F}};
    return graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = get_function), &set->gl, err);
}

void sprite_stage_destroy(sprite_stage *set)
{
    while (set->group_count != 0)
        trp_sprite_batch_destroy(set->groups[--set->group_count].batch);
    graphics->destroy_gpu(set->gl);
    set->gl = NULL;
}

trp_status sprite_stage_add(sprite_stage *set, const trp_asset *asset, uint32_t count, trp_error *err)
{
    sprite_group *group = &set->groups[set->group_count];
    *group = (sprite_group){.asset = asset, .count = count, .clip = TRP_NONE};
    const trp_status status = trp_sprite_batch_create(
        set->gl, asset, TRP_DESC(trp_sprite_batch_desc, .sprite_count = count, .flipbook_count = 1), &group->batch,
        err);
    if (status == TRP_OK)
        set->group_count++;
    return status;
}

uint32_t find_sprite_clip(const trp_asset *asset, const char *name)
{
    const uint32_t named = trp_asset_find_sprite_clip(asset, name);
    const size_t digits = name[0] == '#' ? strspn(name + 1, "0123456789") : 0;
    if (named != TRP_NONE || digits == 0 || name[1 + digits] != '\0')
        return named;
    const unsigned long index = strtoul(name + 1, NULL, 10);
    return index < trp_asset_get_info(asset)->sprite_clip_count ? (uint32_t)index : TRP_NONE;
}

static double cycle_seconds(double one_way_s, double both_ends_s, trp_play_mode mode)
{
    return mode == TRP_PLAY_PING_PONG ? fmax(2 * one_way_s - both_ends_s, one_way_s) : one_way_s;
}

static double lead_of(uint32_t sprite)
{
    return sprite == 0 ? 0 : scatter(sprite, PHASE_PURPOSE);
}

static trp_status play_flipbook(sprite_stage *set, sprite_group *group, box *reach, trp_error *err)
{
    trp_flipbook_desc desc = set->settings.grid;
    desc.struct_size = sizeof desc;
    desc.image_width = trp_asset_texture(group->asset, 0)->width;
    desc.image_height = trp_asset_texture(group->asset, 0)->height;
    desc.start = set->now - trp_ticks_from_seconds(set->settings.start_s);
    trp_flipbook book = {0};
    trp_status status = trp_flipbook_init(&desc, &book, err);
    if (status == TRP_OK)
        status = trp_sprite_batch_set_flipbook(group->batch, 0, 0, &book, err);

    const double frame_s = 1 / (desc.frames_per_second != 0 ? desc.frames_per_second : 10.0);
    const double cycle_s = cycle_seconds(book.frame_count * frame_s, 2 * frame_s, desc.mode);
    for (uint32_t i = 0; i < group->count && status == TRP_OK; i++)
        status = trp_sprite_batch_show_flipbook(group->batch, i, 0, -trp_ticks_from_seconds(lead_of(i) * cycle_s), err);
    const float x = roundf(book.uv_scale[0] * (float)desc.image_width) / 2;
    const float y = roundf(book.uv_scale[1] * (float)desc.image_height) / 2;
    *reach = (box){{-x, -y, 0}, {x, y, 0}};
    set->loop_s = fmax(set->loop_s, cycle_s);
    return status;
}

static box with_frame(box reach, const trp_sprite_frame *frame, trp_sprite_flags flags)
{
    const float across = flags & TRP_FLIP_X ? -1 : 1, down = flags & TRP_FLIP_Y ? -1 : 1;
    reach = box_with_point(reach, (trp_vec3){-frame->pivot_x * across, -frame->pivot_y * down, 0});
    return box_with_point(reach, (trp_vec3){((float)frame->full_width - frame->pivot_x) * across,
                                            ((float)frame->full_height - frame->pivot_y) * down, 0});
}

uint32_t clip_of_first_sprite(const trp_asset *asset, uint32_t chosen)
{
    const uint32_t idle = trp_asset_find_sprite_clip(asset, "idle");
    return trp_asset_sprite_clip(asset, chosen) ? chosen : idle != TRP_NONE ? idle : 0;
}

/* For an asset that was built without clips. */
static trp_status show_stills(const sprite_stage *set, const sprite_group *group, box *reach, trp_error *err)
{
    const uint32_t frame_count = trp_asset_get_info(group->asset)->sprite_frame_count;
    trp_status status = TRP_OK;
    *reach = empty_box();
    for (uint32_t i = 0; i < group->count && status == TRP_OK; i++) {
        *reach = with_frame(*reach, trp_asset_sprite_frame(group->asset, i % frame_count), set->settings.flags);
        status = trp_sprite_batch_show_frame(group->batch, i, i % frame_count, err);
    }
    return status;
}

static trp_status play_clips(sprite_stage *set, sprite_group *group, box *reach, trp_error *err)
{
    const sprite_settings *settings = &set->settings;
    const uint32_t clip_count = trp_asset_get_info(group->asset)->sprite_clip_count;
    if (clip_count == 0)
        return show_stills(set, group, reach, err);
    const uint32_t first = clip_of_first_sprite(group->asset, group->clip);
    const uint32_t shown_clips = group->clip < clip_count ? 1 : clip_count;
    trp_status status = TRP_OK;
    *reach = empty_box();
    for (uint32_t i = 0; i < group->count && status == TRP_OK; i++) {
        const uint32_t index = (first + i % shown_clips) % clip_count;
        const trp_sprite_clip *clip = trp_asset_sprite_clip(group->asset, index);
        /* Unless told otherwise, a clip that would end loops instead, as a character's does. */
        const trp_play_mode own_mode = clip->mode == TRP_PLAY_CLAMP ? TRP_PLAY_LOOP : clip->mode;
        const trp_play_mode mode = settings->has_mode ? settings->grid.mode : own_mode;
        const trp_ticks ends = clip->keys[0].duration + clip->keys[clip->key_count - 1].duration;
        const double cycle_s = cycle_seconds((double)clip->duration / (double)TRP_TICKS_PER_SECOND,
                                             (double)ends / (double)TRP_TICKS_PER_SECOND, mode);
        const trp_sprite_play_flags reverse = settings->grid.flags & TRP_FLIPBOOK_REVERSE ? TRP_SPRITE_REVERSE : 0;
        trp_sprite_player player = {0};
        status = trp_sprite_play(group->asset, &player,
                                 TRP_DESC(trp_sprite_play_desc, .clip = index, .flags = TRP_SPRITE_SET_MODE | reverse,
                                          .mode = mode, .start_s = settings->start_s + lead_of(i) * cycle_s),
                                 set->now, err);
        if (status == TRP_OK)
            status = trp_sprite_batch_show_player(group->batch, i, &player, err);
        if (i == 0)
            group->first_player = player;
        for (uint32_t key = 0; i < shown_clips && key < clip->key_count; key++)
            *reach = with_frame(*reach, trp_asset_sprite_frame(group->asset, clip->keys[key].frame), settings->flags);
        set->loop_s = fmax(set->loop_s, cycle_s);
    }
    return status;
}

/* The groups take turns in cells of one size. Each picture's top left falls on a whole pixel. */
static trp_status arrange(sprite_stage *set, const box *reaches, trp_error *err)
{
    float width = 1, height = 1;
    double cells = 1;
    for (uint32_t g = 0; g < set->group_count; g++) {
        width = fmaxf(width, ceilf((reaches[g].high.x - reaches[g].low.x) * 1.1F));
        height = fmaxf(height, ceilf((reaches[g].high.y - reaches[g].low.y) * 1.1F));
        cells = fmax(cells, (double)set->groups[g].count * set->group_count);
    }
    const double rows = fmin(fmax(round(sqrt(cells * width / height / set->aspect)), 1), cells);
    const uint32_t columns = (uint32_t)ceil(cells / rows);
    set->covered = (box){{0, 0, 0}, {(float)columns * width, (float)ceil(cells / columns) * height, 0}};

    trp_status status = TRP_OK;
    for (uint32_t g = 0; g < set->group_count; g++) {
        const box reach = reaches[g];
        const float x = floorf((width - reach.high.x + reach.low.x) / 2) - reach.low.x;
        const float y = floorf((height - reach.high.y + reach.low.y) / 2) - reach.low.y;
        for (uint32_t i = 0; i < set->groups[g].count && status == TRP_OK; i++) {
            const uint32_t cell = i * set->group_count + g, row = cell / columns;
            trp_sprite sprite = TRP_SPRITE_INIT;
            sprite.position = (trp_vec3){x + (float)(cell % columns) * width, y + (float)row * height, 0};
            if (i == 0)
                set->groups[g].first_position = sprite.position;
            sprite.flags = set->settings.flags;
            status = trp_sprite_batch_place(set->groups[g].batch, i, 1, &sprite, err);
        }
    }
    return status;
}

trp_status sprite_stage_play(sprite_stage *set, trp_error *err)
{
    box reaches[MOST_GROUPS] = {0};
    trp_status status = TRP_OK;
    set->loop_s = 0;
    for (uint32_t g = 0; g < set->group_count && status == TRP_OK; g++)
        status = (set->settings.grid.columns != 0 ? play_flipbook : play_clips)(set, &set->groups[g], &reaches[g], err);
    return status == TRP_OK ? arrange(set, reaches, err) : status;
}

void sprite_stage_advance(sprite_stage *set, double step_s)
{
    set->now += trp_ticks_from_seconds(step_s * (set->settings.speed != 0 ? set->settings.speed : 1));
}

float sprite_stage_scale(const sprite_stage *set, float width, float height)
{
    const box all = set->covered;
    const float pixel = (float)set->pixel_size;
    const float fit = fminf(width / (all.high.x - all.low.x), height / (all.high.y - all.low.y)) / pixel;
    /* Pixel art stays even only when it is enlarged by a whole number. */
    const float even = fit > 1 && !set->settings.smooth ? floorf(fit) : fit;
    return even * pixel * (set->settings.zoom != 0 ? set->settings.zoom : 1);
}

trp_vec3 sprite_stage_origin(const sprite_stage *set, float width, float height)
{
    const float scale = sprite_stage_scale(set, width, height), pixel = (float)set->pixel_size;
    const trp_vec3 middle = box_centre(set->covered);
    return (trp_vec3){-roundf(((middle.x + set->settings.pan_x) * scale - width / 2) / pixel) * pixel,
                      -roundf(((middle.y + set->settings.pan_y) * scale - height / 2) / pixel) * pixel, 0};
}

trp_status sprite_stage_draw(const sprite_stage *set, trp_error *err)
{
    uint32_t columns = 0, rows = 0;
    graphics->get_size(&columns, &rows);
    if (columns == 0 || rows == 0)
        return TRP_OK;
    graphics->clear((const float[]){set->background[0], set->background[1], set->background[2], 1}, NULL);

    const float width = (float)columns, height = (float)rows, scale = sprite_stage_scale(set, width, height);
    const trp_vec3 origin = sprite_stage_origin(set, width, height);
    const trp_camera camera = trp_camera_2d(-origin.x / scale, -origin.y / scale, width / scale, height / scale);
    const trp_sprite_draw_desc draw = {.struct_size = sizeof draw,
                                       .flags = set->settings.smooth ? TRP_SPRITES_SMOOTH : 0,
                                       .camera = &camera,
                                       .now = set->now};
    trp_status status = TRP_OK;
    for (uint32_t g = 0; g < set->group_count && status == TRP_OK; g++)
        status = graphics_draw_sprites(set->groups[g].batch, &draw, err);
    return status;
}
