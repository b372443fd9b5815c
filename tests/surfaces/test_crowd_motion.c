/* Motion vectors and picking, against a picture that the CPU works out from two poses. */
#include <string.h>

#include <troupe/import.h>
#include <troupe/troupe.h>

#include "crowd/crowd_state.h"
#include "surfaces/cpu_picture.h"
#include "surfaces/upright.h"

/* Of several batches only those who win a pixel are posed as they were. In one small batch everyone is. */
static uint32_t scratch_bytes;

static const float ASPECT = (float)STAGE_WIDTH / STAGE_HEIGHT;

typedef struct shoot {
    void *context;
    trp_asset *asset;
    stage set;
    gbuffer *target;
    trp_pose *pose;
    trp_pose *shown[CAST_SIZE]; /* in place of the animator's */
    trp_mat34 seats[CAST_SIZE]; /* what the placements are relative to */
    bool is_away[CAST_SIZE];
    cpu_frame before;
    uint32_t frame, level;
    gbuffer_pixel pixels[STAGE_PIXELS];
} shoot;

static void play(const shoot *self, uint32_t member, const char *clip, trp_play_flags flags)
{
    assert_ok(trp_animator_play(
        self->set.animator, member,
        TRP_DESC(trp_play_desc, .clip = trp_asset_find_clip(self->asset, clip), .fade_s = 0.3F, .flags = flags), ERR));
}

static void place(const shoot *self, uint32_t member, trp_mat34 placement)
{
    assert_ok(trp_crowd_place(self->set.crowd, member, 1, &placement, ERR));
}

static void line_up(const shoot *self)
{
    for (uint32_t i = 0; i < CAST_SIZE; i++)
        place(self, i, standing_at(0.7F * (float)i - 1.75F, 0, -0.3F * (float)(i % 3)));
}

static int open_shoot(void **state)
{
    static shoot self;
    memset(&self, 0, sizeof self);
    open_context(&self.context);
    assert_ok(trp_import(
        MANNEQUIN_PATH,
        TRP_DESC(trp_import_desc, .attachments = &(trp_joint_pair){"rifle", "hand_r"}, .attachment_count = 1),
        &self.asset, ERR));
    assert_true(self.asset->info.palette_count <= MOST_MATRICES);
    self.set = open_stage(
        self.asset, (stage_desc){.animator = {.character_count = CAST_SIZE, .layer_count = 1, .slots_per_layer = 2},
                                 .crowd.scratch_bytes = scratch_bytes});
    assert_ok(gbuffer_create(GBUFFER_EXACT, STAGE_WIDTH, STAGE_HEIGHT, &self.target, ERR));
    assert_ok(trp_pose_create(self.asset, TRP_DESC(trp_pose_desc, .kernel = TRP_KERNEL_REFERENCE), &self.pose, ERR));
    for (uint32_t i = 0; i < CAST_SIZE; i++) {
        play(&self, i, i % 2 ? "run" : "walk", TRP_PLAY_CUT);
        self.seats[i] = TRP_MAT34_IDENTITY;
    }
    line_up(&self);
    *state = &self;
    return 0;
}

static int close_shoot(void **state)
{
    shoot *self = *state;
    trp_pose_destroy(self->pose);
    gbuffer_destroy(self->target);
    close_stage(&self->set);
    trp_asset_destroy(self->asset);
    return close_context(&self->context);
}

static void pose_on_cpu(const shoot *self, uint32_t member, cpu_character *character)
{
    character->is_shown = !self->is_away[member];
    if (!character->is_shown)
        return;
    trp_mat34 placement;
    assert_ok(trp_crowd_get_placement(self->set.crowd, member, &placement, ERR));
    assert_ok(trp_pose_evaluate(self->pose, self->set.animator, member, ERR));
    placement = trp_mat34_mul(&self->seats[member], &placement);
    const trp_mat34 *palette = trp_pose_palette(self->shown[member] ? self->shown[member] : self->pose);
    for (uint32_t i = 0; i < self->asset->info.palette_count; i++)
        character->palette[i] = trp_mat34_mul(&placement, &palette[i]);
}

static void advance(const shoot *self)
{
    assert_ok(trp_animator_advance(self->set.animator, TRP_TICKS_PER_SECOND / 20, ERR));
}

