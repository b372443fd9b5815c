/* Filling in a trp_error. */
#ifndef TRP_BASE_ERROR_H
#define TRP_BASE_ERROR_H

#include "base/compiler.h"

/* Messages may quote a file's own text: control characters and broken UTF-8 in them become '?'. err may be NULL. */
TRP_PRIVATE_API void trp_error_set(trp_error *err, trp_status status, uint64_t byte_offset, const char *format, ...)
    TRP_PRINTF(4, 5);

/* Puts "context: " before the message. */
TRP_PRIVATE_API void trp_error_prefix(trp_error *err, const char *format, ...) TRP_PRINTF(2, 3);

/* These yield the status. They are macros so that the compiler and the analyser can see that it is not TRP_OK. */
#define TRP_FAIL_AT(err, status, byte_offset, ...) (trp_error_set(err, status, byte_offset, __VA_ARGS__), (status))
#define TRP_FAIL(err, status, ...) TRP_FAIL_AT(err, status, UINT64_MAX, __VA_ARGS__)
#define TRP_FAIL_MEMORY(err) TRP_FAIL(err, TRP_ERR_MEMORY, "out of memory")

/* Returns from the calling function if the call fails. */
#define TRP_TRY(call)                    \
    do {                                 \
        const trp_status tried = (call); \
        if (tried != TRP_OK)             \
            return tried;                \
    } while (0)

#endif
