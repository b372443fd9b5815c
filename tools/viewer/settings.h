/* What the user has chosen for one file, which outlasts a reload. */
#ifndef VIEWER_SETTINGS_H
#define VIEWER_SETTINGS_H

#include <troupe/modifiers.h>
#include <troupe/pose.h>

#include "controls/travel.h"

typedef struct layer_choice {
    uint32_t clip; /* TRP_NONE: none, or for sprites all in turn */
    trp_play_mode mode;
    trp_blend blend;
    float weight, speed;
    trp_space space;       /* plays in place of the clip, which is then its heaviest, */
    float x, y;            /* at this point */
    float time_s;          /* the chosen character's, when last seen */
    bool *masked;          /* for each joint */
    uint32_t masked_count; /* 0: the whole body */
} layer_choice;

typedef struct morph_choice {
    bool is_set;
    float weight;
    trp_modifier modifier; /* 0 until it is first set */
} morph_choice;

/* A line of the joint tree, in which each joint is followed by all below it. */
typedef struct joint_row {
    uint32_t joint, depth, rows_below;
} joint_row;

typedef struct screen_point {
    float x, y;
    bool shown;
} screen_point;

typedef struct file_settings {
    const char *name;
    const trp_asset *asset;
    uint32_t layer_count;
    layer_choice layers[TRP_MAX_LAYERS]; /* of the chosen instance; all share the masks and blends */
    uint32_t instance;                   /* that they were last read from */
    bool instances_differ;
    bool runs_graph; /* that instance does, and the first layer shows what one of its machines plays */
    bool *mesh_hidden;
    morph_choice *morphs;

    uint32_t row_count;
    joint_row *rows;
    trp_pose *pose;
    travel route;               /* of the layers' clips */
    screen_point *joint_points; /* the chosen character's */
    bool *masks;                /* holds every layer's */
} file_settings;

/* The path and the asset must outlive it. Destroy it whether or not this succeeds. */
trp_status settings_create(file_settings *file, const char *path, const trp_asset *asset, trp_error *err);
void settings_destroy(file_settings *file);

/* Takes over the settings for an earlier version of the file, matching clips, joints, meshes and morphs by name. */
void settings_inherit(file_settings *file, const file_settings *earlier);

/* The clip to play now that the file at `path` has added its own: the first that `earlier` lacks or, if that file was
 * added before, the one that is named after it. TRP_NONE if there is neither. */
uint32_t find_added_clip(const trp_asset *asset, const trp_asset *earlier, const char *path);

void settings_add_layer(file_settings *file);
void settings_remove_layer(file_settings *file, uint32_t layer);

/* Puts `count` rows of the joint tree into the layer's mask, or takes them out. */
void settings_mask_rows(file_settings *file, uint32_t layer, uint32_t first, uint32_t count, bool masked);

/* These two give a sprite's clips too. A name is NULL past the last. */
uint32_t count_clips(const trp_asset *asset);
const char *name_of_clip(const trp_asset *asset, uint32_t clip);

const char *name_in_path(const char *path);

#endif