/* A frame that is not checked, from which the next one's motion counts. */
static void start_again(shoot *self, trp_camera camera)
{
    draw_upright(self->set.crowd,
                 (trp_draw_desc){.flags = TRP_DRAW_SURFACES, .camera = &camera, .previous_cameras = &camera});
    self->before.camera = camera;
    for (uint32_t i = 0; i < CAST_SIZE; i++)
        pose_on_cpu(self, i, &self->before.cast[i]);
}

/* Draws a frame, whose motion must be right. Frames take turns between the rasterisers, unless `draw` chooses. */
static picture_errors check_frame(shoot *self, trp_camera camera, trp_draw_desc draw)
{
    cpu_frame now = {.camera = camera};
    for (uint32_t i = 0; i < CAST_SIZE; i++)
        pose_on_cpu(self, i, &now.cast[i]);
    self->before.camera = self->frame++ == 0 ? camera : self->before.camera;
    draw.flags = TRP_DRAW_SURFACES | (draw.max_error_px == 0 ? TRP_DRAW_FULL_DETAIL : 0U);
    draw.camera = &now.camera;
    draw.previous_cameras = &self->before.camera;
    if (draw.raster == TRP_RASTER_AUTO && draw.compute_below_px == 0)
        draw.raster = self->frame % 2 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE;
    draw.jitter_px[0] = (float)(self->frame % 5) * 0.2F - 0.4F;
    draw.jitter_px[1] = (float)(self->frame % 3) * 0.3F - 0.3F;
    draw_upright(self->set.crowd, draw);
    read_upright(self->target, &self->set, 1, self->pixels);

    const trp_crowd_stats stats = stats_of(&self->set);
    for (self->level = 0; stats.visible_at_level[self->level] != stats.visible; self->level++)
        require(self->level + 1 < stats.level_count, "the cast is at several levels");
    const picture_errors errors =
        compare_with_cpu(self->asset, self->level, &self->before, &now, draw.jitter_px, self->pixels);
    require(errors.motion_px <= 0.1F, "frame %u's motion is out by %g pixels", self->frame, errors.motion_px);
    self->before = now;
    return errors;
}

/* From a camera that moves too, and that has everyone in view. */
static picture_errors check_usual_frame(shoot *self)
{
    const trp_vec3 eye = {0.05F * (float)(self->frame % 7), 1.2F, 3.5F};
    const picture_errors errors =
        check_frame(self, trp_camera_perspective(eye, (trp_vec3){0, 0.9F, 0}, 0.8F, ASPECT, 0.1F, 100),
                    (trp_draw_desc){.flags = 0});
    assert_near(errors.previous_position_m, 0, 0.005);
    for (uint32_t i = 0; i < CAST_SIZE; i++)
        assert_int_equal(errors.pixels_of[i] > 100, self->before.cast[i].is_shown);
    return errors;
}

/* It uploads the changes, and must not count as a frame. */
static void draw_shadow(const shoot *self)
{
    assert_ok(graphics_draw_crowd(self->set.crowd,
                                  TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_DEPTH_ONLY, .raster = TRP_RASTER_HARDWARE,
                                           .camera = &self->before.camera),
                                  ERR));
}

TEST(motion_is_that_of_two_cpu_poses_through_fades_and_cuts)
{
    shoot *self = *state;
    assert_near(check_usual_frame(self).longest_motion_px, 0, 1e-2);
    for (uint32_t frame = 0; frame < 8; frame++) {
        advance(self);
        play(self, frame % CAST_SIZE, frame % 2 ? "aim" : "run", frame % 3 == 2 ? TRP_PLAY_CUT : 0);
        draw_shadow(self);
        assert_true(check_usual_frame(self).longest_motion_px > 2);
    }
}

TEST(motion_holds_as_the_level_changes)
{
    shoot *self = *state;
    const trp_camera camera = trp_camera_orthographic((trp_vec3){0, 1, 5}, (trp_vec3){0, 1, 0}, 3, ASPECT, 1, 9);
    const uint32_t last = self->asset->lod_count, levels[] = {1, last, 2, last - 1, last, 1};
    for (uint32_t i = 0; i < TRP_COUNT_OF(levels); i++) {
        advance(self);
        play(self, i, "walk", 0);
        const float error_px = 1.01F * self->asset->lods[levels[i] - 1].info.error_m * STAGE_HEIGHT / 3;
        assert_true(check_frame(self, camera, (trp_draw_desc){.max_error_px = error_px}).longest_motion_px > 1);
        assert_int_equal(self->level, levels[i]);
    }
}

