#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

enum {
    LONGEST_CONTEXT = 4200, /* a path and a few words */
    MOST_CONTEXT = 170,     /* of that is shown, so that two paths leave room for a cause */
    LEAST_CONTEXT = 60
};

void trp_error_set(trp_error *err, trp_status status, uint64_t byte_offset, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    trp_utf8_format_message(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->status = status;
    err->byte_offset = byte_offset;
}

void trp_error_prefix(trp_error *err, const char *format, ...)
{
    if (!err)
        return;
    char context[LONGEST_CONTEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    /* The cause must survive a long path, and so must the path's end, which names the file. */
    const trp_error cause = *err;
    const size_t length = strlen(context), left = sizeof err->message - strlen(cause.message);
    const size_t room = TRP_MIN(TRP_MAX(left, LEAST_CONTEXT), MOST_CONTEXT) - sizeof "...: ";
    const char *shown = context + (length > room ? length - room : 0);
    while (shown != context && trp_utf8_sequence_length(shown, strlen(shown)) == 0 && *shown != '\0')
        shown++;
    trp_error_set(err, cause.status, cause.byte_offset, "%s%s: %s", shown == context ? "" : "...", shown,
                  cause.message);
}
