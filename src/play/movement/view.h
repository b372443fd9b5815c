/* How a crowd and the evaluators read an animator's movement. */
#ifndef TRP_PLAY_MOVEMENT_VIEW_H
#define TRP_PLAY_MOVEMENT_VIEW_H

#include "asset/asset.h"
#include "base/ground.h"
#include "play/movement/course_layout.h"
#include "play/storage/change_set.h"

/* Valid until the animator next changes. Only its change tracker may clear the sets. */
typedef struct trp_movement_view {
    const trp_placement *placements;         /* NULL until a character is placed or steered */
    const trp_course *courses;               /* NULL until one is steered */
    const trp_change_set *placement_changes; /* by pack */
    const trp_change_set *course_changes;
    const trp_ground *ground;
} trp_movement_view;

TRP_PRIVATE_API trp_movement_view trp_animator_movement(const trp_animator *animator);

/* Where a character is now. Its scale is 0 if the animator does not place it. */
TRP_PRIVATE_API trp_placement trp_character_placement(const trp_animator *animator, uint32_t character);

/* Takes a character back to never having been placed or steered. */
TRP_PRIVATE_API void trp_character_unplace(trp_animator *animator, uint32_t character);

static inline trp_mat34 trp_placement_matrix(trp_placement placement)
{
    const float scale = placement.scale;
    const float sine = trp_sinf(placement.heading) * scale, cosine = trp_cosf(placement.heading) * scale;
    const trp_vec3 at = placement.position;
    return (trp_mat34){{{cosine, 0, sine, at.x}, {0, scale, 0, at.y}, {-sine, 0, cosine, at.z}}};
}

/* The joint whose weight in a layer's mask says how far that layer moves the character. */
static inline uint32_t trp_motion_root(const trp_asset *asset)
{
    return asset->info.skeleton_count ? asset->skeletons[0].root_joint : 0;
}

#endif
