#include "instance.h"

#include <float.h>
#include <math.h>

typedef struct lens {
    float world_to_clip[16];
    area view;
} lens;

static lens lens_of(const viewer_model *model, const stage *set)
{
    lens made = {.view = model->view};
    const trp_camera camera = orbit_camera(&set->view, model->view.width / model->view.height);
    trp_camera_world_to_clip(&camera, made.world_to_clip);
    return made;
}

static trp_vec3 origin_of(const trp_mat34 *matrix)
{
    return (trp_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]};
}

static float clip_coordinate(const lens *eye, trp_vec3 p, uint32_t axis)
{
    const float *row = eye->world_to_clip + axis;
    return row[0] * p.x + row[4] * p.y + row[8] * p.z + row[12];
}

static screen_point project(const lens *eye, trp_vec3 point)
{
    const float depth = clip_coordinate(eye, point, 3);
    if (!(clip_coordinate(eye, point, 2) > -depth))
        return (screen_point){0};
    return (screen_point){eye->view.x + eye->view.width * (1 + clip_coordinate(eye, point, 0) / depth) / 2,
                          eye->view.y + eye->view.height * (1 - clip_coordinate(eye, point, 1) / depth) / 2, true};
}

bool instance_is_active(const character_group *group, uint32_t character)
{
    trp_layer_status status = {.struct_size = sizeof status};
    return trp_animator_get_layer(group->animator, character, 0, &status, NULL) == TRP_OK && status.active;
}

static void find_ring(viewer_model *model, const lens *eye, const trp_mat34 *place, box body, trp_vec3 centre)
{
    const uint32_t count = sizeof model->ring / sizeof model->ring[0];
    const float radius = fmaxf(body.high.x - body.low.x, body.high.z - body.low.z) / 2;
    model->has_ring = model->count * model->file_count > 1 && !box_is_empty(body);
    for (uint32_t i = 0; i < count && model->has_ring; i++) {
        const float angle = (float)(360 * RADIANS_PER_DEGREE * i / count);
        const trp_vec3 point = {centre.x + radius * cosf(angle), centre.y, centre.z + radius * sinf(angle)};
        model->ring[i] = project(eye, point_placed(place, point));
        model->has_ring = model->ring[i].shown;
    }
}

static void find_light(light_choice *choice, const lens *eye, orbit view)
{
    const trp_vec3 at = choice->light.position;
    choice->point = project(eye, at);
    view.distance = clip_coordinate(eye, at, 3);
    view.target = (trp_vec3){0};
    orbit across = view;
    orbit_pan(&across, 1 / eye->view.height, 0);
    orbit_pan(&view, 0, -1 / eye->view.height);
    choice->right = across.target;
    choice->down = view.target;
}

trp_status instance_observe(viewer_model *model, const stage *set, trp_error *err)
{
    const character_group *group = &set->groups[model->chosen_file];
    const file_settings *file = &model->files[model->chosen_file];
    instance_choice *chosen = &model->instance;
    trp_mat34 place;
    trp_status status = trp_crowd_get_placement(group->crowd, chosen->character, &place, err);
    if (status != TRP_OK)
        return status;
    *chosen = (instance_choice){chosen->character,
                                {place.m[0][3], place.m[1][3], place.m[2][3]},
                                atan2f(place.m[0][2], place.m[0][0]) / (float)RADIANS_PER_DEGREE,
                                place.m[1][1],
                                instance_is_active(group, chosen->character)};
    model->has_ring = false;
    if (!file->pose)
        return TRP_OK;
    status = trp_pose_evaluate(file->pose, group->animator, chosen->character, err);
    if (status != TRP_OK)
        return status;

    const lens eye = lens_of(model, set);
    for (uint32_t i = 0; i < model->light_count; i++)
        find_light(&model->lights[i], &eye, set->view);
    const trp_vec3 centre = travel_centre(&file->route, file->pose);
    find_ring(model, &eye, &place, file->route.body, (trp_vec3){centre.x, group->reach.low.y, centre.z});
    for (uint32_t i = 0; i < file->row_count; i++) {
        const uint32_t joint = file->rows[i].joint;
        file->joint_points[joint] = project(&eye, point_placed(&place, origin_of(&trp_pose_model(file->pose)[joint])));
    }
    return status;
}

