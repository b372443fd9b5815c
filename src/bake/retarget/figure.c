/* Finds a rig's standing pose, its up axis and its front. */
#include "bake/retarget/figure.h"

/* Cosines. A body this near to an axis is meant to stand along it, or to face along it. */
static const float NEARLY_UPRIGHT = 0.9F, NEARLY_FACING = 0.99F;

/* In a standing pose: how far forwards or backwards a leg or a back may slope, and how far its sides may differ. */
static const float MOST_LEG_SLOPE = 0.6F, MOST_BACK_SLOPE = 0.2F, MOST_ASYMMETRY = 0.12F;

static const trp_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

trp_vec3 trp_snapped(trp_vec3 direction, float least)
{
    const trp_vec3 v = trp_vec3_normalize(direction);
    const float most = fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
    if (!(most > least))
        return v;
    const trp_vec3 axis = most == fabsf(v.x) ? X : most == fabsf(v.y) ? Y : Z;
    return trp_vec3_scale(axis, copysignf(1, trp_vec3_dot(v, axis)));
}

trp_quat trp_frame_from(trp_vec3 left, trp_vec3 up)
{
    up = trp_vec3_normalize(up);
    const trp_vec3 front = trp_vec3_normalize(trp_vec3_cross(left, up));
    return trp_vec3_length(front) == 0 ? trp_quat_between(Y, up)
                                       : trp_quat_from_axes(trp_vec3_cross(up, front), up, front);
}

/* From between the ankles to between the shoulders. */
static trp_vec3 along_body(const trp_mat34 *pose, const trp_humanoid *body)
{
    return trp_vec3_normalize(trp_vec3_sub(trp_between_limbs(pose, body->limbs[TRP_ARM], TRP_UPPER),
                                           trp_between_limbs(pose, body->limbs[TRP_LEG], TRP_END)));
}

static trp_vec3 across_body(const trp_mat34 *pose, const trp_humanoid *body)
{
    return trp_vec3_add(trp_across_limbs(pose, body->limbs[TRP_LEG]), trp_across_limbs(pose, body->limbs[TRP_ARM]));
}

trp_quat trp_upright_frame(const trp_mat34 *pose, const trp_humanoid *body)
{
    return trp_frame_from(across_body(pose, body), trp_snapped(along_body(pose, body), NEARLY_UPRIGHT));
}

static bool is_symmetrical(const trp_mat34 *pose, const trp_limb *pair, trp_quat into_body)
{
    float difference = 0, length = 0;
    for (trp_limb_joint joint = TRP_UPPER; joint < TRP_END; joint++) {
        const trp_vec3 left = trp_quat_rotate(into_body, trp_limb_bone(pose, &pair[TRP_LEFT], joint));
        const trp_vec3 right = trp_quat_rotate(into_body, trp_limb_bone(pose, &pair[TRP_RIGHT], joint));
        difference += trp_vec3_distance(left, (trp_vec3){-right.x, right.y, right.z});
        length += trp_vec3_length(left);
    }
    return difference <= MOST_ASYMMETRY * length;
}

