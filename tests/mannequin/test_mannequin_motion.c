/* What the demo and the examples rely on in the mannequin's clips, checked on the keys and between them. */
#include "model/mesh.h"
#include "motion/actions.h"
#include "motion/clips.h"
#include "motion/gait.h"
#include "motion_math.h"
#include "support/test.h"

enum {
    IDLE,
    WALK,
    RUN,
    AIM,
    SHOOT,
    RELOAD,
    MARCH,
    CHARGE,
    STRIKE
};

static const float MILLIMETRE = 0.001F;
static const float GROUND_SPEEDS[CLIP_COUNT] = {
    [WALK] = WALK_SPEED, [RUN] = RUN_SPEED, [MARCH] = WALK_SPEED, [CHARGE] = RUN_SPEED, [STRIKE] = WALK_SPEED};

static clip *clips[CLIP_COUNT];
static mesh *body;

/* Even samples are keys, and odd ones lie halfway between two. */
static uint32_t sample_count(const clip *keys)
{
    return 2 * keys->key_count - 1;
}

static pose sample(const clip *keys, uint32_t index)
{
    const uint32_t before = index / 2;
    const uint32_t after = (index + 1) / 2;
    pose posed;
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++)
        posed.local[j] = rigid(trp_vec3_lerp(keys->translations[j][before], keys->translations[j][after], 0.5F),
                               trp_quat_slerp(keys->rotations[j][before], keys->rotations[j][after], 0.5F));
    return posed;
}

static trp_vec3 seen_from(const pose *posed, joint viewer, joint owner, trp_vec3 point)
{
    return rigid_point(rigid_mul(rigid_inverse(pose_in_model(posed, viewer)), pose_in_model(posed, owner)), point);
}

static trp_vec3 skinned(const pose *posed, uint32_t vertex)
{
    const pose rest = rest_pose();
    trp_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < MESH_INFLUENCES; i++) {
        const joint owner = (joint)body->joints[vertex][i];
        const trp_vec3 local = seen_from(&rest, owner, JOINT_ROOT, body->positions[vertex]);
        sum = trp_vec3_add(sum, trp_vec3_scale(seen_from(posed, JOINT_ROOT, owner, local), body->weights[vertex][i]));
    }
    return sum;
}

static bool is_in_sole(uint32_t vertex)
{
    return body->positions[vertex].y < 0.02F;
}

static float foot_clearance(const clip *keys, uint32_t index, side which)
{
    const pose posed = sample(keys, index);
    float lowest = INFINITY;
    for (uint32_t v = 0; v < body->vertex_count; v++) {
        if (is_in_sole(v) && point_on_side(body->positions[v], which).x > 0)
            lowest = fminf(lowest, skinned(&posed, v).y);
    }
    return lowest;
}

TEST(the_rifle_keeps_its_place_in_the_right_hand)
{
    const trp_vec3 grip_muzzle_and_heel[] = {{0, 0, 0}, {0, 0.094F, 0.54F}, {0, 0.12F, -0.25F}};
    const pose rest = rest_pose();
    for (size_t c = 0; c < CLIP_COUNT; c++) {
        for (uint32_t i = 0; i < sample_count(clips[c]); i++) {
            const pose posed = sample(clips[c], i);
            for (size_t p = 0; p < LENGTH_OF(grip_muzzle_and_heel); p++) {
                const trp_vec3 now = seen_from(&posed, JOINT_HAND_R, JOINT_RIFLE, grip_muzzle_and_heel[p]);
                const trp_vec3 at_rest = seen_from(&rest, JOINT_HAND_R, JOINT_RIFLE, grip_muzzle_and_heel[p]);
                assert_near(trp_vec3_distance(now, at_rest), 0, i % 2 ? MILLIMETRE : 0.01F * MILLIMETRE);
            }
        }
    }
}

TEST(the_left_hand_holds_the_fore_grip_unless_reloading)
{
    const trp_vec3 palm = rigid_inverse(hand_on_handle(SIDE_LEFT)).translation;
    for (size_t c = 0; c < RELOAD; c++) {
        for (uint32_t i = 0; i < sample_count(clips[c]); i++) {
            const pose posed = sample(clips[c], i);
            assert_vec3_near(seen_from(&posed, JOINT_RIFLE, JOINT_HAND_L, palm), 0, 0, 0.27, MILLIMETRE);
        }
    }
}

