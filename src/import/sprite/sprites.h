/* What the sprite readers share: adding frames, clips and slices to the source scene. Names are kept, not copied. */
#ifndef TRP_IMPORT_SPRITE_SPRITES_H
#define TRP_IMPORT_SPRITE_SPRITES_H

#include "import/reader.h"

#define TRP_TICKS_PER_MILLISECOND (TRP_TICKS_PER_SECOND / 1000)

/* The clip of a file that names none. */
#define TRP_DEFAULT_SPRITE_CLIP "default"

#define TRP_USER_DATA_WARNING "left out user data: only the text of a cel is read, as an event"

/* How long a frame lasts at a rate that the caller gave, where 0 is the default. */
trp_ticks trp_frame_duration(float frames_per_second);

trp_status trp_add_sprite_texture(trp_reader *reader, const trp_texture *texture);

/* A frame that lies in one of the source's textures. Its pivot is the centre, unless it has_pivot. */
trp_status trp_add_sprite_frame(trp_reader *reader, trp_source_frame frame);

/* A frame with no texture yet: its pixels are trimmed and copied, and the bake packs them. */
trp_status trp_add_loose_frame(trp_reader *reader, trp_texture picture, trp_ticks duration);

trp_status trp_add_sprite_clip(trp_reader *reader, const trp_source_sprite_clip *clip);

/* A clip whose frames run from `first` up or down to `last`. */
trp_status trp_add_sprite_run(trp_reader *reader, trp_source_sprite_clip clip, uint32_t first, uint32_t last);

/* Aseprite's directions, numbered as in its files. */
typedef enum trp_tag_direction {
    TRP_TAG_FORWARD,
    TRP_TAG_REVERSE,
    TRP_TAG_PING_PONG,
    TRP_TAG_PING_PONG_REVERSE,
    TRP_TAG_DIRECTION_COUNT
} trp_tag_direction;

typedef struct trp_tag {
    const char *name;
    uint32_t from, to;
    trp_tag_direction direction;
    uint32_t repeat_count;
} trp_tag;

/* Once the frames are there. */
trp_status trp_add_tag(trp_reader *reader, const trp_tag *tag);

trp_status trp_add_sprite_slice(trp_reader *reader, const trp_sprite_slice *slice);

/* Text that an artist put on a frame: events' names, with commas between them. Each may start with "event:". */
trp_status trp_add_sprite_events(trp_reader *reader, const char *text, uint32_t frame);

/* Makes the pixels of the caller's colour key transparent, in an image that a reader has decoded. */
void trp_apply_color_key(const trp_reader *reader, const trp_texture *image);

#endif
