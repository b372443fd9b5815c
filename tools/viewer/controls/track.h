/* Tells some of a group's characters what the user has chosen for a layer. */
#ifndef VIEWER_CONTROLS_TRACK_H
#define VIEWER_CONTROLS_TRACK_H

#include "stage/character_group.h"
#include "viewer/settings.h"

/* One layer of one group. */
typedef struct track {
    const file_settings *file;
    const layer_choice *choice;
    const character_group *group;
    uint32_t layer;
    uint32_t chosen;     /* the character that stands at the layer's time */
    uint32_t first, end; /* of the characters that are told */
} track;

trp_status track_play(const track *part, float fade_s, trp_error *err);
trp_status track_tune(const track *part, trp_error *err); /* its weight and speed */
trp_status track_move_point(const track *part, trp_error *err);

/* The mask and the blend, which go to every character that runs no state machine. */
trp_status track_lay_over(const track *part, trp_error *err);

/* These two are about all layers, whichever the track is of. Starting silences those that are not chosen. */
trp_status track_lay_over_all(track part, trp_error *err);
trp_status track_start_all(track part, float fade_s, trp_error *err);

#endif
