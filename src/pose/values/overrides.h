/* What the game has changed in a pose since it was evaluated, so that an inertial cut can start from what was shown.
 *
 * Each joint and morph that is changed has a gap from its evaluated value, and two frames give the gap's speed. At a
 * cut the gap is carried on and closed with the cut's own. But a change that the game makes again in the frame of the
 * cut is not carried, or it would count twice. A game that reads the pose to decide on its changes must not see them
 * there already, so for it they are added only when it asks for the finished pose. */
#ifndef TRP_POSE_VALUES_OVERRIDES_H
#define TRP_POSE_VALUES_OVERRIDES_H

#include <troupe/pose.h>

#include "base/platform.h"
#include "pose/adjust/inertia.h"

/* Each hides those before it. */
typedef enum trp_override_kind {
    TRP_NOT_OVERRIDDEN,
    TRP_BY_IK,
    TRP_BY_BLEND,
    TRP_BY_SETTING
} trp_override_kind;

/* Of one joint or morph. This and the state are saved as they are, so any bytes must be harmless. */
typedef struct trp_override {
    trp_gap before;      /* in the frame before */
    trp_gap gap, speed;  /* at the cut, and for each second */
    uint8_t kind;        /* in this frame */
    uint8_t kind_at_cut; /* in the frame before the cut, and 0 after the cut's own */
    uint8_t has_before, is_carried;
} trp_override;

enum {
    TRP_READS_JOINTS = 1,
    TRP_READS_MODEL = 2
};

typedef struct trp_override_state {
    float step_s;       /* since the frame before */
    float ease_s, done; /* the time since the newest cut, and how far its ease is */
    uint32_t cut_age;   /* the low bits of that time in ticks, which tell one cut from the next */
    trp_atomic reads;   /* of single joints in this frame; readers share the pose, so they only count */
    uint8_t is_evaluated, is_busy, has_baseline, is_easing, was_modelled;
    uint8_t reads_first; /* what the game has read in this frame before a change */
    uint8_t waits;       /* the same of the frame before, while the gaps are still to be added */
    uint8_t padding;
} trp_override_state;

typedef struct trp_overrides {
    trp_override_state state;
    trp_override *items; /* joints, then morphs */
    trp_locals baseline; /* as evaluated */

    /* The last evaluation. The animator is only compared, and is NULL for a restored pose. */
    const trp_animator *animator;
    uint32_t character;
    trp_ticks tick;
} trp_overrides;

/* A character at an evaluation, by its own clock. */
typedef struct trp_moment {
    const trp_animator *animator;
    uint32_t character;
    trp_ticks now, restored_at;
    trp_ticks cut_age; /* of the newest cut that is easing; negative if none is */
    float done;
} trp_moment;

/* False when memory runs out. */
bool trp_overrides_make(const trp_asset *asset, trp_arena *arena, trp_overrides *overrides);

/* Called before and after a pose is evaluated. */
void trp_overrides_end_frame(trp_pose *pose, const trp_moment *next);
void trp_overrides_begin_frame(trp_pose *pose);

/* Called before the game changes a joint, or a morph at joint_count + morph. */
void trp_note_override(trp_pose *pose, uint32_t index, trp_override_kind kind);

/* Called before it reads single joints, and before it reads the model's matrices or the palette. */
void trp_note_read(const trp_pose *pose);
void trp_overrides_finish(trp_pose *pose, bool for_palette);

#endif
