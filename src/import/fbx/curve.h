/* Animation curves: one number over time. */
#ifndef TRP_IMPORT_FBX_CURVE_H
#define TRP_IMPORT_FBX_CURVE_H

#include "import/fbx/tree.h"

/* A track's key holds the value after a step. Where FBX has the value before it, the step comes this much later. */
#define FBX_STEP_DELAY_S 1e-4

typedef enum fbx_span {
    FBX_SPAN_HOLD,
    FBX_SPAN_NEXT, /* holds the next key's value; only while a curve is being read */
    FBX_SPAN_LINEAR,
    FBX_SPAN_CUBIC
} fbx_span;

typedef struct fbx_key {
    double time; /* seconds */
    float value;
    fbx_span span;               /* from here to the next key */
    float slope_in, slope_out;   /* per second */
    float weight_in, weight_out; /* the share of its span that each tangent reaches over */
} fbx_key;

typedef enum fbx_extrapolation_mode {
    FBX_EXTRAPOLATE_HOLD,
    FBX_EXTRAPOLATE_SLOPE,
    FBX_EXTRAPOLATE_REPEAT,
    FBX_EXTRAPOLATE_MIRROR,
    FBX_EXTRAPOLATE_ACCUMULATE
} fbx_extrapolation_mode;

typedef struct fbx_extrapolation {
    fbx_extrapolation_mode mode;
    double cycles; /* may be infinite */
} fbx_extrapolation;

typedef struct fbx_curve {
    fbx_key *keys; /* times never fall */
    uint32_t key_count;
    uint32_t cursor; /* the span last evaluated, which is nearly always next to the one wanted */
    float range;     /* from its lowest key to its highest */
    bool constant;
    bool evenly_keyed; /* as when it was baked, at whatever rate */
    fbx_extrapolation before, after;
} fbx_curve;

/* Reads an AnimationCurve, or a legacy take's Channel. *curve is NULL if it has no keys. */
trp_status trp_fbx_read_curve(const fbx_tree *tree, const fbx_record *record, double ticks_per_second,
                              fbx_curve **curve);

float trp_fbx_evaluate_curve(fbx_curve *curve, double time);

static inline bool fbx_extrapolation_cycles(fbx_extrapolation extrapolation)
{
    return extrapolation.mode >= FBX_EXTRAPOLATE_REPEAT;
}

#endif
