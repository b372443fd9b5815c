/* What to pose, with the clock already read: the one thing that passes from playback to the evaluators.
 *
 * The pose starts as the rest pose, and each layer is laid over it in turn. With mix() as lerp and short-way slerp:
 *
 *   layer pose  p = the first sample; then for each further one, p = mix(p, sample, sample.mix).
 *   w           = the layer's weight * mask[joint], or mask[trp_morph_column] for a morph.
 *   override    pose = mix(pose, p, w).
 *   additive    r is blended like p, from each sample's reference. Then rotation = rotation * slerp(1, r^-1 * p, w);
 *               translations and morphs gain w * (p - r); scale is multiplied by lerp(1, p / r, w), or by 1 if r is 0.
 *   mesh space  like override, but for rotations: each joint's product of rotations from the root down is taken in
 *               pose and in p, those two are mixed by w, and the results are made relative to their parents again. */
#ifndef TRP_ASSET_RECIPE_H
#define TRP_ASSET_RECIPE_H

#include <troupe/animator.h>

#include "asset/asset.h"

/* A mask has a weight for each joint and then for each morph, both padded with zeros to whole groups. */
static inline uint32_t trp_morph_column(const trp_asset *asset, uint32_t morph)
{
    return TRP_MAX(trp_group_count(asset->info.joint_count), 1) * TRP_GROUP_LANES + morph;
}

typedef struct trp_recipe_sample {
    const trp_clip *clip;
    const trp_clip *reference; /* additive layers only; NULL: the rest pose */
    trp_phase phase;
    trp_phase reference_phase;
    float mix; /* its weight over the sum of its own and all before it */
} trp_recipe_sample;

typedef struct trp_recipe_layer {
    const float *mask; /* NULL: all 1 */
    float weight;      /* above 0, and at most 1 */
    trp_blend blend;
    uint32_t sample_count; /* at least 1 */
    trp_recipe_sample samples[TRP_MAX_SLOTS];
} trp_recipe_layer;

typedef struct trp_recipe {
    uint32_t layer_count;
    trp_recipe_layer layers[TRP_MAX_LAYERS];
} trp_recipe;

/* When an inertial cut's ease is this far done: how much is left of the way that its gap would have gone at its first
 * speed, and of the gap itself. */
static inline float trp_gap_speed_left(float done)
{
    const float left = 1 - done;
    return left * left * left * left;
}

static inline float trp_gap_left(float done)
{
    return trp_gap_speed_left(done) * (1 + 4 * done);
}

#endif
