/* Times the swordsman example's whole frame, but for its physics. */
#ifndef BENCH_HERO_H
#define BENCH_HERO_H

#include <troupe/base.h>

/* The mean frame of the scripted bout. */
trp_status measure_hero(double *us_per_frame, trp_error *err);

#endif
