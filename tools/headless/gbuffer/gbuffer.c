#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/gbuffer/gbuffer_api.h"
#include "headless/graphics.h"

enum {
    TILE_SIDE = 32 /* as trp_surface_tile has it */
};

trp_status gbuffer_create(gbuffer_kind kind, uint32_t width, uint32_t height, gbuffer **made, trp_error *err)
{
    const gbuffer_api *api = &gbuffer_gl;
#ifdef HAS_VULKAN
    api = graphics->backend == BACKEND_VULKAN ? &gbuffer_vulkan : api;
#endif
    *made = calloc(1, api->size);
    if (!*made)
        return out_of_memory(err);
    const bool is_exact = kind == GBUFFER_EXACT;
    **made = (gbuffer){
        api, is_exact, width, height, is_exact ? EXACT_TARGETS : USUAL_TARGETS, is_exact ? 0 : USUAL_TARGETS - 1};
    return api->open(*made, err);
}

void gbuffer_destroy(gbuffer *self)
{
    if (self)
        self->api->close(self);
    free(self);
}

void gbuffer_clear(const gbuffer *self)
{
    self->api->clear(self);
}

void gbuffer_fill(const gbuffer *self, trp_gpu *gpu, const trp_crowd *crowd, uint32_t view_count)
{
    const uint32_t tile_count =
        (self->width + TILE_SIDE - 1) / TILE_SIDE * ((self->height + TILE_SIDE - 1) / TILE_SIDE);
    self->api->fill(self, gpu, trp_crowd_surface_buffer(crowd), view_count * tile_count);
}

trp_status gbuffer_read(const gbuffer *self, gbuffer_pixel *pixels, trp_error *err)
{
    const size_t count = (size_t)self->width * self->height;
    float(*rgba)[4] = calloc(count, sizeof *rgba);
    if (!rgba)
        return out_of_memory(err);
    for (uint32_t target = 0; target < EXACT_TARGETS; target++) {
        self->api->read(self, target, rgba[0]);
        for (size_t i = 0; i < count; i++)
            memcpy((char *)&pixels[i] + target * sizeof *rgba, rgba[i], sizeof *rgba);
    }
    free(rgba);
    return graphics->finish(err);
}
