#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "camera.h"
#include "canvas.h"
#include "controls/graph_playback.h"
#include "controls/instance.h"
#include "controls/lights.h"
#include "controls/playback.h"
#include "controls/sprite_guides.h"
#include "controls/sprite_playback.h"
#include "headless/headless.h"
#include "input.h"
#include "output/timing.h"
#include "panel/panel.h"
#include "requests.h"

#define SECONDS_BETWEEN_CHECKS 0.25
#define SHORTEST_FRAME_S 0.004         /* where nothing waits for the display */
#define SHORTEST_LOADING_FRAME_S 0.015 /* leaves the processor to the import */
#define LONGEST_STEP_S 0.5

typedef struct viewer {
    SDL_Window *window;
    document open;
    editor edits;
    viewer_model model;
    input user;
    canvas picture;
    letter_set letters; /* all that names and errors have needed so far */
    bool letters_are_new;
    double frame_start_s, last_check_s;
    uint32_t frames_since_check;
    char title[512];
} viewer;

/* A failure goes on the screen and, unless it is there already, to the terminal. */
static void note(viewer *self, trp_status status, const trp_error *err)
{
    trp_error *shown = &self->model.error;
    if (status == TRP_OK || (shown->status == status && strcmp(shown->message, err->message) == 0))
        return;
    *shown = *err;
    self->letters_are_new |= letters_add_text(&self->letters, err->message);
    report_failure("%s", err->message);
}

static void update_document(viewer *self)
{
    const trp_asset *was_shown = self->open.shown.assets[0];
    trp_error err;
    note(self, editor_update(&self->edits, &self->open, &self->model, &err), &err);
    if (was_shown == self->open.shown.assets[0])
        return;
    for (uint32_t i = 0; i < self->model.file_count; i++) {
        self->letters_are_new |= letters_add_text(&self->letters, self->model.files[i].name);
        self->letters_are_new |= letters_add_names(&self->letters, self->model.files[i].asset);
    }
    if (self->edits.project.root)
        self->letters_are_new |= letters_add_text(&self->letters, project_text(&self->edits.project));
    /* Staging took time, which is neither the clips' nor a frame's. */
    self->frame_start_s = self->last_check_s = seconds_now();
    self->frames_since_check = 0;
}

static void update_fonts(viewer *self)
{
    if (self->model.editing.listing)
        self->letters_are_new |= letters_add_text(&self->letters, self->model.editing.listing);
    if (!self->letters_are_new)
        return;
    system_font fonts[MOST_FONTS];
    panel_set_letters(self->window, &self->letters, fonts, find_fonts(&self->letters, fonts));
    self->letters_are_new = false;
}

/* The panel sees the mouse and keys once a frame. So that they keep their place and order however slow frames are,
 * arriving, pressing and releasing each get a frame of their own. */
static void handle_events(viewer *self)
{
    bool moved = false, clicked = false;
    SDL_PumpEvents();
    for (SDL_Event event; !clicked && SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;) {
        if (moved && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP))
            break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        trp_error err;
        panel_handle_event(&event);
        note(self, handle_event(&self->user, &event, &self->edits, &self->open, &self->model, &err), &err);
        moved = moved || event.type == SDL_MOUSEMOTION;
        clicked = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        if (clicked && event.button.button == SDL_BUTTON_LEFT)
            self->model.left_button_down = event.type == SDL_MOUSEBUTTONDOWN;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            break;
    }
    self->model.pointer_x = self->user.x;
    self->model.pointer_y = self->user.y;
}

static trp_status observe(viewer *self, trp_error *err)
{
    viewer_model *model = &self->model;
    if (model->chosen_layer >= model->files[model->chosen_file].layer_count)
        model->chosen_layer = 0;
    if (model->kind == SHOWS_SPRITES) {
        sprite_playback_observe(model, &self->open.shown.sprites);
        sprite_guides_observe(model, &self->open.shown.sprites, self->user.pixels_per_point);
    }
    if (model->kind != SHOWS_CHARACTERS)
        return TRP_OK;
    playback_observe(model, &self->open.shown);
    graph_observe(model, &self->open.shown.set.groups[model->chosen_file]);
    return instance_observe(model, &self->open.shown.set, err);
}

static void pass_settings(const viewer_model *model, scene *shown, int32_t samples_across)
{
    stage *set = &shown->set;
    lights_pass(model, set);
    set->scenery.grid_spacing_m = model->grid ? model->grid_spacing_m : 0;
    set->shadows_off = !model->shadows;
    set->draw.flags =
        (model->full_detail ? TRP_DRAW_FULL_DETAIL : 0) | (model->level_colors ? TRP_DRAW_LEVEL_COLORS : 0);
    set->draw.max_error_px = (float)samples_across;
    shown->demo.resting = !model->demo_directs;
    shown->sprites.settings = model->sprites;
    shown->sprites.aspect = model->view.width / model->view.height;
}

/* The camera moves after the step, so that it is never a frame behind a clip that jumps back to its start. */
static trp_status step_and_draw(viewer_model *model, scene *shown, double step_s, trp_error *err)
{
    if (shown->is_2d)
        return scene_step_and_draw(shown, step_s, err);
    trp_status status = scene_step_characters(shown, step_s, err);
    if (status == TRP_OK)
        status = camera_follow(model, &shown->set, err);
    return status == TRP_OK ? stage_draw(&shown->set, err) : status;
}

