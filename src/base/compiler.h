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
#define TRP_NO_INLINE __attribute__((noinline))
#define TRP_RARELY(condition) __builtin_expect(!!(condition), 0)
#define TRP_PREFETCH(address) __builtin_prefetch(address)
#define TRP_UNROLLED _Pragma("GCC unroll 16")  /* before a short loop whose arrays should live in registers */
#define TRP_VECTORISED _Pragma("GCC unroll 1") /* before a short loop that unrolling would keep from vector code */
#else
#define TRP_PRINTF(format_at, arguments_at)
#define TRP_VECTORISED
#define TRP_FORCE_INLINE __forceinline
#define TRP_NO_INLINE __declspec(noinline)
#define TRP_RARELY(condition) (condition)
#define TRP_PREFETCH(address) ((void)(address))
#define TRP_UNROLLED
#endif

/* The address is a number because it may be past the end of an array, which does a prefetch no harm. */
#define TRP_PREFETCH_PAST(pointer, bytes) TRP_PREFETCH((const void *)((uintptr_t)(pointer) + (bytes)))

/* The vector instructions that every processor of the target has. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TRP_HAS_SSE2 1
#else
#define TRP_HAS_SSE2 0
#endif
#if (defined(__AARCH64EL__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define TRP_HAS_NEON 1
#else
#define TRP_HAS_NEON 0
#endif
#ifdef __wasm_simd128__
#define TRP_HAS_SIMD128 1
#else
#define TRP_HAS_SIMD128 0
#endif
#define TRP_HAS_VECTORS (TRP_HAS_SSE2 || TRP_HAS_NEON || TRP_HAS_SIMD128)

/* Of a word that is not 0. */
static inline uint32_t trp_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

#define TRP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TRP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TRP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TRP_ROUND_UP(value, grain) (((value) + (grain)-1) / (grain) * (grain))

#endif
