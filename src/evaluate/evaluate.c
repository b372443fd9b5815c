/* Where an animator meets a pose. */
#include <troupe/pose.h>

#include "evaluate/check.h"
#include "pose/pose.h"

trp_status trp_pose_evaluate(trp_pose *pose, const trp_animator *animator, uint32_t character, trp_error *err)
{
    if (!pose || !animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "evaluating needs a pose and an animator");
    TRP_TRY(trp_check_character(pose->asset, animator, character, err));
    trp_recipe recipe;
    trp_animator_recipe(animator, character, &recipe);
    trp_pose_follow(pose, &recipe);
    return TRP_OK;
}
