/* WebGL 2 has no compute shaders, so the CPU culls a three.js crowd and chooses its levels of detail. */
#include <string.h>

#include "base/error.h"
#include "base/math3d.h"
#include "exports.h"

enum {
    PLANES = 6,
    AT_ONCE = 256, /* placements, on the stack */
    MOST_GROUPS = 64
};

static float distance_to(const float plane[4], trp_vec3 point)
{
    return plane[0] * point.x + plane[1] * point.y + plane[2] * point.z + plane[3];
}

static bool touches(const float *frustum, trp_vec3 center, float radius)
{
    for (uint32_t i = 0; i < PLANES; i++) {
        if (distance_to(&frustum[4 * i], center) < -radius)
            return false;
    }
    return true;
}

static bool is_active(const trp_animator *animator, uint32_t character)
{
    trp_layer_status layer = {.struct_size = sizeof layer};
    return trp_animator_get_layer(animator, character, 0, &layer, NULL) == TRP_OK && layer.active;
}

/* TRP_NONE for a character that no frustum holds. */
static uint32_t group_at(const trp_asset *asset, const web_cull_desc *desc, trp_placement placement)
{
    const float scale = placement.scale > 0 ? placement.scale : 1;
    uint32_t frustum = 0;
    while (frustum < desc->frustum_count &&
           !touches(&desc->frustums[4 * PLANES * frustum], placement.position, desc->radius_m * scale))
        frustum++;
    if (frustum == desc->frustum_count)
        return TRP_NONE;

    /* Under an orthographic camera w is 1 everywhere, and the plane's normal is 0. */
    const float slope = trp_vec3_length((trp_vec3){desc->depth[0], desc->depth[1], desc->depth[2]});
    const float nearest_w = fabsf(distance_to(desc->depth, placement.position)) - slope * desc->radius_m * scale;
    uint32_t level = 0;
    for (const trp_level *next; 2 * (level + 1) < MOST_GROUPS && (next = trp_asset_level(asset, level + 1)) != NULL &&
                                next->error_m * scale < desc->hidden_error_m * nearest_w;)
        level++;
    return 2 * level + (frustum != 0);
}

trp_status web_cull(const trp_asset *asset, const trp_animator *animator, const web_cull_desc *desc, trp_error *err)
{
    const uint32_t count = trp_animator_count(animator);
    uint32_t *groups = desc->characters + count, counts[MOST_GROUPS] = {0}, starts[MOST_GROUPS] = {0};
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        trp_placement placements[AT_ONCE];
        const trp_characters some = {.first = first, .count = TRP_MIN(count - first, AT_ONCE)};
        TRP_TRY(trp_animator_get_placements(animator, some, placements, err));
        for (uint32_t i = 0; i < some.count; i++) {
            const uint32_t group = group_at(asset, desc, placements[i]);
            groups[first + i] = group != TRP_NONE && is_active(animator, first + i) ? group : TRP_NONE;
            if (groups[first + i] != TRP_NONE)
                counts[group]++;
        }
    }
    for (uint32_t group = 0; group < MOST_GROUPS; group++) {
        starts[group] = group == 0 ? 0 : starts[group - 1] + counts[group - 1];
        if (group < 2 || trp_asset_level(asset, group / 2))
            desc->group_counts[group] = counts[group];
    }
    for (uint32_t character = 0; character < count; character++) {
        if (groups[character] != TRP_NONE)
            desc->characters[starts[groups[character]]++] = character;
    }
    return TRP_OK;
}

trp_status web_write_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                                float (*rows)[16], trp_error *err)
{
    for (uint32_t i = 0; i < count; i++) {
        trp_placement placement;
        TRP_TRY(trp_animator_get_placements(animator, (trp_characters){.list = &characters[i], .count = 1}, &placement,
                                            err));
        const trp_mat34 matrix = trp_matrix_from_placement(placement);
        memcpy(rows[i], &matrix, sizeof matrix);
        rows[i][12] = (float)characters[i];
    }
    return TRP_OK;
}
