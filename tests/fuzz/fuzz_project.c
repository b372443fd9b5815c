/* A project that bakes must give an asset that an animator accepts. */
#include <stdlib.h>
#include <string.h>

#include <troupe/sprite.h>

#include "fuzz_import.h"
#include "project_source.h"

static bool open_source(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    static const uint8_t grey_tga[18 + 8 * 8] = {[2] = 3, [12] = 8, [14] = 8, [16] = 8};
    const bool is_image = strstr(path, ".tga") != NULL;
    *bytes = is_image ? (const void *)grey_tga : ARM_BVH;
    *size = is_image ? sizeof grey_tga : sizeof ARM_BVH - 1;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const trp_file_reader files = {.open = open_source};
    trp_asset *asset = fuzz_import_with("fuzz.troupe.json", data, size, (trp_import_desc){.file_reader = &files});
    trp_animator *animator = NULL;
    if (asset &&
        trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, NULL) != TRP_OK)
        abort();
    trp_animator_advance(animator, TRP_TICKS_PER_SECOND, NULL);
    uint32_t frame;
    trp_animator_get_sprite(animator, 0, 0, 1, &frame, NULL, NULL);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