/* A skin was modelled standing, however it crouches or stoops. Bare joints may be in any frame of a clip. */
static bool stands(const trp_figure *figure, const trp_mat34 *pose)
{
    const trp_humanoid *body = &figure->body;
    const trp_limb *leg = &body->limbs[TRP_LEG][TRP_LEFT];
    const trp_quat into_body = trp_quat_conjugate(trp_upright_frame(pose, body));
    const trp_vec3 trunk = trp_quat_rotate(into_body, trp_along_trunk(pose, body));
    if (!(trunk.y > 0) || !is_symmetrical(pose, body->limbs[TRP_LEG], into_body))
        return false;
    if (figure->survey.has_skin)
        return true;

    for (trp_limb_joint joint = TRP_UPPER; joint < TRP_END; joint++) {
        const trp_vec3 bone = trp_quat_rotate(into_body, trp_limb_bone(pose, leg, joint));
        if (!(fabsf(bone.z) <= MOST_LEG_SLOPE * -bone.y))
            return false;
    }
    const trp_vec3 base = trp_position_in(pose, body->back.count != 0 ? body->back.nodes[0] : body->hips);
    const trp_vec3 top = body->head != TRP_NONE ? trp_position_in(pose, body->head)
                                                : trp_between_limbs(pose, body->limbs[TRP_ARM], TRP_UPPER);
    const trp_vec3 back = trp_quat_rotate(into_body, trp_vec3_sub(top, base));
    const trp_vec3 foot =
        leg->toes == TRP_NONE
            ? Z
            : trp_quat_rotate(into_body, trp_vec3_sub(trp_position_in(pose, leg->toes), trp_spot_in(pose, leg->end)));
    return fabsf(back.z) <= MOST_BACK_SLOPE * back.y && foot.z >= 0.3F * trp_vec3_length(foot) &&
           is_symmetrical(pose, body->limbs[TRP_ARM], into_body);
}

/* The pose with no rotations, in which many rigs stand whatever frame of a clip their file rests in. */
static const trp_mat34 *zero_pose(const trp_rig *rig, trp_arena *arena)
{
    trp_mat34 *pose = TRP_NEW(arena, trp_mat34, rig->count);
    for (uint32_t i = 0; pose && i < rig->count; i++) {
        const trp_source_node *node = &rig->nodes[rig->order[i]];
        const trp_mat34 local =
            trp_mat34_from_transform(&(trp_transform){node->rest.translation, TRP_QUAT_IDENTITY, node->rest.scale});
        const trp_mat34 parent = trp_world_of(pose, node->parent);
        pose[rig->order[i]] = trp_mat34_mul(&parent, &local);
    }
    return pose;
}

static bool rests_unturned(const trp_rig *rig)
{
    for (uint32_t node = 0; node < rig->count; node++) {
        if (fabsf(rig->nodes[node].rest.rotation.w) != 1)
            return false;
    }
    return true;
}

/* A body that keeps along some axis may stand in a file where that is up, or may lie or swim in one where it is not.
 * It stands if its feet are on that axis's floor. A file of mere offsets, such as BVH, also shows its up by them. */
static trp_vec3 find_up(const trp_figure *figure)
{
    const trp_survey *survey = &figure->survey;
    const trp_humanoid *body = &figure->body;
    trp_vec3 mean = {0, 0, 0};
    for (uint32_t i = 0; i < survey->pose_count; i++)
        mean = trp_vec3_add(mean, along_body(trp_surveyed_pose(survey, i), body));
    const trp_vec3 axis = trp_snapped(mean, 0);

    uint32_t on_floor = 0;
    for (uint32_t i = 0; i < survey->pose_count; i++) {
        const trp_mat34 *pose = trp_surveyed_pose(survey, i);
        const float height = fminf(trp_vec3_dot(trp_spot_in(pose, body->limbs[TRP_LEG][0].end), axis),
                                   trp_vec3_dot(trp_spot_in(pose, body->limbs[TRP_LEG][1].end), axis));
        on_floor += height > -0.2F * body->leg_length && height < 0.35F * body->leg_length;
    }
    const bool keeps_along = trp_vec3_dot(mean, axis) > 0.8F * (float)survey->pose_count;
    if (keeps_along && 2 * on_floor > survey->pose_count)
        return axis;
    const bool offsets_tell = figure->stance && rests_unturned(survey->rig) && !(keeps_along && axis.y == 1);
    return offsets_tell ? trp_snapped(along_body(survey->rig->rest_world, body), 0) : Y;
}

