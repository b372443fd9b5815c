#include "moves.h"

#include "motion/gait.h"
#include "motion_math.h"

/* A key pose. Hands are in the chest's frame, and the rest in the root's. Angles are degrees. */
typedef union key_pose {
    struct {
        float time, travel;
        float pelvis[4];           /* y, z, yaw, pitch */
        float chest[2];            /* yaw, pitch */
        float sword[6];            /* x, y, z, yaw, pitch, roll */
        float off_hand[3];         /* x, y, z */
        float feet[SIDE_COUNT][4]; /* x, y, z, pitch */
    };
    float channels[25];
} key_pose;

enum {
    MOST_KEYS = 8
};

/* clang-format off */
#define READY {-0.24F, -0.15F, 0.33F, 8, 25, 8}, {0.27F, -0.16F, 0.2F}
#define STANCE {{0.16F, 0.08F, 0.12F, 0}, {-0.16F, 0.08F, -0.12F, 0}}
#define GUARD(time, travel) {{time, travel, {0.92F, 0, 0, 5}, {-6, 6}, READY, STANCE}}
#define LONG_STANCE {{0.16F, 0.08F, 0.42F, 0}, {-0.16F, 0.08F, -0.36F, 0}}

static const key_pose IDLE[] = {
    GUARD(0, 0), {{1.2F, 0, {0.908F, 0.005F, 0, 6}, {-5, 8}, READY, STANCE}}, GUARD(2.4F, 0)};

/* He travels only while both feet are in the air, so a warp drags neither. */
static const key_pose LUNGE[] = {
    GUARD(0, 0),
    {{0.16F, 0, {0.8F, 0.03F, -12, 18}, {-40, 20}, {-0.3F, -0.1F, 0.1F, 30, 60, 0}, {0.2F, 0.05F, 0.4F}, STANCE}},
    {{0.31F, 0.8F, {1.0F, 0.05F, -5, 16}, {-25, 16}, {-0.3F, -0.02F, 0.18F, 20, 62, 0}, {0.25F, 0.05F, 0.35F},
      {{0.16F, 0.36F, 0.35F, 0}, {-0.16F, 0.36F, -0.42F, 50}}}},
    {{0.46F, 1.6F, {0.8F, 0.08F, 14, 16}, {35, 16}, {-0.4F, 0.14F, 0.52F, -33, 68, 0}, {0.4F, -0.1F, -0.1F}, LONG_STANCE}},
    {{0.6F, 1.6F, {0.76F, 0.1F, 14, 16}, {33, 16}, {-0.39F, 0.12F, 0.5F, -31, 66, 0}, {0.4F, -0.12F, -0.08F}, LONG_STANCE}},
    {{0.75F, 1.6F, {0.95F, 0.03F, 5, 8}, {8, 8}, READY, {{0.16F, 0.17F, 0.27F, 0}, {-0.16F, 0.17F, -0.24F, 15}}}},
    GUARD(0.9F, 1.6F)};

static const key_pose FOREHAND[] = {
    GUARD(0, 0),
    {{0.16F, 0, {0.9F, -0.03F, -16, 4}, {-50, 4}, {-0.48F, 0.2F, 0.2F, -30, 0, 65}, {0.2F, 0, 0.35F}, STANCE}},
    {{0.27F, 0, {0.87F, 0.04F, 4, 8}, {12, 10}, {-0.2F, 0.1F, 0.56F, 60, 0, 85}, {0.3F, -0.1F, 0.15F}, STANCE}},
    {{0.38F, 0, {0.87F, 0.05F, 18, 8}, {50, 12}, {0.08F, 0, 0.42F, 110, 0, 95}, {0.36F, -0.18F, 0}, STANCE}},
    GUARD(0.75F, 0)};

