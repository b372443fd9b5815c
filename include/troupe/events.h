/* What playback tells the game. Watch a character for its own events and root motion, or listen to everyone's events.
 */
#ifndef TROUPE_EVENTS_H
#define TROUPE_EVENTS_H

#include <troupe/movement.h>

/* These two mark a clip, before any animator is made from the asset. trp_asset_save keeps the marks.
 * Errors: TRP_ERR_ARGUMENT if a time is outside the clip; TRP_ERR_MEMORY. */
TRP_API trp_status trp_asset_add_event(trp_asset *asset, uint32_t clip, const char *name, float time_s, trp_error *err);

/* When each foot lands, from 1 to 8 times. List them in the order of the gait, with the same foot first in every clip;
 * they may wrap past the clip's end once. */
TRP_API trp_status trp_asset_set_footfalls(trp_asset *asset, uint32_t clip, const float *times_s, uint32_t count,
                                           trp_error *err);

/* Names a clip's events in order of time, or gives NULL past the last. The asset owns the name. time_s may be NULL. */
TRP_API const char *trp_asset_event(const trp_asset *asset, uint32_t clip, uint32_t index, float *time_s);

typedef struct trp_watch_desc {
    uint32_t struct_size;
    /* Room for events not yet polled. All that a clip fires between two calls or transitions takes one place. 0: 32 */
    uint32_t queue_size;
    uint32_t kinds; /* to keep, such as 1 << TRP_EVENT_NAMED; 0: all but footfalls. TRP_EVENT_LOST is always kept. */
} trp_watch_desc;

/* Starts to keep a character's events and root motion, afresh if it is watched already. desc may be NULL.
 * Errors: TRP_ERR_LIMIT for a queue_size above 65,536; TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_watch(trp_animator *animator, uint32_t character, const trp_watch_desc *desc,
                                      trp_error *err);
TRP_API trp_status trp_animator_unwatch(trp_animator *animator, uint32_t character, trp_error *err);

typedef uint32_t trp_event_kind;
enum {
    TRP_EVENT_NAMED = 0, /* one of the clip's own */
    TRP_EVENT_LOOP = 1,  /* a loop wrapped, or a ping-pong turned */
    TRP_EVENT_END = 2,   /* a clamped clip or a one-shot reached its end */
    TRP_EVENT_STATE = 3, /* the layer's state machine entered a state */
    TRP_EVENT_LOST = 4,  /* the queue was full, and events were dropped */
    TRP_EVENT_OPEN = 5,  /* a window (edit.h) was entered, in whatever way, */
    TRP_EVENT_CLOSE = 6, /* and was left, if only because its clip was interrupted */
    TRP_EVENT_FOOTFALL = 7
};

/* Later versions may append to it. */
typedef struct trp_event {
    const char *name; /* of a named event, a window or a state, and otherwise ""; it lasts until the asset changes */
    trp_ticks age;    /* how long ago it happened, on the animator's clock */
    trp_event_kind kind;
    uint32_t layer;
    uint32_t clip;      /* TRP_NONE for TRP_EVENT_STATE and TRP_EVENT_LOST */
    uint32_t state;     /* that the layer was in or entered; TRP_NONE if it had no state machine */
    uint32_t character; /* TRP_NONE for the shared queue's TRP_EVENT_LOST */
    float value;        /* a window's, or a footfall's leg; otherwise 0 */
} trp_event;

/* Takes the character's oldest event, valid until it is next polled, watched, unwatched or removed. NULL if it has none
 * or is not watched. Each event fires once whatever the time steps. Only what a layer was last told to play fires
 * events, however little of the layer shows, and of a blend space only the heaviest clip. So a clip that is interrupted
 * falls silent at once, while a one-shot is heard through its own fade out. */
TRP_API const trp_event *trp_animator_poll_event(trp_animator *animator, uint32_t character);

/* One of the windows that are open now, counting from 0, or NULL past the last. If name is not NULL, only those with
 * that name count. It needs no watch, and also holds after a restore, a change of asset or TRP_EVENT_LOST. */
TRP_API const trp_window *trp_animator_open_window(const trp_animator *animator, uint32_t character, const char *name,
                                                   uint32_t index);

/* A named curve's value, blended as the pose is, and without posing. It is 0 while no clip that plays has it.
 * Errors: TRP_ERR_NOT_FOUND if none of the asset's clips has it. */
TRP_API trp_status trp_animator_get_curve(const trp_animator *animator, uint32_t character, const char *name,
                                          float *value, trp_error *err);

typedef struct trp_listen_desc {
    uint32_t struct_size;
    uint32_t kinds;           /* as in trp_watch_desc */
    const char *const *names; /* copied. If there are any, only the events and states with these names are kept. */
    uint32_t name_count;
    /* For events not yet taken, at 48 bytes each. Every 4,096 characters pool theirs, and have at least 1,024. 0: 2 */
    float room_per_character;
} trp_listen_desc;

/* Starts to keep every character's events in one queue, afresh if it does already. They are those that watching each
 * would give, and the cost grows with the events kept, not with the characters. desc may be NULL.
 * Errors: TRP_ERR_MEMORY; TRP_ERR_LIMIT past room for 2^31 events. */
TRP_API trp_status trp_animator_listen(trp_animator *animator, const trp_listen_desc *desc, trp_error *err);

/* Takes that queue's oldest event, valid until the next is taken; NULL if it has none. An event stays queued even if
 * its character is removed or restored. A full queue drops the newest. */
TRP_API const trp_event *trp_animator_next_event(trp_animator *animator);

/* Move by the translation, in the character's space as it was, and then turn about +Y. The layout is frozen. */
typedef struct trp_motion {
    trp_vec3 translation;
    float yaw;
} trp_motion;

/* Takes the root motion since it was last taken. The bake moves it out of the clips, so they play in place if it is
 * ignored. Errors: TRP_ERR_ARGUMENT if the character is not watched. */
TRP_API trp_status trp_animator_take_motion(trp_animator *animator, uint32_t character, trp_motion *motion,
                                            trp_error *err);

typedef struct trp_warp_desc {
    uint32_t struct_size;
    uint32_t reserved;
    const char *window;          /* while a window of this name plays forwards; NULL: no warp */
    const trp_placement *target; /* the place and the heading to be at when it ends; it may move meanwhile */
} trp_warp_desc;

/* Takes that motion and moves the game's own placement by it, times its scale. warp may be NULL.
 * Errors: TRP_ERR_ARGUMENT if the character is not watched; TRP_ERR_NOT_FOUND if no clip has the window. */
TRP_API trp_status trp_animator_travel(trp_animator *animator, uint32_t character, const trp_warp_desc *warp,
                                       trp_placement *placement, trp_error *err);

/* A clip's root motion from one time to another, in either order. Times outside the clip count it as looping. */
TRP_API trp_status trp_asset_motion(const trp_asset *asset, uint32_t clip, double from_s, double to_s,
                                    trp_motion *motion, trp_error *err);

#endif
