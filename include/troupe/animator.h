/* An animator plays clips on the characters of one asset: one hero or a million, on one clock. It decides what plays
 * and touches no joint. Pose its characters on the CPU (pose.h), or hand it to a crowd on the GPU (crowd.h).
 *
 * Characters are numbered from 0. Only creating, adding, watching, listening, changing the asset, the first placing
 * or steering, and inertial cuts on more characters than ever before allocate. */
#ifndef TROUPE_ANIMATOR_H
#define TROUPE_ANIMATOR_H

#include <troupe/asset.h>

typedef struct trp_animator trp_animator;

enum {
    TRP_MAX_LAYERS = 8,
    TRP_MAX_SLOTS = 8
};

typedef uint32_t trp_animator_flags;
enum {
    TRP_ANIMATOR_NO_GRAPH = 1, /* ignores the layers and machines that a project file baked into the asset */
    /* For lockstep, rollback and replays. Snapshots have room for running inertial transitions, and nothing depends on
     * when a character was posed, drawn or saved: a cut eases only what follows it before the clock moves. */
    TRP_ANIMATOR_LOCKSTEP = 2
};

typedef struct trp_animator_desc {
    uint32_t struct_size;
    uint32_t character_count; /* to start with; may be 0 */
    uint32_t layer_count;     /* 0: as many as the asset's graph has, or else 2 */
    uint32_t slots_per_layer; /* clips that one layer can blend at once, from 2 up; 0: the graph's, or else 3 */
    const trp_allocator *allocator;
    /* Copied; NULL: none. Advancing, the calls that take a trp_characters and a crowd's uploads share large jobs out
     * through it, with the same results on any number of threads. */
    const trp_scheduler *scheduler;
    trp_animator_flags flags;
    uint32_t reserved;
} trp_animator_desc;

/* The characters of a bulk call, whose arrays have an item for each. A range, but not a list, may hold removed
 * characters. The layout is frozen. */
typedef struct trp_characters {
    const uint32_t *list; /* NULL: those from `first` on */
    uint32_t first;       /* 0 with a list */
    uint32_t count;
} trp_characters;

/* The asset must outlive *animator, which the caller destroys. Characters start active, in the rest pose; or if
 * the asset has a graph, with its layers set up and its state machines running.
 * Errors: TRP_ERR_LIMIT for too many layers, slots or characters; TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_create(const trp_asset *asset, const trp_animator_desc *desc, trp_animator **animator,
                                       trp_error *err);
TRP_API void trp_animator_destroy(trp_animator *animator);

/* Moves the animator to another asset, such as a reloaded file or one with another library. Characters play on at the
 * same share of each clip and the same speed. Clips and joints are matched by name, so their numbers change, and a new
 * joint is masked as its parent is. The handles of characters, masks, blend spaces and machines stay.
 * The old asset may be destroyed afterwards; poses and batches made from it no longer suit the animator. A crowd moves
 * along, so its context must be current. A feed lists every record as changed: upload the clip table and masks anew.
 * Errors: TRP_ERR_NOT_FOUND names a clip that is in use and that the asset lacks; TRP_ERR_ARGUMENT or _LIMIT if its
 *         footfalls or motion do not suit a blend space; TRP_ERR_MEMORY; and trp_crowd_create's.
 *         Nothing has changed then. */
TRP_API trp_status trp_animator_set_asset(trp_animator *animator, const trp_asset *asset, trp_error *err);

/* Gives the number of a removed character if there is one, and otherwise the next. Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add(trp_animator *animator, uint32_t *character, trp_error *err);

/* Forgets all of a character's playback and unwatches it. Calls on its number fail until it is given out again. */
TRP_API trp_status trp_animator_remove(trp_animator *animator, uint32_t character, trp_error *err);

/* One more than the highest number ever given out. */
TRP_API uint32_t trp_animator_count(const trp_animator *animator);

/* All the memory that each character takes. Watching one (events.h) takes more. */
TRP_API size_t trp_animator_character_bytes(const trp_animator *animator);

