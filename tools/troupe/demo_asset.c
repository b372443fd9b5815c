#include "demo_asset.h"

#include <string.h>

/* The build writes these. */
extern const unsigned char mannequin_bytes[], crest_bytes[], banner_bytes[];
extern const size_t mannequin_bytes_size, crest_bytes_size, banner_bytes_size;

static const trp_clip_marker events[] = {
    {"walk", "left_heel", 0},    {"walk", "right_heel", 0.5},     {"run", "left_heel", 0},
    {"run", "right_heel", 0.35}, {"reload", "magazine_out", 0.4}, {"reload", "magazine_in", 1.6},
};

static bool lend_mannequin(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    *bytes = mannequin_bytes;
    *size = mannequin_bytes_size;
    return strcmp(path, DEMO_ASSET_NAME) == 0;
}

trp_status import_asset_or_demo(const char *path, const import_options *options, trp_asset **asset, trp_error *err)
{
    if (path)
        return import_asset(path, options, asset, err);
    import_options built_in = *options;
    built_in.desc.file_reader = &(const trp_file_reader){.open = lend_mannequin};
    built_in.desc.flags |= TRP_IMPORT_ROOT_MOTION;
    if (built_in.desc.attachment_count == 0) /* so that the rifle follows the upper body */
        built_in.lists.attachments[built_in.desc.attachment_count++] = (trp_joint_pair){"rifle", "hand_r"};
    if (built_in.desc.marker_count == 0 && built_in.desc.cut_count == 0) {
        memcpy(built_in.lists.markers, events, sizeof events);
        built_in.desc.marker_count = sizeof events / sizeof events[0];
    }
    return import_asset(DEMO_ASSET_NAME, &built_in, asset, err);
}

trp_asset *open_asset_or_demo(const char *path, const import_options *options)
{
    trp_asset *asset = NULL;
    trp_error err;
    if (import_asset_or_demo(path, options, &asset, &err) != TRP_OK)
        report_failure("%s", err.message);
    return asset;
}

trp_status import_battle_gear(battle_assets *assets, trp_error *err)
{
    const trp_status status = trp_import_memory("crest.glb", crest_bytes, crest_bytes_size, NULL, &assets->crest, err);
    return status == TRP_OK
               ? trp_import_memory("banner.glb", banner_bytes, banner_bytes_size, NULL, &assets->banner, err)
               : status;
}
