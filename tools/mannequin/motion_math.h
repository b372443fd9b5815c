/* Curves and unscaled transforms, in the terms an animator would use. */
#ifndef MANNEQUIN_MOTION_MATH_H
#define MANNEQUIN_MOTION_MATH_H

#include <stddef.h>

#include "base/math3d.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FULL_TURN ((float)(2 * TRP_PI))
#define DEGREE (FULL_TURN / 360)

typedef struct curve_key {
    float time;
    float value;
} curve_key;

/* At least two keys, in order of time. */
typedef struct curve {
    const curve_key *keys;
    size_t count;
    float first_slope;
    float last_slope;
} curve;

/* A curve through an array of keys that starts and ends at rest. */
#define CURVE(array)                    \
    {                                   \
        (array), LENGTH_OF(array), 0, 0 \
    }

/* A smooth path through the keys that does not overshoot the inner ones. Clamps `time`. */
float curve_at(curve path, float time);

/* 0 up to `from`, 1 beyond `to`, and an S between them. */
float ease(float from, float to, float at);

/* A cosine of period 1 that is highest at `peak`. */
float wave(float phase, float peak);

/* Positive yaw turns left, pitch leans forwards, and roll raises the left side. */
trp_quat turn(float yaw_deg, float pitch_deg, float roll_deg);

trp_transform rigid(trp_vec3 translation, trp_quat rotation);
trp_transform rigid_mul(trp_transform parent, trp_transform child);
trp_transform rigid_inverse(trp_transform transform);
trp_vec3 rigid_point(trp_transform transform, trp_vec3 point);

#endif
