#include <math.h>

#include <troupe/base.h>

trp_ticks trp_ticks_from_seconds(double seconds)
{
    /* Leaves room to add two results without overflow. */
    const double longest = 0x1p61;
    const double ticks = seconds * (double)TRP_TICKS_PER_SECOND;
    return isnan(ticks) ? 0 : (trp_ticks)llround(fmax(-longest, fmin(ticks, longest)));
}
