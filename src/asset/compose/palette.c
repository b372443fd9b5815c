/* Makes one palette of all the pieces' bindings. Armour that is skinned as the body is adds no matrix. */
#include "asset/compose/composer.h"

#include <math.h>

/* Exporters round the same matrix differently from one file to the next. */
static bool binds_alike(const trp_mat34 *a, const trp_mat34 *b)
{
    float largest = 0, difference = 0;
    for (uint32_t i = 0; i < 12; i++) {
        largest = fmaxf(largest, fabsf(a->m[i / 4][i % 4]));
        difference = fmaxf(difference, fabsf(a->m[i / 4][i % 4] - b->m[i / 4][i % 4]));
    }
    return difference <= 1e-6F * largest;
}

/* One piece's binding, in the list of those on its joint. */
typedef struct wanted_binding {
    struct wanted_binding *next;
    const trp_binding *binding;
    uint32_t *place;
} wanted_binding;

static trp_status place_bindings(const trp_composer *composer, const wanted_binding *wanted)
{
    trp_asset *result = composer->result;
    for (const uint32_t first = result->info.palette_count; wanted; wanted = wanted->next) {
        uint32_t place = first;
        while (place < result->info.palette_count &&
               !binds_alike(&result->bindings[place].inverse_bind, &wanted->binding->inverse_bind))
            place++;
        if (place == TRP_MAX_PALETTE)
            return TRP_FAIL(composer->err, TRP_ERR_LIMIT, "a palette holds at most %d matrices", TRP_MAX_PALETTE);
        if (place == result->info.palette_count)
            result->bindings[result->info.palette_count++] = *wanted->binding;
        *wanted->place = place;
    }
    return TRP_OK;
}

trp_status trp_join_palettes(trp_composer *composer)
{
    trp_asset *result = composer->result;
    wanted_binding **by_joint = TRP_NEW(&composer->scratch, wanted_binding *, result->info.joint_count);
    size_t count = 0;
    for (uint32_t index = composer->desc.part_count + 1; index-- > 0;) {
        trp_piece *piece = &composer->pieces[index];
        const uint32_t own_count = piece->is_left_out ? 0 : piece->asset->info.palette_count;
        wanted_binding *wanted = TRP_NEW(&composer->scratch, wanted_binding, own_count);
        piece->palette = TRP_NEW(&composer->scratch, uint32_t, own_count);
        if (!by_joint || !wanted || !piece->palette)
            return TRP_FAIL_MEMORY(composer->err);
        for (uint32_t i = own_count; i-- > 0;) {
            wanted_binding **first = &by_joint[piece->bindings[i].joint];
            wanted[i] = (wanted_binding){*first, &piece->bindings[i], &piece->palette[i]};
            *first = &wanted[i];
        }
        count += own_count;
    }
    result->bindings = TRP_NEW(&result->arena, trp_binding, count);
    result->info.palette_count = 0;
    if (!result->bindings)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t joint = 0; joint < result->info.joint_count; joint++)
        TRP_TRY(place_bindings(composer, by_joint[joint]));
    return TRP_OK;
}
