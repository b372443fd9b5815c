#include "asset/edit/sides.h"

#include <string.h>

#include "base/error.h"
#include "base/math3d.h"

/* How near its twin's reflection a joint must lie, as a part of their distance from each other. */
static const float SYMMETRY = 0.1F;

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* Whether the side that is spelt at `at` is a word of its own, as in "LToe" and not in "Leg" or "upright". */
static bool stands_alone(const char *name, const char *at, size_t length)
{
    const bool follows_lower = at > name && is_lower(at[-1]), follows_upper = at > name && is_upper(at[-1]);
    if (length > 1)
        return is_lower(*at) ? !follows_lower && !follows_upper : is_lower(at[1]) || !follows_upper;
    const bool ends = !is_lower(at[1]) && (!is_upper(at[1]) || is_lower(at[2]));
    return ends && !follows_upper && !(follows_lower && is_lower(*at));
}

char *trp_other_side_name(trp_arena *arena, const char *name)
{
    /* In pairs, and the longest first. The last two are Japanese, as MikuMikuDance's rigs have them. */
    static const char *const SIDES[] = {"left", "right", "Left", "Right", "LEFT",         "RIGHT",
                                        "l",    "r",     "L",    "R",     "\xE5\xB7\xA6", "\xE5\x8F\xB3"};
    char *other = TRP_NEW(arena, char, 2 * strlen(name) + 1), *out = other;
    for (const char *at = name; other && *at != '\0';) {
        size_t side = 0;
        while (side < TRP_COUNT_OF(SIDES) &&
               (strncmp(at, SIDES[side], strlen(SIDES[side])) != 0 || !stands_alone(name, at, strlen(SIDES[side]))))
            side++;
        if (side == TRP_COUNT_OF(SIDES)) {
            *out++ = *at++;
            continue;
        }
        for (const char *letter = SIDES[side ^ 1]; *letter != '\0'; letter++)
            *out++ = *letter;
        at += strlen(SIDES[side]);
    }
    return other;
}

static trp_vec3 place_of(const trp_sides *sides, uint32_t joint)
{
    return trp_mat34_column(&sides->rig.model[joint], 3);
}

/* The axis along which the joints that are named as twins lie farthest apart. */
static trp_vec3 find_flip(const trp_asset *asset, const trp_sides *sides, const char *const *other_names)
{
    float x = 0, z = 0;
    for (uint32_t joint = 0; joint < sides->rig.count; joint++) {
        const uint32_t twin = trp_asset_find_joint(asset, other_names[joint]);
        const trp_vec3 apart = trp_vec3_sub(place_of(sides, joint), place_of(sides, twin == TRP_NONE ? joint : twin));
        x += fabsf(apart.x);
        z += fabsf(apart.z);
    }
    return z > x ? (trp_vec3){1, 1, -1} : (trp_vec3){-1, 1, 1};
}

/* Among the later children of `parent` that are free: the one with that name, or else the best reflection. */
static uint32_t find_twin(const trp_sides *sides, uint32_t joint, uint32_t parent, const char *other_name)
{
    const trp_joint *joints = sides->rig.joints;
    const trp_vec3 place = place_of(sides, joint), reflected = trp_vec3_mul(place, sides->flip);
    const bool is_sided = strcmp(other_name, joints[joint].name) != 0;
    float nearest = SYMMETRY * trp_vec3_distance(place, reflected);
    uint32_t best = TRP_NONE;
    for (uint32_t other = joint + 1; other < sides->rig.count; other++) {
        if (joints[other].parent != parent || sides->twins[other] != TRP_NONE)
            continue;
        if (is_sided && strcmp(joints[other].name, other_name) == 0)
            return other;
        const float distance = trp_vec3_distance(place_of(sides, other), reflected);
        if (distance < nearest && joints[other].kind == joints[joint].kind) {
            nearest = distance;
            best = other;
        }
    }
    return best;
}

trp_status trp_find_sides(const trp_asset *asset, trp_arena *arena, trp_sides *sides, trp_error *err)
{
    const uint32_t count = asset->info.joint_count;
    const char **other_names = TRP_NEW(arena, const char *, count);
    uint32_t *twins = sides->twins = TRP_NEW(arena, uint32_t, count);
    if (!other_names || !twins || !trp_rest_rig_make(asset, arena, &sides->rig))
        return TRP_FAIL_MEMORY(err);
    for (uint32_t joint = 0; joint < count; joint++) {
        twins[joint] = TRP_NONE;
        other_names[joint] = trp_other_side_name(arena, asset->joints[joint].name);
        if (!other_names[joint])
            return TRP_FAIL_MEMORY(err);
    }
    sides->flip = find_flip(asset, sides, other_names);

    bool any = false;
    for (uint32_t joint = 0; joint < count; joint++) {
        const uint32_t parent = asset->joints[joint].parent, across = parent == TRP_NONE ? parent : twins[parent];
        if (twins[joint] != TRP_NONE || (parent != TRP_NONE && across == TRP_NONE))
            continue;
        const uint32_t twin = find_twin(sides, joint, across, other_names[joint]);
        twins[joint] = twin == TRP_NONE && across == parent ? joint : twin;
        if (twin != TRP_NONE)
            twins[twin] = joint;
        any = any || twin != TRP_NONE;
    }
    return any ? TRP_OK : TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "no two joints are left and right, by name or by place");
}
