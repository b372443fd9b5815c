#include "layers.h"

#include <float.h>
#include <math.h>

const char layer_options_help[] =
    "LAYERS is one or more of these, and each clip is laid over those before it:\n"
    "  --clip NAME|#INDEX    starts a layer; the options below belong to the --clip before them\n"
    "  --time SECONDS        clamped to the clip (default 0)\n"
    "  --weight W            from 0 to 1 (default 1); 0.5 on a second clip is the middle of a cross-fade\n"
    "  --mask JOINT          only that joint and all below it; may repeat\n"
    "  --mask-to-clip        only the joints and morphs that this clip animates\n"
    "  --additive            adds the clip's difference from its own first frame\n"
    "  --mesh-space          the masked joints keep the facing that this clip gives them\n";

static void set_blend(arguments *args, layer_option *layer, trp_blend blend)
{
    if (layer->blend != TRP_BLEND_OVERRIDE && layer->blend != blend)
        wrong_call(args, "a clip cannot be both --additive and --mesh-space");
    layer->blend = blend;
}

static bool take_setting(arguments *args, layer_option *layer)
{
    const char *joint;
    bool flag;
    if (take_text(args, "--mask", &joint)) {
        if (layer->mask_joint_count < MOST_MASK_JOINTS)
            layer->mask_joints[layer->mask_joint_count++] = joint;
        else
            wrong_call(args, "a clip takes --mask at most %d times", MOST_MASK_JOINTS);
    } else if (take_flag(args, "--additive", &flag)) {
        set_blend(args, layer, TRP_BLEND_ADDITIVE);
    } else if (take_flag(args, "--mesh-space", &flag)) {
        set_blend(args, layer, TRP_BLEND_MESH_SPACE);
    } else {
        return take_flag(args, "--mask-to-clip", &layer->mask_to_clip) ||
               take_number(args, "--time", -DBL_MAX, DBL_MAX, &layer->time_s) ||
               take_number(args, "--weight", 0, 1, &layer->weight);
    }
    return true;
}

bool take_layer_option(arguments *args, layer_options *options)
{
    return take_layer_started_by(args, "--clip", options);
}

bool take_layer_started_by(arguments *args, const char *option, layer_options *options)
{
    const char *name;
    if (take_text(args, option, &name)) {
        if (options->count < TRP_MAX_LAYERS)
            options->layers[options->count++] = (layer_option){.clip_name = name, .weight = 1};
        else
            wrong_call(args, "there can be at most %d clips", TRP_MAX_LAYERS);
        return true;
    }
    if (!take_setting(args, &options->layers[options->count != 0 ? options->count - 1 : 0]))
        return false;
    if (options->count == 0)
        wrong_call(args, "%s must come after the %s that it belongs to", args->word, option);
    return true;
}

trp_status find_clip(const trp_asset *asset, const char *name, uint32_t *clip, trp_error *err)
{
    const uint32_t count = trp_asset_get_info(asset)->clip_count;
    *clip = trp_asset_find_clip(asset, name);
    if (*clip != TRP_NONE || (name[0] == '#' && parse_count(name + 1, clip) && *clip < count))
        return TRP_OK;

    char known[300] = "none";
    size_t used = 0;
    for (uint32_t i = 0; i < count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s'%s'", i ? ", " : "",
                                 trp_asset_clip(asset, i)->name);
    return fail_with(err, TRP_ERR_NOT_FOUND, "there is no clip '%s'; it has %s%s", name, known,
                     used < sizeof known ? "" : "...");
}

trp_status bind_layers(layer_options *options, const trp_asset *asset, trp_animator *animator, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < options->count && status == TRP_OK; i++) {
        layer_option *layer = &options->layers[i];
        status = find_clip(asset, layer->clip_name, &layer->clip, err);
        if (status != TRP_OK)
            return status;
        layer->time_s = fmin(fmax(layer->time_s, 0), trp_asset_clip(asset, layer->clip)->duration_s);

        const trp_mask_desc mask = {.struct_size = sizeof mask,
                                    .subtree_count = layer->mask_joint_count,
                                    .subtrees = layer->mask_joints,
                                    .clip = layer->mask_to_clip ? trp_asset_clip(asset, layer->clip)->name : NULL};
        layer->mask = 0;
        if (mask.subtree_count != 0 || mask.clip)
            status = trp_animator_add_mask(animator, &mask, &layer->mask, err);
    }
    return status;
}

static trp_status start_layer(const layer_option *layer, trp_play_desc play, trp_animator *animator, uint32_t character,
                              trp_error *err)
{
    play.struct_size = sizeof play;
    play.clip = layer->clip;
    play.flags |= TRP_PLAY_CUT;
    trp_status status = trp_animator_set_layer(
        animator, character, TRP_DESC(trp_layer_desc, .layer = play.layer, .mask = layer->mask, .blend = layer->blend),
        err);
    if (status == TRP_OK)
        status = trp_animator_play(animator, character, &play, err);
    if (status == TRP_OK)
        status = trp_animator_set_weight(animator, character, play.layer, (float)layer->weight, 0, err);
    return status;
}

trp_status hold_layers(const layer_options *options, trp_animator *animator, uint32_t character, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < options->count && status == TRP_OK; i++) {
        const layer_option *layer = &options->layers[i];
        const trp_play_desc play = {
            .layer = i, .mode = TRP_PLAY_CLAMP, .flags = TRP_PLAY_PAUSED, .start_s = (float)layer->time_s};
        status = start_layer(layer, play, animator, character, err);
    }
    return status;
}

trp_status loop_layers(const layer_options *options, const trp_asset *asset, trp_animator *animator, uint32_t character,
                       double lead, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < options->count && status == TRP_OK; i++) {
        const layer_option *layer = &options->layers[i];
        const double duration_s = trp_asset_clip(asset, layer->clip)->duration_s;
        const double start_s = duration_s > 0 ? fmod(layer->time_s + lead * duration_s, duration_s) : 0;
        status = start_layer(layer, (trp_play_desc){.layer = i, .start_s = (float)start_s}, animator, character, err);
    }
    return status;
}
