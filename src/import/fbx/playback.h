/* Plays one take at a time: what its properties are worth at any instant, and which instants need a key. */
#ifndef TRP_IMPORT_FBX_PLAYBACK_H
#define TRP_IMPORT_FBX_PLAYBACK_H

#include "import/fbx/scene.h"

typedef struct fbx_instant {
    double clip_time; /* of the track's key */
    double time;      /* at which to evaluate: on the file's clock, and just to one side of a step */
    bool keyed;       /* some curve has a key here */
} fbx_instant;

/* Where some curve has a key. */
typedef struct fbx_corner {
    double time;
    bool steps;
} fbx_corner;

typedef struct fbx_playback {
    fbx_scene *scene;
    const fbx_take *take; /* NULL gives the rest pose */
    fbx_driver **drivers; /* the lowest on each slot */
    bool warned_of_limits, warned_of_quaternions;

    /* The timeline being planned. */
    bool driven, moving;
    uint64_t watched_slots;
    uint32_t frame_count;
    TRP_LIST(bool) keyed_frames;
    TRP_LIST(fbx_corner) corners; /* steps, and keys off the frames */
    TRP_LIST(fbx_instant) instants;
} fbx_playback;

/* layers.c */
trp_status trp_fbx_start_playback(fbx_scene *scene, fbx_playback *playback);
trp_status trp_fbx_select_take(fbx_playback *playback, fbx_take *take);
trp_vec3 trp_fbx_part_at(const fbx_playback *playback, uint32_t node, fbx_part part, double time);
float trp_fbx_channel_at(const fbx_playback *playback, uint32_t channel, double time);

/* timeline.c. Watch the slots that a track depends on, then finish to get playback->instants: none if no slot is
 * driven, one if none moves, and otherwise every frame, every notable key between frames and both sides of every step.
 */
void trp_fbx_start_timeline(fbx_playback *playback);
trp_status trp_fbx_watch_slot(fbx_playback *playback, uint32_t slot);
trp_status trp_fbx_finish_timeline(fbx_playback *playback);

/* inherit.c. The transform from the joint that a node hangs from; a node with a helper leaves it all but the scale. */
trp_transform trp_fbx_joint_transform(const fbx_playback *playback, uint32_t index, double time);
trp_status trp_fbx_watch_joint(fbx_playback *playback, uint32_t index);

/* limits.c. Call once the joint's timeline is finished. */
trp_status trp_fbx_check_joint_settings(fbx_playback *playback, uint32_t node);

#endif
