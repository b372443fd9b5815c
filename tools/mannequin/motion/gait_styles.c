#include "gait_styles.h"

#include "gait.h"

static const curve_key WALK_FOOT_PITCH[] = {{0, -22},   {0.12F, 0},  {0.3F, 0},   {0.42F, 4.5F}, {0.5F, 17},
                                            {0.6F, 58}, {0.66F, 66}, {0.77F, 30}, {0.88F, -3},   {1, -22}};
const gait WALK_STYLE = {
    .seconds = WALK_SECONDS,
    .speed = WALK_SPEED,
    .legs = {.toe_off = 0.6F,
             .strike_z = 0.33F,
             .foot_pitch = CURVE(WALK_FOOT_PITCH),
             .swing = {{0.69F, 9, 64}, {0.8F, 27, 57}, {0.87F, 30, 35}, {0.97F, 25, 6}},
             .pelvis_height = 0.9545F,
             .bob = {0.0155F, 0.28F}},
    .track_x = 0.075F,
    .swing_out = 0.018F,
    .toe_out = 6,
    .pelvis_pitch = 3.5F,
    .chest_pitch = 4,
    .surge = {0.008F, 0.14F},
    .chest_nod = {0.8F, 0.12F},
    .rifle_bounce = {0.006F, 0.36F},
    .sway = {0.02F, 0.28F},
    .pelvis_yaw = {7, 0.52F},
    .pelvis_roll = {3, 0.14F},
    .chest_yaw = {5, 0.03F},
    .chest_roll = {1.2F, 0.72F},
    .rifle_swing = {0.012F, 0.1F},
};

static const curve_key RUN_FOOT_PITCH[] = {{0, -10},     {0.05F, 0},   {0.1F, 0},   {0.2F, 23},
                                           {0.286F, 57}, {0.38F, 90},  {0.5F, 108}, {0.66F, 68},
                                           {0.84F, 4},   {0.95F, -13}, {1, -10}};
const gait RUN_STYLE = {
    .seconds = RUN_SECONDS,
    .speed = RUN_SPEED,
    .legs = {.toe_off = 2.0F / 7,
             .strike_z = 0.24F,
             .foot_pitch = {RUN_FOOT_PITCH, LENGTH_OF(RUN_FOOT_PITCH), 150, 150},
             .swing = {{0.37F, -23, 46}, {0.6F, 20, 114}, {0.79F, 54, 78}, {0.95F, 33, 25}},
             .pelvis_height = 0.923F,
             .bob = {0.031F, 0.36F}},
    .track_x = 0.055F,
    .swing_out = 0.045F,
    .toe_out = 4,
    .pelvis_pitch = 11,
    .chest_pitch = 15,
    .surge = {0.008F, 0.02F},
    .chest_nod = {1.8F, 0.17F},
    .rifle_bounce = {0.012F, 0.45F},
    .sway = {0.012F, 0.16F},
    .pelvis_yaw = {8, 0.38F},
    .pelvis_roll = {4, 0.12F},
    .chest_yaw = {11, 0.9F},
    .chest_roll = {2, 0.64F},
    .rifle_swing = {0.025F, 0.96F},
    .rifle_shift = {0, 0.025F, 0.005F},
    .rifle_raise = 20,
};

/* Joint angles blend along arcs, so a blend's foot dips below the ground by as much as the two legs' shapes differ.
 * These two are nearer alike than the walk and the run, and were fitted to keep every blend's sole on the ground. */
static const curve_key MARCH_FOOT_PITCH[] = {{0, -20},     {0.118F, 0}, {0.22F, 0},   {0.328F, 29}, {0.418F, 42},
                                             {0.537F, 63}, {0.61F, 72}, {0.725F, 24}, {0.861F, -6}, {1, -20}};
const footwork MARCH_LEGS = {.toe_off = 0.55F,
                             .strike_z = 0.161F,
                             .foot_pitch = CURVE(MARCH_FOOT_PITCH),
                             .swing = {{0.651F, 6, 70}, {0.775F, 26, 63}, {0.854F, 36, 43}, {0.966F, 29, 34}},
                             .pelvis_height = 0.94F,
                             .bob = {0.025F, 0.393F}};

static const curve_key CHARGE_FOOT_PITCH[] = {{0, -17},     {0.061F, 0},   {0.132F, 0},   {0.241F, 22},
                                              {0.376F, 64}, {0.469F, 91},  {0.568F, 107}, {0.695F, 64},
                                              {0.858F, 3},  {0.952F, -15}, {1, -17}};
const footwork CHARGE_LEGS = {.toe_off = 1.0F / 3,
                              .strike_z = 0.347F,
                              .foot_pitch = {CHARGE_FOOT_PITCH, LENGTH_OF(CHARGE_FOOT_PITCH), 150, 150},
                              .swing = {{0.412F, -22, 50}, {0.627F, 19, 119}, {0.804F, 55, 81}, {0.953F, 46, 31}},
                              .pelvis_height = 0.884F,
                              .bob = {0.005F, 0.321F}};
