/* What the evaluator's tests share. */
#ifndef TESTS_POSE_SCENE_H
#define TESTS_POSE_SCENE_H

#include <troupe/batch.h>

#include "support/random_asset.h"
#include "support/test.h"

/* Runs a statement for each kernel that this processor has, from `first` up, and then for each in exact mode. */
#define FOR_EACH_KERNEL(kernel, first)                                             \
    for (trp_kernel kernel = (first); (kernel) < 2 * TRP_KERNEL_EXACT; (kernel)++) \
        if ((kernel) != TRP_KERNEL_EXACT && trp_kernel_name(kernel))

/* Random characters in the middle of random fades, on three layers of every kind. */
typedef struct scene {
    trp_asset *asset;
    trp_animator *animator;
    uint32_t count;
} scene;

scene random_scene(uint64_t seed, const random_asset_desc *desc, uint32_t count);
void destroy_scene(const scene *s);

/* Every character's matrices, from one call on a new batch. The caller frees them. */
trp_mat34 *batch_matrices(const scene *s, const trp_batch_desc *desc);

trp_pose *new_pose(const trp_asset *asset, trp_kernel kernel);

void *zeroed(size_t count, size_t size);

void assert_matrices_near(const trp_mat34 *actual, const trp_mat34 *expected, size_t count, float tolerance);

#endif
