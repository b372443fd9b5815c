/* The swordsman as data: what is added to the artist's file, and his states. */
#include "common/common.h"
#include "swordsman.h"

static const trp_window LUNGE[] = {
    {"leap", 0.16F, 0.46F, 0, 0}, {"hit", 0.4F, 0.6F, 15, 0}, {"cancel", 0.8F, 0.9F, 0, 0}};
static const trp_window CUT[] = {{"hit", 0.2F, 0.36F, 10, 0}, {"cancel", 0.38F, 0.65F, 0, 0}};
static const trp_window CHOP[] = {{"hit", 0.3F, 0.5F, 30, 0}};
static const trp_curve_key FLASH[] = {{0.1F, 0}, {0.3F, 1}, {0.55F, 0}}, RISING[] = {{1.3F, 1}, {1.8F, 0}};
static const trp_clip_curve GLEAM = {"gleam", FLASH, COUNT_OF(FLASH), 0},
                            LYING = {"lying", RISING, COUNT_OF(RISING), 0};

static const trp_clip_edit CLIPS[] = {{"lunge", NULL, LUNGE, &GLEAM, COUNT_OF(LUNGE), 1},
                                      {"forehand", NULL, CUT, &GLEAM, COUNT_OF(CUT), 1},
                                      {"backhand", NULL, CUT, &GLEAM, COUNT_OF(CUT), 1},
                                      {"overhead", NULL, CHOP, &GLEAM, COUNT_OF(CHOP), 1},
                                      {"rise_from_back", .curves = &LYING, .curve_count = 1},
                                      {"rise_from_front", .curves = &LYING, .curve_count = 1},
                                      {"idle_l", .mirror_of = "idle"},
                                      {"walk_l", .mirror_of = "walk"},
                                      {"run_l", .mirror_of = "run"},
                                      {"lunge_l", .mirror_of = "lunge"},
                                      {"forehand_l", .mirror_of = "forehand"},
                                      {"backhand_l", .mirror_of = "backhand"},
                                      {"overhead_l", .mirror_of = "overhead"}};
static const trp_clip_motion MOTIONS[] = {
    {"walk", TRP_MOTION_TRAVEL, 0}, {"run", TRP_MOTION_TRAVEL, 0}, {"lunge", TRP_MOTION_TRAVEL, 0}};

#define CLOTH(top)                                                                                     \
    {                                                                                                  \
        top, .stiffness = 20, .drag = 9, .gravity = {0, -9.81F, 0}, .radius = 0.04F, .max_angle = 1.1F \
    }
static const trp_spring CAPE[] = {CLOTH("cape_l_1"), CLOTH("cape_c_1"), CLOTH("cape_r_1")};

static const char *const LIMBS[LIMB_COUNT] = {"pelvis",     "spine_02", "thigh_l",    "thigh_r",    "calf_l",
                                              "calf_r",     "head",     "upperarm_l", "upperarm_r", "lowerarm_l",
                                              "lowerarm_r", "foot_l",   "foot_r",     "spine_01"};
static const uint32_t FIRST_LEG = 2, LEG_LIMBS = 4;

/* Far wider than he is, so that the cape cannot slip round him: only their backs are level with his. */
static const trp_collider BACKSTOPS[] = {
    {"spine_03", .from = {0, -0.05F, 0.8F}, .to = {0, -0.05F, 0.8F}, .radius = 0.98F},
    {"pelvis", .from = {0, -0.1F, 0.8F}, .to = {0, -0.1F, 0.8F}, .radius = 0.93F}};

