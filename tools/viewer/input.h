/* Turns the mouse, the keys and dropped files into changes of the camera, the model and the document. */
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include <SDL.h>

#include "editor/editor.h"

typedef struct input {
    float pixels_per_point;
    uint32_t held_button; /* that went down over the scene; 0: none */
    int32_t x, y;         /* the pointer */
    int32_t travel;       /* since the button went down */
    uint32_t files_in_drop;
} input;

trp_status handle_event(input *user, const SDL_Event *event, editor *edits, document *open, viewer_model *model,
                        trp_error *err);

#endif