TEST(the_magazine_is_out_and_in_the_left_hand_between_the_stated_times)
{
    const clip *reload = clips[RELOAD];
    const trp_vec3 seated = rest_pose().local[JOINT_MAGAZINE].translation;
    const trp_vec3 palm = rigid_inverse(hand_on_handle(SIDE_LEFT)).translation;
    for (uint32_t key = 0; key < reload->key_count; key++) {
        const pose posed = sample(reload, 2 * key);
        const bool is_out = trp_vec3_distance(posed.local[JOINT_MAGAZINE].translation, seated) > 0.1F * MILLIMETRE;
        assert_int_equal(is_out, reload->times[key] > MAGAZINE_OUT_SECONDS && reload->times[key] < MAGAZINE_IN_SECONDS);
        if (is_out)
            assert_near(trp_vec3_length(seen_from(&posed, JOINT_MAGAZINE, JOINT_HAND_L, palm)), 0, 0.03);
    }
}

TEST(soles_neither_sink_nor_slide)
{
    for (size_t c = 0; c < CLIP_COUNT; c++) {
        const float travel = GROUND_SPEEDS[c] / (2 * CLIP_KEYS_PER_SECOND);
        uint32_t contacts = 0;
        for (uint32_t i = 0; i + 1 < sample_count(clips[c]); i++) {
            const pose now = sample(clips[c], i);
            const pose next = sample(clips[c], i + 1);
            for (uint32_t v = 0; v < body->vertex_count; v++) {
                if (!is_in_sole(v))
                    continue;
                const trp_vec3 from = skinned(&now, v);
                const trp_vec3 to = skinned(&next, v);
                require(from.y > -MILLIMETRE, "%s sinks by %g at sample %u", clips[c]->name, -from.y, i);
                if (fmaxf(from.y, to.y) > MILLIMETRE)
                    continue;
                contacts++;
                const float slide = hypotf(to.x - from.x, to.z - from.z + travel);
                require(slide < MILLIMETRE, "%s slides by %g at sample %u", clips[c]->name, slide, i);
            }
        }
        assert_true(contacts >= sample_count(clips[c]));
    }
}

TEST(heels_strike_at_the_start_and_the_middle_of_a_gait)
{
    for (size_t c = WALK; c <= RUN; c++) {
        const uint32_t strikes[SIDE_COUNT] = {sample_count(clips[c]) - 1, sample_count(clips[c]) / 2};
        for (side s = SIDE_LEFT; s < SIDE_COUNT; s++) {
            assert_true(foot_clearance(clips[c], strikes[s] - 2, s) > MILLIMETRE);
            assert_near(foot_clearance(clips[c], strikes[s], s), 0, 0.1 * MILLIMETRE);
        }
    }
}

TEST(only_the_run_leaves_the_ground)
{
    for (size_t c = WALK; c <= RUN; c++) {
        float highest = 0;
        for (uint32_t i = 0; i < sample_count(clips[c]); i++)
            highest =
                fmaxf(highest, fminf(foot_clearance(clips[c], i, SIDE_LEFT), foot_clearance(clips[c], i, SIDE_RIGHT)));
        assert_true(c == RUN ? highest > 0.05F : highest < MILLIMETRE);
    }
}

/* A pop, at the seam of the loop or anywhere else, is a sudden change of a joint's angular velocity. */
TEST(clips_loop_without_a_pop)
{
    for (size_t c = 0; c < CLIP_COUNT; c++) {
        const uint32_t frames = clips[c]->key_count - 1;
        for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
            const trp_quat *keys = clips[c]->rotations[j];
            assert_near(trp_quat_angle(keys[0], keys[frames]), 0, 1e-6);
            for (uint32_t key = 0; key < frames; key++) {
                const trp_quat smooth = trp_quat_slerp(keys[(key + frames - 1) % frames], keys[key + 1], 0.5F);
                const float kink_deg = trp_quat_angle(keys[key], smooth) / DEGREE;
                require(kink_deg < 5, "%s: %s kinks by %g degrees at key %u", clips[c]->name, joint_name(j), kink_deg,
                        key);
            }
        }
    }
}

static int create_mannequin(void **state)
{
    (void)state;
    body = mesh_create(&BODY_PARTS);
    bool complete = body != NULL;
    for (uint32_t c = 0; c < CLIP_COUNT; c++) {
        clips[c] = clip_create(c);
        complete &= clips[c] != NULL;
    }
    return complete ? 0 : -1;
}

static int release_mannequin(void **state)
{
    (void)state;
    free(body);
    for (size_t c = 0; c < CLIP_COUNT; c++)
        free(clips[c]);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rifle_keeps_its_place_in_the_right_hand),
        cmocka_unit_test(the_left_hand_holds_the_fore_grip_unless_reloading),
        cmocka_unit_test(the_magazine_is_out_and_in_the_left_hand_between_the_stated_times),
        cmocka_unit_test(soles_neither_sink_nor_slide),
        cmocka_unit_test(heels_strike_at_the_start_and_the_middle_of_a_gait),
        cmocka_unit_test(only_the_run_leaves_the_ground),
        cmocka_unit_test(clips_loop_without_a_pop),
    };
    return cmocka_run_group_tests(tests, create_mannequin, release_mannequin);
}
