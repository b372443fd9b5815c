/* Slerp without trigonometry.
 *
 * A straight line between two unit quaternions follows the right arc, only at the wrong pace. So the line is taken,
 * at t + a polynomial in t and the gap 1 - cos(arc). Its coefficients are a minimax fit of the rotation's error, which
 * is under 4e-5 radians for any two rotations and under 1e-5 for two within 90 degrees. */
#ifndef TRP_POSE_KERNEL_WIDE_SLERP_H
#define TRP_POSE_KERNEL_WIDE_SLERP_H

#include "pose/kernel/wide/algebra.h"

/* The part that depends on t alone, which is usually the same for a whole skeleton. */
typedef struct slerp_pace {
    trp_wf t;
    trp_wf envelope; /* zero at both ends and in the middle */
    trp_wf by_gap[3];
} slerp_pace;

TRP_VECTOR trp_wf linear(float constant, float slope, trp_wf x)
{
    return trp_wf_madd(trp_wf_splat(slope), x, trp_wf_splat(constant));
}

TRP_VECTOR slerp_pace pace_at(trp_wf t)
{
    const trp_wf u = trp_wf_nmadd(t, t, t);
    return (slerp_pace){t,
                        trp_wf_mul(trp_wf_sub(trp_wf_splat(0.5F), t), u),
                        {linear(0.3068184F, -0.6022096F, u), linear(-0.0156672F, 0.0303792F, u),
                         trp_wf_madd(linear(-0.8448528F, 1.1971584F, u), u, trp_wf_splat(0.1842052F))}};
}

/* How far along the straight line to go. */
TRP_VECTOR trp_wf paced(const slerp_pace *pace, trp_wf gap)
{
    trp_wf sum = trp_wf_madd(pace->by_gap[2], gap, pace->by_gap[1]);
    sum = trp_wf_madd(sum, gap, pace->by_gap[0]);
    sum = trp_wf_madd(sum, gap, trp_wf_splat(0.6630288F));
    return trp_wf_madd(sum, trp_wf_mul(gap, pace->envelope), pace->t);
}

/* Slerp's first half. Its square root and division are slow to answer, and a processor can look only so far ahead, so
 * a hot loop does this for a whole skeleton before it does the second half. */
typedef struct slerp_arc {
    trp_wf gap;
    trp_wf b_to_a; /* the factor that gives b the length and the hemisphere of a */
} slerp_arc;

TRP_VECTOR slerp_arc measure_arc(wide_quat a, wide_quat b)
{
    const trp_wf a_squared = quat_dot(a, a), dot = quat_dot(a, b), sign = trp_wf_sign(dot);
    const trp_wf per_lengths = trp_wf_inverse_sqrt(trp_wf_madd(a_squared, quat_dot(b, b), trp_wf_splat(TINY)));
    return (slerp_arc){trp_wf_nmadd(trp_wf_xor(dot, sign), per_lengths, trp_wf_splat(1)),
                       trp_wf_mul(trp_wf_xor(a_squared, sign), per_lengths)};
}

TRP_VECTOR wide_quat follow_arc(wide_quat a, wide_quat b, slerp_arc arc, const slerp_pace *pace)
{
    const trp_wf t = paced(pace, arc.gap);
    return quat_madd(b, trp_wf_mul(t, arc.b_to_a), quat_scale(a, trp_wf_sub(trp_wf_splat(1), t)));
}

/* The short way round. a and b may have any length, and the result's is 0.7 to 1 times a's. At t = 0 it is a. */
TRP_VECTOR wide_quat slerp(wide_quat a, wide_quat b, const slerp_pace *pace)
{
    return follow_arc(a, b, measure_arc(a, b), pace);
}

#endif
