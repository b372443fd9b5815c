/* All that the panel sees. It edits the settings in place, and asks for whatever else must follow. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include <troupe/machine.h>

#include "editor/editor_model.h"
#include "settings.h"
#include "stage/sprite_stage.h"

enum {
    MOST_MARKS = 256
};

/* In the window's points, from its top left. */
typedef struct area {
    float x, y, width, height;
} area;

typedef struct timeline_mark {
    const char *name; /* NULL for a sprite's frame */
    float time_s, length_s;
} timeline_mark;

/* Of the chosen character's chosen layer, or of the first sprite. */
typedef struct timeline {
    const char *clip_name; /* NULL if nothing plays */
    float time_s, duration_s;
    uint32_t mark_count;
    timeline_mark marks[MOST_MARKS];
} timeline;

typedef struct instance_choice {
    uint32_t character;
    float position[3];
    float turn_degrees, scale;
    bool active;
} instance_choice;

/* Of the chosen instance. */
typedef struct graph_status {
    bool has_machines;
    trp_layer_status layers[TRP_MAX_LAYERS];
    float parameters[TRP_MAX_PARAMETERS]; /* in the project's order */
} graph_status;

typedef struct light_choice {
    trp_light light;
    float brightness; /* which its colour includes */
    bool off;
    screen_point point;
    trp_vec3 right, down; /* how far it moves as it is dragged by one point */
} light_choice;

/* Of the chosen file's first sprite. */
typedef struct sprite_guides {
    bool hidden, shows_atlas;    /* these two are the panel's */
    const trp_sprite_clip *clip; /* NULL if it plays none, and then the rest means nothing */
    uint32_t key, frame;
    float pivot_x, pivot_y; /* in the window */
    float scale_x, scale_y; /* points for each of its pixels; negative if it is flipped */
    uint32_t atlas;         /* an OpenGL texture of the frame's page, or 0 */
    const uint8_t *atlas_pixels;
} sprite_guides;

typedef struct frame_counts {
    uint32_t drawn, draw_calls, dispatches;
    uint64_t triangles;
    float frame_ms;
} frame_counts;

typedef enum scene_kind {
    SHOWS_NOTHING,
    SHOWS_CHARACTERS,
    SHOWS_SPRITES
} scene_kind;

typedef struct viewer_model {
    /* To read. */
    timeline time;
    frame_counts counts;
    const char *renderer;
    scene_kind kind;
    uint32_t file_count;
    uint32_t count; /* of each file's instances */
    float grid_spacing_m;
    graph_status graph;
    int32_t pointer_x, pointer_y;   /* as of the last event that was handled */
    screen_point ring[24];          /* round the chosen character's feet */
    trp_vec3 anchor, placed_anchor; /* what a following camera keeps to, in that character's space and the world's */
    bool is_demo;
    bool loading;
    bool left_button_down;
    bool has_ring;
    bool aimed_by_user; /* the camera was panned or zoomed since it last framed something */

    /* These count at once. */
    trp_error error; /* shown until its status is set to TRP_OK */
    editor_model editing;
    uint32_t chosen_file, chosen_layer;
    float rate; /* of the clock */
    float fade_s;
    uint32_t light_count, chosen_light;
    light_choice lights[TRP_MAX_LIGHTS];
    uint32_t pointer_holder; /* the part of the panel that is dragging a joint or a light; 0: none */
    area view;               /* what the panel leaves for the scene */
    bool paused;
    bool applies_to_all; /* what is played, and not only to the chosen instance */
    bool shadows, smooth_edges, full_detail, level_colors, skeleton, grid;
    bool drops_add_clips;
    bool panel_hidden;
    bool pointer_taken; /* it is over a joint or a light that can be dragged */
    bool quits;

    /* Most of these count with a request. */
    file_settings files[MOST_GROUPS];
    sprite_settings sprites;
    uint32_t wanted_count;
    instance_choice instance;
    sprite_guides guides;
    bool demo_directs;
    bool follows; /* the camera moves with the chosen instance */
} viewer_model;

static inline trp_characters affected_characters(const viewer_model *model)
{
    const trp_characters all = {NULL, 0, model->count}, chosen = {NULL, model->instance.character, 1};
    return model->applies_to_all ? all : chosen;
}

/* Each is about the chosen file and layer. */
typedef enum request_kind {
    ASK_NOTHING,
    ASK_RELOAD,
    ASK_RESTART,     /* for wanted_count and demo_directs */
    ASK_CHOOSE_FILE, /* index */
    ASK_FRAME_ALL,
    ASK_FRAME_INSTANCE,
    ASK_FOLLOW,
    ASK_MOVE_INSTANCE,
    ASK_SHOW_MESHES,
    ASK_SET_MORPHS,
    ASK_ADD_LIGHT, /* index: its kind */
    ASK_REMOVE_LIGHT,
    ASK_PLAY,       /* the clip `index`, or none */
    ASK_SEEK,       /* amount: seconds */
    ASK_STEP,       /* amount: frames */
    ASK_REPLAY,     /* for a layer's mode, and the sprites' settings */
    ASK_TUNE_LAYER, /* for its weight and speed */
    ASK_BLEND_LAYER,
    ASK_ADD_LAYER,
    ASK_REMOVE_LAYER,
    ASK_MASK_BRANCH, /* toggles the joint of row `index` and all below it */
    ASK_MASK_JOINT,  /* or that joint alone */
    ASK_CLEAR_MASK,
    ASK_PLAY_SPACE, /* by itself: the handle `index` */
    ASK_MOVE_POINT, /* to the layer's x and y */
    ASK_RUN_GRAPH,
    ASK_SET_PARAMETER, /* `index` of the project's, to `amount` */

    /* These are the editor's. */
    ASK_OPEN,
    ASK_SAVE,      /* index 1: over a file that has changed */
    ASK_TAKE_FILE, /* in place of unsaved edits */
    ASK_BAKE,
    ASK_UNDO,
    ASK_REDO,
    ASK_QUIT /* index: a quit_answer */
} request_kind;

typedef struct request {
    request_kind kind;
    uint32_t index;
    float amount;
} request;

#endif