trp_status instance_move(const viewer_model *model, const stage *set, trp_error *err)
{
    const character_group *group = &set->groups[model->chosen_file];
    const instance_choice *chosen = &model->instance;
    const float angle = chosen->turn_degrees * (float)RADIANS_PER_DEGREE;
    const float c = cosf(angle) * chosen->scale, s = sinf(angle) * chosen->scale;
    const trp_mat34 place = {
        {{c, 0, s, chosen->position[0]}, {0, chosen->scale, 0, chosen->position[1]}, {-s, 0, c, chosen->position[2]}}};
    const trp_status status = trp_crowd_place(group->crowd, chosen->character, 1, &place, err);
    return status == TRP_OK ? trp_animator_set_active(group->animator, chosen->character, chosen->active, err) : status;
}

/* Whether the point is within the outline of a placed box. `unsure` is the answer if the eye cuts through the box. */
static bool is_hit(const lens *eye, const trp_mat34 *place, box bounds, float x, float y, bool unsure)
{
    box outline = empty_box();
    uint32_t shown = 0;
    for (uint32_t i = 0; i < 8; i++) {
        const screen_point corner = project(eye, point_placed(place, box_corner(bounds, i)));
        outline = box_with_point(outline, (trp_vec3){corner.x, corner.y, 0});
        shown += corner.shown;
    }
    if (shown != 8)
        return shown != 0 && unsure;
    return x >= outline.low.x && x <= outline.high.x && y >= outline.low.y && y <= outline.high.y;
}

/* How far away a character is, or FLT_MAX if the point misses it. Only those whose path is hit are posed. */
static float distance_if_hit(const lens *eye, const file_settings *file, const character_group *group,
                             uint32_t character, float x, float y)
{
    const travel *route = &file->route;
    trp_mat34 place;
    if (box_is_empty(route->path) || trp_crowd_get_placement(group->crowd, character, &place, NULL) != TRP_OK ||
        !is_hit(eye, &place, route->path, x, y, true) || !instance_is_active(group, character) ||
        trp_pose_evaluate(file->pose, group->animator, character, NULL) != TRP_OK)
        return FLT_MAX;
    /* The body's box is mostly air, so only the middle half counts. */
    const trp_vec3 at = travel_centre(route, file->pose), low = route->body.low, high = route->body.high;
    const box trunk = {{at.x + low.x / 2, at.y + low.y, at.z + low.z / 2},
                       {at.x + high.x / 2, at.y + high.y, at.z + high.z / 2}};
    return is_hit(eye, &place, trunk, x, y, false) ? clip_coordinate(eye, point_placed(&place, at), 3) : FLT_MAX;
}

void instance_pick(viewer_model *model, const stage *set, float x, float y)
{
    const lens eye = lens_of(model, set);
    float nearest = FLT_MAX;
    for (uint32_t file = 0; file < set->group_count; file++) {
        for (uint32_t i = 0; i < trp_animator_count(set->groups[file].animator); i++) {
            const float distance = distance_if_hit(&eye, &model->files[file], &set->groups[file], i, x, y);
            if (distance >= nearest)
                continue;
            nearest = distance;
            model->chosen_file = file;
            model->instance.character = i;
        }
    }
}

trp_status copy_instances(stage *to, const stage *from, trp_error *err)
{
    to->covered = from->covered;
    trp_status status = TRP_OK;
    for (uint32_t file = 0; file < to->group_count; file++) {
        character_group *group = &to->groups[file];
        group->reach = from->groups[file].reach;
        for (uint32_t i = 0; i < trp_animator_count(group->animator) && status == TRP_OK; i++) {
            trp_mat34 place;
            status = trp_crowd_get_placement(from->groups[file].crowd, i, &place, err);
            if (status == TRP_OK)
                status = trp_crowd_place(group->crowd, i, 1, &place, err);
            if (status == TRP_OK)
                status = trp_animator_set_active(group->animator, i, instance_is_active(&from->groups[file], i), err);
        }
    }
    return status;
}
