#include "replay.h"

#include "common/common.h"
#include "output/recording.h"
#include "script.h"
#include "view.h"

enum {
    WIDTH = 400,
    HEIGHT = 250
};

static const float FROM_THE_SIDE = 1.7F, DISTANCE_M = 3.9F;

typedef struct film {
    hero *player;
    view picture;
} film;

static trp_status draw_next(void *scene, double step_s, trp_error *err)
{
    film *self = scene;
    TRY(hero_step(self->player, script_controls(self->player->age_s), (float)step_s, err));
    /* The camera comes round to the front for the reload, which is the left hand's work. */
    const float time_s = self->player->age_s, swing = fminf(fabsf(time_s - 5.9F) / 2.6F, 1);
    self->picture.camera_turn = FROM_THE_SIDE + 0.8F * (1 - swing * swing * (3 - 2 * swing));
    view_draw(&self->picture, self->player);
    return TRP_OK;
}

static trp_status record(recorder *camera, hero *player, double seconds, trp_error *err)
{
    film scene = {.player = player};
    trp_status status = view_open(&scene.picture, player, FROM_THE_SIDE, DISTANCE_M, err);
    if (status == TRP_OK)
        status = recorder_record(camera, seconds, draw_next, &scene, err);
    view_close(&scene.picture);
    return status;
}

trp_status replay(hero *player, const char *path, trp_error *err)
{
    const bool animated = path && names_a_gif(path);
    while (!animated && player->age_s < SCRIPT_SECONDS)
        TRY(hero_step(player, script_controls(player->age_s), 1.0F / GIF_FRAMES_PER_SECOND, err));
    if (!path)
        return TRP_OK;

    recorder camera;
    trp_status status = recorder_open(&camera, BACKEND_GL, WIDTH, HEIGHT, true, err);
    if (status == TRP_OK)
        status = record(&camera, player, animated ? SCRIPT_SECONDS : 0, err);
    if (status == TRP_OK)
        status = recorder_save(&camera, path, err);
    recorder_close(&camera);
    return status;
}
