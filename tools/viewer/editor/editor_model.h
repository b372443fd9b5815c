/* What the panel sees of the project that is being edited. */
#ifndef VIEWER_EDITOR_EDITOR_MODEL_H
#define VIEWER_EDITOR_EDITOR_MODEL_H

#include <jansson.h>

#include <troupe/base.h>

#include "output/paths.h"

typedef enum editor_page {
    PAGE_EVENTS,
    PAGE_MASKS,
    PAGE_SPACES,
    PAGE_STATES
} editor_page;

typedef enum quit_answer {
    QUIT_ASKING, /* if there are unsaved edits */
    QUIT_SAVING,
    QUIT_DISCARDING
} quit_answer;

/* Indices into the project's lists, which an undo may leave past their ends. */
typedef struct editor_choice {
    uint32_t mask, space, point, layer, state, transition;
} editor_choice;

typedef struct editor_model {
    /* To read. */
    const json_t *shown; /* the project as the scene has it, which lags an edit by a bake */
    const char *path;
    bool unsaved, is_new, in_conflict, can_undo, can_redo, baking;
    trp_error notice; /* only its message counts */

    /* The panel changes the tree in place and says so. All that it does while the user holds on is one step. */
    json_t *root; /* NULL: there is nothing to edit */
    bool touched, held;

    bool is_open; /* its pane */
    editor_page page;
    editor_choice chosen;
    bool previews_page; /* the scene plays the space or the graph that the page is about */
    float brush_weight;
    bool brush_erases, brush_takes_branch;

    bool asks_to_save;
    bool browses;
    char path_to_open[LONGEST_PATH];
    const char *listing; /* names that the panel has come upon, and needs the letters of; or NULL */
} editor_model;

#endif
