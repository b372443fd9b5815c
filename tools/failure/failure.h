/* Filling in a trp_error, for programs, which may not use the library's own means. */
#ifndef TOOLS_FAILURE_H
#define TOOLS_FAILURE_H

#include <troupe/base.h>

#ifdef __GNUC__
#define TOOL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define TOOL_PRINTF(format_at)
#endif

/* Gives the status. err may be NULL, and its own message may be among the values. */
trp_status fail_with(trp_error *err, trp_status status, const char *format, ...) TOOL_PRINTF(3);

/* For a program's own allocations. */
static inline trp_status out_of_memory(trp_error *err)
{
    fail_with(err, TRP_ERR_MEMORY, "out of memory");
    return TRP_ERR_MEMORY;
}

#endif
