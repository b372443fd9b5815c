/* Sprites: frames and clips in an asset, and a small player for each object. Nothing here draws, so a game
 * with its own renderer asks which rectangle to show. Sizes are in pixels, with x to the right and y down. */
#ifndef TROUPE_SPRITE_H
#define TROUPE_SPRITE_H

#include <troupe/animator.h>
#include <troupe/flipbook.h>

/* ---- Frames, clips and slices: views into an asset, as in asset.h ---- */

/* One picture. Its transparent border may have been trimmed away; what is left lies in a texture. */
typedef struct trp_sprite_frame {
    const char *name;
    trp_ticks duration; /* as the source states it, which may be 0; clips hold the times that are played */
    uint32_t texture;
    uint32_t x, y;          /* the rectangle's top left in the texture */
    uint32_t width, height; /* upright; both are 0 for an empty frame */
    uint32_t rotated;       /* 1: it lies turned a quarter clockwise, and so covers height x width of the texture */
    uint32_t full_width, full_height; /* before trimming */
    int32_t offset_x, offset_y;       /* of the trimmed picture within the full one */
    float pivot_x, pivot_y;           /* from the full picture's top left */
    float uv_offset[2], uv_scale[2];  /* offset + scale * (0..1) covers the rectangle as it lies in the texture */
} trp_sprite_frame;

/* The layout is frozen. */
typedef struct trp_sprite_key {
    trp_ticks start;    /* from the clip's start */
    trp_ticks duration; /* at least 1 */
    uint32_t frame;
    uint32_t reserved;
} trp_sprite_key;

/* It happens as its key begins. The layout is frozen. */
typedef struct trp_sprite_event {
    const char *name;
    uint32_t key;
    uint32_t reserved;
} trp_sprite_event;

typedef struct trp_sprite_clip {
    const char *name;
    const trp_sprite_key *keys; /* in the order of play */
    trp_ticks duration;         /* of one pass */
    uint32_t key_count;         /* at least 1 */
    uint32_t texture;           /* that holds all of its frames, or TRP_NONE if they lie in several */
    trp_play_mode mode;
    uint32_t repeat_count; /* passes before it ends, where each way of a ping-pong is one; 0: as the mode says */
    const trp_sprite_event *events; /* in order of key */
    uint32_t event_count;
} trp_sprite_clip;

/* A named rectangle of the full picture, such as a hit box, from first_frame until the next slice of that name. */
typedef struct trp_sprite_slice {
    const char *name;
    uint32_t first_frame;
    int32_t x, y;
    uint32_t width, height;     /* 0 while it is hidden */
    int32_t center_x, center_y; /* the middle of a nine-patch, from the slice's top left; all 0 if it is not one */
    uint32_t center_width, center_height;
    uint32_t has_pivot;
    int32_t pivot_x, pivot_y; /* from the slice's top left */
} trp_sprite_slice;

TRP_API const trp_sprite_frame *trp_asset_sprite_frame(const trp_asset *asset, uint32_t index);
TRP_API const trp_sprite_clip *trp_asset_sprite_clip(const trp_asset *asset, uint32_t index);
TRP_API const trp_sprite_slice *trp_asset_sprite_slice(const trp_asset *asset, uint32_t index);

