/* A project's mask as a weight for each row of the joint tree, which is what gets painted. */
#ifndef VIEWER_EDITOR_MASK_WEIGHTS_H
#define VIEWER_EDITOR_MASK_WEIGHTS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "tree.h"
#include "viewer/settings.h"

void read_mask_weights(const file_settings *file, const json_t *mask, float *weights);

/* Gives a row, or with `branch` all from it down, a weight. The mask is then stated again in the fewest subtrees,
 * exclusions and single weights. `weights` are the mask's, and are brought up to date. */
void paint_mask(const file_settings *file, json_t *mask, float *weights, uint32_t row, bool branch, float weight);

#ifdef __cplusplus
}
#endif

#endif
