/* A lit place for groups to stand, which `render` and `view` both draw. It needs a current context. */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include "backdrop.h"
#include "character_group.h"

enum {
    MOST_GROUPS = 64
};

typedef enum stage_light {
    LIGHT_SUN,
    LIGHT_LAMP,
    LIGHT_SPOT,
    STAGE_LIGHTS /* that it hangs itself */
} stage_light;

typedef struct stage {
    trp_gl *gl;
    bool is_software;
    backdrop scenery;
    uint32_t group_count;
    character_group groups[MOST_GROUPS];
    box covered;
    orbit view;

    uint32_t light_count;
    trp_light lights[TRP_MAX_LIGHTS];
    bool shadows_off;
    trp_draw_desc draw; /* its flags, raster and max_error_px count */
} stage;

/* Whether the current context draws on the CPU. */
bool renderer_is_software(void);

/* Destroy it whether or not this succeeds. */
trp_status stage_create(stage *set, trp_gl_function (*get_function)(const char *name), trp_error *err);
void stage_destroy(stage *set);

/* The asset must outlive the group. *added is valid until the groups are cleared. */
trp_status stage_add_group(stage *set, const trp_asset *asset, uint32_t count, uint32_t layer_count,
                           character_group **added, trp_error *err);
void stage_clear_groups(stage *set);

/* Places the characters by their reach, hangs the lights and picks the view's angles. */
trp_status stage_arrange(stage *set, trp_error *err);

trp_status stage_advance(stage *set, trp_ticks step, trp_error *err);

/* The rasteriser that suits the renderer, unless one is asked for. */
trp_raster stage_raster(const stage *set, trp_raster asked);

/* Fills the bound framebuffer's viewport. */
trp_status stage_draw(const stage *set, trp_error *err);

/* Sums over the groups' last draws, without the shadow pass. Waits for the GPU. */
trp_status stage_get_stats(const stage *set, trp_crowd_stats *total, trp_error *err);

#endif
