/* The LAYERS of a command line: clips, each laid over those before it. */
#ifndef TOOL_LAYERS_H
#define TOOL_LAYERS_H

#include <troupe/animator.h>

#include "arguments.h"

enum {
    MOST_MASK_JOINTS = 64
};

typedef struct layer_option {
    const char *clip_name;
    double time_s;
    double weight;
    trp_blend blend;
    bool mask_to_clip;
    uint32_t mask_joint_count;
    const char *mask_joints[MOST_MASK_JOINTS];
    uint32_t clip; /* these two are set by bind_layers */
    trp_mask mask;
} layer_option;

typedef struct layer_options {
    uint32_t count;
    layer_option layers[TRP_MAX_LAYERS];
} layer_options;

extern const char layer_options_help[];

bool take_layer_option(arguments *args, layer_options *options);
bool take_layer_started_by(arguments *args, const char *option, layer_options *options); /* in place of --clip */

/* Finds a clip by its name or as #INDEX. Errors: TRP_ERR_NOT_FOUND lists what the asset does have. */
trp_status find_clip(const trp_asset *asset, const char *name, uint32_t *clip, trp_error *err);

/* Finds the clips and makes the masks, in an animator that has enough layers. */
trp_status bind_layers(layer_options *options, const trp_asset *asset, trp_animator *animator, trp_error *err);

/* Holds each layer at its --time. */
trp_status hold_layers(const layer_options *options, trp_animator *animator, uint32_t character, trp_error *err);

/* Loops each layer, starting `lead` of its own length after its --time. */
trp_status loop_layers(const layer_options *options, const trp_asset *asset, trp_animator *animator, uint32_t character,
                       double lead, trp_error *err);

#endif
