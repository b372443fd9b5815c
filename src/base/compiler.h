/* The few things that compilers spell differently. */
#ifndef TRP_BASE_COMPILER_H
#define TRP_BASE_COMPILER_H

#include <troupe/base.h>

/* Exported for Troupe's other libraries of the same version, and no part of the public interface. */
#define TRP_PRIVATE_API TRP_API

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__)
#define TRP_PRINTF(format_at, arguments_at) __attribute__((format(gnu_printf, format_at, arguments_at)))
#else
#define TRP_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#endif
#define TRP_FORCE_INLINE inline __attribute__((always_inline))
#define TRP_PREFETCH(address) __builtin_prefetch(address)
#else
#define TRP_PRINTF(format_at, arguments_at)
#define TRP_FORCE_INLINE __forceinline
#define TRP_PREFETCH(address) ((void)(address))
#endif

#define TRP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TRP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TRP_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
