/* The battle's soldiers, frame by frame: how far their soles slide and sink, and whether any joint jumps. */
#include <troupe/import.h>

#include "demo/battle/battle.h"
#include "skeleton.h"
#include "support/test.h"

enum {
    SOLDIERS = 8, /* each starts at another place in its stride */
    SOLE_POINTS = 3
};

static const double FRAME_S = 1 / 60.0;
static const float TOUCHING_M = 0.005F;

static battle_assets assets;

/* In the world, but a sole's y is its height above the ground. */
typedef struct frame {
    trp_vec3 soles[SIDE_COUNT][SOLE_POINTS];
    trp_vec3 joints[JOINT_COUNT];
} frame;

typedef struct faults {
    float slide_m;                /* of a soldier's two feet, in all; the mean over the soldiers */
    float slip_m, sink_m, jump_m; /* the worst in one frame. A jump is a change in how far a joint moves. */
} faults;

static frame look_at(const battle *fight, trp_pose *posed, uint32_t soldier, float slope)
{
    trp_placement place;
    assert_ok(trp_animator_get_placements(fight->troops.animator, (trp_characters){.first = soldier, .count = 1},
                                          &place, ERR));
    assert_ok(trp_pose_evaluate(posed, fight->troops.animator, soldier, ERR));
    const trp_mat34 world = trp_matrix_from_placement(place);
    trp_mat34 placed[JOINT_COUNT];
    frame seen;
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
        placed[j] =
            trp_mat34_mul(&world, &trp_pose_model(posed)[trp_asset_find_joint(fight->troops.asset, joint_name(j))]);
        seen.joints[j] = trp_mat34_point(&placed[j], (trp_vec3){0});
    }
    const pose rest = rest_pose();
    const trp_vec3 ball = rest.local[JOINT_BALL_L].translation;
    const float ankle_m = pose_in_model(&rest, JOINT_FOOT_L).translation.y;
    const trp_vec3 heel_ball_and_toe[SOLE_POINTS] = {
        {0, -ankle_m, SOLE_HEEL_Z}, {0, -ankle_m - ball.y, 0}, {0, -ankle_m - ball.y, SOLE_TOE_Z - ball.z}};
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++) {
        for (uint32_t i = 0; i < SOLE_POINTS; i++) {
            trp_vec3 *point = &seen.soles[s][i];
            *point = trp_mat34_point(&placed[joint_on_side(i ? JOINT_BALL_L : JOINT_FOOT_L, s)], heel_ball_and_toe[i]);
            point->y -= slope * point->z;
        }
    }
    return seen;
}

/* A foot that rolls has one point at rest, so it slips by as much as its stillest point on the ground moves. */
static void add_faults(faults *found, const frame last[3])
{
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++) {
        float slip_m = INFINITY;
        for (uint32_t i = 0; i < SOLE_POINTS; i++) {
            const trp_vec3 from = last[1].soles[s][i], to = last[2].soles[s][i];
            found->sink_m = fmaxf(found->sink_m, -to.y);
            if (fmaxf(from.y, to.y) < TOUCHING_M)
                slip_m = fminf(slip_m, hypotf(to.x - from.x, to.z - from.z));
        }
        found->slide_m += isfinite(slip_m) ? slip_m / SOLDIERS : 0;
        found->slip_m = fmaxf(found->slip_m, isfinite(slip_m) ? slip_m : 0);
    }
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++) {
        const trp_vec3 even = trp_vec3_lerp(last[0].joints[j], last[2].joints[j], 0.5F);
        found->jump_m = fmaxf(found->jump_m, 2 * trp_vec3_distance(even, last[1].joints[j]));
    }
}

typedef struct drill {
    const char *name;
    float speed, new_speed, new_heading, attack, slope;
    faults most;
} drill;

static void order_everyone(const battle *fight, float speed, trp_steering steering, float attack)
{
    const soldiers *troops = &fight->troops;
    for (trp_characters one = {.count = 1}; one.first < SOLDIERS; one.first++) {
        assert_ok(trp_animator_set_parameters(troops->animator, one, troops->speed, &speed, ERR));
        assert_ok(trp_animator_set_parameters(troops->animator, one, troops->attack, &attack, ERR));
        assert_ok(trp_animator_steer(troops->animator, one, &steering, ERR));
    }
}

