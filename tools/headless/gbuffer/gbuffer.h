/* A deferred renderer's first pass, for the benchmark and the tests: one draw that fills several targets from a crowd's
 * surfaces. */
#ifndef HEADLESS_GBUFFER_GBUFFER_H
#define HEADLESS_GBUFFER_GBUFFER_H

#include <troupe/crowd.h>

typedef struct gbuffer gbuffer;

typedef enum gbuffer_kind {
    GBUFFER_USUAL, /* as a game has it: colour, normal and material in 32 bits each, and motion as two halves */
    GBUFFER_EXACT  /* every field of a surface, as floats */
} gbuffer_kind;

/* A pixel of GBUFFER_EXACT, which is all zero where there is no surface, but for a depth of nearly 1 if its tile has
 * one. */
typedef struct gbuffer_pixel {
    float is_covered, character, mesh, depth;
    trp_vec3 position;
    float motion_x;
    trp_vec3 previous_position;
    float motion_y;
    trp_vec3 normal;
    float gloss;
    trp_vec3 base_color;
    float u;
    trp_vec3 specular;
    float v;
    trp_vec3 emissive;
    float facing; /* the dot product of normal and to_eye */
    float values[4];
} gbuffer_pixel;

/* It has a float depth too. The caller destroys *made, even after a failure. err is not NULL. */
trp_status gbuffer_create(gbuffer_kind kind, uint32_t width, uint32_t height, gbuffer **made, trp_error *err);
void gbuffer_destroy(gbuffer *self);

/* Of a GBUFFER_USUAL only the depth and the motion, since lighting passes over the pixels that have no depth. */
void gbuffer_clear(const gbuffer *self);

/* From every view of the crowd's surfaces. The GPU must have finished the last fill. */
void gbuffer_fill(const gbuffer *self, trp_gpu *gpu, const trp_crowd *crowd, uint32_t view_count);

/* Waits for a GBUFFER_EXACT, and copies it in the order of gl_FragCoord. */
trp_status gbuffer_read(const gbuffer *self, gbuffer_pixel *pixels, trp_error *err);

#endif
