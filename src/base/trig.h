/* Trigonometry that gives the same bits everywhere, as the C library's does not. It uses only the operations that
 * IEEE 754 rounds exactly, and errs by under 1e-14. Whatever moves a joint or a character must use these. */
#ifndef TRP_BASE_TRIG_H
#define TRP_BASE_TRIG_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TRP_PI 3.14159265358979323846

/* The sine of radians plus a number of quarter turns. */
static inline double trp_shifted_sine(double radians, uint32_t quarter_turns)
{
    if (!(fabs(radians) < 1e6))
        radians = fmod(radians, 2 * TRP_PI);
    if (isnan(radians))
        return radians;
    /* A quarter turn is taken in two parts, of which the first has few enough bits to multiply exactly. */
    const int32_t quarters = (int32_t)(radians * (2 / TRP_PI) + (radians < 0 ? -0.5 : 0.5));
    const double x = radians - quarters * 0x1.921FB544p0 - quarters * 0x1.0B4611A626331p-34, xx = x * x;
    const uint32_t quadrant = (uint32_t)quarters + quarter_turns;

    /* Taylor's series for the sine and the cosine, from the last term back. */
    static const double terms[2][8] = {
        {-1 / 1307674368e3, 1 / 6227020800.0, -1 / 39916800.0, 1 / 362880.0, -1 / 5040.0, 1 / 120.0, -1 / 6.0, 1},
        {-1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0, 1 / 40320.0, -1 / 720.0, 1 / 24.0, -1 / 2.0, 1}};
    double sum = 0;
    for (uint32_t i = 0; i < 8; i++)
        sum = sum * xx + terms[quadrant & 1][i];
    sum *= quadrant & 1 ? 1 : x;
    return quadrant & 2 ? -sum : sum;
}

static inline double trp_sin(double radians)
{
    return trp_shifted_sine(radians, 0);
}

static inline double trp_cos(double radians)
{
    return trp_shifted_sine(radians, 1);
}

/* For finite numbers. Two zeros give 0. */
static inline double trp_atan2(double y, double x)
{
    const bool steep = fabs(y) > fabs(x);
    const double rise = fabs(steep ? x : y), run = fabs(steep ? y : x);
    double tangent = run == 0 ? 0 : rise / run, parts = 1;
    /* The series is quick only for small angles, so the angle is halved, at most twice. */
    while (tangent > 0.2) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
        parts *= 2;
    }
    static const double terms[] = {-1 / 19.0, 1 / 17.0, -1 / 15.0, 1 / 13.0, -1 / 11.0,
                                   1 / 9.0,   -1 / 7.0, 1 / 5.0,   -1 / 3.0, 1};
    double sum = 0;
    for (uint32_t i = 0; i < 10; i++)
        sum = sum * (tangent * tangent) + terms[i];
    const double within_octant = sum * tangent * parts;
    const double within_quadrant = steep ? TRP_PI / 2 - within_octant : within_octant;
    return copysign(x < 0 ? TRP_PI - within_quadrant : within_quadrant, y);
}

static inline float trp_sinf(float radians)
{
    return (float)trp_sin(radians);
}

static inline float trp_cosf(float radians)
{
    return (float)trp_cos(radians);
}

static inline float trp_atan2f(float y, float x)
{
    return (float)trp_atan2(y, x);
}

/* Clamps its argument to between -1 and 1. */
static inline float trp_asinf(float sine)
{
    const double cosine_squared = 1 - (double)sine * sine;
    return (float)trp_atan2(sine, cosine_squared > 0 ? sqrt(cosine_squared) : 0);
}

#endif
