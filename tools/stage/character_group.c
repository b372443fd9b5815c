#include "character_group.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <troupe/pose.h>

#include "failure/failure.h"

enum {
    MEASURED_CHARACTERS = 16
};

enum scatter_purpose {
    JITTER_X = 100,
    JITTER_Z,
    JITTER_YAW,
    LEAD = 200
};

float scatter(uint32_t index, uint32_t purpose)
{
    uint64_t bits = ((uint64_t)purpose << 32 | index) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xD6E8FEB86659FD93);
    bits = (bits ^ bits >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    return (float)(bits >> 40) * 0x1p-24F;
}

float character_lead(uint32_t character)
{
    return character == 0 ? 0 : scatter(character, LEAD);
}

trp_layer_status character_layer(const character_group *group, uint32_t character, uint32_t layer)
{
    trp_layer_status status = {.struct_size = sizeof status};
    if (trp_animator_get_layer(group->animator, character, layer, &status, NULL) != TRP_OK)
        status.clip = status.state = TRP_NONE;
    return status;
}

bool character_runs_machine(const character_group *group, uint32_t character)
{
    bool runs = false;
    for (uint32_t i = 0; group->has_machines && i < group->layer_count && !runs; i++)
        runs = character_layer(group, character, i).state != TRP_NONE;
    return runs;
}

/* An animator of one character shows what the asset's graph needs. */
static trp_status make_room_for_graph(character_group *group, trp_error *err)
{
    trp_animator *trial = NULL;
    const trp_status status =
        trp_animator_create(group->asset, TRP_DESC(trp_animator_desc, .character_count = 1), &trial, err);
    trp_layer_status layer = {.struct_size = sizeof layer};
    uint32_t count = 0;
    for (; trial && trp_animator_get_layer(trial, 0, count, &layer, NULL) == TRP_OK; count++)
        group->has_machines |= layer.state != TRP_NONE;
    group->layer_count = count > group->layer_count ? count : group->layer_count;
    trp_animator_destroy(trial);
    return status;
}

trp_status character_group_create(trp_gl *gl, const trp_asset *asset, uint32_t count, uint32_t layer_count,
                                  trp_animator_flags flags, character_group *made, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    *made = (character_group){
        .asset = asset, .layer_count = layer_count ? layer_count : 2, .reach = {info->rest_min, info->rest_max}};
    if (!isnormal(box_diagonal(made->reach)))
        made->reach = (box){{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}; /* a camera needs something to frame */
    trp_status status = flags & TRP_ANIMATOR_NO_GRAPH ? TRP_OK : make_room_for_graph(made, err);
    if (status == TRP_OK)
        status = trp_animator_create(
            asset,
            TRP_DESC(trp_animator_desc, .flags = flags, .character_count = count, .layer_count = made->layer_count),
            &made->animator, err);
    return status == TRP_OK ? trp_crowd_create(gl, made->animator, NULL, &made->crowd, err) : status;
}

void character_group_destroy(character_group *group)
{
    trp_crowd_destroy(group->crowd);
    trp_animator_destroy(group->animator);
    *group = (character_group){0};
}

static trp_status add_skin(const trp_asset *asset, trp_pose *pose, box *bounds, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; trp_asset_mesh(asset, i) && status == TRP_OK; i++) {
        const uint32_t count = trp_asset_mesh(asset, i)->vertex_count;
        trp_vec3 *positions = calloc(count, sizeof *positions);
        if (!positions)
            return out_of_memory(err);
        status = trp_skin(asset,
                          TRP_DESC(trp_skin_desc, .mesh = i, .palette = trp_pose_palette(pose),
                                   .morph_weights = trp_pose_morphs(pose), .positions = positions),
                          err);
        for (uint32_t v = 0; v < count; v++)
            *bounds = box_with_point(*bounds, positions[v]);
        free(positions);
    }
    return status;
}

/* Widens `bounds` by the characters from `first` up to `end`, and gives the result unless it is nothing. */
static trp_status measure(const character_group *group, uint32_t first, uint32_t end, box bounds, box *result,
                          trp_error *err)
{
    trp_pose *pose = NULL;
    trp_status status = trp_pose_create(group->asset, NULL, &pose, err);
    for (uint32_t i = first; i < end && i < trp_animator_count(group->animator) && status == TRP_OK; i++) {
        status = trp_pose_evaluate(pose, group->animator, i, err);
        if (status == TRP_OK)
            status = add_skin(group->asset, pose, &bounds, err);
    }
    trp_pose_destroy(pose);
    /* A pose can shrink to nothing, or have no mesh. */
    if (status == TRP_OK && isnormal(box_diagonal(bounds)))
        *result = bounds;
    return status;
}

