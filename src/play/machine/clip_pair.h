/* What stays the same for every layer that is in one state and blends the same two clips of its blend space. A bulk
 * call works it out once for all of them. */
#ifndef TRP_PLAY_MACHINE_CLIP_PAIR_H
#define TRP_PLAY_MACHINE_CLIP_PAIR_H

#include "play/blend_space/blend_space.h"
#include "play/machine/machine.h"
#include "play/movement/gait.h"

typedef struct trp_pair_key {
    uint32_t slots[2]; /* the clip, mode and flags of each */
    uint32_t state;    /* and its machine, so it is never 0 */
    uint32_t space;
} trp_pair_key;

typedef struct trp_clip_pair {
    trp_pair_key key;
    bool is_plain; /* the parameter moves only the point's x, and the clips loop in step; the rest is for such a pair */
    bool is_tested;     /* a transition out of the state tests the parameter */
    bool has_exit_time; /* one waits for an exit time, which a new pace moves */
    bool travels_evenly;
    bool has_cues;
    const trp_blend_space *space;
    float y;

    trp_space_line line; /* between the clips' points; without one its share is never inside */
    uint32_t last_slot;  /* at the line's end */
    double cycles_s[2];  /* these are by slot */
    trp_gait strides[2];
    trp_cue_list cues[2];
} trp_clip_pair;

static TRP_FORCE_INLINE trp_pair_key trp_pair_key_of(const trp_slot_record slots[2], const trp_layer_control *control)
{
    trp_pair_key key = {.space = control->request.space};
    for (uint32_t i = 0; i < 2; i++)
        memcpy(&key.slots[i], (const uint8_t *)&slots[i] + offsetof(trp_slot_record, clip), 4);
    memcpy(&key.state, (const uint8_t *)control + offsetof(trp_layer_control, machine), 4);
    return key;
}

/* For two slots of a layer whose machine plays a blend space. */
void trp_describe_pair(const trp_animator *animator, const trp_slot_record slots[2], const trp_layer_control *control,
                       uint32_t parameter, trp_clip_pair *pair);

#endif
