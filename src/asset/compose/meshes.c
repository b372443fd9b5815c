/* Gives the result every piece's meshes and levels. Only the arrays that hold an index into the asset are copied. */
#include "asset/compose/levels.h"
#include "base/math3d.h"

static trp_status renumber_mesh(const trp_composer *composer, const trp_piece *piece, trp_mesh *mesh)
{
    trp_arena *arena = &composer->result->arena;
    const size_t set_count = (size_t)mesh->vertex_count * mesh->influence_sets;
    trp_influences *sets = TRP_COPY(arena, trp_influences, mesh->influences, set_count);
    if (!sets)
        return TRP_FAIL_MEMORY(composer->err);
    for (size_t i = 0; i < 4 * set_count; i++)
        sets[i / 4].palette_index[i % 4] = (uint16_t)piece->palette[sets[i / 4].palette_index[i % 4]];
    mesh->influences = sets;
    mesh->joint = piece->joints[mesh->joint];
    mesh->material = piece->materials[mesh->material];
    if (!mesh->morph_starts || piece->first_morph == 0)
        return TRP_OK;

    const uint32_t delta_count = mesh->morph_starts[mesh->vertex_count];
    trp_morph_delta *deltas = TRP_COPY(arena, trp_morph_delta, mesh->morph_deltas, delta_count);
    if (!deltas)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i < delta_count; i++)
        deltas[i].morph += piece->first_morph;
    mesh->morph_deltas = deltas;
    return TRP_OK;
}

static trp_status join_own_meshes(const trp_composer *composer)
{
    trp_asset *result = composer->result;
    uint64_t count = 0;
    for (uint32_t i = 0; i <= composer->desc.part_count; i++)
        count += composer->pieces[i].asset->info.mesh_count;
    result->meshes = count < TRP_NONE ? TRP_NEW(&result->arena, trp_mesh, (size_t)count) : NULL;
    result->info.mesh_count = 0;
    trp_skin_blocks *blocks = result->meshes ? TRP_NEW(&result->arena, trp_skin_blocks, (size_t)count) : NULL;
    if (!blocks)
        return TRP_FAIL_MEMORY(composer->err);
    for (trp_piece *piece = composer->pieces; piece <= composer->pieces + composer->desc.part_count; piece++) {
        piece->first_mesh = result->info.mesh_count;
        for (uint32_t i = 0; i < piece->asset->info.mesh_count && !piece->is_left_out; i++) {
            const uint32_t index = result->info.mesh_count++;
            result->meshes[index] = piece->asset->meshes[i];
            blocks[index] = piece->asset->skin_blocks[i];
            blocks[index].morphs.first_morph += piece->first_morph;
            TRP_TRY(renumber_mesh(composer, piece, &result->meshes[index]));
        }
    }
    return trp_asset_finish_blocks(result, blocks, composer->err);
}

static uint32_t meshes_in(const trp_piece *piece, uint32_t level)
{
    if (level == TRP_NONE)
        return 0;
    return level == 0 ? piece->asset->info.mesh_count : piece->asset->lods[level - 1].info.part_count;
}

static trp_status join_level(const trp_composer *composer, trp_lod *lod)
{
    trp_asset *result = composer->result;
    const trp_piece *end = composer->pieces + composer->desc.part_count + 1;
    size_t count = 0;
    for (const trp_piece *piece = composer->pieces; piece != end; piece++)
        count += meshes_in(piece, trp_piece_level(composer, piece, lod->info.error_m));
    lod->parts = TRP_NEW(&result->arena, trp_lod_part, count);
    if (!lod->parts)
        return TRP_FAIL_MEMORY(composer->err);
    for (const trp_piece *piece = composer->pieces; piece != end; piece++) {
        const uint32_t level = trp_piece_level(composer, piece, lod->info.error_m);
        for (uint32_t i = 0; i < meshes_in(piece, level); i++) {
            trp_lod_part *part = &lod->parts[lod->info.part_count++];
            *part = level == 0 ? (trp_lod_part){result->meshes[piece->first_mesh + i], i}
                               : piece->asset->lods[level - 1].parts[i];
            part->source_mesh += piece->first_mesh;
            if (level != 0)
                TRP_TRY(renumber_mesh(composer, piece, &part->mesh));
        }
    }
    return TRP_OK;
}

static trp_status widen_rest_box(trp_composer *composer)
{
    if (!trp_widen_rest_box(composer->result, composer->pieces[1].first_mesh, &composer->scratch))
        return TRP_FAIL_MEMORY(composer->err);
    if (!isfinite(composer->result->info.size_m))
        return TRP_FAIL(composer->err, TRP_ERR_UNSUPPORTED, "the parts are too far from the body");
    return TRP_OK;
}

trp_status trp_join_meshes(trp_composer *composer)
{
    trp_asset *result = composer->result;
    TRP_TRY(join_own_meshes(composer));
    float errors_m[TRP_MAX_LODS];
    result->lod_count = trp_choose_levels(composer, errors_m);
    result->lods = TRP_NEW(&result->arena, trp_lod, result->lod_count);
    if (!result->lods)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i < result->lod_count; i++) {
        result->lods[i].info.error_m = errors_m[i];
        TRP_TRY(join_level(composer, &result->lods[i]));
    }
    return widen_rest_box(composer);
}