/* An inactive character is not drawn, and its clock waits. */
TRP_API trp_status trp_animator_set_active(trp_animator *animator, uint32_t character, bool active, trp_error *err);

/* Moves the clock on by step, which is not negative. The cost grows with what falls due, not with the characters.
 * Errors: TRP_ERR_LIMIT if the clock would pass 2^62 ticks, which is two centuries. */
TRP_API trp_status trp_animator_advance(trp_animator *animator, trp_ticks step, trp_error *err);

/* No flag has the value of a trp_play_mode, so one given in place of the other is refused. */
typedef uint32_t trp_play_flags;
enum {
    TRP_PLAY_CUT = 0x10,        /* no fade */
    TRP_PLAY_PAUSED = 0x20,     /* waits at start_s */
    TRP_PLAY_ONCE = 0x40,       /* a one-shot: plays to its end whatever the mode, and fades the layer out */
    TRP_PLAY_KEEP_PHASE = 0x80, /* starts in step with what it replaces: by footfalls if they match, else by time */
    TRP_PLAY_INERTIAL = 0x100   /* cuts, and eases the jump away over fade_s */
};

/* A blend space (blend_space.h) belongs to the animator that made it, and 0 is none. */
typedef uint32_t trp_space;

typedef struct trp_play_desc {
    uint32_t struct_size;
    uint32_t clip;
    uint32_t layer;
    trp_play_mode mode;
    trp_play_flags flags;
    float speed;      /* 0: 1. Negative plays backwards. */
    float fade_s;     /* 0: 0.1 */
    float start_s;    /* where in the clip to start; 0 is its end when playing backwards */
    float fade_out_s; /* of a one-shot, and at most half of it; 0: as fade_s */
    trp_space space;  /* plays this in place of clip, */
    float x, y;       /* at this point */
} trp_play_desc;

/* Cross-fades one layer from whatever it shows to a clip, without a pop even in the middle of another fade. If the
 * layer's slots are full, the clip waits up to 0.05 s while the weakest fades out.
 * Errors: TRP_ERR_UNSUPPORTED for TRP_PLAY_INERTIAL while the animator has a feed. */
TRP_API trp_status trp_animator_play(trp_animator *animator, uint32_t character, const trp_play_desc *desc,
                                     trp_error *err);

/* Plays descs[i] on characters[i], in order. Faster than single calls when the characters are out of the cache. All
 * descs have one struct_size. Errors: as trp_animator_play, naming the first wrong play; none is played then. */
TRP_API trp_status trp_animator_play_many(trp_animator *animator, const uint32_t *characters,
                                          const trp_play_desc *descs, uint32_t count, trp_error *err);

/* Fades out all that a layer plays over fade_s; 0 is at once. */
TRP_API trp_status trp_animator_stop(trp_animator *animator, uint32_t character, uint32_t layer, float fade_s,
                                     trp_error *err);

/* These three act on what the layer was last told to play, and do nothing if that is nothing. Fades run on. A speed
 * of 0 stands still. A seek is a cut, is clamped to the clip, and fires no events for what it skips. Seeking or
 * reversing a one-shot that has begun to fade out brings it back. A state machine's next state starts afresh. */
TRP_API trp_status trp_animator_set_speed(trp_animator *animator, uint32_t character, uint32_t layer, float speed,
                                          trp_error *err);
TRP_API trp_status trp_animator_set_paused(trp_animator *animator, uint32_t character, uint32_t layer, bool paused,
                                           trp_error *err);
TRP_API trp_status trp_animator_seek(trp_animator *animator, uint32_t character, uint32_t layer, float time_s,
                                     trp_error *err);

