/* The mannequin's walk goes to a humanoid made at random, and comes back from it. */
#include <stdio.h>

#include "puppet.h"
#include "support/random.h"

enum {
    SEEDS = 48,
    FRAMES = 31,
    TRUNK = 6,
    SIDE = 8,
    JOINTS = TRUNK + 2 * SIDE
};

enum {
    CLAVICLE,
    UPPER_ARM,
    FOREARM,
    HAND,
    THIGH,
    SHIN,
    FOOT,
    TOES
};

static const float WALK_SPEED = 1.4F;

static const char *const NAMES[TRUNK + SIDE] = {"pelvis", "spine_01",  "spine_02",  "spine_03",  "neck_01",
                                                "head",   "clavicle_", "upperarm_", "lowerarm_", "hand_",
                                                "thigh_", "calf_",     "foot_",     "ball_"};

/* All in model space, standing along Y and facing +Z. */
typedef struct humanoid {
    char names[JOINTS][16];
    trp_transform rest[JOINTS];
    trp_quat neutral[JOINTS]; /* each joint's rotation when the body poses as the mannequin rests */
    trp_transform walk[FRAMES][JOINTS];
} humanoid;

static uint32_t part_of(uint32_t joint)
{
    return joint < TRUNK ? TRP_NONE : (joint - TRUNK) % SIDE;
}

static uint32_t parent_of(uint32_t joint)
{
    return joint == 0 ? TRP_NONE : part_of(joint) == CLAVICLE ? 3 : part_of(joint) == THIGH ? 0 : joint - 1;
}

static trp_transform turned(trp_quat turn, trp_transform t)
{
    return (trp_transform){trp_quat_rotate(turn, t.translation), trp_quat_mul(turn, t.rotation), t.scale};
}

static void read_walk(const trp_asset *asset, const char *clip, trp_quat space, humanoid *h)
{
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t j = 0; j < JOINTS; j++) {
            const trp_mat34 m =
                joint_matrix_at(asset, trp_asset_find_clip(asset, clip), (float)frame / (FRAMES - 1), h->names[j]);
            h->walk[frame][j] = turned(trp_quat_conjugate(space), trp_mat34_decompose(&m));
        }
    }
}

static void load_mannequin(humanoid *h)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(MANNEQUIN_PATH,
                         TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_ANIMATION_ONLY, .max_error_m = 1e-4F), &asset,
                         ERR));
    for (uint32_t j = 0; j < JOINTS; j++) {
        const char *side = j < TRUNK ? "" : j < TRUNK + SIDE ? "l" : "r";
        snprintf(h->names[j], sizeof h->names[j], "%s%s", NAMES[j < TRUNK ? j : TRUNK + part_of(j)], side);
        const trp_mat34 m = joint_matrix_at(asset, TRP_NONE, 0, h->names[j]);
        h->rest[j] = trp_mat34_decompose(&m);
        h->neutral[j] = h->rest[j].rotation;
    }
    read_walk(asset, "walk", TRP_QUAT_IDENTITY, h);
    trp_asset_destroy(asset);
}

