/* Poses on the CPU. */
#ifndef TROUPE_POSE_H
#define TROUPE_POSE_H

#include <troupe/animator.h>

/* One character's joints and morph weights, to be read, changed and turned into a palette. */
typedef struct trp_pose trp_pose;

typedef uint32_t trp_kernel;
enum {
    TRP_KERNEL_FASTEST = 0,
    TRP_KERNEL_REFERENCE = 1, /* plain scalar code, which the others are tested against */
    TRP_KERNEL_SSE2 = 2,
    TRP_KERNEL_AVX2 = 3,
    TRP_KERNEL_NEON = 4,
    TRP_KERNEL_SIMD128 = 5, /* WebAssembly's */
    /* Alone, or added to one of those: the same bits from every kernel, processor and compiler, and from a pose and a
     * batch alike, for lockstep games and replays. Kernels' own numbers are below it. */
    TRP_KERNEL_EXACT = 0x100
};

/* Such as "avx2", or NULL if this processor cannot run the kernel. TRP_KERNEL_FASTEST gives the name of its choice. */
TRP_API const char *trp_kernel_name(trp_kernel kernel);

typedef struct trp_pose_desc {
    uint32_t struct_size;
    trp_kernel kernel;
    const trp_allocator *allocator;
} trp_pose_desc;

/* Starts as the rest pose. The asset must outlive *pose, which the caller destroys. Nothing allocates after this.
 * Errors: TRP_ERR_UNSUPPORTED if this processor lacks the kernel. */
TRP_API trp_status trp_pose_create(const trp_asset *asset, const trp_pose_desc *desc, trp_pose **pose, trp_error *err);
TRP_API void trp_pose_destroy(trp_pose *pose);

/* Takes the pose that a character has now, with its inertial transitions and modifiers. The animator must be of the
 * same asset. If the pose last showed this character, a transition also starts from the changes that it was given. */
TRP_API trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err);

/* Takes a clip's pose at a time, which is clamped to the clip. */
TRP_API trp_status trp_pose_sample(trp_pose *pose, uint32_t clip, double time_s, trp_error *err);

typedef struct trp_blend_desc {
    uint32_t struct_size;
    trp_blend blend;
    const trp_pose *source;
    const trp_pose *reference;    /* of an additive blend; NULL: the rest pose */
    const trp_animator *animator; /* that made the mask; NULL if that is 0 */
    trp_mask mask;
    uint32_t reserved;
} trp_blend_desc;

/* Lays the source over the pose as a layer would, by a weight from 0 to 1. So 1, with nothing else set, copies it. */
TRP_API trp_status trp_pose_blend(trp_pose *pose, const trp_blend_desc *desc, float weight, trp_error *err);

/* Gives a number by which the animator plays a pose of the game's as if it were a clip of one frame: on any layer, and
 * with fades and inertial transitions to it and from it. It shows whatever the pose holds when a character is
 * evaluated. The pose must outlive the animator, which cannot then have a crowd or a feed, or move to another asset.
 * Errors: TRP_ERR_UNSUPPORTED if it has one already; TRP_ERR_LIMIT; TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add_pose(trp_animator *animator, const trp_pose *pose, uint32_t *clip, trp_error *err);

/* Gives the size of the pose's joints and morphs and of what it remembers for feet, springs and inertial transitions,
 * and writes those if they fit. The size never changes. Restoring needs a pose of the same asset.
 * Errors: TRP_ERR_TRUNCATED or _CORRUPT for damaged bytes; TRP_ERR_UNSUPPORTED for a newer Troupe's. */
TRP_API size_t trp_pose_save(const trp_pose *pose, void *bytes, size_t capacity);
TRP_API trp_status trp_pose_restore(trp_pose *pose, const void *bytes, size_t size, trp_error *err);

/* Makes the pose as it was when created: at rest, with nothing remembered. */
TRP_API void trp_pose_reset(trp_pose *pose);

/* Each joint's model-space matrix, the skinning palette and the morph weights, with as many entries as the asset's
 * info gives. They are worked out when first asked for, and stay valid until the pose changes. */
TRP_API const trp_mat34 *trp_pose_model(trp_pose *pose);
TRP_API const trp_mat34 *trp_pose_palette(trp_pose *pose);
TRP_API const float *trp_pose_morphs(const trp_pose *pose);

typedef struct trp_skin_desc {
    uint32_t struct_size;
    uint32_t mesh;
    const trp_mat34 *palette;
    const float *morph_weights; /* NULL: the rest weights */
    void *positions;            /* 3 floats per vertex; each output may be NULL */
    void *normals;              /* 3 floats */
    void *tangents;             /* 4 floats */
    uint32_t position_stride;   /* in bytes; 0: packed */
    uint32_t normal_stride;
    uint32_t tangent_stride;
    trp_kernel kernel;
} trp_skin_desc;

/* Morphs and skins a mesh into the caller's buffers, in model space. Normals and tangents come out with unit length.
 * Bytes between strided vertices are left alone, and numbers are not checked for being finite. Never allocates.
 * Errors: TRP_ERR_UNSUPPORTED if this processor lacks the kernel. */
TRP_API trp_status trp_skin(const trp_asset *asset, const trp_skin_desc *desc, trp_error *err);

#endif
