/* Flat buffers for a renderer of your own that poses characters or plays sprites on the GPU. Copy them there as they
 * are, and the shader includes in share/troupe/shaders read them. docs/integration.md has every byte. */
#ifndef TROUPE_BUFFERS_H
#define TROUPE_BUFFERS_H

#include <troupe/animator.h>

/* Pass this as `layout`. The shader includes define the same name. It is 1 for good, and a layout never changes: a
 * later one gets a name and includes of its own. */
#define TRP_BUFFER_LAYOUT 1

/* The same, but for a clip table that is several times smaller and slower to read, through trp_character_2. */
#define TRP_BUFFER_LAYOUT_2 2

/* Each writes one table of 16-byte cells that never changes: an asset's clips with its rig, or its sprite clips and
 * frames. *size gets the bytes that it takes, and with a NULL table nothing else happens. table is aligned to 4 bytes.
 * Errors: TRP_ERR_ARGUMENT if capacity is less than that; _UNSUPPORTED for an unknown layout; _LIMIT past 8 GiB. */
TRP_API trp_status trp_clip_table(const trp_asset *asset, uint32_t layout, void *table, size_t capacity, size_t *size,
                                  trp_error *err);
TRP_API trp_status trp_sprite_table(const trp_asset *asset, uint32_t layout, void *table, size_t capacity, size_t *size,
                                    trp_error *err);

/* A feed hands over an animator's playback records, and says which have changed. */
typedef struct trp_feed trp_feed;

/* The animator must outlive *feed, which the caller destroys. While it has a feed, an animator refuses inertial
 * transitions and modifiers. Calls on a feed count as calls on its animator.
 * Errors: TRP_ERR_ARGUMENT if the animator has a feed or a crowd already; _UNSUPPORTED for an unknown layout or if
 *         the animator uses one of those; _MEMORY. */
TRP_API trp_status trp_feed_create(trp_animator *animator, uint32_t layout, trp_feed **feed, trp_error *err);
TRP_API void trp_feed_destroy(trp_feed *feed);

/* The pointers are valid until the animator next changes. */
typedef struct trp_feed_update {
    uint32_t struct_size;  /* set by the caller */
    uint32_t record_count; /* one for each layer of each character: character * layer_count + layer */
    uint32_t record_bytes;
    uint32_t change_count;
    uint32_t mask_count;  /* masks are only ever added, until trp_animator_set_asset changes them all */
    uint32_t mask_stride; /* in floats */
    trp_ticks now;        /* the animator's clock */
    const void *records;
    const uint32_t *changes; /* the records that are new or changed since the last update, each once, in no order */
    const float
        *masks; /* a joint's weight is masks[mask * mask_stride + joint]; morphs' follow, from a multiple of 8 */
} trp_feed_update;

/* Time passing changes only `now`, until a one-shot ends or a state machine moves on. Never allocates. */
TRP_API trp_status trp_feed_take(trp_feed *feed, trp_feed_update *update, trp_error *err);

#endif