static const key_pose BACKHAND[] = {
    {{0, 0, {0.87F, 0.05F, 18, 8}, {50, 12}, {0.08F, 0, 0.42F, 90, 0, 40}, {0.36F, -0.18F, 0}, STANCE}},
    {{0.14F, 0, {0.88F, 0.02F, 20, 6}, {55, 6}, {0.08F, 0.16F, 0.34F, 50, 0, -65}, {0.36F, -0.18F, 0}, STANCE}},
    {{0.26F, 0, {0.87F, 0.04F, 0, 8}, {0, 10}, {-0.14F, 0.1F, 0.56F, -65, 0, -85}, {0.33F, -0.12F, 0.1F}, STANCE}},
    {{0.38F, 0, {0.88F, 0, -16, 6}, {-42, 8}, {-0.52F, 0.04F, 0.36F, -110, 0, -90}, {0.25F, -0.05F, 0.3F}, STANCE}},
    GUARD(0.75F, 0)};

static const key_pose OVERHEAD[] = {
    {{0, 0, {0.88F, 0, -16, 6}, {-42, 8}, {-0.52F, 0.04F, 0.36F, -60, 0, -40}, {0.25F, -0.05F, 0.3F}, STANCE}},
    {{0.24F, 0, {0.95F, -0.04F, -8, -4}, {-18, -14}, {-0.2F, 0.62F, 0.16F, 0, -75, 0}, {0.25F, 0.15F, 0.35F}, STANCE}},
    {{0.36F, 0, {0.86F, 0.04F, 6, 12}, {14, 20}, {-0.2F, 0.32F, 0.55F, -10, 35, 0}, {0.33F, -0.1F, 0.1F}, STANCE}},
    {{0.47F, 0, {0.74F, 0.02F, 8, 26}, {18, 40}, {-0.2F, -0.02F, 0.52F, -14, 65, 0}, {0.36F, -0.15F, -0.05F}, STANCE}},
    {{0.6F, 0, {0.75F, 0.02F, 8, 25}, {16, 38}, {-0.2F, -0.04F, 0.5F, -14, 63, 0}, {0.36F, -0.15F, -0.05F}, STANCE}},
    GUARD(1, 0)};

#define SQUAT(time) {{time, 0, {0.45F, -0.14F, 0, 32}, {0, 52}, {-0.3F, -0.1F, 0.42F, 0, 0, 30}, {0.3F, -0.1F, 0.42F}, STANCE}}

static const key_pose RISE_FROM_BACK[] = {
    {{0, 0, {0.14F, -0.55F, 0, -88}, {0, -88}, {-0.42F, -0.3F, 0, 0, 90, 80}, {0.42F, -0.3F, 0},
      {{0.11F, 0.08F, 0.32F, -60}, {-0.11F, 0.08F, 0.32F, -60}}}},
    {{0.55F, 0, {0.15F, -0.55F, 0, -50}, {0, -18}, {-0.33F, -0.36F, -0.14F, 0, 60, 60}, {0.33F, -0.36F, -0.14F},
      {{0.13F, 0.08F, 0.16F, -15}, {-0.13F, 0.08F, 0.05F, -10}}}},
    {{0.9F, 0, {0.2F, -0.46F, 0, -15}, {0, 28}, {-0.34F, -0.36F, -0.05F, 0, 40, 50}, {0.3F, -0.1F, 0.35F}, STANCE}},
    SQUAT(1.3F), GUARD(2, 0)};

static const key_pose RISE_FROM_FRONT[] = {
    {{0, 0, {0.15F, 0.2F, 0, 88}, {0, 88}, {-0.42F, 0.1F, 0.12F, 0, 0, 80}, {0.42F, 0.1F, 0.12F},
      {{0.1F, 0.12F, -0.695F, 140}, {-0.1F, 0.12F, -0.695F, 140}}}},
    {{0.55F, 0, {0.46F, -0.05F, 0, 78}, {0, 80}, {-0.28F, 0.12F, 0.46F, 0, -30, 80}, {0.28F, 0.12F, 0.46F},
      {{0.12F, 0.17F, -0.62F, 80}, {-0.12F, 0.17F, -0.62F, 80}}}},
    {{0.95F, 0, {0.54F, -0.18F, 0, 60}, {0, 72}, {-0.28F, 0.02F, 0.52F, 0, -20, 60}, {0.28F, 0.02F, 0.52F},
      {{0.16F, 0.08F, 0.12F, 0}, {-0.14F, 0.18F, -0.5F, 60}}}},
    SQUAT(1.35F), GUARD(2, 0)};
