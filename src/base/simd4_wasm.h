/* simd4.h for WebAssembly's SIMD128. It has no fused multiply-add, so every browser gives the same bits. */
#ifndef TRP_BASE_SIMD4_WASM_H
#define TRP_BASE_SIMD4_WASM_H

#include <wasm_simd128.h>

typedef v128_t trp_quad;

#define trp_quad_load wasm_v128_load
#define trp_quad_store wasm_v128_store
#define trp_quad_splat wasm_f32x4_splat
#define trp_quad_add wasm_f32x4_add
#define trp_quad_sub wasm_f32x4_sub
#define trp_quad_mul wasm_f32x4_mul
#define trp_quad_div wasm_f32x4_div
#define trp_quad_sqrt wasm_f32x4_sqrt
#define trp_quad_and wasm_v128_and
#define trp_quad_xor wasm_v128_xor
#define trp_quad_differs wasm_f32x4_ne
#define trp_quad_any wasm_v128_any_true
#define trp_quad_spread(a, lane) wasm_i32x4_shuffle(a, a, lane, lane, lane, lane)
#define trp_quad_with_last(a, b) wasm_i32x4_shuffle(a, b, 0, 1, 2, 7)
#define trp_quad_select(mask, a, b) wasm_v128_bitselect(a, b, mask)

TRP_VECTOR void trp_quad_transpose(trp_quad rows[4])
{
    const v128_t low_01 = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
    const v128_t low_23 = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    const v128_t high_01 = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
    const v128_t high_23 = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = wasm_i64x2_shuffle(low_01, low_23, 0, 2);
    rows[1] = wasm_i64x2_shuffle(low_01, low_23, 1, 3);
    rows[2] = wasm_i64x2_shuffle(high_01, high_23, 0, 2);
    rows[3] = wasm_i64x2_shuffle(high_01, high_23, 1, 3);
}

TRP_VECTOR void trp_quad_store_three(void *to, trp_quad a)
{
    wasm_v128_store64_lane(to, a, 0);
    wasm_v128_store32_lane((uint8_t *)to + 2 * sizeof(float), a, 2);
}

TRP_VECTOR trp_quad trp_quad_unpack(const uint8_t *bytes, const uint32_t picks[4])
{
    const v128_t masks = wasm_v128_load(picks);
    const v128_t firsts = wasm_i8x16_shuffle(masks, masks, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    const v128_t shuffle = wasm_i8x16_add(firsts, wasm_u32x4_const_splat(0x80020100));
    return wasm_f32x4_convert_i32x4(wasm_v128_and(wasm_i8x16_swizzle(wasm_v128_load(bytes), shuffle), masks));
}

TRP_VECTOR trp_quad trp_quad_load_upper_halves(const uint16_t halves[4])
{
    return wasm_i32x4_shl(wasm_u32x4_load16x4(halves), 16);
}

TRP_VECTOR trp_quad trp_quad_bytes_equal(const uint8_t bytes[4], uint8_t value)
{
    const v128_t shorts = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes));
    return wasm_i32x4_eq(wasm_u32x4_extend_low_u16x8(shorts), wasm_u32x4_splat(value));
}

/* A swizzle gives 0 for a byte beyond its 16, so each half of `values` leaves the other's lanes clear. */
TRP_VECTOR trp_quad trp_quad_pick(const float *values, const int8_t places[4], trp_quad others)
{
    const v128_t word = wasm_v128_load32_zero(places);
    const v128_t spread = wasm_i8x16_shuffle(word, word, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    const v128_t twice = wasm_i8x16_add(spread, spread);
    const v128_t shuffle = wasm_v128_or(wasm_i8x16_add(twice, twice), wasm_u32x4_const_splat(0x03020100));
    const v128_t low = wasm_i8x16_swizzle(wasm_v128_load(values), shuffle);
    const v128_t high = wasm_i8x16_swizzle(wasm_v128_load(values + 4), wasm_i8x16_sub(shuffle, wasm_i8x16_splat(16)));
    return trp_quad_select(wasm_i8x16_eq(spread, wasm_i8x16_splat(-1)), others, wasm_v128_or(low, high));
}

#endif
