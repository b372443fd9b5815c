/* The import options that are about sprites. */
#ifndef TOOL_SPRITE_OPTIONS_H
#define TOOL_SPRITE_OPTIONS_H

#include <troupe/import.h>

#include "arguments.h"

/* Zero is the default. */
typedef struct sprite_options {
    trp_flipbook_desc grid; /* has no columns without --grid, but still the rate, the mode and --reverse */
    bool has_mode;
    const char *pivot;
    uint32_t color_key, atlas_side;
} sprite_options;

/* As trp_play_mode counts them. */
#define MODE_CHOICES "loop|clamp|ping-pong"
extern const char *const mode_names[];

extern const char sprite_options_help[];

bool take_sprite_option(arguments *args, sprite_options *options);

/* desc then points into options. */
void apply_sprite_options(const sprite_options *options, trp_import_desc *desc);

#endif
