/* Wall-clock timing on a machine that may be busy. */
#ifndef OUTPUT_TIMING_H
#define OUTPUT_TIMING_H

#include <stddef.h>

double seconds_now(void);

/* These sort the values, of which there is at least one. A percentile is the least that so many in 100 do not exceed.
 */
double percentile(double *values, size_t count, size_t percent);
double median(double *values, size_t count);

#endif
