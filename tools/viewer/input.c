#include "input.h"

#include <math.h>

#include "controls/instance.h"
#include "editor/commands.h"
#include "panel/panel.h"
#include "requests.h"

enum {
    LONGEST_CLICK_TRAVEL = 4
};

#define RADIANS_PER_VIEW_HEIGHT 4.0F
#define ZOOM_PER_NOTCH 1.15F

static bool is_over_scene(const input *user, const viewer_model *model)
{
    const float x = (float)user->x - model->view.x, y = (float)user->y - model->view.y;
    return x >= 0 && y >= 0 && x < model->view.width && y < model->view.height && !panel_has_popup();
}

static void drag(const input *user, scene *shown, viewer_model *model, float right, float down)
{
    const float height = model->view.height, pixels = user->pixels_per_point;
    orbit *view = &shown->set.view;
    if (model->kind == SHOWS_SPRITES) {
        const float scale = sprite_stage_scale(&shown->sprites, model->view.width * pixels, height * pixels) / pixels;
        model->sprites.pan_x -= right / scale;
        model->sprites.pan_y -= down / scale;
    } else if (user->held_button != SDL_BUTTON_LEFT || (SDL_GetModState() & KMOD_SHIFT)) {
        orbit_pan(view, -right / height, down / height);
        model->aimed_by_user = true;
    } else {
        orbit_turn(view, -right / height * RADIANS_PER_VIEW_HEIGHT, down / height * RADIANS_PER_VIEW_HEIGHT);
    }
}

static void zoom(stage *set, viewer_model *model, float notches)
{
    const float factor = powf(ZOOM_PER_NOTCH, notches), size_m = box_diagonal(set->covered);
    if (model->kind == SHOWS_SPRITES)
        model->sprites.zoom = SDL_clamp((model->sprites.zoom != 0 ? model->sprites.zoom : 1) * factor, 0.01F, 1e4F);
    else if (size_m > 0)
        set->view.distance = SDL_clamp(set->view.distance / factor, size_m * 1e-4F, size_m * 1e3F);
    model->aimed_by_user = true;
}

static void handle_mouse(input *user, const SDL_Event *event, scene *shown, viewer_model *model)
{
    if (event->type == SDL_MOUSEMOTION) {
        const int32_t right = event->motion.x - user->x, down = event->motion.y - user->y;
        user->x = event->motion.x;
        user->y = event->motion.y;
        if (user->held_button != 0) {
            user->travel = SDL_min(user->travel + SDL_abs(right) + SDL_abs(down), LONGEST_CLICK_TRAVEL + 1);
            drag(user, shown, model, (float)right, (float)down);
        }
    } else if (event->type == SDL_MOUSEBUTTONDOWN && user->held_button == 0) {
        user->x = event->button.x;
        user->y = event->button.y;
        user->travel = 0;
        user->held_button = is_over_scene(user, model) ? event->button.button : 0;
        if (model->pointer_taken && user->held_button == SDL_BUTTON_LEFT)
            user->held_button = 0;
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == user->held_button) {
        if (user->held_button == SDL_BUTTON_LEFT && user->travel <= LONGEST_CLICK_TRAVEL &&
            model->kind == SHOWS_CHARACTERS)
            instance_pick(model, &shown->set, (float)user->x, (float)user->y);
        user->held_button = 0;
    } else if (event->type == SDL_MOUSEWHEEL && is_over_scene(user, model)) {
        zoom(&shown->set, model, (float)event->wheel.y);
    }
}

static request ask_for_neighbour(const viewer_model *model, bool next)
{
    const file_settings *file = &model->files[model->chosen_file];
    const uint32_t count = model->kind != SHOWS_NOTHING ? count_clips(file->asset) : 0;
    const uint32_t now = file->layers[model->chosen_layer].clip;
    if (count == 0)
        return (request){ASK_NOTHING, 0, 0};
    return (request){ASK_PLAY, now == TRP_NONE ? 0 : (now + (next ? 1 : count - 1)) % count, 0};
}

static request handle_shortcut(const SDL_Keysym *key, viewer_model *model)
{
    model->editing.browses |= key->sym == SDLK_o;
    switch (key->sym) {
    case SDLK_s:
        return (request){ASK_SAVE, 0, 0};
    case SDLK_b:
        return (request){ASK_BAKE, 0, 0};
    case SDLK_z:
        return (request){key->mod & KMOD_SHIFT ? ASK_REDO : ASK_UNDO, 0, 0};
    case SDLK_y:
        return (request){ASK_REDO, 0, 0};
    default:
        return (request){key->sym == SDLK_q ? ASK_QUIT : ASK_NOTHING, QUIT_ASKING, 0};
    }
}

static request handle_key(const SDL_KeyboardEvent *key, viewer_model *model)
{
    const SDL_Keycode code = key->keysym.sym;
    if (key->keysym.mod & KMOD_CTRL)
        return handle_shortcut(&key->keysym, model);
    if (code == SDLK_LEFT || code == SDLK_RIGHT)
        return (request){ASK_STEP, 0, code == SDLK_LEFT ? -1 : 1};
    if (code == SDLK_UP || code == SDLK_DOWN)
        return ask_for_neighbour(model, code == SDLK_DOWN);
    if (key->repeat)
        return (request){ASK_NOTHING, 0, 0};

    if (code == SDLK_q)
        return (request){ASK_QUIT, QUIT_ASKING, 0};
    model->editing.is_open ^= code == SDLK_e;
    model->paused ^= code == SDLK_SPACE;
    model->skeleton ^= code == SDLK_s;
    model->panel_hidden ^= code == SDLK_h;
    if (code == SDLK_c && model->kind == SHOWS_CHARACTERS) {
        model->follows = !model->follows;
        return (request){ASK_FOLLOW, 0, 0};
    }
    if (code == SDLK_f)
        return (request){key->keysym.mod & KMOD_SHIFT ? ASK_FRAME_INSTANCE : ASK_FRAME_ALL, 0, 0};
    return (request){code == SDLK_r ? ASK_RELOAD : ASK_NOTHING, 0, 0};
}

static trp_status handle_drop(input *user, char *path, editor *edits, document *open, viewer_model *model,
                              trp_error *err)
{
    const bool is_first = user->files_in_drop++ == 0;
    const bool adds_clips = model->drops_add_clips && model->kind == SHOWS_CHARACTERS;
    const trp_status status = adds_clips ? editor_want_clips(edits, open, model, path, err)
                                         : editor_want_file(edits, open, model, path, is_first, err);
    SDL_free(path);
    return status;
}

trp_status handle_event(input *user, const SDL_Event *event, editor *edits, document *open, viewer_model *model,
                        trp_error *err)
{
    switch (event->type) {
    case SDL_QUIT:
        return perform_request(edits, open, model, (request){ASK_QUIT, QUIT_ASKING, 0}, err);
    case SDL_KEYDOWN:
        /* Saving works even while a name is being typed. */
        if (panel_takes_keys() && !(event->key.keysym.sym == SDLK_s && (event->key.keysym.mod & KMOD_CTRL)))
            return TRP_OK;
        return perform_request(edits, open, model, handle_key(&event->key, model), err);
    case SDL_DROPBEGIN:
        user->files_in_drop = 0;
        return TRP_OK;
    case SDL_DROPFILE:
        return handle_drop(user, event->drop.file, edits, open, model, err);
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return TRP_OK;
    default:
        handle_mouse(user, event, &open->shown, model);
        return TRP_OK;
    }
}
