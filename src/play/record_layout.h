/* A character's playback state, as the CPU and the shaders both read it: for each layer, a trp_layer_record followed
 * by the animator's fixed number of trp_slot_records.
 *
 * It holds anchors, not running values. With elapsed = now - anchor, in ticks and never negative:
 *
 *   ramp(a, b, rate) = b if rate is 0 or elapsed * rate >= 1, else lerp(a, b, elapsed * rate)
 *   slot weight      = ramp(weight_from, weight_to, fade_rate)
 *   layer weight     = ramp(weight_from, weight_to, weight_rate) * min(1, the sum of its slots' weights)
 *   position         = position + floor(elapsed * rate / 2^32), in 2^-32 cycles, wrapping in 64 bits
 *   phase            = loop: the position's low word >> 1. clamp: the position, held to [0, 2^32], >> 1.
 *                      ping-pong: as loop in even cycles, and TRP_PHASE_END minus that in odd ones.
 *
 * So a character that nobody touches costs nothing, and any call moves the anchor of its layer to the present.
 * Feeds (troupe/buffers.h) hand these bytes to other renderers, so a change needs a new layout number. */
#ifndef TRP_PLAY_RECORD_LAYOUT_H
#define TRP_PLAY_RECORD_LAYOUT_H

#include <troupe/base.h>

enum {
    TRP_REFERENCE_OWN_CLIP = 0xFFFE,
    TRP_REFERENCE_REST = 0xFFFF
};

enum {
    TRP_LAYER_BLEND_BITS = 0x03, /* a trp_blend */
    TRP_LAYER_INACTIVE = 0x80    /* in every layer: the character is inactive or removed, and is not drawn */
};

enum {
    /* The phase p counts strides. With n footfalls and i = floor(p * n), the clip is sampled at the fraction
     * p * n - i of the way forward from footfall i to footfall (i + 1) % n, wrapping at the clip's end. */
    TRP_SLOT_BY_FOOTFALLS = 0x01,
    /* Evaluators ignore these two. */
    TRP_SLOT_CURRENT = 0x02, /* part of what the layer was last told to play */
    TRP_SLOT_STANDS_IN =
        0x04 /* it led, and keeps the beat and fires its events while a play in step waits for a slot */
};

typedef struct trp_layer_record {
    trp_ticks anchor;
    float fade_rate; /* per tick */
    float weight_rate;
    float weight_from, weight_to;
    uint16_t mask; /* into the animator's masks; 0 is every joint */
    uint8_t flags;
    uint8_t slot_count;      /* slots in use, oldest first */
    uint16_t reference_clip; /* for additive layers: a clip, or a TRP_REFERENCE_ marker */
    uint16_t control;        /* playback's own flags, which evaluators ignore */
} trp_layer_record;

typedef struct trp_slot_record {
    int64_t position;
    int64_t rate; /* 2^-64 cycles per tick */
    float weight_from, weight_to;
    uint16_t clip;
    uint8_t mode; /* a trp_play_mode */
    uint8_t flags;
    uint32_t reference_phase;
} trp_slot_record;

_Static_assert(sizeof(trp_layer_record) == 32 && sizeof(trp_slot_record) == 32, "the shaders read two uvec4 each");

#endif
