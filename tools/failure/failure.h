/* Filling in a trp_error, for programs, which may not use the library's own means. */
#ifndef TOOLS_FAILURE_H
#define TOOLS_FAILURE_H

#include <stdarg.h>

#include <troupe/base.h>

#ifdef __GNUC__
#define TOOL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define TOOL_PRINTF(format_at)
#endif

/* The bytes of the first character. 0 if that is a control code, is not UTF-8, or is the text's end. */
size_t printable_length(const char *text);

/* vsnprintf that cuts between characters, and turns what is not printable into '?'. */
void format_message(char *text, size_t capacity, const char *format, va_list values);

/* err may be NULL, and its own message may be among the values. */
void fill_error(trp_error *err, trp_status status, const char *format, ...) TOOL_PRINTF(3);

/* Yields the status. It is a macro so that the analyser can see that this is not TRP_OK. */
#define fail_with(err, status, ...) (fill_error(err, status, __VA_ARGS__), (status))

/* For a program's own allocations. */
static inline trp_status out_of_memory(trp_error *err)
{
    return fail_with(err, TRP_ERR_MEMORY, "out of memory");
}

#endif
