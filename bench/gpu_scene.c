#include "gpu_scene.h"

#include <math.h>
#include <stdlib.h>

#include "cpu_scene.h"
#include "headless/headless.h"
#include "output/report.h"
#include "random.h"

enum {
    FRAMES_PER_FADE = 100
};

static const float TURN = 6.2831853F;
static const float LAYER_WEIGHT = 0.8F;

static uint32_t find_either(const trp_asset *asset, const char *name, const char *other_name, uint32_t otherwise)
{
    const uint32_t clip = trp_asset_find_clip(asset, name), other = trp_asset_find_clip(asset, other_name);
    return clip != TRP_NONE ? clip : other != TRP_NONE ? other : otherwise;
}

static trp_play_desc random_play(gpu_scene *scene, uint32_t layer, uint32_t clip)
{
    const float speed = 0.8F + 0.4F * next_random(&scene->random);
    const float start_s = next_random(&scene->random) * (float)trp_asset_clip(scene->asset, clip)->duration_s;
    return (trp_play_desc){sizeof(trp_play_desc), .clip = clip,       .layer = layer,
                           .speed = speed,        .start_s = start_s, .fade_s = (float)FRAMES_PER_FADE / FRAME_RATE};
}

/* One of each hundred, at a place that differs from one hundred to the next. Each moves on to its next clip. */
void choose_changes(gpu_scene *scene)
{
    scene->change_count = 0;
    for (uint32_t hundred = 0; hundred * FRAMES_PER_FADE < scene->count; hundred++) {
        const uint32_t turn = scene->frame + (hundred * UINT32_C(2654435761) >> 16);
        const uint32_t character = hundred * FRAMES_PER_FADE + turn % FRAMES_PER_FADE;
        if (character >= scene->count)
            continue;
        const uint32_t clip = scene->clips[(turn / FRAMES_PER_FADE + character) % BONE_TEXTURE_CLIPS];
        scene->changing[scene->change_count] = character;
        scene->changes[scene->change_count++] = random_play(scene, 0, clip);
    }
}

trp_status step_gpu_scene(gpu_scene *scene, trp_error *err)
{
    scene->frame++;
    const trp_status status = trp_animator_advance(scene->animator, TRP_TICKS_PER_SECOND / FRAME_RATE, err);
    if (status != TRP_OK)
        return status;
    return trp_animator_play_many(scene->animator, scene->changing, scene->changes, scene->change_count, err);
}

static trp_mat34 random_placement(gpu_scene *scene, uint32_t character)
{
    const uint32_t column = character % scene->side, row = character / scene->side;
    const float x = ((float)column + (next_random(&scene->random) - 0.5F) / 2) * scene->height_m;
    const float z = ((float)row + (next_random(&scene->random) - 0.5F) / 2) * scene->height_m;
    const float yaw = TURN * next_random(&scene->random);
    const float lift = -trp_asset_get_info(scene->asset)->rest_min.y;
    return (trp_mat34){{{cosf(yaw), 0, sinf(yaw), x}, {0, 1, 0, lift}, {-sinf(yaw), 0, cosf(yaw), z}}};
}

static trp_status start_layers(gpu_scene *scene, trp_error *err)
{
    cpu_scene rig;
    trp_status status = describe_cpu_scene(
        scene->asset, find_either(scene->asset, "reload", "1H_Ranged_Reload", TRP_NONE), TRP_NONE, &rig, err);
    if (status != TRP_OK)
        return status;
    const char *const subtrees[] = {trp_asset_joint(scene->asset, rig.mask_joint)->name, "rifle"};
    const uint32_t subtree_count = trp_asset_find_joint(scene->asset, subtrees[1]) == TRP_NONE ? 1 : 2;
    trp_mask mask = 0;
    status = trp_animator_add_mask(
        scene->animator, TRP_DESC(trp_mask_desc, .subtree_count = subtree_count, .subtrees = subtrees), &mask, err);
    for (uint32_t i = 0; i < scene->count && status == TRP_OK; i++) {
        const trp_play_desc play = random_play(scene, 1, rig.layer_clip);
        status = trp_animator_set_layer(scene->animator, i, TRP_DESC(trp_layer_desc, .layer = 1, .mask = mask), err);
        if (status == TRP_OK)
            status = trp_animator_set_weight(scene->animator, i, 1, LAYER_WEIGHT, 0, err);
        if (status == TRP_OK)
            status = trp_animator_play(scene->animator, i, &play, err);
    }
    return status;
}

