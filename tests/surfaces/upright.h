/* The tests count rows upwards, as OpenGL does, and Vulkan's target has its first row at the top. */
#ifndef TESTS_SURFACES_UPRIGHT_H
#define TESTS_SURFACES_UPRIGHT_H

#include "gl/support/stage.h"
#include "headless/gbuffer/gbuffer.h"

/* Draws with the jitter and the views turned to suit the target. */
void draw_upright(trp_crowd *crowd, trp_draw_desc desc);

/* Fills a GBUFFER_EXACT of the stage's size from the crowd's surfaces, and reads it. */
void read_upright(const gbuffer *target, const stage *set, uint32_t view_count, gbuffer_pixel *pixels);

#endif
