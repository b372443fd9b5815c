/* Four floats in one register, for SSE2, NEON and SIMD128. Intrinsics are only in simd*.h and streaming_copy.h.
 * A file that defines TRP_WIDE_PLAIN first gets plain C, and with TRP_WIDE_EXACT no multiply-add is fused.
 * Nothing needs alignment. A mask has every bit of a lane set, or none. */
#ifndef TRP_BASE_SIMD4_H
#define TRP_BASE_SIMD4_H

#include <string.h>

#include "base/compiler.h"

#ifdef TRP_WIDE_PLAIN
#define TRP_VECTOR static inline /* forcing it would make far more code */
#else
#define TRP_VECTOR static TRP_FORCE_INLINE
#endif

#if defined(TRP_WIDE_PLAIN)

#include "base/simd4_plain.h"

#elif TRP_HAS_SSE2

#ifdef TRP_WIDE_AVX2
#include <immintrin.h>
#else
#include <emmintrin.h>
#endif

typedef __m128 trp_quad;

#define trp_quad_load _mm_loadu_ps
#define trp_quad_store _mm_storeu_ps
#define trp_quad_splat _mm_set1_ps
#define trp_quad_add _mm_add_ps
#define trp_quad_sub _mm_sub_ps
#define trp_quad_mul _mm_mul_ps
#define trp_quad_div _mm_div_ps
#define trp_quad_sqrt _mm_sqrt_ps
#define trp_quad_and _mm_and_ps
#define trp_quad_xor _mm_xor_ps
#define trp_quad_differs _mm_cmpneq_ps
#define trp_quad_spread(a, lane) _mm_shuffle_ps(a, a, 0x55 * (lane))

TRP_VECTOR bool trp_quad_any(trp_quad mask)
{
    return _mm_movemask_ps(mask) != 0;
}

/* (a[0], a[1], a[2], b[3]) */
TRP_VECTOR trp_quad trp_quad_with_last(trp_quad a, trp_quad b)
{
    const trp_quad last = _mm_castsi128_ps(_mm_setr_epi32(0, 0, 0, -1));
    return _mm_or_ps(_mm_andnot_ps(last, a), _mm_and_ps(last, b));
}

