#include "asset/compose/compose.h"

#include "asset/compose/composer.h"
#include "base/desc.h"

static bool has_surfaces(const trp_asset *asset)
{
    return asset->info.mesh_count != 0 && !(asset->meshes[0].flags & TRP_MESH_BONES);
}

static trp_status check_arguments(trp_composer *composer, const trp_asset *body)
{
    const trp_compose_desc *desc = &composer->desc;
    trp_error *err = composer->err;
    if (body->info.joint_count == 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the body has no joints");
    for (uint32_t i = 0; i < desc->library_count; i++) {
        if (!desc->libraries || !desc->libraries[i])
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "libraries[%u] is NULL", i);
        if (desc->libraries[i]->info.clip_count == 0)
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "libraries[%u]: it has no clips", i);
        if (desc->libraries[i]->info.joint_count == 0)
            return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "libraries[%u]: its clips are for sprites", i);
    }
    for (uint32_t i = 0; i < desc->part_count; i++) {
        if (!desc->parts || !desc->parts[i].asset)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "parts[%u] has no asset", i);
        if (!has_surfaces(desc->parts[i].asset))
            return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "%s: it has no meshes", trp_part_label(composer, i));
    }
    for (uint32_t i = 0; i < desc->attachment_count; i++) {
        if (!desc->attachments || !desc->attachments[i].first || !desc->attachments[i].second)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "attachments[%u] needs two names", i);
        if (desc->part_count == 0)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there are attachments, and no parts");
    }
    return TRP_OK;
}

static trp_status join_parts(trp_composer *composer, const trp_asset *body)
{
    composer->pieces = TRP_NEW(&composer->scratch, trp_piece, (size_t)composer->desc.part_count + 1);
    if (!composer->pieces)
        return TRP_FAIL_MEMORY(composer->err);
    composer->pieces[0] = (trp_piece){.asset = body, .is_left_out = !has_surfaces(body)};
    for (uint32_t i = 0; i < composer->desc.part_count; i++)
        composer->pieces[1 + i].asset = composer->desc.parts[i].asset;
    TRP_TRY(trp_join_part_joints(composer));
    for (uint32_t i = 0; i < composer->desc.part_count; i++)
        TRP_TRY(trp_join_springs(composer, &composer->pieces[1 + i]));
    TRP_TRY(trp_join_palettes(composer));
    TRP_TRY(trp_join_materials(composer));
    return trp_join_meshes(composer);
}

static trp_status compose(trp_composer *composer, const trp_asset *body)
{
    TRP_TRY(check_arguments(composer, body));
    trp_asset *result = composer->result = trp_asset_create(composer->desc.allocator);
    composer->sources = TRP_NEW(&composer->scratch, trp_clip_source, (size_t)composer->desc.library_count + 1);
    if (!result || !composer->sources)
        return TRP_FAIL_MEMORY(composer->err);
    const trp_arena arena = result->arena;
    *result = *body;
    result->arena = arena;
    result->adopted_count = 0;

    composer->sources[0].asset = body;
    for (uint32_t i = 0; i < composer->desc.library_count; i++)
        composer->sources[1 + i].asset = composer->desc.libraries[i];
    for (uint32_t i = 0; i < composer->desc.library_count && trp_graph_is_empty(&result->graph); i++)
        result->graph = composer->desc.libraries[i]->graph;
    TRP_TRY(trp_survey_clips(composer));
    if (composer->desc.part_count != 0)
        TRP_TRY(join_parts(composer, body));
    return trp_join_clips(composer);
}

trp_status trp_compose_named(const trp_asset *body, const trp_compose_desc *desc, const char *const *part_names,
                             trp_asset **asset, trp_error *err)
{
    trp_composer composer = {.part_names = part_names, .err = err};
    TRP_TRY(TRP_DESC_COPY(trp_compose_desc, &composer.desc, desc, err));
    if (!body || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_compose needs a body and a place for the asset");
    composer.scratch = trp_arena_make(composer.desc.allocator);
    const trp_status status = compose(&composer, body);
    trp_arena_free(&composer.scratch);
    if (status == TRP_OK)
        *asset = composer.result;
    else
        trp_asset_destroy(composer.result);
    return status;
}

trp_status trp_asset_compose(const trp_asset *body, const trp_compose_desc *desc, trp_asset **asset, trp_error *err)
{
    return trp_compose_named(body, desc, NULL, asset, err);
}
