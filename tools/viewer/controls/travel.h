/* Where a character's clips take it, and the point that a camera should keep to. All is in its model space. */
#ifndef VIEWER_CONTROLS_TRAVEL_H
#define VIEWER_CONTROLS_TRAVEL_H

#include <troupe/pose.h>

#include "stage/orbit.h"

typedef struct travel {
    const trp_asset *asset;
    box *parts;    /* for each palette matrix, the vertices that it moves most: a pose is measured without skinning */
    trp_vec3 home; /* the rest pose's centre */

    /* Of the poses that were added. */
    box path;    /* all that they cover */
    box body;    /* the same, each about its own centre */
    box centres; /* and their centres */
} travel;

/* Has no poses yet. The asset must outlive it. Destroy it whether or not this succeeds. */
trp_status travel_create(travel *route, const trp_asset *asset, trp_error *err);
void travel_destroy(travel *route);

void travel_forget_poses(travel *route);
void travel_add_pose(travel *route, trp_pose *pose);
trp_status travel_add_clip(travel *route, uint32_t clip, trp_error *err);

/* The mean of the parts, which a swinging limb barely moves. */
trp_vec3 travel_centre(const travel *route, trp_pose *pose);

/* Whether the poses go so far from home that a camera which stayed there would lose them. */
bool travel_strays(const travel *route);

/* Where to look now, after looking at `anchor`. A character that stays near home is watched from there. One that
 * strays drags the point on a short lead, so that the sway of its steps does not shake the picture. */
trp_vec3 travel_anchor(const travel *route, trp_vec3 anchor, trp_vec3 centre);

/* The box that holds a straying character for as long as the box moves with the anchor. */
box travel_box_about(const travel *route, trp_vec3 anchor);

#endif
