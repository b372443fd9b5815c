#include "script.h"

#include "common/common.h"

static const struct {
    float from_s;
    controls input;
} SCRIPT[] = {
    {0, {.turn = 0}},
    {0.4F, {.aim = true}},
    {1.2F, {.aim = true, .shoot = true}},
    {1.9F, {.aim = true, .forward = true}},
    {2.7F, {.aim = true, .forward = true, .shoot = true}},
    {3.1F, {.forward = true}},
    {3.9F, {.forward = true, .run = true}},
    {4.7F, {.forward = true, .run = true, .reload = true}},
    {4.9F, {.forward = true, .run = true}},
    {7.0F, {.forward = true, .run = true, .turn = 0.6F}},
    {7.6F, {.forward = true}},
    {8.2F, {.turn = 0}},
};

controls script_controls(float time_s)
{
    uint32_t line = 0;
    while (line + 1 < COUNT_OF(SCRIPT) && SCRIPT[line + 1].from_s <= time_s)
        line++;
    return SCRIPT[line].input;
}
