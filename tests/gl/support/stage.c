#include "gl/support/stage.h"

int open_context(void **state)
{
    headless *context = NULL;
    assert_ok(headless_create_on(test_backend(), STAGE_WIDTH, STAGE_HEIGHT, &context, ERR));
    *state = context;
    return 0;
}

int close_context(void **state)
{
    headless_destroy(*state);
    return 0;
}

stage open_stage(const trp_asset *asset, stage_desc desc)
{
    desc.gl.struct_size = sizeof desc.gl;
    desc.gl.get_function = desc.gl.get_function ? desc.gl.get_function : headless_get_function;
    desc.animator.struct_size = sizeof desc.animator;
    desc.crowd.struct_size = sizeof desc.crowd;
    stage made = {0};
    assert_ok(graphics->create_gpu(&desc.gl, &made.gl, ERR));
    assert_ok(trp_animator_create(asset, &desc.animator, &made.animator, ERR));
    assert_ok(trp_crowd_create(made.gl, made.animator, &desc.crowd, &made.crowd, ERR));
    return made;
}

void close_stage(const stage *self)
{
    trp_crowd_destroy(self->crowd);
    assert_int_equal(trp_gl_memory_bytes(self->gl), 0);
    assert_no_graphics_error();
    trp_animator_destroy(self->animator);
    graphics->destroy_gpu(self->gl);
}

trp_mat34 standing_at(float x, float y, float z)
{
    return (trp_mat34){{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}}};
}

void clear_picture(float depth)
{
    graphics->clear((const float[4]){0}, &depth);
}

void read_picture(const headless *context, picture *result)
{
    headless_read(context, result->pixels[0]);
    assert_no_graphics_error();
}

void take_picture(const headless *context, const stage *self, const trp_draw_desc *desc, picture *result)
{
    clear_picture(desc->camera->flags & TRP_CAMERA_REVERSED_DEPTH ? 0 : 1);
    assert_ok(graphics_draw_crowd(self->crowd, desc, ERR));
    read_picture(context, result);
}

trp_crowd_stats stats_of(const stage *self)
{
    trp_crowd_stats stats = {.struct_size = sizeof stats};
    assert_ok(trp_crowd_get_stats(self->crowd, &stats, ERR));
    return stats;
}

const uint8_t *middle_pixel(const picture *image)
{
    return image->pixels[STAGE_HEIGHT / 2 * STAGE_WIDTH + STAGE_WIDTH / 2];
}

float middle_depth(void)
{
    float depth = 0;
    glReadPixels(STAGE_WIDTH / 2, STAGE_HEIGHT / 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

uint32_t covered_pixels(const picture *image)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < STAGE_PIXELS; i++)
        count += image->pixels[i][3] != 0;
    return count;
}

uint32_t differing_pixels(const picture *a, const picture *b, int tolerance)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < STAGE_PIXELS; i++) {
        bool differs = false;
        for (uint32_t channel = 0; channel < 4; channel++)
            differs |= abs(a->pixels[i][channel] - b->pixels[i][channel]) > tolerance;
        count += differs;
    }
    return count;
}
