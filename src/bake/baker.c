#include "bake/baker.h"

#include <string.h>

trp_status trp_keep_string(const trp_baker *baker, const char *text, const char **kept)
{
    *kept = trp_arena_string(&baker->asset->arena, text, text ? strlen(text) : 0);
    return *kept ? TRP_OK : TRP_FAIL_MEMORY(baker->reader->err);
}

trp_status trp_keep_warnings(const trp_baker *baker)
{
    const trp_warning_list *warnings = baker->reader->warnings;
    trp_asset *asset = baker->asset;
    const char **kept = TRP_NEW(&asset->arena, const char *, (size_t)asset->info.warning_count + warnings->count);
    if (!kept)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t i = 0; i < asset->info.warning_count; i++)
        kept[i] = asset->warnings[i];
    asset->warnings = kept;
    for (uint32_t i = 0; i < warnings->count; i++)
        TRP_TRY(trp_keep_string(baker, warnings->items[i], &kept[asset->info.warning_count++]));
    return TRP_OK;
}
