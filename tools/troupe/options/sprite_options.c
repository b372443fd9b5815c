#include "sprite_options.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CELLS = 32768,
    LONGEST_SIDE = 65536,
    COLOR_DIGITS = 6
};

const char *const mode_names[] = {"loop", "clamp", "ping-pong"};

const char sprite_options_help[] =
    "Sprite options:\n"
    "  --fps F               frames per second, where the file gives no durations (default: 10)\n"
    "  --color-key RRGGBB    the colour that stands for transparent, such as FF00FF\n"
    "  --atlas-side PIXELS   the size of the pages that loose frames are packed into (default: 4096)\n"
    "  --pivot SLICE|center  what frames turn and stand on (default: what the file says, or else a guess)\n"
    "  --browser-delays      show a GIF's frames of 0 and 10 ms for 100 ms, as browsers do\n"
    "  --grid WxH            cut a still image into W columns and H rows, which play as these say:\n"
    "    --first-cell N      counted from 0 (default: 0)\n"
    "    --frames N          how many cells (default: all the rest)\n"
    "    --reverse           from the last of those to the first\n"
    "    --mode loop|clamp|ping-pong\n"
    "    --corner top-left|top-right|bottom-left|bottom-right    where cell 0 is\n"
    "    --by-columns        count cells along columns, not rows\n"
    "    --margin PIXELS     round the grid\n"
    "    --spacing PIXELS    between cells\n";

static void set_color_key(arguments *args, const char *text, sprite_options *options)
{
    const char *digits = text + (text[0] == '#');
    if (strlen(digits) == COLOR_DIGITS && strspn(digits, "0123456789abcdefABCDEF") == COLOR_DIGITS)
        options->color_key = TRP_COLOR_KEY((uint32_t)strtoul(digits, NULL, 16));
    else
        wrong_call(args, "--color-key takes six hexadecimal digits, like FF00FF, not '%s'", text);
}

bool take_sprite_option(arguments *args, sprite_options *options)
{
    trp_flipbook_desc *grid = &options->grid;
    grid->struct_size = sizeof *grid;
    double number = 0;
    uint32_t corner = 0;
    const char *text;
    bool flag;
    if (take_number(args, "--fps", 0.001, 10000, &number)) {
        grid->frames_per_second = (float)number;
    } else if (take_text(args, "--color-key", &text)) {
        set_color_key(args, text, options);
    } else if (take_flag(args, "--reverse", &flag)) {
        grid->flags |= TRP_FLIPBOOK_REVERSE;
    } else if (take_flag(args, "--by-columns", &flag)) {
        grid->flags |= TRP_FLIPBOOK_BY_COLUMNS;
    } else if (take_choice(args, "--corner", "top-left|top-right|bottom-left|bottom-right", &corner)) {
        grid->flags |= (corner % 2 ? TRP_FLIPBOOK_FROM_RIGHT : 0) | (corner / 2 ? TRP_FLIPBOOK_FROM_BOTTOM : 0);
    } else if (take_choice(args, "--mode", MODE_CHOICES, &grid->mode)) {
        options->has_mode = true;
    } else {
        return take_size(args, "--grid", MOST_CELLS, &grid->columns, &grid->rows) ||
               take_count(args, "--first-cell", 0, MOST_CELLS - 1, &grid->first_cell) ||
               take_count(args, "--frames", 1, MOST_CELLS, &grid->frame_count) ||
               take_count(args, "--margin", 0, LONGEST_SIDE, &grid->margin) ||
               take_count(args, "--spacing", 0, LONGEST_SIDE, &grid->spacing) ||
               take_text(args, "--pivot", &options->pivot) ||
               take_count(args, "--atlas-side", 1, LONGEST_SIDE, &options->atlas_side);
    }
    return true;
}

void apply_sprite_options(const sprite_options *options, trp_import_desc *desc)
{
    desc->grid = options->grid.columns != 0 ? &options->grid : NULL;
    desc->frames_per_second = options->grid.frames_per_second;
    desc->pivot = options->pivot;
    desc->color_key = options->color_key;
    desc->atlas_side = options->atlas_side;
}
