/* Draws a battle. It needs a current context. */
#ifndef DEMO_BATTLE_BATTLE_VIEW_H
#define DEMO_BATTLE_BATTLE_VIEW_H

#include "battle.h"
#include "headless/graphics.h"
#include "stage/corner.h"

enum {
    CASCADES = 2
};

/* The lighting points into it, so it must not move. */
typedef struct battle_view {
    const battle *fight;
    trp_gl *gl;
    trp_crowd *crowd;
    trp_draw_desc draw; /* its flags, raster and max_error_px count */
    bool shadows_off;

    corner_lights lights;
    trp_camera suns[CASCADES];
    trp_view cascades[CASCADES];
    graphics_texture shadow_map, heights;
    graphics_painter *ground;
} battle_view;

/* Close it, before the battle, whether or not this succeeds. */
trp_status battle_view_open(battle_view *view, const battle *fight, trp_gl_function (*get_function)(const char *name),
                            const trp_allocator *allocator, uint32_t cascade_side, trp_error *err);
void battle_view_close(battle_view *view);

/* The fine cascade lies about `focus`, and the coarse one holds everyone. */
trp_status battle_draw_shadows(battle_view *view, trp_vec3 focus, trp_error *err);

/* These two draw into the bound framebuffer, after the shadows. The ground and sky clear it first. */
void battle_draw_ground(const battle_view *view, const trp_camera *camera);
trp_status battle_draw_armies(const battle_view *view, const trp_camera *camera, trp_error *err);

#endif