/* clang-format on */

static void set_hands(controls *body, const key_pose *key)
{
    const float *sword = key->sword, *hand = key->off_hand;
    body->rifle = rigid((trp_vec3){sword[0], sword[1], sword[2]}, turn(sword[3], sword[4], sword[5]));
    body->left_hand =
        rigid_mul(rigid_inverse(body->rifle), rigid((trp_vec3){hand[0], hand[1], hand[2]}, turn(0, 15, 0)));
}

static controls controls_of(const key_pose *key)
{
    controls body = rig_ready();
    body.pelvis = rigid((trp_vec3){0, key->pelvis[0], key->pelvis[1]}, turn(key->pelvis[2], key->pelvis[3], 0));
    body.chest = turn(key->chest[0], key->chest[1], 0);
    body.head = turn(0.2F * key->chest[0], key->chest[1] * fabsf(key->chest[1]) / 100, 0);
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++)
        body.feet[s] =
            (foot_control){{key->feet[s][0], key->feet[s][1], key->feet[s][2]}, .pitch_deg = key->feet[s][3]};
    set_hands(&body, key);
    return body;
}

static key_pose pose_between(const key_pose *keys, size_t count, float seconds)
{
    key_pose between;
    for (size_t channel = 0; channel < LENGTH_OF(between.channels); channel++) {
        curve_key path[MOST_KEYS];
        for (size_t i = 0; i < count; i++)
            path[i] = (curve_key){keys[i].time, keys[i].channels[channel]};
        between.channels[channel] = curve_at((curve){path, count, 0, 0}, seconds);
    }
    return between;
}

/* The rifleman's legs, with arms that swing. */
static controls armed_gait(controls body, float phase, float swing)
{
    key_pose hands = IDLE[0];
    hands.sword[2] += swing * (0.5F * wave(phase, 0) - 0.4F);
    hands.off_hand[2] -= swing * wave(phase, 0);
    set_hands(&body, &hands);
    return body;
}

#define KEYED(name, keys)                       \
    {                                           \
        name, keys, LENGTH_OF(keys), NULL, 0, 0 \
    }

static const struct {
    const char *name;
    const key_pose *keys;
    size_t key_count;
    controls (*gait)(float seconds);
    float seconds, speed;
} MOVES[MOVE_COUNT] = {KEYED("idle", IDLE),
                       {"walk", NULL, 0, gait_walk, WALK_SECONDS, WALK_SPEED},
                       {"run", NULL, 0, gait_run, RUN_SECONDS, RUN_SPEED},
                       KEYED("lunge", LUNGE),
                       KEYED("forehand", FOREHAND),
                       KEYED("backhand", BACKHAND),
                       KEYED("overhead", OVERHEAD),
                       KEYED("rise_from_back", RISE_FROM_BACK),
                       KEYED("rise_from_front", RISE_FROM_FRONT)};

static pose move_at(uint32_t index, float seconds)
{
    const float speed = MOVES[index].speed;
    key_pose key = {.travel = speed * seconds};
    if (MOVES[index].keys)
        key = pose_between(MOVES[index].keys, MOVES[index].key_count, seconds);
    const controls body = MOVES[index].keys ? controls_of(&key)
                                            : armed_gait(MOVES[index].gait(seconds), seconds / MOVES[index].seconds,
                                                         0.06F + 0.03F * speed);
    pose posed = rig_solve(&body);
    posed.local[JOINT_ROOT].translation.z = key.travel;
    return posed;
}

clip *move_create(uint32_t index)
{
    const key_pose *keys = MOVES[index].keys;
    return clip_sample(MOVES[index].name, keys ? keys[MOVES[index].key_count - 1].time : MOVES[index].seconds, move_at,
                       index);
}