/* The two seconds after the order. */
static faults watch_drill(const drill *given)
{
    static battle fight;
    trp_pose *posed;
    assert_ok(battle_open(&fight, &assets, SOLDIERS, NULL, ERR));
    assert_ok(trp_pose_create(fight.troops.asset, NULL, &posed, ERR));
    const float heights[] = {-100 * given->slope, -100 * given->slope, 100 * given->slope, 100 * given->slope};
    assert_ok(
        trp_animator_set_ground(fight.troops.animator, TRP_DESC(trp_ground_desc, 2, 2, 200, -100, -100, heights), ERR));
    order_everyone(&fight, given->speed, (trp_steering){0}, 0);
    assert_ok(trp_animator_advance(fight.troops.animator, 2 * TRP_TICKS_PER_SECOND, ERR));

    static frame last[SOLDIERS][3];
    faults found = {0};
    for (int32_t number = -2; number < 120; number++) {
        if (number == 0)
            order_everyone(&fight, given->new_speed, (trp_steering){given->new_heading, .turn_rate = 2}, given->attack);
        assert_ok(trp_animator_advance(fight.troops.animator, trp_ticks_from_seconds(FRAME_S), ERR));
        for (uint32_t soldier = 0; soldier < SOLDIERS; soldier++) {
            memmove(last[soldier], last[soldier] + 1, 2 * sizeof(frame));
            last[soldier][2] = look_at(&fight, posed, soldier, given->slope);
            if (number >= 0)
                add_faults(&found, last[soldier]);
        }
    }
    trp_pose_destroy(posed);
    battle_close(&fight);
    return found;
}

TEST(feet_keep_their_place_and_no_joint_jumps)
{
    static const drill drills[] = {
        {"marching", 1.4F, 1.4F, .most = {0.05F, 0.01F, 0.002F, 0.035F}},
        {"half way to a charge", 2.7F, 2.7F, .most = {0.07F, 0.004F, 0.015F, 0.03F}},
        {"charging", 4, 4, .most = {0.03F, 0.002F, 0.002F, 0.05F}},
        {"speeding up", 1.4F, 4, .most = {0.16F, 0.01F, 0.015F, 0.07F}},
        {"slowing down", 4, 1.4F, .most = {0.18F, 0.012F, 0.015F, 0.07F}},
        {"turning", 1.4F, 1.4F, .new_heading = 0.6F, .most = {0.17F, 0.02F, 0.002F, 0.035F}},
        {"attacking", 4, 4, .attack = 1, .most = {0.25F, 0.04F, 0.01F, 0.08F}},
        {"attacking uphill", 2.7F, 2.7F, .attack = 1, .slope = 0.2F, .most = {0.27F, 0.02F, 0.02F, 0.04F}},
    };
    for (const drill *given = drills; given != drills + TRP_COUNT_OF(drills); given++) {
        const faults found = watch_drill(given), most = given->most;
        require(found.slide_m > 0 && found.slide_m < most.slide_m && found.slip_m < most.slip_m &&
                    found.sink_m < most.sink_m && found.jump_m < most.jump_m,
                "%s: feet slide %g m, by up to %g in a frame, and sink %g, and a joint jumps %g", given->name,
                found.slide_m, found.slip_m, found.sink_m, found.jump_m);
    }
}

static int open_assets(void **state)
{
    (void)state;
    const trp_import_desc *desc = TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ROOT_MOTION | TRP_IMPORT_NO_LEVELS);
    assets.fits_feet = true;
    return trp_import(MODELS "mannequin.glb", desc, &assets.body, NULL) ||
           trp_import(MODELS "crest.glb", NULL, &assets.crest, NULL) ||
           trp_import(MODELS "banner.glb", NULL, &assets.banner, NULL);
}

static int close_assets(void **state)
{
    (void)state;
    trp_asset_destroy(assets.body);
    trp_asset_destroy(assets.crest);
    trp_asset_destroy(assets.banner);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(feet_keep_their_place_and_no_joint_jumps)};
    return cmocka_run_group_tests(tests, open_assets, close_assets);
}