/* Arms rest anywhere from a T to hanging, with elbows straight or bent, and legs a little apart on flat feet. */
static void make_random(const humanoid *mannequin, rng *r, humanoid *h)
{
    const float size = random_between(r, 0.6F, 1.3F), raise = random_between(r, -35, 45),
                splay = random_between(r, 0, 8);
    const float elbow = random_below(r, 2) ? random_between(r, 0, 50) : 0;
    float lengths[TRUNK + SIDE];
    for (uint32_t i = 0; i < TRUNK + SIDE; i++)
        lengths[i] = size * random_between(r, 0.85F, 1.15F);
    trp_quat poses[JOINTS];
    for (uint32_t j = 0; j < JOINTS; j++) {
        const uint32_t parent = parent_of(j), part = part_of(j);
        const float side = j < TRUNK + SIDE ? 1 : -1;
        poses[j] = j < TRUNK || part == FOOT ? TRP_QUAT_IDENTITY : poses[parent];
        if (part == UPPER_ARM || part == THIGH)
            poses[j] = degrees_about(0, 0, side, part == THIGH ? splay : raise);
        if (part == FOREARM)
            poses[j] = trp_quat_mul(poses[j], degrees_about(-1, -side, 0, elbow));
        h->neutral[j] = random_rotation(r);
        h->rest[j] = (trp_transform){{0, 0, 0}, trp_quat_mul(poses[j], h->neutral[j]), {1, 1, 1}};
        if (parent != TRP_NONE) {
            const trp_vec3 bone = trp_vec3_sub(mannequin->rest[j].translation, mannequin->rest[parent].translation);
            const trp_vec3 own = trp_vec3_scale(bone, lengths[j < TRUNK ? j : TRUNK + part]);
            h->rest[j].translation = trp_vec3_add(h->rest[parent].translation, trp_quat_rotate(poses[parent], own));
        }
        snprintf(h->names[j], sizeof h->names[j], "q%u_%u", random_below(r, 1000), j);
    }
    const float sole = h->rest[TRUNK + TOES].translation.y - 0.025F * size;
    for (uint32_t j = 0; j < JOINTS; j++)
        h->rest[j].translation.y -= sole;
}

static trp_transform local_in(const trp_transform *pose, uint32_t joint, trp_quat space)
{
    if (joint == 0)
        return turned(space, pose[0]);
    const trp_transform *parent = &pose[parent_of(joint)];
    trp_transform local = pose[joint];
    local.translation = trp_vec3_sub(local.translation, parent->translation);
    return turned(trp_quat_conjugate(parent->rotation), local);
}

/* The file has `space` for its up and front, and either side first. */
static puppet *write_humanoid(const humanoid *h, const trp_transform *rest, trp_quat space, bool walks, rng *r)
{
    puppet *p = new_puppet();
    const uint32_t first_side = random_below(r, 2) * SIDE;
    for (uint32_t i = 0; i < JOINTS; i++) {
        const uint32_t j = i < TRUNK ? i : TRUNK + (i - TRUNK + first_side) % (2 * SIDE);
        add_joint(p, h->names[j], j == 0 ? NULL : h->names[parent_of(j)], (trp_vec3){0, 0, 0})->rest =
            local_in(rest, j, space);
        float times[FRAMES];
        trp_quat rotations[FRAMES];
        trp_vec3 places[FRAMES];
        for (uint32_t frame = 0; walks && frame < FRAMES; frame++) {
            const trp_transform local = local_in(h->walk[frame], j, space);
            times[frame] = (float)frame / (FRAMES - 1);
            rotations[frame] = local.rotation;
            places[frame] = local.translation;
        }
        if (walks)
            add_track(p, h->names[j],
                      (puppet_track){.path = TRP_PATH_ROTATION, .key_count = FRAMES, times, (float *)rotations});
        if (walks && j == 0)
            add_track(p, h->names[j],
                      (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = FRAMES, times, (float *)places});
    }
    return p;
}

static float leg_length(const humanoid *h)
{
    const trp_transform *leg = &h->rest[TRUNK + THIGH];
    return trp_vec3_distance(leg[0].translation, leg[1].translation) +
           trp_vec3_distance(leg[1].translation, leg[2].translation);
}

/* The angle between two whole rotations bounds both where a limb points and how it twists. */
static float worst_limb_degrees(const humanoid *actor, const humanoid *hero)
{
    float worst = 0;
    for (uint32_t i = 0; i < FRAMES * JOINTS; i++) {
        const uint32_t frame = i / JOINTS, j = i % JOINTS, part = part_of(j);
        if (part != UPPER_ARM && part != FOREARM && part != THIGH && part != SHIN)
            continue;
        const float angle =
            trp_quat_angle(trp_quat_mul(actor->walk[frame][j].rotation, trp_quat_conjugate(actor->neutral[j])),
                           trp_quat_mul(hero->walk[frame][j].rotation, trp_quat_conjugate(hero->neutral[j])));
        worst = fmaxf(worst, angle * 180 / (float)TRP_PI);
    }
    return worst;
}