typedef struct trp_layer_status {
    uint32_t struct_size; /* set by the caller */
    uint32_t clip;        /* what the layer was last told to play, or a blend space's heaviest; TRP_NONE if nothing */
    trp_space space;
    uint32_t state; /* of its state machine; TRP_NONE if it has none */
    trp_play_mode mode;
    float speed;    /* that it runs at unless it is paused */
    float time_s;   /* within the clip */
    float progress; /* the same, from 0 to 1 */
    float weight;   /* how much of the layer shows, fades included */
    bool paused;
    bool fading;               /* its clips' weights are changing, by a fade or within a blend space */
    bool finished;             /* a clamped clip or a one-shot has reached its end */
    bool active;               /* the character is */
    uint32_t transition;       /* which of its machine's is fading or easing in that state; otherwise TRP_NONE */
    float transition_progress; /* from 0 to 1, and 1 with none */
} trp_layer_status;

/* Says what a layer plays now. A clip that waits for a slot counts already. */
TRP_API trp_status trp_animator_get_layer(const trp_animator *animator, uint32_t character, uint32_t layer,
                                          trp_layer_status *status, trp_error *err);

/* The joints that a layer moves. A mask belongs to the animator that made it, and 0 is the whole body. */
typedef uint32_t trp_mask;

/* Each joint takes the largest weight that anything here gives it, and then the exclusions are taken away. */
typedef struct trp_mask_desc {
    uint32_t struct_size;
    uint32_t subtree_count;
    const char *const *subtrees; /* each of these joints, and all below it */
    const char *const *joints;   /* each of these alone */
    const trp_mask *masks;       /* all that these hold */
    const char *const *excluded_subtrees;
    const float *weights; /* NULL, or one from 0 to 1 for each of the asset's joints */
    uint32_t joint_count;
    uint32_t mask_count;
    uint32_t excluded_subtree_count;
    trp_mask excluded_mask;            /* 0: none */
    uint32_t range_first, range_count; /* joints by index */
    uint32_t feather;                  /* levels over which each subtree fades in: 2 gives 1/3, 2/3, 1, 1... */
    float weight;                      /* of all that is named, and the range; 0: 1 */
    const char *clip; /* NULL, or a clip: the joints that it moves or holds away from rest, and those of such morphs */
    const char *const *morphs; /* each of these alone. Any other morph goes with its joint. */
    const char *const *curves; /* if there are any, here or in `masks`, no other curve passes */
    uint32_t morph_count, curve_count;
} trp_mask_desc;

/* Errors: TRP_ERR_NOT_FOUND names an unknown joint, clip, morph or curve; TRP_ERR_LIMIT at 65,535 masks;
 * TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add_mask(trp_animator *animator, const trp_mask_desc *desc, trp_mask *mask,
                                         trp_error *err);

typedef uint32_t trp_blend;
enum {
    TRP_BLEND_OVERRIDE = 0,
    TRP_BLEND_ADDITIVE = 1,  /* adds the clip's difference from a reference, by default its own first frame */
    TRP_BLEND_MESH_SPACE = 2 /* overrides, keeping the facing that the layer's clip gives each joint */
};

typedef uint32_t trp_reference;
enum {
    TRP_RELATIVE_TO_OWN_CLIP = 0, /* each clip's own frame at reference_s */
    TRP_RELATIVE_TO_REST = 1,
    TRP_RELATIVE_TO_CLIP = 2 /* reference_clip's frame at reference_s */
};

typedef struct trp_layer_desc {
    uint32_t struct_size;
    uint32_t layer;
    trp_mask mask;
    trp_blend blend;
    trp_reference reference; /* of an additive layer */
    uint32_t reference_clip;
    float reference_s;
} trp_layer_desc;

/* Says how a layer is laid over those below it. This is a cut, so set a layer up while it shows nothing. */
TRP_API trp_status trp_animator_set_layer(trp_animator *animator, uint32_t character, const trp_layer_desc *desc,
                                          trp_error *err);

/* Takes a layer's weight, which starts at 1, to a value from 0 to 1 over fade_s; 0 is at once. */
TRP_API trp_status trp_animator_set_weight(trp_animator *animator, uint32_t character, uint32_t layer, float weight,
                                           float fade_s, trp_error *err);

#endif
