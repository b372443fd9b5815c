/* The viewer's controls, drawn with Dear ImGui. This folder is the only C++, and it decides nothing. */
#ifndef VIEWER_PANEL_PANEL_H
#define VIEWER_PANEL_PANEL_H

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "viewer/font_fallback.h"
#include "viewer/model.h"

/* Dear ImGui keeps one context for the process, so there is no handle. Close it only if it opened. */
bool panel_open(SDL_Window *window, SDL_GLContext context);
void panel_close(void);

/* Between frames. Besides Latin-1, the panel can then draw these letters, from its own font or else from those given.
 */
void panel_set_letters(SDL_Window *window, const letter_set *letters, const system_font *fonts, uint32_t font_count);

void panel_handle_event(const SDL_Event *event);
bool panel_has_popup(void);
bool panel_takes_keys(void);

/* Sets model->view, which is never empty. */
void panel_lay_out(SDL_Window *window, viewer_model *model);

/* Draws over the bound framebuffer, and gives what the user asked for. */
request panel_draw(viewer_model *model);

#ifdef __cplusplus
}
#endif

#endif
