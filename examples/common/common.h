/* The little maths and error handling that a game would have of its own. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <math.h>

#include <troupe/base.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

/* Returns from the calling function if the call fails. */
#define TRY(call)                          \
    do {                                   \
        const trp_status outcome = (call); \
        if (outcome != TRP_OK)             \
            return outcome;                \
    } while (0)

static inline float move_towards(float value, float goal, float most)
{
    return value + fmaxf(-most, fminf(goal - value, most));
}

static inline float distance_between(trp_vec3 a, trp_vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static inline trp_vec3 origin_of(const trp_mat34 *matrix)
{
    return (trp_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]};
}

/* A heading of 0 faces +Z. */
static inline trp_mat34 upright_at(trp_vec3 position, float heading)
{
    const float c = cosf(heading), s = sinf(heading);
    return (trp_mat34){{{c, 0, s, position.x}, {0, 1, 0, position.y}, {-s, 0, c, position.z}}};
}

static inline trp_vec3 placed(const trp_mat34 *matrix, trp_vec3 point)
{
    float result[3];
    for (int i = 0; i < 3; i++)
        result[i] = matrix->m[i][0] * point.x + matrix->m[i][1] * point.y + matrix->m[i][2] * point.z + matrix->m[i][3];
    return (trp_vec3){result[0], result[1], result[2]};
}

/* The rotation that makes q, turns it to a heading, and then tilts up to a unit normal. */
static inline trp_quat headed_and_tilted(trp_quat q, float heading, trp_vec3 normal)
{
    const float c = cosf(heading / 2), s = sinf(heading / 2);
    const trp_quat h = {c * q.x + s * q.z, c * q.y + s * q.w, c * q.z - s * q.x, c * q.w - s * q.y};
    const float w = sqrtf((1 + normal.y) / 2), x = normal.z / (2 * w), z = -normal.x / (2 * w);
    return (trp_quat){w * h.x + x * h.w - z * h.y, w * h.y - x * h.z + z * h.x, w * h.z + x * h.y + z * h.w,
                      w * h.w - x * h.x - z * h.z};
}

#endif