static trp_status make_asset(swordsman *self, const char *path, const trp_file_reader *files, trp_error *err)
{
    /* A shipped game saves the result, and calls trp_asset_load. */
    const trp_edit_desc *edit =
        TRP_DESC(trp_edit_desc, .clips = CLIPS, .clip_count = COUNT_OF(CLIPS), .springs = CAPE,
                 .spring_count = COUNT_OF(CAPE), .colliders = BACKSTOPS, .collider_count = COUNT_OF(BACKSTOPS));
    TRY(trp_import(path,
                   TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_NO_LEVELS, .file_reader = files, .edit = edit,
                            .clip_motions = MOTIONS, .clip_motion_count = COUNT_OF(MOTIONS)),
                   &self->asset, err));
    for (uint32_t i = 0; i < LIMB_COUNT; i++)
        self->limbs[i].joint = LIMBS[i];
    self->hands[0] = trp_asset_find_joint(self->asset, "hand_r");
    self->hands[1] = trp_asset_find_joint(self->asset, "hand_l");
    TRY(trp_asset_fit_colliders(self->asset, self->limbs, LIMB_COUNT, err));
    return trp_asset_edit(
        self->asset, TRP_DESC(trp_edit_desc, .colliders = &self->limbs[FIRST_LEG], .collider_count = LEG_LIMBS), err);
}

static trp_status start_machine(trp_animator *animator, trp_error *err)
{
    static const trp_blend_point GAITS[2][3] = {{{.clip = "idle"}, {.clip = "walk"}, {.clip = "run"}},
                                                {{.clip = "idle_l"}, {.clip = "walk_l"}, {.clip = "run_l"}}};
    trp_space gaits[2];
    for (int hand = 0; hand < 2; hand++)
        TRY(trp_animator_add_space(animator,
                                   TRP_DESC(trp_space_desc, .points = GAITS[hand], .point_count = 3,
                                            .sync = TRP_SYNC_FOOTFALLS, .axes = TRP_AXES_SPEED),
                                   &gaits[hand], err));

#define ACTION(name)                       \
    {                                      \
        name, name, .mode = TRP_PLAY_CLAMP \
    }
    const trp_state states[] = {{"move", .space = gaits[0], .x = "speed"},
                                {"move_l", .space = gaits[1], .x = "speed"},
                                ACTION("lunge"),
                                ACTION("forehand"),
                                ACTION("backhand"),
                                ACTION("overhead"),
                                ACTION("lunge_l"),
                                ACTION("forehand_l"),
                                ACTION("backhand_l"),
                                ACTION("overhead_l"),
                                ACTION("rise_from_back"),
                                ACTION("rise_from_front")};
    static const trp_parameter PARAMETERS[] = {{.name = "speed"}, {.name = "left"}};
    static const trp_transition WHEN_DONE[] = {
        {NULL, "move", {{"left", TRP_IS_CLEAR, 0}}, .exit_time = 1, .fade_s = 0.2F},
        {NULL, "move_l", {{"left", TRP_IS_SET, 0}}, .exit_time = 1, .fade_s = 0.2F}};
    const trp_machine_desc rules = {
        sizeof rules, COUNT_OF(PARAMETERS), COUNT_OF(states), COUNT_OF(WHEN_DONE), PARAMETERS, states, WHEN_DONE};
    trp_machine machine;
    TRY(trp_animator_add_machine(animator, &rules, &machine, err));
    return trp_animator_start_machine(animator, 0, 0, machine, 0, err);
}

trp_status swordsman_open(swordsman *self, const char *path, const trp_file_reader *files, trp_error *err)
{
    *self = (swordsman){.now.hit_s = -10};
    TRY(make_asset(self, path, files, err));
    TRY(trp_pose_create(self->asset, NULL, &self->pose, err));
    TRY(trp_animator_create(
        self->asset,
        TRP_DESC(trp_animator_desc, .character_count = 1, .slots_per_layer = 4, .flags = TRP_ANIMATOR_LOCKSTEP),
        &self->animator, err));
    TRY(start_machine(self->animator, err));
    const uint32_t kinds = 1 << TRP_EVENT_OPEN | 1 << TRP_EVENT_STATE | 1 << TRP_EVENT_FOOTFALL;
    TRY(trp_animator_watch(self->animator, 0, TRP_DESC(trp_watch_desc, .kinds = kinds), err));
    return swordsman_step(self, (commands){0}, 0, err);
}

void swordsman_close(const swordsman *self)
{
    trp_animator_destroy(self->animator);
    trp_pose_destroy(self->pose);
    trp_asset_destroy(self->asset);
}
