/* Where an animator meets a pose. */
#include <troupe/pose.h>

#include "base/error.h"
#include "play/records.h"
#include "pose/pose.h"

trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err)
{
    if (!pose || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a pose and an animator");
    const trp_records records = trp_animator_records(animator);
    if (records.asset != pose->asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose and the animator are of different assets");
    if (character >= records.character_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no character %u: the animator has %u", character,
                        records.character_count);
    trp_recipe recipe;
    trp_animator_recipe(animator, character, &recipe);
    trp_pose_follow(pose, &recipe);
    return TRP_OK;
}