TEST(those_who_are_moved_have_motion_and_newcomers_have_none)
{
    shoot *self = *state;
    trp_animator *animator = self->set.animator;
    const trp_characters steered = {.first = 4, .count = 1};
    assert_ok(trp_animator_place(animator, steered, &(trp_placement){.position = {1, 0, -1}, .scale = 1}, ERR));
    assert_ok(trp_animator_steer(animator, steered, &(trp_steering){2, 3, TRP_DRIVE_VELOCITY, 0, 1}, ERR));
    assert_ok(trp_animator_set_active(animator, 1, false, ERR));
    assert_ok(trp_animator_remove(animator, 5, ERR));
    self->is_away[1] = self->is_away[5] = true;
    place(self, 0, standing_at(-1, 0, 1));
    advance(self);
    assert_true(check_usual_frame(self).longest_motion_px > 10);

    /* One comes back, one is added at the end, and one's number is given out again within a frame. */
    uint32_t added = 0;
    const trp_mat34 left = standing_at(-2, 0, 0), right = standing_at(2, 0, 0);
    assert_ok(trp_animator_set_active(animator, 1, true, ERR));
    place(self, 1, standing_at(-0.4F, 0, 0.5F));
    assert_ok(trp_crowd_add(self->set.crowd, &right, &added, ERR));
    assert_int_equal(added, 5);
    assert_ok(trp_animator_remove(animator, 2, ERR));
    assert_ok(trp_crowd_add(self->set.crowd, &left, &added, ERR));
    assert_int_equal(added, 2);
    assert_ok(trp_crowd_set_tint(self->set.crowd, added, (trp_vec3){1, 0, 0}, ERR));
    self->is_away[1] = self->is_away[5] = self->before.cast[2].is_shown = false;
    for (uint32_t frame = 0; frame < 3; frame++) {
        advance(self);
        check_usual_frame(self);
        play(self, 2, "run", 0);
        play(self, 5, "run", 0);
    }
    line_up(self);
}

TEST(picking_is_exact_from_the_near_plane_to_the_horizon)
{
    shoot *self = *state;
    const trp_camera camera = trp_camera_perspective((trp_vec3){0, 1, 0}, (trp_vec3){0, 1, -1}, 0.8F, ASPECT, 0.1F, 0);
    const float distances[CAST_SIZE] = {0.15F, 2, 8, 30, 300, 3000}, sizes[CAST_SIZE] = {1, 1, 1, 1, 8, 80};
    for (uint32_t i = 0; i < CAST_SIZE; i++) {
        const float s = sizes[i], x = i == 0 ? -0.24F : distances[i] * (0.1F * (float)i - 0.1F);
        place(self, i, (trp_mat34){{{s, 0, 0, x}, {0, s, 0, 0}, {0, 0, s, -distances[i]}}});
    }
    start_again(self, camera);
    const trp_draw_desc draws[] = {
        {.raster = TRP_RASTER_COMPUTE}, {.raster = TRP_RASTER_HARDWARE}, {.compute_below_px = 20}};
    for (uint32_t i = 0; i < TRP_COUNT_OF(draws); i++) {
        const picture_errors errors = check_frame(self, camera, draws[i]);
        for (uint32_t member = 0; member < CAST_SIZE; member++)
            require(errors.pixels_of[member] > 0, "member %u has no pixel", member);
        assert_near(errors.longest_motion_px, 0, 1e-2);
    }
    line_up(self);
    start_again(self, trp_camera_perspective((trp_vec3){0, 1, 4}, (trp_vec3){0, 1, 0}, 0.8F, ASPECT, 0.1F, 0));
}

