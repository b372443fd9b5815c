#include "surfaces/upright.h"

void draw_upright(trp_crowd *crowd, trp_draw_desc desc)
{
    trp_view views[TRP_MAX_VIEWS];
    desc.struct_size = sizeof desc;
    if (graphics->backend == BACKEND_VULKAN) {
        for (uint32_t i = 0; i < desc.view_count; i++) {
            views[i] = desc.views[i];
            views[i].y = STAGE_HEIGHT - views[i].y - (int32_t)views[i].height;
        }
        desc.views = views;
        desc.jitter_px[1] = -desc.jitter_px[1];
    }
    assert_ok(graphics_draw_crowd(crowd, &desc, ERR));
}

void read_upright(const gbuffer *target, const stage *set, uint32_t view_count, gbuffer_pixel *pixels)
{
    static gbuffer_pixel read[STAGE_PIXELS];
    gbuffer_clear(target);
    gbuffer_fill(target, set->gl, set->crowd, view_count);
    assert_ok(gbuffer_read(target, read, ERR));
    const bool flips = graphics->backend == BACKEND_VULKAN;
    for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
        pixels[i] = read[flips ? (STAGE_HEIGHT - 1 - i / STAGE_WIDTH) * STAGE_WIDTH + i % STAGE_WIDTH : i];
        pixels[i].motion_y *= flips ? -1 : 1;
    }
}
