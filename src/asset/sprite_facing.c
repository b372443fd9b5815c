#include "asset/sprite_facing.h"

#include <math.h>
#include <string.h>

#include "asset/asset.h"

enum {
    LONGEST_SUFFIX = 10
};

static const char separators[] = "_- ./";

static const struct {
    char word[LONGEST_SUFFIX + 1];
    uint32_t degrees;
} directions[] = {{"down_right", 45},  {"down_left", 315},  {"up_right", 135},   {"up_left", 225},  {"south_east", 45},
                  {"south_west", 315}, {"north_east", 135}, {"north_west", 225}, {"southeast", 45}, {"southwest", 315},
                  {"northeast", 135},  {"northwest", 225},  {"down", 0},         {"right", 90},     {"up", 180},
                  {"left", 270},       {"south", 0},        {"east", 90},        {"north", 180},    {"west", 270},
                  {"front", 0},        {"side", 90},        {"back", 180},       {"s", 0},          {"se", 45},
                  {"e", 90},           {"ne", 135},         {"n", 180},          {"nw", 225},       {"w", 270},
                  {"sw", 315}};

/* In any case, and with any separator for the word's own. */
static bool spells(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (*word == '_' ? !strchr(separators, *text) : (*text | ' ') != *word)
            return false;
    }
    return true;
}

uint32_t trp_facing_in_name(const char *name, size_t *stem_length)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < TRP_COUNT_OF(directions); i++) {
        const size_t suffix = strlen(directions[i].word);
        *stem_length = length - suffix - 1;
        if (length > suffix + 1 && strchr(separators, name[*stem_length]) &&
            spells(name + length - suffix, directions[i].word))
            return directions[i].degrees;
    }
    uint32_t degrees = 0;
    size_t start = length;
    for (uint32_t place = 1; place <= 100 && start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9'; place *= 10)
        degrees += place * (uint32_t)(name[--start] - '0');
    *stem_length = start - 1;
    /* attack_1 and attack_2 are variants, and not directions. */
    const bool is_angle = degrees < 360 && (degrees == 0 || degrees > 10);
    return start > 1 && start < length && name[start - 1] == '_' && is_angle ? degrees : TRP_NONE;
}

typedef struct choice {
    float degrees; /* that are wanted */
    bool may_flip;
    float miss;
    uint32_t clip;
    trp_sprite_flips flips;
} choice;

static choice start_choice(float heading, bool may_flip)
{
    return (choice){fmodf(heading, 6.2831853F) * 57.29578F, may_flip, .miss = INFINITY, .clip = TRP_NONE};
}

static float degrees_between(float a, float b)
{
    const float apart = fmodf(fabsf(a - b), 360);
    return fminf(apart, 360 - apart);
}

static void consider(choice *best, trp_facing facing)
{
    /* A drawn clip beats a mirrored one that is as near, and any clip with a direction beats one without. */
    const bool has_direction = facing.degrees != TRP_NONE;
    const float drawn = has_direction ? degrees_between(best->degrees, (float)facing.degrees) : 360;
    const float mirrored =
        has_direction && best->may_flip ? degrees_between(best->degrees, -(float)facing.degrees) + 0.01F : INFINITY;
    if (fminf(drawn, mirrored) >= best->miss)
        return;
    best->miss = fminf(drawn, mirrored);
    best->clip = facing.clip;
    best->flips = mirrored < drawn ? TRP_FLIP_X : 0;
}

static uint32_t finish_choice(const choice *best, trp_sprite_flips *flips)
{
    if (flips)
        *flips = best->flips;
    return best->clip;
}

uint32_t trp_timeline_choose(const trp_timeline *timeline, float heading, trp_sprite_flips *flips)
{
    choice best = start_choice(heading, flips != NULL);
    for (uint32_t i = 0; i < timeline->facing_count; i++)
        consider(&best, timeline->facings[i]);
    return finish_choice(&best, flips);
}

uint32_t trp_asset_find_sprite_facing(const trp_asset *asset, const char *name, float heading, trp_sprite_flips *flips)
{
    choice best = start_choice(isfinite(heading) ? heading : 0, flips != NULL);
    const size_t length = name ? strlen(name) : 0;
    for (uint32_t i = 0; asset && name && i < asset->info.sprite_clip_count; i++) {
        const char *candidate = asset->sprite_clips[i].name;
        if (strncmp(candidate, name, length) != 0)
            continue;
        size_t stem_length = length;
        const uint32_t degrees = candidate[length] ? trp_facing_in_name(candidate, &stem_length) : TRP_NONE;
        if (!candidate[length] || (degrees != TRP_NONE && stem_length == length))
            consider(&best, (trp_facing){i, degrees});
    }
    return finish_choice(&best, flips);
}
