/* Poses for many characters at once on the CPU, on as many threads as you like. This is the fastest way to a palette
 * even for one character; pose.h is for a pose that you want to read or change first. */
#ifndef TROUPE_BATCH_H
#define TROUPE_BATCH_H

#include <troupe/pose.h>

/* Threads for a game that has no job system. */
typedef struct trp_thread_pool trp_thread_pool;

typedef struct trp_thread_pool_desc {
    uint32_t struct_size;
    uint32_t thread_count; /* counting the caller's; 0: one per processor */
    const trp_allocator *allocator;
} trp_thread_pool_desc;

/* The caller destroys *pool. Errors: TRP_ERR_MEMORY, or TRP_ERR_LIMIT if the system refuses a thread. */
TRP_API trp_status trp_thread_pool_create(const trp_thread_pool_desc *desc, trp_thread_pool **pool, trp_error *err);
TRP_API void trp_thread_pool_destroy(trp_thread_pool *pool);

/* Valid until the pool is destroyed. Any number of batches may share it, on any threads. */
TRP_API const trp_scheduler *trp_thread_pool_scheduler(const trp_thread_pool *pool);

/* Working memory for posing one asset's characters. It keeps nothing about any of them. */
typedef struct trp_batch trp_batch;

typedef uint32_t trp_matrices;
enum {
    TRP_MATRICES_PALETTE = 0, /* palette_count for each character, for skinning */
    TRP_MATRICES_MODEL = 1    /* joint_count, in model space, as for hit tests */
};

typedef struct trp_batch_desc {
    uint32_t struct_size;
    trp_kernel kernel;
    trp_matrices matrices;
    /* A level of detail; 0: none. Besides roots, only this many joints are animated: those that swing the most skin.
     * The others, such as fingers, follow their parents in the rest pose. Every matrix is still written. */
    uint32_t joint_limit;
    const trp_scheduler *scheduler; /* copied; NULL: the calling thread does all the work */
    const trp_allocator *allocator;
} trp_batch_desc;

/* The asset must outlive *batch, which the caller destroys. Nothing allocates after this. To split the work yourself,
 * give each of your threads a batch of its own and a range of characters.
 * Errors: TRP_ERR_MEMORY, or TRP_ERR_UNSUPPORTED if this processor lacks the kernel. */
TRP_API trp_status trp_batch_create(const trp_asset *asset, const trp_batch_desc *desc, trp_batch **batch,
                                    trp_error *err);
TRP_API void trp_batch_destroy(trp_batch *batch);

typedef struct trp_range_desc {
    uint32_t struct_size;
    uint32_t first; /* the characters from first to first + count - 1 */
    uint32_t count; /* 0 poses none */
    uint32_t reserved;
    const uint32_t *characters; /* or these `count` of them, if this is not NULL; first must then be 0 */
    trp_mat34 *matrices;        /* each character's in turn, from the start of the array */
    float *morph_weights;       /* likewise, morph_count each; may be NULL */
} trp_range_desc;

/* Writes the poses that characters have now; a removed one gives the rest pose. The animator must be of the same
 * asset. For one kernel, a character gets the same bits on any number of threads and in any range. */
TRP_API trp_status trp_batch_evaluate(trp_batch *batch, const trp_animator *animator, const trp_range_desc *range,
                                      trp_error *err);

#endif