static trp_status start_playing(gpu_scene *scene, trp_error *err)
{
    const uint32_t clip_count = trp_asset_get_info(scene->asset)->clip_count;
    scene->clips[0] = find_either(scene->asset, "idle", "Idle", 0);
    scene->clips[1] = find_either(scene->asset, "walk", "Walking_A", 1 % clip_count);
    scene->clips[2] = find_either(scene->asset, "run", "Running_A", 2 % clip_count);
    trp_status status = trp_animator_create(
        scene->asset, TRP_DESC(trp_animator_desc, .flags = TRP_ANIMATOR_NO_GRAPH, .character_count = scene->count),
        &scene->animator, err);
    if (status == TRP_OK)
        status = start_layers(scene, err);
    /* After two rounds of fades, everyone has a clip to fade from and one to fade to. */
    for (uint32_t frame = 0; frame < 2 * FRAMES_PER_FADE && status == TRP_OK; frame++) {
        choose_changes(scene);
        status = step_gpu_scene(scene, err);
    }
    return status;
}

trp_status open_gpu_scene(const trp_asset *asset, uint32_t count, gpu_scene *scene, trp_error *err)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    *scene = (gpu_scene){.asset = asset,
                         .count = count,
                         .side = (uint32_t)ceil(sqrt(count)),
                         .height_m = fmaxf(fmaxf(info->rest_max.y - info->rest_min.y, info->size_m / 4), 1e-6F),
                         .placements = calloc(count, sizeof(trp_mat34)),
                         .random = 1,
                         .changing = calloc(count / FRAMES_PER_FADE + 1, sizeof(uint32_t)),
                         .changes = calloc(count / FRAMES_PER_FADE + 1, sizeof(trp_play_desc))};
    if (!scene->placements || !scene->changing || !scene->changes)
        return out_of_memory(err);
    for (uint32_t i = 0; i < count; i++)
        scene->placements[i] = random_placement(scene, i);
    hang_corner_lights(&scene->lights, scene->height_m);

    trp_status status = start_playing(scene, err);
    if (status == TRP_OK)
        status = graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &scene->gl, err);
    if (status == TRP_OK)
        status = trp_crowd_create(scene->gl, scene->animator, NULL, &scene->crowd, err);
    return status == TRP_OK ? trp_crowd_place(scene->crowd, 0, count, scene->placements, err) : status;
}

void close_gpu_scene(const gpu_scene *scene)
{
    trp_crowd_destroy(scene->crowd);
    graphics->destroy_gpu(scene->gl);
    trp_animator_destroy(scene->animator);
    free(scene->placements);
    free(scene->changing);
    free(scene->changes);
}

trp_camera gpu_scene_camera(const gpu_scene *scene, gpu_view view, float aspect)
{
    const float h = scene->height_m, field_of_view = CORNER_FIELD_OF_VIEW;
    if (view == VIEW_CORNER)
        return corner_camera(h, aspect);
    const float middle = (float)(scene->side - 1) * h / 2;
    const float distance = (middle + h) / tanf(field_of_view / 2) / fminf(aspect, 1);
    return trp_camera_perspective((trp_vec3){middle, h + distance, middle}, (trp_vec3){middle, 0, middle},
                                  field_of_view, aspect, distance / 2, 0);
}
