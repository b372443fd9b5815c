/* What a snapshot holds after its layers and parameters: parts, each a tag of four characters, a u32 size and that many
 * bytes. A feature with state of its own adds a part to the list in parts.c, and the version stays. */
#ifndef TRP_PLAY_SNAPSHOT_PARTS_H
#define TRP_PLAY_SNAPSHOT_PARTS_H

#include "base/file.h"
#include "play/snapshot/saved_layer.h"

/* A part's bytes have no alignment, so copy them in and out. */
typedef struct trp_snapshot_part {
    char tag[5];

    /* The same for all of an animator's characters. 0 leaves the part out. */
    size_t (*size)(const trp_animator *animator);

    /* Writes over zeros. Equal playback must give equal bytes. */
    void (*save)(const trp_animator *animator, uint32_t character, uint8_t *bytes);

    /* Called only if the snapshot has the part, which may be of any size and hold anything. The layers are sound but
     * may not fit the animator yet, and are a copy that the part may change. */
    trp_status (*check)(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err);

    /* Called once the layers are restored. bytes.size is 0 if the snapshot lacks the part. */
    void (*restore)(trp_animator *animator, uint32_t character, trp_bytes bytes);

    /* May be NULL. Allocates what restoring a part that has been checked will need. */
    trp_status (*reserve)(trp_animator *animator, trp_bytes bytes, trp_error *err);
} trp_snapshot_part;

extern const trp_snapshot_part trp_movement_part, trp_clip_names_part, trp_modifier_part, trp_transitions_part,
    trp_cut_part;

/* Of the parts that a snapshot cannot do without. */
size_t trp_needed_parts_size(const trp_animator *animator);

/* The same steps, for all the parts together. Saving leaves out those that have no room, and gives the size. */
size_t trp_parts_size(const trp_animator *animator);
size_t trp_save_parts(const trp_animator *animator, uint32_t character, uint8_t *bytes, size_t room);
trp_status trp_check_parts(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err);
trp_status trp_reserve_parts(trp_animator *animator, trp_bytes bytes, trp_error *err);
void trp_restore_parts(trp_animator *animator, uint32_t character, trp_bytes bytes);

#endif