static trp_vec3 over_ground(const humanoid *h, uint32_t frame, uint32_t joint, float ground_speed)
{
    return trp_vec3_add(h->walk[frame][joint].translation,
                        (trp_vec3){0, 0, ground_speed * (float)frame / (FRAMES - 1)});
}

/* How far the ball of a foot gets from where it was set down, while the mannequin's stays put. */
static float worst_slide_m(const humanoid *mannequin, const humanoid *hero, float ground_speed)
{
    const float own_speed = ground_speed * leg_length(hero) / leg_length(mannequin);
    float worst = 0;
    for (uint32_t j = TRUNK + TOES; j < JOINTS; j += SIDE) {
        uint32_t planted = 0;
        for (uint32_t frame = 1, landed = 0; frame < FRAMES; frame++) {
            if (trp_vec3_distance(over_ground(mannequin, frame, j, ground_speed),
                                  over_ground(mannequin, frame - 1, j, ground_speed)) > 1e-3F)
                landed = frame;
            planted += landed != frame;
            worst = fmaxf(worst, trp_vec3_distance(over_ground(hero, frame, j, own_speed),
                                                   over_ground(hero, landed, j, own_speed)));
        }
        assert_true(planted >= FRAMES / 4);
    }
    return worst;
}

static void retarget(puppet *hero, puppet *actor, trp_quat facing, humanoid *result)
{
    trp_asset *asset =
        import_puppets(hero, actor, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_RETARGET, .max_error_m = 2e-4F));
    assert_true(has_warning(asset, "guessed from its shape"));
    read_walk(asset, "jump", facing, result);
    trp_asset_destroy(asset);
    free(hero);
    free(actor);
}

static void assert_walks_alike(uint32_t seed, const char *way, const humanoid *actor, const humanoid *hero,
                               float slide_m)
{
    const float degrees = worst_limb_degrees(actor, hero);
    require(degrees < 5 && slide_m < 0.01F, "seed %u, %s: limbs are %g degrees off, and feet slide %g m", seed, way,
            degrees, slide_m);
}

TEST(a_walk_goes_to_any_humanoid_and_comes_back)
{
    static humanoid in_place, mannequin, made, back;
    load_mannequin(&in_place);
    const trp_quat ups[] = {TRP_QUAT_IDENTITY, degrees_about(1, 0, 0, 90), degrees_about(0, 0, 1, -90)};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        rng r = {seed};
        const float ground_speed = random_below(&r, 2) ? WALK_SPEED : 0;
        mannequin = in_place;
        for (uint32_t i = 0; i < FRAMES * JOINTS; i++)
            mannequin.walk[i / JOINTS][i % JOINTS].translation =
                over_ground(&in_place, i / JOINTS, i % JOINTS, WALK_SPEED - ground_speed);
        back = mannequin;
        make_random(&mannequin, &r, &made);

        /* A file that rests in mid-stride does not show its front exactly, so that must be along an axis. */
        const bool mid_stride = seed % 4 == 3;
        const float degrees = mid_stride ? 90.0F * (float)random_below(&r, 4) : 15.0F * (float)random_below(&r, 24);
        const trp_quat facing = degrees_about(0, 1, 0, degrees), space = trp_quat_mul(ups[seed % 3], facing);
        puppet *actor = write_humanoid(&mannequin, mannequin.rest, TRP_QUAT_IDENTITY, true, &r);
        retarget(write_humanoid(&made, made.rest, space, false, &r), actor, seed % 3 == 0 ? facing : TRP_QUAT_IDENTITY,
                 &made);
        assert_walks_alike(seed, "there", &mannequin, &made, worst_slide_m(&mannequin, &made, ground_speed));

        actor = write_humanoid(&made, mid_stride ? made.walk[0] : made.rest, space, true, &r);
        retarget(write_humanoid(&mannequin, mannequin.rest, TRP_QUAT_IDENTITY, false, &r), actor, TRP_QUAT_IDENTITY,
                 &back);
        assert_walks_alike(seed, "back", &made, &back, worst_slide_m(&mannequin, &back, ground_speed));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_goes_to_any_humanoid_and_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