TRP_VECTOR void trp_quad_transpose(trp_quad rows[4])
{
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

TRP_VECTOR void trp_quad_store_three(void *to, trp_quad a)
{
    const float third = _mm_cvtss_f32(_mm_movehl_ps(a, a));
    _mm_storel_epi64(to, _mm_castps_si128(a));
    memcpy((uint8_t *)to + 2 * sizeof third, &third, sizeof third);
}

/* Lane i is the little-endian integer at bytes + (picks[i] >> 24), masked by the rest of picks[i]. 16 bytes must be
 * readable. SSE2 has no byte shuffle, so it loads whole words. */
TRP_VECTOR trp_quad trp_quad_unpack(const uint8_t *bytes, const uint32_t picks[4])
{
    int32_t words[4];
    TRP_UNROLLED
    for (uint32_t i = 0; i < 4; i++)
        memcpy(&words[i], bytes + (picks[i] >> 24), sizeof words[i]);
    const __m128i masks = _mm_and_si128(_mm_loadu_si128((const void *)picks), _mm_set1_epi32(0xFFFFFF));
    return _mm_cvtepi32_ps(_mm_and_si128(_mm_setr_epi32(words[0], words[1], words[2], words[3]), masks));
}

/* Four floats of which only the upper 16 bits are given. */
TRP_VECTOR trp_quad trp_quad_load_upper_halves(const uint16_t halves[4])
{
    return _mm_castsi128_ps(_mm_unpacklo_epi16(_mm_setzero_si128(), _mm_loadl_epi64((const void *)halves)));
}

/* The mask of the lanes whose byte has that value. */
TRP_VECTOR trp_quad trp_quad_bytes_equal(const uint8_t bytes[4], uint8_t value)
{
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    const __m128i pairs = _mm_unpacklo_epi8(_mm_cvtsi32_si128(word), _mm_cvtsi32_si128(word));
    return _mm_castsi128_ps(_mm_cmpeq_epi8(_mm_unpacklo_epi16(pairs, pairs), _mm_set1_epi8((char)value)));
}

TRP_VECTOR trp_quad trp_quad_select(trp_quad mask, trp_quad a, trp_quad b)
{
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

/* Lane i is values[places[i]], or that of `others` where the place is -1. values[-1] to [7] must be readable. */
TRP_VECTOR trp_quad trp_quad_pick(const float *values, const int8_t places[4], trp_quad others)
{
    return trp_quad_select(trp_quad_bytes_equal((const uint8_t *)places, 0xFF), others,
                           _mm_setr_ps(values[places[0]], values[places[1]], values[places[2]], values[places[3]]));
}

#elif TRP_HAS_NEON

#include <arm_neon.h>

typedef float32x4_t trp_quad;

#define trp_quad_load vld1q_f32
#define trp_quad_store vst1q_f32
#define trp_quad_splat vdupq_n_f32
#define trp_quad_add vaddq_f32
#define trp_quad_sub vsubq_f32
#define trp_quad_mul vmulq_f32
#define trp_quad_div vdivq_f32
#define trp_quad_sqrt vsqrtq_f32
#define trp_quad_and(a, b) vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define trp_quad_xor(a, b) vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define trp_quad_differs(a, b) vreinterpretq_f32_u32(vmvnq_u32(vceqq_f32(a, b)))
#define trp_quad_spread vdupq_laneq_f32

TRP_VECTOR bool trp_quad_any(trp_quad mask)
{
    return vmaxvq_u32(vreinterpretq_u32_f32(mask)) != 0;
}

TRP_VECTOR trp_quad trp_quad_with_last(trp_quad a, trp_quad b)
{
    return vcopyq_laneq_f32(a, 3, b, 3);
}

TRP_VECTOR void trp_quad_transpose(trp_quad rows[4])
{
    const float32x4x2_t even = vzipq_f32(rows[0], rows[2]), odd = vzipq_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(even.val[0], odd.val[0]);
    rows[1] = vzip2q_f32(even.val[0], odd.val[0]);
    rows[2] = vzip1q_f32(even.val[1], odd.val[1]);
    rows[3] = vzip2q_f32(even.val[1], odd.val[1]);
}

TRP_VECTOR void trp_quad_store_three(void *to, trp_quad a)
{
    const float third = vgetq_lane_f32(a, 2);
    vst1_u8(to, vreinterpret_u8_f32(vget_low_f32(a)));
    memcpy((uint8_t *)to + 2 * sizeof third, &third, sizeof third);
}

TRP_VECTOR trp_quad trp_quad_unpack(const uint8_t *bytes, const uint32_t picks[4])
{
    const uint32x4_t masks = vld1q_u32(picks);
    const uint32x4_t shuffle = vmlaq_n_u32(vdupq_n_u32(0xFF020100), vshrq_n_u32(masks, 24), 0x010101);
    const uint8x16_t words = vqtbl1q_u8(vld1q_u8(bytes), vreinterpretq_u8_u32(shuffle));
    return vcvtq_f32_u32(vandq_u32(vreinterpretq_u32_u8(words), masks));
}

TRP_VECTOR trp_quad trp_quad_load_upper_halves(const uint16_t halves[4])
{
    return vreinterpretq_f32_u32(vshll_n_u16(vld1_u16(halves), 16));
}

TRP_VECTOR trp_quad trp_quad_bytes_equal(const uint8_t bytes[4], uint8_t value)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return vreinterpretq_f32_u32(vceqq_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(word)))), vdupq_n_u32(value)));
}

#define trp_quad_select(mask, a, b) vbslq_f32(vreinterpretq_u32_f32(mask), a, b)

/* A place of -1 becomes bytes beyond the table's 32, which leave `others` as it is. */
TRP_VECTOR trp_quad trp_quad_pick(const float *values, const int8_t places[4], trp_quad others)
{
    uint32_t word;
    memcpy(&word, places, sizeof word);
    const uint16x4_t shorts = vget_low_u16(vmovl_u8(vcreate_u8(word & 0x0F0F0F0F)));
    const uint32x4_t shuffle = vmlaq_n_u32(vdupq_n_u32(0x03020100), vmovl_u16(shorts), 0x04040404);
    const uint8x16x2_t table = {{vreinterpretq_u8_f32(vld1q_f32(values)), vreinterpretq_u8_f32(vld1q_f32(values + 4))}};
    return vreinterpretq_f32_u8(vqtbx2q_u8(vreinterpretq_u8_f32(others), table, vreinterpretq_u8_u32(shuffle)));
}

#elif TRP_HAS_SIMD128

#include "base/simd4_wasm.h"

#else
#error "This processor has no vector kernel."
#endif

/* a * b + c and c - a * b, rounded once where the processor can. */
#if defined(TRP_WIDE_AVX2) && !defined(TRP_WIDE_EXACT)
#define trp_quad_madd _mm_fmadd_ps
#define trp_quad_nmadd _mm_fnmadd_ps
#elif TRP_HAS_NEON && !defined(TRP_WIDE_EXACT)
#define trp_quad_madd(a, b, c) vfmaq_f32(c, a, b)
#define trp_quad_nmadd(a, b, c) vfmsq_f32(c, a, b)
#else
#define trp_quad_madd(a, b, c) trp_quad_add(trp_quad_mul(a, b), c)
#define trp_quad_nmadd(a, b, c) trp_quad_sub(c, trp_quad_mul(a, b))
#endif

/* To an address of any alignment. */
TRP_VECTOR void trp_quad_store_four(void *to, trp_quad a)
{
    memcpy(to, &a, sizeof a);
}

#endif
