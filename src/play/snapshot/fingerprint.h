/* Hashes by which a snapshot tells whether two animators mean the same thing by a handle. They take clips and joints by
 * name, so they hold when an asset gains some or changes their order. */
#ifndef TRP_PLAY_SNAPSHOT_FINGERPRINT_H
#define TRP_PLAY_SNAPSHOT_FINGERPRINT_H

#include <string.h>

#include "base/crc32.h"
#include "play/snapshot/saved_layer.h"

static inline uint32_t trp_fingerprint(uint32_t so_far, const void *bytes, size_t size)
{
    return so_far * 31 + trp_crc32(bytes, size);
}

static inline uint32_t trp_fingerprint_text(uint32_t so_far, const char *text)
{
    return trp_fingerprint(so_far, text, strlen(text));
}

uint32_t trp_mask_fingerprint(const trp_asset *asset, const float *weights);
uint32_t trp_space_fingerprint(const trp_asset *asset, const struct trp_blend_space *space);
uint32_t trp_machine_fingerprint(const trp_asset *asset, const struct trp_state_machine *machine);

/* Of the parameters, and of the masks, blend spaces and machines that one character's layers name. The layers must fit.
 * Snapshot 1's is of their clips too, and takes clips and joints by index. */
uint32_t trp_snapshot_fingerprint(const trp_animator *animator, const trp_saved_layer *layers);
uint32_t trp_snapshot_1_fingerprint(const trp_animator *animator, const trp_saved_layer *layers);

#endif
