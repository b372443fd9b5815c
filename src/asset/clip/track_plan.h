/* The encoder's first step: whether a track moves, and in what form. */
#ifndef TRP_ASSET_CLIP_TRACK_PLAN_H
#define TRP_ASSET_CLIP_TRACK_PLAN_H

#include "asset/clip/encode.h"

typedef struct trp_track_plan {
    const trp_track_keys *track; /* NULL: it stays at rest */
    uint32_t components;
    bool moves;
    bool takes_spare_lane; /* it is constant, but is coded as a moving track whose fields have no bits */
    trp_track_form form;
    float constant[4]; /* the rest value, if it moves */
} trp_track_plan;

/* `track` may be NULL. A constant that is within the tolerance of `rest` becomes exactly that. */
trp_track_plan trp_plan_track(const trp_track_keys *track, uint32_t components, uint32_t key_count,
                              const float rest[4]);

/* Moves `value` on from the key before, or from zeros, to this one. A rotation takes the sign that is nearer. */
void trp_read_track_key(const trp_track_plan *plan, uint32_t key, float value[4]);

/* Turns a moving track's value into its fields. Gives the factor that it was scaled by. */
float trp_to_fields(const trp_track_plan *plan, float value[4]);

/* The tolerances of the fields, before that factor. */
void trp_field_tolerances(const trp_track_plan *plan, float scale, float tolerances[4]);

#endif