static trp_status draw_scene(viewer *self, double step_s, trp_error *err)
{
    viewer_model *model = &self->model;
    int width, height, width_points, height_points;
    SDL_GL_GetDrawableSize(self->window, &width, &height);
    SDL_GetWindowSize(self->window, &width_points, &height_points);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.16F, 0.17F, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (model->kind == SHOWS_NOTHING)
        return TRP_OK;

    const float scale = self->user.pixels_per_point = (float)width / (float)width_points;
    const int32_t view_width = (int32_t)ceilf(model->view.width * scale);
    const int32_t view_height = (int32_t)ceilf(model->view.height * scale);
    const int32_t samples_across = model->smooth_edges && model->kind == SHOWS_CHARACTERS ? 2 : 1;
    canvas_bind(&self->picture, view_width * samples_across, view_height * samples_across);
    pass_settings(model, &self->open.shown, samples_across);
    const trp_status status = step_and_draw(model, &self->open.shown, model->paused ? 0 : step_s * model->rate, err);
    canvas_show(&self->picture, (int32_t)(model->view.x * scale),
                height - (int32_t)(model->view.y * scale) - view_height, view_width, view_height);
    return status;
}

/* Asking waits for the GPU, and figures that change every frame cannot be read anyway. */
static trp_status count_frame(viewer *self, double frame_s, trp_error *err)
{
    const scene *shown = &self->open.shown;
    trp_crowd_stats stats;
    const trp_status status = stage_get_stats(&shown->set, &stats, err);
    frame_counts *counts = &self->model.counts;
    *counts = (frame_counts){stats.visible, stats.draw_calls, stats.dispatches, stats.triangles, (float)frame_s * 1000};
    for (uint32_t i = 0; i < shown->sprites.group_count; i++) {
        counts->drawn += shown->sprites.groups[i].count;
        counts->triangles += 2 * (uint64_t)shown->sprites.groups[i].count;
        counts->draw_calls++;
    }
    return status;
}

static void check_now_and_then(viewer *self)
{
    const double passed_s = seconds_now() - self->last_check_s;
    self->frames_since_check++;
    if (passed_s < SECONDS_BETWEEN_CHECKS)
        return;
    trp_error err;
    note(self, count_frame(self, passed_s / self->frames_since_check, &err), &err);
    if (file_watch_has_settled_change(&self->open.files))
        document_reload(&self->open, &self->model);
    self->last_check_s += passed_s;
    self->frames_since_check = 0;
}

static void update_title(viewer *self)
{
    const viewer_model *model = &self->model;
    const char *clip = model->demo_directs ? NULL : model->time.clip_name;
    const char *name = model->is_demo ? "Demo" : model->files[model->chosen_file].name;
    const char *state = model->loading                  ? " (loading)"
                        : model->editing.baking         ? " (baking)"
                        : model->error.status != TRP_OK ? " (error)"
                        : model->paused                 ? " (paused)"
                                                        : "";
    char title[sizeof self->title];
    snprintf(title, sizeof title, "%.200s%s%s%.200s%s - Troupe", name ? name : "No file",
             model->editing.unsaved ? "*" : "", clip ? ": " : "", clip ? clip : "", state);
    if (strcmp(title, self->title) != 0)
        SDL_SetWindowTitle(self->window, memcpy(self->title, title, sizeof title));
}

static void run_frame(viewer *self)
{
    viewer_model *model = &self->model;
    const double now_s = seconds_now(), step_s = fmin(now_s - self->frame_start_s, LONGEST_STEP_S);
    self->frame_start_s = now_s;
    handle_events(self);
    panel_lay_out(self->window, model);

    trp_error err;
    note(self, draw_scene(self, fmax(step_s, 0), &err), &err);
    note(self, observe(self, &err), &err);
    update_fonts(self);
    const request asked = panel_draw(model);
    SDL_GL_SwapWindow(self->window);
    update_title(self);

    check_now_and_then(self);
    note(self, perform_request(&self->edits, &self->open, model, asked, &err), &err);
    update_document(self);
    const double shortest_s = model->loading || self->edits.baking.thread ? SHORTEST_LOADING_FRAME_S : SHORTEST_FRAME_S;
    if (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED)
        SDL_WaitEventTimeout(NULL, (int)(SECONDS_BETWEEN_CHECKS * 1000));
    else if (seconds_now() - now_s < shortest_s)
        SDL_Delay((uint32_t)(shortest_s * 1000));
}

static viewer_model first_model(const scene_options *options)
{
    return (viewer_model){.loading = true,
                          .renderer = (const char *)glGetString(GL_RENDERER),
                          .rate = 1,
                          .grid = true,
                          .fade_s = 0.25F,
                          .editing = {.brush_weight = 1, .brush_takes_branch = true},
                          .shadows = !options->no_shadows,
                          .smooth_edges = !renderer_is_software(),
                          .full_detail = options->full_detail,
                          .level_colors = options->level_colors};
}

exit_status run_viewer(const window *screen, const scene_options *options)
{
    viewer *self = calloc(1, sizeof *self);
    if (!self)
        return report_failure("out of memory");
    const bool opened = panel_open(screen->handle, screen->context);
    if (opened) {
        self->window = screen->handle;
        self->model = first_model(options);
        self->user.pixels_per_point = 1;
        document_init(&self->open, options);
        while (!self->model.quits || editor_is_writing(&self->edits))
            run_frame(self);
        SDL_HideWindow(self->window); /* an import may take a moment to give up */
        document_close(&self->open, &self->model);
        editor_close(&self->edits);
        canvas_destroy(&self->picture);
        panel_close();
    }
    free(self);
    return opened ? EXIT_OK : report_failure("Dear ImGui cannot start: it needs libGL.so.1");
}
