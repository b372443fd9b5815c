#include "script.h"

#include "common/common.h"

static const struct {
    float at_s;
    commands input;
} SCRIPT[] = {
    {0.4F, {.forward = true, .run = true}},
    {3.85F, {.lunge = true}},
    {4.5F, {.attack = true}},
    {4.9F, {.attack = true}},
    {5.3F, {.attack = true}},
    {6.8F, {.change_hands = true}},
    {7.4F, {.attack = true}},
    {7.6F, {.attack = true}},
    {8.0F, {.attack = true}},
    {KNOCK_DOWN_S, {.knock_down = true}},
};

commands script_commands(float from_s, float step_s)
{
    commands input = {0};
    for (uint32_t line = 0; line < COUNT_OF(SCRIPT) && SCRIPT[line].at_s < from_s + step_s; line++) {
        const commands *given = &SCRIPT[line].input;
        input = SCRIPT[line].at_s >= from_s
                    ? *given
                    : (commands){.turn = given->turn, .forward = given->forward, .run = given->run};
    }
    return input;
}
