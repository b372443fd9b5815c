/* The command line and the error handling of the small examples. */
#ifndef EXAMPLES_EXAMPLE_H
#define EXAMPLES_EXAMPLE_H

#include <troupe/base.h>

typedef struct example_options {
    const char *path;
    const char *clip;
    const char *screenshot; /* NULL, or where to save the picture at SCREENSHOT_TIME and then stop */
} example_options;

#define SCREENSHOT_TIME (TRP_TICKS_PER_SECOND * 3 / 10)

/* Reads FILE.troupe CLIP [SCREENSHOT.png], or prints that and exits. */
example_options read_options(int argc, char **argv);

/* The step to the next frame, given a clock in seconds. A screenshot takes three even steps, whatever that says. */
trp_ticks next_step(const example_options *options, trp_ticks now, double seconds);

/* Prints both and exits. */
_Noreturn void give_up(const char *what, const char *why);

/* Exits with err's message unless status is TRP_OK. */
void check(trp_status status, const trp_error *err);

/* Gives back what a trp_asset_find_ function gave, or exits if that is TRP_NONE. */
uint32_t found(uint32_t index, const char *name);

#endif