/* All begin in one frame, since each new feature costs a software driver seconds of compiling. */
TEST(eases_modifiers_shown_poses_and_riders_have_their_motion)
{
    shoot *self = *state;
    trp_animator *animator = self->set.animator, *horses = NULL;
    trp_crowd *herd = NULL;
    trp_pose *horse = NULL, *ragdoll = NULL;
    const uint32_t saddle = trp_asset_find_joint(self->asset, "pelvis");
    assert_ok(trp_animator_create(
        self->asset, TRP_DESC(trp_animator_desc, .character_count = 1, .layer_count = 1, .slots_per_layer = 2), &horses,
        ERR));
    assert_ok(trp_animator_play(
        horses, 0, TRP_DESC(trp_play_desc, .clip = trp_asset_find_clip(self->asset, "run"), .flags = TRP_PLAY_CUT),
        ERR));
    assert_ok(trp_crowd_create(self->set.gl, horses, NULL, &herd, ERR));
    assert_ok(trp_pose_create(self->asset, NULL, &horse, ERR));
    assert_ok(trp_pose_create(self->asset, NULL, &ragdoll, ERR));
    assert_ok(trp_crowd_mount(self->set.crowd, 3, TRP_DESC(trp_mount_desc, .crowd = herd, .joint = saddle), ERR));
    place(self, 3, standing_at(0.3F, -0.9F, 0));
    trp_modifier stoop = 0;
    assert_ok(trp_animator_add_modifier(animator,
                                        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_ROTATION,
                                                 .joint = trp_asset_find_joint(self->asset, "spine_01")),
                                        &stoop, ERR));
    for (uint32_t frame = 0; frame < 5; frame++) {
        advance(self);
        assert_ok(trp_animator_advance(horses, TRP_TICKS_PER_SECOND / 10, ERR));
        assert_ok(trp_pose_evaluate(horse, horses, 0, ERR));
        self->seats[3] = trp_pose_model(horse)[saddle];
        assert_ok(trp_pose_evaluate(ragdoll, horses, 0, ERR));
        self->shown[1] = frame < 3 ? ragdoll : NULL;
        assert_ok(trp_crowd_show_pose(self->set.crowd, 1, self->shown[1], ERR));
        if (frame % 2 == 0)
            play(self, frame == 0 ? 4 : 0, frame == 2 ? "aim" : "run", TRP_PLAY_INERTIAL);
        const trp_quat bent = {0.1F * (float)frame, 0, 0, 1};
        assert_ok(trp_animator_modify(animator, (trp_characters){.first = 2, .count = 1},
                                      TRP_DESC(trp_modify_desc, .modifier = stoop, .values = &bent, .fade_s = 0.07F), 1,
                                      ERR));
        check_usual_frame(self);
    }
    trp_pose_destroy(ragdoll);
    trp_pose_destroy(horse);
    trp_crowd_destroy(herd);
    trp_animator_destroy(horses);
}

/* In a large crowd the last frame is kept from a journal of the changes, unless there are too many. Whether a frame was
 * kept whole shows in the next. */
TEST(motion_holds_however_many_changes_and_uploads_a_frame_has)
{
    shoot *self = *state;
    const trp_journal *journal = &self->set.crowd->surfaces.history.journal;
    const trp_mat34 unseen = standing_at(0, 0, 100);
    for (uint32_t last = 0; last < 24000;)
        assert_ok(trp_crowd_add(self->set.crowd, &unseen, &last, ERR));
    check_usual_frame(self);
    const struct {
        uint32_t uploads, unseen_changes;
        bool fits;
    } frames[] = {{1, 0, true},
                  {3, 20, true},
                  {TRP_JOURNAL_ENTRIES, 0, true},
                  {TRP_JOURNAL_ENTRIES + 1, 0, false},
                  {2, 1000, false},
                  {1, 9000, false},
                  {2, 0, true},
                  {0, 0, true}};
    for (uint32_t frame = 0; frame < TRP_COUNT_OF(frames); frame++) {
        advance(self);
        for (uint32_t left = frames[frame].uploads; left > 0; left--) {
            play(self, frame % CAST_SIZE, left % 2 ? "aim" : "run", TRP_PLAY_CUT);
            for (uint32_t i = 0; i < frames[frame].unseen_changes; i++)
                play(self, CAST_SIZE + i, left % 2 ? "walk" : "run", 0);
            draw_shadow(self);
        }
        assert_int_equal(journal->is_whole, frames[frame].fits);
        assert_true(!journal->is_whole || journal->entry_count == frames[frame].uploads);
        check_usual_frame(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(motion_is_that_of_two_cpu_poses_through_fades_and_cuts),
                                       cmocka_unit_test(motion_holds_as_the_level_changes),
                                       cmocka_unit_test(those_who_are_moved_have_motion_and_newcomers_have_none),
                                       cmocka_unit_test(picking_is_exact_from_the_near_plane_to_the_horizon),
                                       cmocka_unit_test(eases_modifiers_shown_poses_and_riders_have_their_motion)};
    const struct CMUnitTest large[] = {cmocka_unit_test(motion_holds_however_many_changes_and_uploads_a_frame_has)};
    const int failures = cmocka_run_group_tests_name("one batch", tests, open_shoot, close_shoot) +
                         cmocka_run_group_tests_name("a large crowd", large, open_shoot, close_shoot);
    scratch_bytes = 16000;
    return failures + cmocka_run_group_tests_name("several batches", tests, open_shoot, close_shoot);
}
