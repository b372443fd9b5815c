/* Eight floats, so that a kernel is written once and data has one layout everywhere. A file that defines
 * TRP_WIDE_AVX2 first gets one AVX2 register, and any other gets two quads. No operation is an estimate. */
#ifndef TRP_BASE_SIMD8_H
#define TRP_BASE_SIMD8_H

#include "base/simd4.h"

#ifdef TRP_WIDE_AVX2

typedef __m256 trp_wf;

#define trp_wf_load _mm256_loadu_ps
#define trp_wf_store _mm256_storeu_ps
#define trp_wf_splat _mm256_set1_ps
#define trp_wf_add _mm256_add_ps
#define trp_wf_sub _mm256_sub_ps
#define trp_wf_mul _mm256_mul_ps
#define trp_wf_div _mm256_div_ps
#define trp_wf_sqrt _mm256_sqrt_ps
#define trp_wf_and _mm256_and_ps
#define trp_wf_xor _mm256_xor_ps
#ifdef TRP_WIDE_EXACT
#define trp_wf_madd(a, b, c) _mm256_add_ps(_mm256_mul_ps(a, b), c)
#define trp_wf_nmadd(a, b, c) _mm256_sub_ps(c, _mm256_mul_ps(a, b))
#else
#define trp_wf_madd _mm256_fmadd_ps
#define trp_wf_nmadd _mm256_fnmadd_ps
#endif
#define trp_wf_differs(a, b) _mm256_cmp_ps(a, b, _CMP_NEQ_UQ)
#define trp_wf_low _mm256_castps256_ps128
#define trp_wf_high(a) _mm256_extractf128_ps(a, 1)
#define trp_wf_join(low, high) _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1)
#define trp_wf_spread(a, lane) _mm256_shuffle_ps(a, a, 0x55 * (lane))
#define trp_wf_with_last(a, b) _mm256_blend_ps(a, b, 0x88)

TRP_VECTOR bool trp_wf_any(trp_wf mask)
{
    return _mm256_movemask_ps(mask) != 0;
}

/* Transposes the four low halves, and the four high halves. */
TRP_VECTOR void trp_wf_transpose_halves(trp_wf rows[4])
{
    const trp_wf a = _mm256_shuffle_ps(rows[0], rows[1], 0x44), b = _mm256_shuffle_ps(rows[2], rows[3], 0x44);
    const trp_wf c = _mm256_shuffle_ps(rows[0], rows[1], 0xEE), d = _mm256_shuffle_ps(rows[2], rows[3], 0xEE);
    rows[0] = _mm256_shuffle_ps(a, b, 0x88);
    rows[1] = _mm256_shuffle_ps(a, b, 0xDD);
    rows[2] = _mm256_shuffle_ps(c, d, 0x88);
    rows[3] = _mm256_shuffle_ps(c, d, 0xDD);
}

/* Writes 24 floats, x y z x y z and so on, at any alignment. */
TRP_VECTOR void trp_wf_store_triples(void *to, const trp_wf components[3])
{
    const trp_wf xy = _mm256_shuffle_ps(components[0], components[1], _MM_SHUFFLE(2, 0, 2, 0));
    const trp_wf yz = _mm256_shuffle_ps(components[1], components[2], _MM_SHUFFLE(3, 1, 3, 1));
    const trp_wf zx = _mm256_shuffle_ps(components[2], components[0], _MM_SHUFFLE(3, 1, 2, 0));
    const trp_wf parts[3] = {_mm256_shuffle_ps(xy, zx, _MM_SHUFFLE(2, 0, 2, 0)),
                             _mm256_shuffle_ps(yz, xy, _MM_SHUFFLE(3, 1, 2, 0)),
                             _mm256_shuffle_ps(zx, yz, _MM_SHUFFLE(3, 1, 3, 1))};
    TRP_UNROLLED
    for (size_t i = 0; i < 6; i++)
        trp_quad_store_four((uint8_t *)to + i * sizeof(trp_quad),
                            i < 3 ? trp_wf_low(parts[i % 3]) : trp_wf_high(parts[i % 3]));
}

