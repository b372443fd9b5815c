#include "travel.h"

#include <math.h>
#include <stdlib.h>

#include "output/report.h"

enum {
    MEASURED_MOMENTS = 64
};

/* As shares of the body's diagonal. */
#define HOME_RANGE 0.35F
#define LEAD_LENGTH 0.06F

static void add_mesh(box *parts, const trp_mesh *mesh)
{
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        box *part = &parts[mesh->influences[(size_t)v * mesh->influence_sets].palette_index[0]];
        *part = box_with_point(*part, mesh->positions[v]);
        if (!mesh->morph_starts)
            continue;
        for (uint32_t i = mesh->morph_starts[v]; i < mesh->morph_starts[v + 1]; i++)
            *part = box_with_point(*part, point_moved(mesh->positions[v], mesh->morph_deltas[i].position, 1));
    }
}

trp_status travel_create(travel *route, const trp_asset *asset, trp_error *err)
{
    const uint32_t part_count = trp_asset_get_info(asset)->palette_count;
    *route = (travel){.asset = asset, .parts = calloc((size_t)part_count + 1, sizeof *route->parts)};
    travel_forget_poses(route);
    if (!route->parts)
        return out_of_memory(err);
    for (uint32_t i = 0; i < part_count; i++)
        route->parts[i] = empty_box();
    for (uint32_t i = 0; trp_asset_mesh(asset, i); i++)
        add_mesh(route->parts, trp_asset_mesh(asset, i));

    trp_pose *rest = NULL;
    const trp_status status = trp_pose_create(asset, NULL, &rest, err);
    if (status == TRP_OK)
        route->home = travel_centre(route, rest);
    trp_pose_destroy(rest);
    return status;
}

void travel_destroy(travel *route)
{
    free(route->parts);
    *route = (travel){0};
}

void travel_forget_poses(travel *route)
{
    route->path = route->body = route->centres = empty_box();
}

trp_vec3 travel_centre(const travel *route, trp_pose *pose)
{
    const trp_mat34 *palette = trp_pose_palette(pose);
    trp_vec3 mean = {0};
    for (uint32_t i = 0, seen = 0; i < trp_asset_get_info(route->asset)->palette_count; i++) {
        if (box_is_empty(route->parts[i]))
            continue;
        const trp_vec3 middle = point_placed(&palette[i], box_centre(route->parts[i]));
        mean = point_moved(mean, point_moved(middle, mean, -1), 1 / (float)++seen);
    }
    return isfinite(mean.x + mean.y + mean.z) ? mean : route->home;
}

void travel_add_pose(travel *route, trp_pose *pose)
{
    const trp_mat34 *palette = trp_pose_palette(pose);
    box bounds = empty_box();
    for (uint32_t i = 0; i < trp_asset_get_info(route->asset)->palette_count; i++)
        bounds = box_with_box(bounds, box_placed(&palette[i], route->parts[i]));
    /* A pose can shrink to nothing, or have no mesh. */
    if (!isnormal(box_diagonal(bounds)))
        return;
    const trp_vec3 centre = travel_centre(route, pose);
    route->path = box_with_box(route->path, bounds);
    route->body =
        box_with_box(route->body, (box){point_moved(bounds.low, centre, -1), point_moved(bounds.high, centre, -1)});
    route->centres = box_with_point(route->centres, centre);
}

trp_status travel_add_clip(travel *route, uint32_t clip, trp_error *err)
{
    const double duration_s = trp_asset_clip(route->asset, clip)->duration_s;
    trp_play_desc play = {.struct_size = sizeof play, .clip = clip, .mode = TRP_PLAY_CLAMP, .flags = TRP_PLAY_CUT};
    trp_animator *actor = NULL;
    trp_pose *pose = NULL;
    trp_status status = trp_animator_create(
        route->asset, TRP_DESC(trp_animator_desc, .flags = TRP_ANIMATOR_NO_GRAPH, .character_count = 1), &actor, err);
    if (status == TRP_OK)
        status = trp_pose_create(route->asset, NULL, &pose, err);
    for (uint32_t i = 0; i <= MEASURED_MOMENTS && status == TRP_OK; i++) {
        play.start_s = (float)(duration_s * i / MEASURED_MOMENTS);
        status = trp_animator_play(actor, 0, &play, err);
        if (status == TRP_OK)
            status = trp_pose_evaluate(pose, actor, 0, err);
        if (status == TRP_OK)
            travel_add_pose(route, pose);
    }
    trp_pose_destroy(pose);
    trp_animator_destroy(actor);
    return status;
}

/* The nearest point to `point` that is within `range` of `centre` on every axis. */
static trp_vec3 kept_near(trp_vec3 point, trp_vec3 centre, float range)
{
    return (trp_vec3){fminf(fmaxf(point.x, centre.x - range), centre.x + range),
                      fminf(fmaxf(point.y, centre.y - range), centre.y + range),
                      fminf(fmaxf(point.z, centre.z - range), centre.z + range)};
}

bool travel_strays(const travel *route)
{
    if (box_is_empty(route->centres))
        return false;
    const trp_vec3 below = point_moved(route->home, route->centres.low, -1);
    const trp_vec3 above = point_moved(route->centres.high, route->home, -1);
    const float farthest = fmaxf(fmaxf(fmaxf(below.x, above.x), fmaxf(below.y, above.y)), fmaxf(below.z, above.z));
    return farthest > HOME_RANGE * box_diagonal(route->body);
}

trp_vec3 travel_anchor(const travel *route, trp_vec3 anchor, trp_vec3 centre)
{
    if (box_is_empty(route->body))
        return route->home;
    const float size = box_diagonal(route->body);
    /* Even a clip that stays at home may be fading in from far away. */
    return travel_strays(route) ? kept_near(anchor, centre, LEAD_LENGTH * size)
                                : kept_near(route->home, centre, HOME_RANGE * size);
}

box travel_box_about(const travel *route, trp_vec3 anchor)
{
    const float lead = LEAD_LENGTH * box_diagonal(route->body);
    const trp_vec3 margin = {lead, lead, lead};
    return (box){point_moved(point_moved(route->body.low, anchor, 1), margin, -1),
                 point_moved(point_moved(route->body.high, anchor, 1), margin, 1)};
}
