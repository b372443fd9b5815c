#include "common/example.h"

#include <stdio.h>
#include <stdlib.h>

example_options read_options(int argc, char **argv)
{
    if (argc != 3 && argc != 4) {
        fprintf(stderr, "usage: %s FILE.troupe CLIP [SCREENSHOT.png]\n", argv[0]);
        exit(2);
    }
    return (example_options){argv[1], argv[2], argv[3]};
}

trp_ticks next_step(const example_options *options, trp_ticks now, double seconds)
{
    return options->screenshot ? SCREENSHOT_TIME / 3 : trp_ticks_from_seconds(seconds) - now;
}

void give_up(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why ? why : "no reason given");
    exit(EXIT_FAILURE);
}

void check(trp_status status, const trp_error *err)
{
    if (status != TRP_OK)
        give_up("error", err->message);
}

uint32_t found(uint32_t index, const char *name)
{
    if (index == TRP_NONE)
        give_up(name, "the file has nothing of that name; `troupe info` lists what it has");
    return index;
}