/* trp_quad_unpack for each half. Unless they are `apart`, both read from `low`, which is quicker. */
TRP_VECTOR trp_wf trp_wf_unpack(const uint8_t *low, const uint8_t *high, bool apart, const uint32_t picks[8])
{
    const __m256i masks = _mm256_loadu_si256((const void *)picks);
    const __m256i top_bytes = _mm256_setr_epi32(0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F, 0x03030303, 0x07070707,
                                                0x0B0B0B0B, 0x0F0F0F0F);
    const __m256i three_then_zero = _mm256_set1_epi32(INT32_MIN | 0x020100);
    const __m256i shuffle = _mm256_add_epi8(_mm256_shuffle_epi8(masks, top_bytes), three_then_zero);
    __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)low));
    if (apart)
        both = _mm256_inserti128_si256(both, _mm_loadu_si128((const void *)high), 1);
    return _mm256_cvtepi32_ps(_mm256_and_si256(_mm256_shuffle_epi8(both, shuffle), masks));
}

TRP_VECTOR trp_wf trp_wf_load_upper_halves(const uint16_t halves[8])
{
    const __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)halves));
    const __m256i shuffle = _mm256_setr_epi32(0x01008080, 0x03028080, 0x05048080, 0x07068080, 0x09088080, 0x0B0A8080,
                                              0x0D0C8080, 0x0F0E8080);
    return _mm256_castsi256_ps(_mm256_shuffle_epi8(both, shuffle));
}

TRP_VECTOR trp_wf trp_wf_bytes_equal(const uint8_t bytes[8], uint8_t value)
{
    const __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(lanes, _mm256_set1_epi32(value)));
}

#define trp_wf_select(mask, a, b) _mm256_blendv_ps(b, a, mask)

TRP_VECTOR trp_wf trp_wf_pick(const float *values, const int8_t places[8], trp_wf others)
{
    const __m256i indices = _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)places));
    /* This load is never folded into the permutation, which on AMD's processors is slower from memory. */
    const trp_wf loaded = _mm256_castsi256_ps(_mm256_lddqu_si256((const void *)values));
    return trp_wf_select(_mm256_castsi256_ps(indices), others, _mm256_permutevar8x32_ps(loaded, indices));
}

#else

typedef struct trp_wf {
    trp_quad low, high;
} trp_wf;

