#include "failure/failure.h"

#include <stdarg.h>
#include <stdio.h>

void fill_error(trp_error *err, trp_status status, const char *format, ...)
{
    trp_error failure = {.byte_offset = UINT64_MAX, .status = status};
    va_list values;
    va_start(values, format);
    vsnprintf(failure.message, sizeof failure.message, format, values);
    va_end(values);
    if (err)
        *err = failure;
}
