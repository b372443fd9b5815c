#include "asset/edit/edit.h"

#include "base/desc.h"

trp_status trp_keep_name(trp_asset *asset, const char **name, trp_error *err)
{
    if (!*name || **name == '\0')
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a name is missing");
    return trp_asset_copy_name(asset, *name, 0, name, err);
}

static trp_status find_clip(const trp_asset *asset, const char *name, trp_clip **clip, trp_error *err)
{
    const uint32_t index = trp_asset_find_clip(asset, name);
    if (index == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "there is no clip named '%s'", name ? name : "");
    *clip = &asset->clips[index];
    return TRP_OK;
}

static trp_status add_mirror(trp_asset *asset, const trp_clip_edit *edit, trp_error *err)
{
    trp_clip *original, *mirror = &asset->clips[asset->info.clip_count];
    TRP_TRY(find_clip(asset, edit->mirror_of, &original, err));
    if (trp_asset_find_clip(asset, edit->clip) != TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is already a clip named '%s'", edit->clip);
    if (asset->info.clip_count == TRP_MAX_CLIPS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an asset holds at most %d clips", TRP_MAX_CLIPS);
    mirror->info.name = edit->clip;
    TRP_TRY(trp_keep_name(asset, &mirror->info.name, err));
    TRP_TRY(trp_mirror_clip(asset, original, mirror, err));
    asset->info.clip_count++;
    return TRP_OK;
}

static trp_status edit_clip(trp_asset *asset, const trp_clip_edit *edit, trp_error *err)
{
    if (edit->mirror_of)
        TRP_TRY(add_mirror(asset, edit, err));
    trp_clip *clip;
    TRP_TRY(find_clip(asset, edit->clip, &clip, err));
    TRP_TRY(trp_add_windows(asset, clip, edit->windows, edit->window_count, err));
    return trp_add_curves(asset, clip, edit->curves, edit->curve_count, err);
}

/* The clips that there are go first, then the mirrors are made, and last they get what is theirs alone. */
static uint32_t pass_of(const trp_asset *original, const trp_clip_edit *edit)
{
    return edit->mirror_of ? 1 : trp_asset_find_clip(original, edit->clip) == TRP_NONE ? 2 : 0;
}

static trp_status edit_draft(const trp_asset *original, trp_asset *draft, const trp_edit_desc *desc, trp_error *err)
{
    draft->clips = TRP_LONGER(&draft->arena, trp_clip, draft->clips, draft->info.clip_count, desc->clip_count);
    if (!draft->clips)
        return TRP_FAIL_MEMORY(err);
    TRP_TRY(trp_edit_body(draft, desc, err));
    for (uint32_t i = 0; desc->leg_count != 0 && i < draft->info.clip_count; i++)
        TRP_TRY(trp_find_contacts(draft, &draft->clips[i], err));
    for (uint32_t pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < desc->clip_count; i++) {
            const trp_clip_edit *edit = &desc->clips[i];
            const trp_status status = pass_of(original, edit) == pass ? edit_clip(draft, edit, err) : TRP_OK;
            if (status != TRP_OK) {
                trp_error_prefix(err, "clip '%s'", edit->clip ? edit->clip : "");
                return status;
            }
        }
    }
    return TRP_OK;
}

trp_status trp_asset_edit(trp_asset *asset, const trp_edit_desc *desc, trp_error *err)
{
    trp_edit_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_edit_desc, &ours, desc, err));
    TRP_TRY(trp_check_reserved(ours.reserved, "trp_edit_desc", err));
    if (!asset || (ours.clip_count && !ours.clips) || (ours.spring_count && !ours.springs) ||
        (ours.collider_count && !ours.colliders) || (ours.leg_count && !ours.legs))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset is NULL, or a list is and its count is not 0");
    trp_asset draft = *asset;
    const trp_status status = edit_draft(asset, &draft, &ours, err);
    if (status == TRP_OK)
        *asset = draft;
    else
        asset->arena = draft.arena;
    return status;
}
