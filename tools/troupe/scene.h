/* The scene that a command line describes: its files' characters playing its LAYERS, or with no file the demo. */
#ifndef TOOL_SCENE_H
#define TOOL_SCENE_H

#include "demo/battle/battle_view.h"
#include "demo/crowd_demo.h"
#include "demo/sprite_demo.h"
#include "options/import_options.h"
#include "options/layers.h"

enum {
    MOST_HIDDEN_MESHES = 64,
    MOST_CHARACTERS = 16 * 1000 * 1000
};

enum demo {
    DEMO_CROWD,
    DEMO_SPRITES,
    DEMO_BATTLE
};

/* Zero is the default. */
typedef struct scene_options {
    uint32_t file_count;
    const char *files[MOST_GROUPS];
    import_options import;
    layer_options layers;
    uint32_t count;        /* of each file's character */
    uint32_t least_layers; /* for a viewer that adds its own */
    uint32_t hidden_count;
    const char *hidden_meshes[MOST_HIDDEN_MESHES];
    trp_raster raster;
    bool full_detail, level_colors, no_shadows;
    double turn_degrees, tilt_degrees, zoom;
    uint32_t demo;
    uint32_t filter; /* these three are for sprites */
    bool glow, blend_cells;
} scene_options;

extern const char scene_options_help[];

/* Takes the files too. */
bool take_scene_option(arguments *args, scene_options *options);

typedef struct scene {
    uint32_t asset_count;
    trp_asset *assets[MOST_GROUPS];
    stage set;
    crowd_demo demo; /* its animator is NULL unless this is the demo */
    double loop_s;   /* the longest clip that is playing */

    bool is_battle; /* then these are drawn, with the view and settings of `set` */
    trp_thread_pool *threads;
    battle fight;
    battle_view battlefield;

    bool is_2d; /* then these are drawn, and not `set` */
    sprite_stage sprites;
    sprite_demo demo_2d; /* its asset is NULL unless this is the 2D demo */
} scene;

/* Two steps, so that a bad file is found before any OpenGL is needed. Their errors name the file. Starting needs a
 * current context; `moving` frames whole clips and not just their first moment. Close the scene in any case. */
trp_status scene_load(scene *shown, const scene_options *options, trp_error *err);
trp_status scene_start(scene *shown, const scene_options *options, trp_gl_function (*get_function)(const char *name),
                       float aspect, bool moving, trp_error *err);
void scene_close(scene *shown);

/* Among several files, those without the first clip play a clip of their own, as long as one file has it. */
bool scene_follows_layers(const scene *shown, const layer_options *layers, uint32_t index);

/* For a scene that is not 2D. */
trp_status scene_step_characters(scene *shown, double step_s, trp_error *err);

/* Of the last draw, without its shadows. Waits for the GPU. */
trp_status scene_get_stats(const scene *shown, trp_crowd_stats *stats, trp_error *err);

/* A draw_frame. */
trp_status scene_step_and_draw(void *shown, double step_s, trp_error *err);

#endif