#define TRP_WF_BY_HALVES(name)                                                           \
    TRP_VECTOR trp_wf trp_wf_##name(trp_wf a, trp_wf b)                                  \
    {                                                                                    \
        return (trp_wf){trp_quad_##name(a.low, b.low), trp_quad_##name(a.high, b.high)}; \
    }
TRP_WF_BY_HALVES(add)
TRP_WF_BY_HALVES(sub)
TRP_WF_BY_HALVES(mul)
TRP_WF_BY_HALVES(div)
TRP_WF_BY_HALVES(and)
TRP_WF_BY_HALVES(xor)
TRP_WF_BY_HALVES(differs)
TRP_WF_BY_HALVES(with_last)

TRP_VECTOR trp_wf trp_wf_load(const float *from)
{
    return (trp_wf){trp_quad_load(from), trp_quad_load(from + 4)};
}

TRP_VECTOR void trp_wf_store(float *to, trp_wf a)
{
    trp_quad_store(to, a.low);
    trp_quad_store(to + 4, a.high);
}

TRP_VECTOR trp_wf trp_wf_splat(float value)
{
    return (trp_wf){trp_quad_splat(value), trp_quad_splat(value)};
}

TRP_VECTOR trp_wf trp_wf_sqrt(trp_wf a)
{
    return (trp_wf){trp_quad_sqrt(a.low), trp_quad_sqrt(a.high)};
}

TRP_VECTOR trp_wf trp_wf_madd(trp_wf a, trp_wf b, trp_wf c)
{
    return (trp_wf){trp_quad_madd(a.low, b.low, c.low), trp_quad_madd(a.high, b.high, c.high)};
}

TRP_VECTOR trp_wf trp_wf_nmadd(trp_wf a, trp_wf b, trp_wf c)
{
    return (trp_wf){trp_quad_nmadd(a.low, b.low, c.low), trp_quad_nmadd(a.high, b.high, c.high)};
}

TRP_VECTOR trp_quad trp_wf_low(trp_wf a)
{
    return a.low;
}

TRP_VECTOR trp_quad trp_wf_high(trp_wf a)
{
    return a.high;
}

TRP_VECTOR trp_wf trp_wf_join(trp_quad low, trp_quad high)
{
    return (trp_wf){low, high};
}

/* This works on each half by itself. */
#define trp_wf_spread(a, lane) trp_wf_join(trp_quad_spread((a).low, lane), trp_quad_spread((a).high, lane))

TRP_VECTOR bool trp_wf_any(trp_wf mask)
{
    return trp_quad_any(mask.low) || trp_quad_any(mask.high);
}

TRP_VECTOR void trp_wf_transpose_halves(trp_wf rows[4])
{
    trp_quad lows[4] = {rows[0].low, rows[1].low, rows[2].low, rows[3].low};
    trp_quad highs[4] = {rows[0].high, rows[1].high, rows[2].high, rows[3].high};
    trp_quad_transpose(lows);
    trp_quad_transpose(highs);
    TRP_UNROLLED
    for (uint32_t i = 0; i < 4; i++)
        rows[i] = (trp_wf){lows[i], highs[i]};
}

/* Each fourth float spills on to the next triple, which is written afterwards. */
TRP_VECTOR void trp_wf_store_triples(void *to, const trp_wf components[3])
{
    trp_wf pairs[4] = {components[0], components[1], components[2], components[2]};
    trp_wf_transpose_halves(pairs);
    TRP_UNROLLED
    for (size_t i = 0; i < 7; i++)
        trp_quad_store_four((uint8_t *)to + i * sizeof(float[3]), i < 4 ? pairs[i % 4].low : pairs[i % 4].high);
    trp_quad_store_three((uint8_t *)to + 7 * sizeof(float[3]), pairs[3].high);
}

TRP_VECTOR trp_wf trp_wf_unpack(const uint8_t *low, const uint8_t *high, bool apart, const uint32_t picks[8])
{
    return (trp_wf){trp_quad_unpack(low, picks), trp_quad_unpack(apart ? high : low, picks + 4)};
}

TRP_VECTOR trp_wf trp_wf_load_upper_halves(const uint16_t halves[8])
{
    return (trp_wf){trp_quad_load_upper_halves(halves), trp_quad_load_upper_halves(halves + 4)};
}

TRP_VECTOR trp_wf trp_wf_bytes_equal(const uint8_t bytes[8], uint8_t value)
{
    return (trp_wf){trp_quad_bytes_equal(bytes, value), trp_quad_bytes_equal(bytes + 4, value)};
}

TRP_VECTOR trp_wf trp_wf_select(trp_wf mask, trp_wf a, trp_wf b)
{
    return (trp_wf){trp_quad_select(mask.low, a.low, b.low), trp_quad_select(mask.high, a.high, b.high)};
}

TRP_VECTOR trp_wf trp_wf_pick(const float *values, const int8_t places[8], trp_wf others)
{
    return (trp_wf){trp_quad_pick(values, places, others.low), trp_quad_pick(values, places + 4, others.high)};
}

#endif

TRP_VECTOR trp_wf trp_wf_load_halves(const float low[4], const float high[4])
{
    return trp_wf_join(trp_quad_load(low), trp_quad_load(high));
}

/* Two products, so that t = 1 lands exactly on b. */
TRP_VECTOR trp_wf trp_wf_lerp(trp_wf a, trp_wf b, trp_wf t)
{
    return trp_wf_madd(b, t, trp_wf_nmadd(a, t, a));
}

TRP_VECTOR trp_wf trp_wf_negate(trp_wf a)
{
    return trp_wf_xor(a, trp_wf_splat(-0.0F));
}

/* Only the sign bit: xor with it negates where a is negative. */
TRP_VECTOR trp_wf trp_wf_sign(trp_wf a)
{
    return trp_wf_and(a, trp_wf_splat(-0.0F));
}

/* The root and the division are both slow, and this way neither waits for the other. */
TRP_VECTOR trp_wf trp_wf_inverse_sqrt(trp_wf a)
{
    return trp_wf_mul(trp_wf_sqrt(a), trp_wf_div(trp_wf_splat(1), a));
}

#endif
