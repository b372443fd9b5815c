#include "asset/compose/levels.h"

#include <math.h>

uint32_t trp_piece_level(const trp_composer *composer, const trp_piece *piece, float error_m)
{
    const trp_asset *asset = piece->asset;
    if (piece->is_left_out || (piece != composer->pieces && asset->info.size_m < error_m))
        return TRP_NONE;
    uint32_t level = 0;
    while (level < asset->lod_count && asset->lods[level].info.error_m <= error_m)
        level++;
    return level;
}

static uint64_t count_indices(const trp_composer *composer, float error_m)
{
    uint64_t count = 0;
    for (const trp_piece *piece = composer->pieces; piece <= composer->pieces + composer->desc.part_count; piece++) {
        const trp_asset *asset = piece->asset;
        const uint32_t level = trp_piece_level(composer, piece, error_m);
        for (uint32_t i = 0; level == 0 && i < asset->info.mesh_count; i++)
            count += asset->meshes[i].index_count;
        for (uint32_t i = 0; level != 0 && level != TRP_NONE && i < asset->lods[level - 1].info.part_count; i++)
            count += asset->lods[level - 1].parts[i].mesh.index_count;
    }
    return count;
}

/* The least error above this one at which any piece has a level; infinity if there is none. */
static float next_error(const trp_composer *composer, float after_m)
{
    float next = INFINITY;
    for (const trp_piece *piece = composer->pieces; piece <= composer->pieces + composer->desc.part_count; piece++) {
        for (uint32_t i = 0; i < piece->asset->lod_count && !piece->is_left_out; i++) {
            const float error_m = piece->asset->lods[i].info.error_m;
            next = error_m > after_m ? fminf(next, error_m) : next;
        }
    }
    return next;
}

/* Takes each error at which the triangles fall to `share` of the level before. Counts on past the room for them. */
static uint32_t take_levels(const trp_composer *composer, double share, float errors_m[TRP_MAX_LODS])
{
    uint32_t count = 0;
    uint64_t before = count_indices(composer, -1);
    float error_m = next_error(composer, -1);
    while (isfinite(error_m)) {
        const uint64_t indices = count_indices(composer, error_m);
        const float next_m = next_error(composer, error_m);
        /* Most of a crowd is at the last level, so there every triangle is worth saving. */
        if (indices != 0 && indices < before && ((double)indices <= share * (double)before || !isfinite(next_m))) {
            if (count < TRP_MAX_LODS)
                errors_m[count] = error_m;
            count++;
            before = indices;
        }
        error_m = next_m;
    }
    return count;
}

uint32_t trp_choose_levels(const trp_composer *composer, float errors_m[TRP_MAX_LODS])
{
    double share = 0.7;
    uint32_t count;
    while ((count = take_levels(composer, share, errors_m)) > TRP_MAX_LODS)
        share *= 0.85;
    return count;
}
