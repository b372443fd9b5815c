#include "camera.h"

#include "controls/instance.h"

static bool is_alone(const viewer_model *model)
{
    return model->count == 1 && model->file_count == 1;
}

static void frame(viewer_model *model, stage *set, box bounds)
{
    model->aimed_by_user = false;
    orbit_frame(&set->view, box_is_empty(bounds) ? set->covered : bounds, model->view.width / model->view.height);
}

/* The shadow map is laid over what is covered, and the floor lies at its bottom, which therefore stays. */
static void cover(stage *set, box bounds)
{
    const float floor_height = set->covered.low.y;
    set->covered = box_with_box(set->covered, bounds);
    set->covered.low.y = floor_height;
}

static trp_status measure_paths(const viewer_model *model, const stage *set, box *paths, trp_error *err)
{
    *paths = empty_box();
    for (uint32_t file = 0; file < model->file_count; file++) {
        for (uint32_t i = 0; i < model->count; i++) {
            trp_mat34 place;
            const trp_status status = trp_crowd_get_placement(set->groups[file].crowd, i, &place, err);
            if (status != TRP_OK)
                return status;
            if (instance_is_active(&set->groups[file], i))
                *paths = box_with_box(*paths, box_placed(&place, model->files[file].route.path));
        }
    }
    return TRP_OK;
}

static trp_status place_of_chosen(const viewer_model *model, const stage *set, trp_mat34 *place, trp_error *err)
{
    return trp_crowd_get_placement(set->groups[model->chosen_file].crowd, model->instance.character, place, err);
}

static bool moves_whole_body(const layer_choice *layer)
{
    return layer->clip != TRP_NONE && layer->masked_count == 0 && layer->blend != TRP_BLEND_ADDITIVE;
}

static trp_status survey_file(file_settings *file, trp_error *err)
{
    if (!file->pose)
        return TRP_OK;
    travel_forget_poses(&file->route);
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < file->layer_count && status == TRP_OK; i++) {
        if (moves_whole_body(&file->layers[i]))
            status = travel_add_clip(&file->route, file->layers[i].clip, err);
    }
    if (!moves_whole_body(&file->layers[0])) {
        trp_pose_reset(file->pose);
        travel_add_pose(&file->route, file->pose);
    }
    return status;
}

trp_status camera_survey(viewer_model *model, stage *set, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < model->file_count && status == TRP_OK; i++)
        status = survey_file(&model->files[i], err);
    box paths;
    if (status == TRP_OK)
        status = measure_paths(model, set, &paths, err);
    if (status == TRP_OK)
        cover(set, paths);
    return status;
}

trp_status camera_cover_instance(const viewer_model *model, stage *set, trp_error *err)
{
    trp_mat34 place;
    const trp_status status = place_of_chosen(model, set, &place, err);
    if (status == TRP_OK)
        cover(set, box_placed(&place, model->files[model->chosen_file].route.path));
    return status;
}

trp_status camera_follow(viewer_model *model, stage *set, trp_error *err)
{
    const file_settings *file = &model->files[model->chosen_file];
    if (!file->pose)
        return TRP_OK;
    trp_mat34 place;
    trp_status status = place_of_chosen(model, set, &place, err);
    if (status == TRP_OK)
        status =
            trp_pose_evaluate(file->pose, set->groups[model->chosen_file].animator, model->instance.character, err);
    if (status != TRP_OK)
        return status;

    model->anchor = travel_anchor(&file->route, model->anchor, travel_centre(&file->route, file->pose));
    const trp_vec3 before = model->placed_anchor, now = point_placed(&place, model->anchor);
    model->placed_anchor = now;
    if (model->follows) {
        set->view.target.x += now.x - before.x;
        set->view.target.y += now.y - before.y;
        set->view.target.z += now.z - before.z;
    }
    return TRP_OK;
}

trp_status camera_frame_instance(viewer_model *model, stage *set, trp_error *err)
{
    const travel *route = &model->files[model->chosen_file].route;
    trp_mat34 place;
    trp_status status = camera_follow(model, set, err);
    if (status == TRP_OK)
        status = place_of_chosen(model, set, &place, err);
    if (status != TRP_OK)
        return status;
    const bool moves_along = model->follows && travel_strays(route);
    frame(model, set, box_placed(&place, moves_along ? travel_box_about(route, model->anchor) : route->path));
    return TRP_OK;
}

trp_status camera_frame_all(viewer_model *model, stage *set, trp_error *err)
{
    if (is_alone(model))
        return camera_frame_instance(model, set, err);
    model->follows = false;
    box paths;
    const trp_status status = measure_paths(model, set, &paths, err);
    if (status == TRP_OK)
        frame(model, set, paths);
    return status;
}

trp_status camera_keep_in_view(viewer_model *model, stage *set, trp_error *err)
{
    if (model->aimed_by_user || !travel_strays(&model->files[model->chosen_file].route))
        return TRP_OK;
    return (model->follows ? camera_frame_instance : camera_frame_all)(model, set, err);
}

trp_status camera_start(viewer_model *model, stage *set, float zoom, trp_error *err)
{
    /* The first look only finds the anchor, so that the camera does not leap from the last scene's. */
    model->follows = false;
    model->anchor = model->files[model->chosen_file].route.home;
    trp_status status = camera_follow(model, set, err);
    model->follows = is_alone(model);
    if (status == TRP_OK && model->follows && travel_strays(&model->files[0].route)) {
        status = camera_frame_instance(model, set, err);
        set->view.distance /= zoom;
    }
    model->aimed_by_user = zoom != 1;
    return status;
}