trp_status character_group_measure(character_group *group, bool widen, trp_error *err)
{
    return measure(group, 0, MEASURED_CHARACTERS, widen ? group->reach : empty_box(), &group->reach, err);
}

trp_status character_group_measure_character(const character_group *group, uint32_t character, box *bounds,
                                             trp_error *err)
{
    return measure(group, character, character + 1, empty_box(), bounds, err);
}

uint32_t default_clip(const trp_asset *asset)
{
    for (uint32_t i = 0; trp_asset_clip(asset, i); i++) {
        if (strcasecmp(trp_asset_clip(asset, i)->name, "idle") == 0)
            return i;
    }
    return trp_asset_clip(asset, 0) ? 0 : TRP_NONE;
}

bool mesh_has_name(const trp_asset *asset, uint32_t mesh, const char *name)
{
    const trp_mesh *found = trp_asset_mesh(asset, mesh);
    return strcmp(found->name, name) == 0 || strcmp(trp_asset_joint(asset, found->joint)->name, name) == 0;
}

typedef struct grid {
    uint32_t columns, rows;
    float spacing;
    float disorder; /* 0 or 1 */
} grid;

static grid plan_grid(const character_group *groups, uint32_t group_count)
{
    uint32_t most = 0;
    float spacing = 0;
    for (const character_group *group = groups; group < groups + group_count; group++) {
        const box reach = group->reach;
        const float width = fmaxf(reach.high.x - reach.low.x, reach.high.z - reach.low.z);
        spacing = fmaxf(spacing, fmaxf(width * 1.05F, (reach.high.y - reach.low.y) * 0.9F));
        most = trp_animator_count(group->animator) > most ? trp_animator_count(group->animator) : most;
    }
    const double cells = fmax((double)most * group_count, 1);
    const double columns = most == 1 && group_count <= 4 ? cells : ceil(sqrt(cells));
    return (grid){(uint32_t)columns, (uint32_t)ceil(cells / columns), spacing, most > 1 ? 1 : 0};
}

static trp_mat34 placement_in(const grid *plan, uint32_t cell, box reach)
{
    const uint32_t row = cell / plan->columns;
    const float x = (float)(cell % plan->columns) - (float)(plan->columns - 1) / 2 +
                    (scatter(cell, JITTER_X) - 0.5F) * 0.3F * plan->disorder;
    const float z = (float)(plan->rows - 1) / 2 - (float)row + (scatter(cell, JITTER_Z) - 0.5F) * 0.3F * plan->disorder;
    const float yaw = (scatter(cell, JITTER_YAW) - 0.5F) * 0.4F * plan->disorder;
    const float c = cosf(yaw), s = sinf(yaw);
    /* Each is centred in its cell, but a lone one keeps the origin that its artist gave it. */
    const trp_vec3 centre = plan->columns * plan->rows > 1 ? box_centre(reach) : (trp_vec3){0};
    return (trp_mat34){{{c, 0, s, x * plan->spacing - c * centre.x - s * centre.z},
                        {0, 1, 0, 0},
                        {-s, 0, c, z * plan->spacing + s * centre.x - c * centre.z}}};
}

trp_status arrange_groups(const character_group *groups, uint32_t group_count, box *covered, trp_error *err)
{
    const grid plan = plan_grid(groups, group_count);
    trp_status status = TRP_OK;
    *covered = empty_box();
    for (uint32_t c = 0; c < group_count; c++) {
        const box reach = groups[c].reach;
        for (uint32_t i = 0; i < trp_animator_count(groups[c].animator) && status == TRP_OK; i++) {
            const trp_mat34 place = placement_in(&plan, i * group_count + c, reach);
            status = trp_crowd_place(groups[c].crowd, i, 1, &place, err);
            for (uint32_t end = 0; end < 2; end++) {
                const trp_vec3 p = end ? reach.high : reach.low;
                *covered =
                    box_with_point(*covered, (trp_vec3){place.m[0][0] * p.x + place.m[0][2] * p.z + place.m[0][3], p.y,
                                                        place.m[2][0] * p.x + place.m[2][2] * p.z + place.m[2][3]});
            }
        }
    }
    return status;
}
