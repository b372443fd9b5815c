/* An animator plays clips on the characters of one asset: one hero or a million, on one clock. It decides what plays
 * and touches no joint. Pose its characters on the CPU (pose.h), or hand it to a crowd on the GPU (crowd.h).
 *
 * Characters are numbered from 0. Only creating, adding characters and adding shared descriptions allocate. */
#ifndef TROUPE_ANIMATOR_H
#define TROUPE_ANIMATOR_H

#include <troupe/asset.h>

typedef struct trp_animator trp_animator;

enum {
    TRP_MAX_LAYERS = 8,
    TRP_MAX_SLOTS = 8
};

typedef struct trp_animator_desc {
    uint32_t struct_size;
    uint32_t character_count; /* to start with; may be 0 */
    uint32_t layer_count;     /* 0: 2 */
    uint32_t slots_per_layer; /* clips that one layer can blend at once, from 2 up; 0: 3 */
    const trp_allocator *allocator;
} trp_animator_desc;

/* The asset must outlive *animator, which the caller destroys. Characters start active, in the rest pose. */
TRP_API trp_status trp_animator_create(const trp_asset *asset, const trp_animator_desc *desc, trp_animator **animator,
                                       trp_error *err);
TRP_API void trp_animator_destroy(trp_animator *animator);

/* Gives the number of a removed character if there is one, and otherwise the next. Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add(trp_animator *animator, uint32_t *character, trp_error *err);
TRP_API trp_status trp_animator_remove(trp_animator *animator, uint32_t character, trp_error *err);

/* One more than the highest number ever given out. */
TRP_API uint32_t trp_animator_count(const trp_animator *animator);

/* An inactive character is not drawn, and its clock waits. */
TRP_API trp_status trp_animator_set_active(trp_animator *animator, uint32_t character, bool active, trp_error *err);

/* Moves the clock on by step, which is not negative. The cost does not grow with the number of characters. */
TRP_API trp_status trp_animator_advance(trp_animator *animator, trp_ticks step, trp_error *err);

typedef uint32_t trp_play_flags;
enum {
    TRP_PLAY_CUT = 1,   /* no fade */
    TRP_PLAY_PAUSED = 2 /* waits at start_s */
};

typedef struct trp_play_desc {
    uint32_t struct_size;
    uint32_t clip;
    uint32_t layer;
    trp_play_mode mode;
    trp_play_flags flags;
    float speed;   /* 0: 1. Negative plays backwards. */
    float fade_s;  /* 0: 0.1 */
    float start_s; /* where in the clip to start */
} trp_play_desc;

/* Cross-fades one layer from whatever it shows to a clip, without a pop even in the middle of another fade. */
TRP_API trp_status trp_animator_play(trp_animator *animator, uint32_t character, const trp_play_desc *desc,
                                     trp_error *err);

/* The joints that a layer moves. A mask belongs to the animator that made it, and 0 is the whole body. */
typedef uint32_t trp_mask;

typedef struct trp_mask_desc {
    uint32_t struct_size;
    uint32_t subtree_count;
    const char *const *subtrees; /* each of these joints, and all below it */
} trp_mask_desc;

/* Errors: TRP_ERR_NOT_FOUND names an unknown joint. */
TRP_API trp_status trp_animator_add_mask(trp_animator *animator, const trp_mask_desc *desc, trp_mask *mask,
                                         trp_error *err);

typedef uint32_t trp_blend;
enum {
    TRP_BLEND_OVERRIDE = 0,
    TRP_BLEND_ADDITIVE = 1,  /* adds the clip's difference from a reference, by default its own first frame */
    TRP_BLEND_MESH_SPACE = 2 /* overrides, keeping the facing that the layer's clip gives each joint */
};

typedef struct trp_layer_desc {
    uint32_t struct_size;
    uint32_t layer;
    trp_mask mask;
    trp_blend blend;
} trp_layer_desc;

/* Says how a layer is laid over those below it, from now on. */
TRP_API trp_status trp_animator_set_layer(trp_animator *animator, uint32_t character, const trp_layer_desc *desc,
                                          trp_error *err);

/* Takes a layer's weight, which starts at 1, to a value from 0 to 1 over fade_s; 0 is at once. */
TRP_API trp_status trp_animator_set_weight(trp_animator *animator, uint32_t character, uint32_t layer, float weight,
                                           float fade_s, trp_error *err);

#endif
