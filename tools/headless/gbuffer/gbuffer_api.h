/* What each graphics API does for gbuffer.h. */
#ifndef HEADLESS_GBUFFER_GBUFFER_API_H
#define HEADLESS_GBUFFER_GBUFFER_API_H

#include "headless/gbuffer/gbuffer.h"

enum {
    USUAL_TARGETS = 4, /* of which the motion is the last */
    EXACT_TARGETS = sizeof(gbuffer_pixel) / sizeof(float[4])
};

typedef struct gbuffer_api {
    size_t size; /* of its own struct, which starts with a gbuffer */
    trp_status (*open)(gbuffer *self, trp_error *err);
    void (*close)(gbuffer *self);
    void (*clear)(const gbuffer *self);
    void (*fill)(const gbuffer *self, trp_gpu *gpu, uint32_t surfaces, uint32_t tile_count);
    void (*read)(const gbuffer *self, uint32_t target, float *rgba);
} gbuffer_api;

struct gbuffer {
    const gbuffer_api *api;
    bool is_exact;
    uint32_t width, height;
    uint32_t target_count, first_cleared;
};

extern const gbuffer_api gbuffer_gl, gbuffer_vulkan;

#endif
