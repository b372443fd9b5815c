#include "play/movement/arcs.h"

static TRP_FORCE_INLINE float lesser(float a, float b)
{
    return a < b ? a : b;
}

/* Adds a step in the character's own space to the way. */
static TRP_FORCE_INLINE void add_step(trp_arcs *arcs, uint32_t i, float heading, float own_x, float own_z)
{
    float sine, cosine;
    trp_sine_and_cosine(heading, &sine, &cosine);
    arcs->x[i] += cosine * own_x + sine * own_z;
    arcs->z[i] += cosine * own_z - sine * own_x;
}

/* Over an arc of twice the angle h, the mean velocity gives the chord, and speeding up leans towards its end. */
static TRP_FORCE_INLINE float chord_of(float h)
{
    const float hh = h * h, h4 = hh * hh;
    return (1 - hh * (1 / 6.0F)) + h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 371000.0F));
}

static TRP_FORCE_INLINE float lean_of(float h)
{
    const float hh = h * h;
    return h * ((1 / 6.0F - hh * (1 / 60.0F)) + hh * hh * (1 / 1680.0F - hh * (1 / 93300.0F)));
}

static TRP_FORCE_INLINE void follow_straight(trp_arcs *arcs, uint32_t i)
{
    const float end = arcs->seconds[i], start = lesser(arcs->turn_s[i], end), ramp_s = arcs->ramp_s[i];
    const float ramp_start = lesser(start, ramp_s), ramp_end = lesser(end, ramp_s);
    const float lag = (ramp_end - ramp_start) * (ramp_s - 0.5F * (ramp_start + ramp_end));
    arcs->x[i] = arcs->z[i] = 0;
    add_step(arcs, i, arcs->heading[i], arcs->velocity_x[i] * (end - start) - arcs->acceleration_x[i] * lag,
             arcs->velocity_z[i] * (end - start) - arcs->acceleration_z[i] * lag);
}

/* What the final velocity gives in the turn. */
static TRP_FORCE_INLINE void follow_turn(trp_arcs *arcs, uint32_t i)
{
    const float turn_s = arcs->turn_s[i], turned_s = lesser(turn_s, arcs->seconds[i]), rate = arcs->turn_rate[i];
    const float length = turned_s * chord_of(0.5F * rate * turned_s);
    add_step(arcs, i, arcs->heading[i] - rate * (turn_s - 0.5F * turned_s), arcs->velocity_x[i] * length,
             arcs->velocity_z[i] * length);
}

/* What the ramp takes from that. */
static TRP_FORCE_INLINE void follow_ramp_in_turn(trp_arcs *arcs, uint32_t i)
{
    const float turn_s = arcs->turn_s[i], both_s = lesser(lesser(turn_s, arcs->seconds[i]), arcs->ramp_s[i]);
    const float rate = arcs->turn_rate[i], h = 0.5F * rate * both_s;
    const float lag = both_s * (arcs->ramp_s[i] - 0.5F * both_s) * chord_of(h), lean = both_s * both_s * lean_of(h);
    add_step(arcs, i, arcs->heading[i] - rate * (turn_s - 0.5F * both_s),
             arcs->acceleration_z[i] * lean - arcs->acceleration_x[i] * lag,
             -arcs->acceleration_x[i] * lean - arcs->acceleration_z[i] * lag);
}

/* Loops this short keep their values in registers, and overlap in the processor. */
void trp_follow_arcs(trp_arcs *arcs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        follow_straight(arcs, i);
    for (uint32_t i = 0; i < count; i++)
        follow_turn(arcs, i);
    for (uint32_t i = 0; i < count; i++)
        follow_ramp_in_turn(arcs, i);
    for (uint32_t i = 0; i < count; i++) {
        const float to_come_s = arcs->turn_s[i] - lesser(arcs->turn_s[i], arcs->seconds[i]);
        arcs->heading[i] = trp_wrapped(arcs->heading[i] - arcs->turn_rate[i] * to_come_s);
    }
}