/* Each gives the first index with that name, or TRP_NONE. A slice is the one that holds at that frame. */
TRP_API uint32_t trp_asset_find_sprite_frame(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_sprite_clip(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_sprite_slice(const trp_asset *asset, const char *name, uint32_t frame);

typedef uint32_t trp_sprite_flips;
enum {
    TRP_FLIP_X = 1,
    TRP_FLIP_Y = 2
};

/* Of the clips such as NAME_left, NAME_ne or NAME_135, finds the one that faces nearest to a heading, or else NAME
 * itself, or TRP_NONE. The heading is in radians, atan2(x, y): 0 is down the screen, and a quarter turn is right.
 * Unless flips is NULL, a clip also serves as its mirror image, and *flips says when. */
TRP_API uint32_t trp_asset_find_sprite_facing(const trp_asset *asset, const char *name, float heading,
                                              trp_sprite_flips *flips);

/* The layout is frozen. */
typedef struct trp_sprite_corner {
    float x, y; /* from the pivot */
    float u, v;
} trp_sprite_corner;

/* Gives the quad to draw: top left, top right, bottom right and bottom left. Trimming and rotation are undone, and
 * flips mirror it about the pivot. */
TRP_API void trp_sprite_frame_quad(const trp_sprite_frame *frame, trp_sprite_flips flips, trp_sprite_corner corners[4]);

/* Writes a frame untrimmed and upright, as RGBA with straight alpha: full_width * full_height * 4 bytes. */
TRP_API trp_status trp_sprite_frame_pixels(const trp_asset *asset, uint32_t frame, uint8_t *pixels, size_t capacity,
                                           trp_error *err);

/* ---- Making sprites in code ---- */

typedef struct trp_sprite_builder trp_sprite_builder;

typedef struct trp_sprite_texture_desc {
    uint32_t struct_size;
    uint32_t width, height;
    uint32_t reserved;
    const char *name;
    const uint8_t *pixels; /* as in trp_texture; NULL: transparent, where the game holds the image itself */
} trp_sprite_texture_desc;

/* The fields are those of trp_sprite_frame. */
typedef struct trp_sprite_frame_desc {
    uint32_t struct_size;
    uint32_t texture;
    uint32_t x, y, width, height;
    double duration_s; /* 0: 0.1 */
    const char *name;
    uint32_t full_width, full_height; /* 0: width and height */
    int32_t offset_x, offset_y;
    float pivot_from_center_x, pivot_from_center_y;
    uint32_t rotated;
    uint32_t reserved;
} trp_sprite_frame_desc;

typedef struct trp_sprite_clip_desc {
    uint32_t struct_size;
    trp_play_mode mode;
    const char *name;
    uint32_t first_frame;
    uint32_t frame_count;      /* at most 65,535; 0: all from first_frame that have been added so far */
    const uint32_t *frames;    /* counted from first_frame, in any order; NULL: 0, 1, 2... */
    const double *durations_s; /* NULL: each frame's own */
    uint32_t repeat_count;     /* at most 65,535 */
    uint32_t reserved;
} trp_sprite_clip_desc;

/* Textures, frames and clips are each numbered from 0 as they are added, and all that is passed is copied. */
TRP_API trp_status trp_sprite_builder_create(const trp_allocator *allocator, trp_sprite_builder **builder,
                                             trp_error *err);
TRP_API trp_status trp_sprite_builder_add_texture(trp_sprite_builder *builder, const trp_sprite_texture_desc *desc,
                                                  trp_error *err);
TRP_API trp_status trp_sprite_builder_add_frame(trp_sprite_builder *builder, const trp_sprite_frame_desc *desc,
                                                trp_error *err);
TRP_API trp_status trp_sprite_builder_add_clip(trp_sprite_builder *builder, const trp_sprite_clip_desc *desc,
                                               trp_error *err);

/* Turns the builder into an asset, which the caller destroys instead of it. */
TRP_API trp_asset *trp_sprite_builder_finish(trp_sprite_builder *builder);
TRP_API void trp_sprite_builder_destroy(trp_sprite_builder *builder);

/* ---- Playing clips ---- */

/* These share no bit with a mode, a character's play flags or a sprite's own, so one in the wrong place is refused. */
typedef uint32_t trp_sprite_play_flags;
enum {
    TRP_SPRITE_REVERSE = 4, /* plays the keys from last to first */
    TRP_SPRITE_PAUSED = 8,
    TRP_SPRITE_SET_MODE = 0x2000, /* a mode of 0 means TRP_PLAY_LOOP, and not the clip's own */
    TRP_SPRITE_CONTINUE = 0x4000  /* does nothing if the player has this clip already, so it can come every frame */
};

typedef struct trp_sprite_play_desc {
    uint32_t struct_size;
    uint32_t clip;
    trp_sprite_play_flags flags;
    trp_play_mode mode;    /* 0: the clip's own */
    uint32_t repeat_count; /* 0: the clip's own, unless a mode is given */
    float speed;           /* within +-127; 0: 1. Negative starts at the end and runs backwards. */
    double start_s;        /* skips this much, in the direction of play */
} trp_sprite_play_desc;

/* What plays, as anchors: with one clock reading it fixes the frame, on the CPU and in a shader alike. Only the
 * calls below write it, and time passing does not. The layout is frozen. */
typedef struct trp_sprite_playback {
    trp_ticks anchor;   /* on the clock */
    trp_ticks position; /* at the anchor, counting every pass */
    trp_ticks length;   /* of all passes; 0: endless */
    int32_t speed;      /* in 2^-24 */
    uint16_t clip;
    uint8_t mode;  /* a trp_play_mode */
    uint8_t flags; /* TRP_SPRITE_REVERSE and TRP_SPRITE_PAUSED; the other bits are private */
} trp_sprite_playback;

typedef uint8_t trp_sprite_events;
enum {
    TRP_SPRITE_EVENT_FRAME = 1, /* a key began */
    TRP_SPRITE_EVENT_LOOP = 2,  /* the clip started over; a ping-pong came back to its first key */
    TRP_SPRITE_EVENT_END = 4    /* the last key ran out, and is held */
};

/* Plain data that the game owns, copies and saves as it likes. Start from zero. The layout is frozen. */
typedef struct trp_sprite_player {
    trp_sprite_playback playback;
    trp_ticks shown_from, shown_until; /* the positions between which `frame` holds */
    uint32_t frame;                    /* to draw; TRP_NONE if the asset has no such clip */
    uint16_t key;                      /* in the clip */
    trp_sprite_events events;          /* of the latest advance or step */
    uint8_t state;                     /* private */
} trp_sprite_player;

/* `now` is the game's clock: any tick count, such as the sum of the steps that its animators are given. Nothing below
 * allocates. Playing replaces whatever played before, and sets `frame` at once. A NULL player is
 * TRP_ERR_ARGUMENT, and is ignored by the calls that give no status. */
TRP_API trp_status trp_sprite_play(const trp_asset *asset, trp_sprite_player *player, const trp_sprite_play_desc *desc,
                                   trp_ticks now, trp_error *err);

/* Jumps to a position, which counts every pass, with no events for what lies between. */
TRP_API trp_status trp_sprite_seek(const trp_asset *asset, trp_sprite_player *player, trp_ticks position, trp_ticks now,
                                   trp_error *err);

/* These carry on from where the player is. The speed is within +-127, and may be 0. */
TRP_API trp_status trp_sprite_set_speed(trp_sprite_player *player, float speed, trp_ticks now, trp_error *err);
TRP_API void trp_sprite_set_paused(trp_sprite_player *player, bool paused, trp_ticks now);

/* A position is in ticks of the clip's own time, counting every pass. Only a clamped or counted clip ends. */
TRP_API trp_ticks trp_sprite_position(const trp_sprite_player *player, trp_ticks now);
TRP_API bool trp_sprite_has_ended(const trp_sprite_player *player, trp_ticks now);

/* Brings players to the present, skipping as many keys as have passed: sets each one's frame, key and events. */
TRP_API void trp_sprite_advance(const trp_asset *asset, trp_sprite_player *players, size_t count, trp_ticks now);

/* Instead of advancing, where no key may be missed: moves one key towards the present and sets the same fields.
 * Call it until it returns false. */
TRP_API bool trp_sprite_step(const trp_asset *asset, trp_sprite_player *player, trp_ticks now);

/* ---- State machines ---- */

/* For sprites whose project file has layers: an animator plays them, with the same machines, parameters and events as
 * any character. Gives the frame that a layer shows, or TRP_NONE. heading and flips are as in
 * trp_asset_find_sprite_facing. Errors: TRP_ERR_UNSUPPORTED if the asset is not such a project's. */
TRP_API trp_status trp_animator_get_sprite(const trp_animator *animator, uint32_t character, uint32_t layer,
                                           float heading, uint32_t *frame, trp_sprite_flips *flips, trp_error *err);

#endif
