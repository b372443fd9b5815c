/* A project that bakes must give an asset that an animator accepts. */
#include <stdlib.h>

#include <troupe/animator.h>

#include "fuzz_import.h"
#include "project_source.h"

static bool open_the_arm(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user, (void)path;
    *bytes = ARM_BVH;
    *size = sizeof ARM_BVH - 1;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const trp_file_reader files = {.open = open_the_arm};
    trp_asset *asset = fuzz_import_with("fuzz.troupe.json", data, size, (trp_import_desc){.file_reader = &files});
    trp_animator *animator = NULL;
    if (asset &&
        trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, NULL) != TRP_OK)
        abort();
    trp_animator_advance(animator, TRP_TICKS_PER_SECOND, NULL);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