/* It faces as it rests. If it does not rest upright, it faces along the axis that its clips start on, if any. */
static trp_quat find_bearing(const trp_figure *figure)
{
    const trp_humanoid *body = &figure->body;
    const trp_mat34 *rest = figure->survey.rig->rest_world, *first = figure->survey.poses;
    const bool upright =
        trp_vec3_dot(along_body(rest, body), figure->up) > NEARLY_UPRIGHT &&
        trp_vec3_dot(trp_along_trunk(rest, body), trp_limb_bone(rest, body->limbs[TRP_LEG], TRP_UPPER)) < 0;
    const trp_mat34 *pose = upright ? rest : first;
    const trp_vec3 left = trp_quat_rotate(trp_frame_from(across_body(pose, body), figure->up), X);
    if (upright && stands(figure, rest))
        return trp_frame_from(trp_snapped(left, NEARLY_FACING), figure->up);
    const trp_vec3 axis = trp_snapped(left, 0);
    const bool shows = trp_vec3_dot(along_body(pose, body), figure->up) > 0.5F && trp_vec3_dot(axis, left) > 0.8F;
    return shows ? trp_frame_from(axis, figure->up) : trp_quat_between(Y, figure->up);
}

static const char *axis_name(trp_vec3 v)
{
    static const char *const names[] = {"-Z", "-Y", "-X", "", "+X", "+Y", "+Z"};
    const trp_vec3 axis = trp_snapped(v, 0);
    return trp_vec3_is_finite(axis) ? names[3 + lroundf(axis.x + 2 * axis.y + 3 * axis.z)] : "";
}

static trp_status report_guesses(trp_reader *reader, const trp_figure *figure, const char *label, bool is_actor)
{
    const trp_mat34 *rest = figure->survey.rig->rest_world;
    const trp_vec3 front = trp_quat_rotate(figure->bearing, Z), rest_up = along_body(rest, &figure->body);
    const bool rests_standing = stands(figure, rest);
    if (!figure->stance)
        TRP_TRY(trp_warn(
            reader, "%sit does not rest standing, so how it stands is guessed from its bones and its motion", label));
    else if (!rests_standing)
        TRP_TRY(trp_warn(reader, "%sit does not rest standing, so it is taken to stand in its %s", label,
                         figure->stance == figure->survey.bind ? "skin's bind pose" : "pose with no rotations"));
    if (figure->up.y != 1)
        return trp_warn(reader, "%sits up axis is taken to be %s, and its front %s", label, axis_name(figure->up),
                        axis_name(front));
    if (!is_actor && rests_standing && rest_up.y < NEARLY_UPRIGHT)
        TRP_TRY(trp_warn(reader, "%sit rests along %s, and retargeted clips stand it up: set its up axis", label,
                         axis_name(rest_up)));
    if (front.z < NEARLY_FACING)
        return trp_warn(reader, "%sit faces about %s, not +Z, so retargeted clips are turned to suit", label,
                        axis_name(front));
    return TRP_OK;
}

trp_status trp_make_figure(trp_reader *reader, trp_rig *rig, const char *actor_file, trp_arena *arena,
                           trp_figure *figure)
{
    *figure = (trp_figure){.to_frame = TRP_NEW(arena, trp_quat, rig->count)};
    const trp_mat34 *zero = zero_pose(rig, arena);
    const char *label = actor_file ? trp_arena_printf(arena, "%s: ", actor_file) : "";
    if (!figure->to_frame || !zero || !label)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_survey_rig(reader, rig, arena, &figure->survey));
    TRP_TRY(trp_find_humanoid(reader, &figure->survey, label, &figure->body));

    const trp_mat34 *likeliest = figure->survey.has_skin ? figure->survey.bind : zero;
    if (likeliest && stands(figure, likeliest))
        figure->stance = likeliest;
    else if (stands(figure, rig->rest_world))
        figure->stance = rig->rest_world;
    figure->up = actor_file ? find_up(figure) : Y;
    figure->bearing = find_bearing(figure);
    trp_find_frames(figure);
    return report_guesses(reader, figure, label, actor_file != NULL);
}
