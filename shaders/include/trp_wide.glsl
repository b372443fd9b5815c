// 64-bit integers as uvec2, low word first.
#ifndef TRP_WIDE_GLSL
#define TRP_WIDE_GLSL

uvec2 trp_wide_add(uvec2 a, uvec2 b)
{
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + (low < a.x ? 1u : 0u));
}

uvec2 trp_wide_product(uint a, uint b)
{
#if __VERSION__ >= 400 && !defined(TRP_NO_EXTENDED_MULTIPLY)
    uvec2 product;
    umulExtended(a, b, product.y, product.x);
    return product;
#else
    uint first = (a >> 16u) * (b & 0xFFFFu) + (((a & 0xFFFFu) * (b & 0xFFFFu)) >> 16u);
    uint second = (a & 0xFFFFu) * (b >> 16u) + (first & 0xFFFFu);
    return uvec2(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
#endif
}

#endif
