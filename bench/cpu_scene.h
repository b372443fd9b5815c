/* What the CPU benchmark's characters play. */
#ifndef BENCH_CPU_SCENE_H
#define BENCH_CPU_SCENE_H

#include <troupe/animator.h>

typedef struct cpu_scene {
    const trp_asset *asset;
    uint32_t layer_clip; /* the others, if there are any, play beneath it */
    uint32_t mask_joint;
    uint32_t joint_count; /* that the palette depends on */
} cpu_scene;

/* The asset must have a palette. TRP_NONE for the clip or the joint chooses one that suits the rig. */
trp_status describe_cpu_scene(const trp_asset *asset, uint32_t layer_clip, uint32_t mask_joint, cpu_scene *scene,
                              trp_error *err);

/* The asset must have a clip. Each character has a random clip and phase. In the full pipeline it is also part of the
 * way through a fade that outlasts the benchmark, under a masked layer. The caller destroys *animator, even after a
 * failure. */
trp_status start_cpu_scene(const cpu_scene *scene, bool full, uint32_t count, trp_animator **animator, trp_error *err);

#endif
