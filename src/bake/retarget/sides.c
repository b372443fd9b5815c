/* Which side is the left follows from which way is the front: feet point forwards, and knees bend that way. */
#include "bake/retarget/humanoid.h"

/* Of signs that run from -1 to 1. */
static const float CLEAR_FEET = 0.25F, CLEAR_KNEES = 0.05F;

static void swap_sides(trp_limb *pair)
{
    const trp_limb left = pair[TRP_LEFT];
    pair[TRP_LEFT] = pair[TRP_RIGHT];
    pair[TRP_RIGHT] = left;
}

static trp_vec3 front_in(const trp_mat34 *pose, const trp_humanoid *body)
{
    return trp_vec3_normalize(
        trp_vec3_cross(trp_across_limbs(pose, body->limbs[TRP_LEG]), trp_along_trunk(pose, body)));
}

/* From the ankle to the toes, or to the middle of the foot's skin. */
static trp_vec3 foot_direction(const trp_survey *survey, const trp_mat34 *pose, const trp_limb *leg)
{
    const uint32_t ankle = leg->joints[TRP_END];
    if (ankle == TRP_NONE)
        return (trp_vec3){0, 0, 0};
    const trp_spot toes =
        leg->toes != TRP_NONE ? (trp_spot){leg->toes, {0, 0, 0}} : (trp_spot){ankle, trp_skin_centre(survey, ankle)};
    return trp_vec3_normalize(trp_vec3_sub(trp_spot_in(pose, toes), trp_position_in(pose, ankle)));
}

static trp_vec3 bend_direction(const trp_mat34 *pose, const trp_limb *limb)
{
    return trp_vec3_sub(trp_vec3_normalize(trp_limb_bone(pose, limb, TRP_UPPER)),
                        trp_vec3_normalize(trp_limb_bone(pose, limb, TRP_LOWER)));
}

/* Means over the clips. Each is positive if the sides are right as they are. */
typedef struct signs {
    float feet, knees, arms_with_legs;
} signs;

static signs read_signs(const trp_survey *survey, const trp_humanoid *body)
{
    signs sum = {0};
    const float share = 1 / (float)(TRP_SIDES * survey->pose_count);
    for (uint32_t i = 0; i < TRP_SIDES * survey->pose_count; i++) {
        const trp_mat34 *pose = trp_surveyed_pose(survey, i / TRP_SIDES);
        const trp_limb *leg = &body->limbs[TRP_LEG][i % TRP_SIDES];
        sum.feet += share * trp_vec3_dot(foot_direction(survey, pose, leg), front_in(pose, body));
        if (leg->joints[TRP_END] != TRP_NONE || survey->pose_count > 1)
            sum.knees += share * trp_vec3_dot(bend_direction(pose, leg), front_in(pose, body));
        sum.arms_with_legs +=
            trp_vec3_dot(trp_across_limbs(pose, body->limbs[TRP_ARM]), trp_across_limbs(pose, body->limbs[TRP_LEG]));
    }
    return sum;
}

trp_status trp_tell_left_from_right(trp_reader *reader, const trp_survey *survey, const char *label, trp_humanoid *body)
{
    trp_limb *legs = body->limbs[TRP_LEG], *arms = body->limbs[TRP_ARM];
    const trp_surveyed_node *leg = &survey->nodes[legs[TRP_LEFT].joints[TRP_UPPER]];
    const trp_surveyed_node *arm = &survey->nodes[arms[TRP_LEFT].joints[TRP_UPPER]];
    const bool legs_named = leg->name.side == TRP_LEFT, arms_named = arm->name.side == TRP_LEFT;
    if (!(legs_named && arms_named) && read_signs(survey, body).arms_with_legs < 0)
        swap_sides(arms_named ? legs : arms);
    if (leg->stated || arm->stated)
        return TRP_OK;

    const signs seen = read_signs(survey, body);
    bool swapped = seen.feet + 2 * seen.knees < 0;
    if (legs_named || arms_named) {
        swapped = seen.feet < -CLEAR_FEET ? seen.knees < CLEAR_KNEES : seen.feet < 0 && seen.knees < -2 * CLEAR_KNEES;
        if (swapped)
            TRP_TRY(trp_warn(
                reader,
                "%sits feet and knees show that the joints named left are on its right, so the sides are swapped",
                label));
    } else if (fabsf(seen.feet) < CLEAR_FEET && fabsf(seen.knees) < CLEAR_KNEES) {
        const trp_vec3 front = front_in(survey->shape, body);
        swapped = front.z - front.y < 0; /* a model that lies on its back, Z up, faces -Y */
        TRP_TRY(trp_warn(reader, "%sneither its feet nor its knees show its front, so it is taken to face +Z", label));
    }
    if (swapped) {
        swap_sides(legs);
        swap_sides(arms);
    }
    return TRP_OK;
}
