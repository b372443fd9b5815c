/* Wall-clock timing on a machine that may be busy. */
#ifndef OUTPUT_TIMING_H
#define OUTPUT_TIMING_H

#include <stddef.h>

double seconds_now(void);

/* Sorts the values, of which there is at least one. */
double median(double *values, size_t count);

#endif
