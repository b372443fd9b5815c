/* Key times, widths and the error bound. */
#include <stdio.h>

#include "asset/asset.h"
#include "puppet.h"
#include "support/counting_allocator.h"
#include "support/random.h"

static const trp_vec3 ORIGIN = {0, 0, 0};

/* A bone with a tip a metre up, so that the bound is a quarter of a millimetre. */
static puppet *new_stick(void)
{
    puppet *p = new_puppet();
    add_joint(p, "base", NULL, ORIGIN);
    add_joint(p, "tip", "base", (trp_vec3){0, 1, 0});
    return p;
}

static void slide_base(puppet *p, trp_interpolation interpolation, uint32_t count, const float *times, const float *xs)
{
    float values[3 * 3 * 16] = {0};
    for (uint32_t i = 0; i < count * (interpolation == TRP_INTERPOLATE_CUBIC ? 3 : 1); i++)
        values[3 * i] = xs[i];
    add_track(p, "base", (puppet_track){0, TRP_PATH_TRANSLATION, interpolation, count, times, values});
}

static float base_x(const trp_asset *asset, float time_s)
{
    return joint_position_at(asset, 0, time_s, "base").x;
}

static void finish(puppet *p, trp_asset *asset)
{
    trp_asset_destroy(asset);
    free(p);
}

static void add_random_track(puppet *p, rng *r, const char *joint, trp_source_path path, bool on_frames)
{
    enum {
        KEYS = 7
    };
    const uint32_t components = trp_path_components(path);
    const float swing = random_below(r, 2) ? 1 : 0.01F;
    float times[KEYS], values[KEYS * 4];
    for (uint32_t key = 0; key < KEYS; key++) {
        times[key] = ((float)key + (on_frames || key == KEYS - 1 ? 0 : random_between(r, 0, 0.9F))) / (KEYS - 1);
        const trp_quat q = trp_quat_slerp(TRP_QUAT_IDENTITY, random_rotation(r), swing);
        const float rotation[] = {q.x, q.y, q.z, q.w};
        for (uint32_t c = 0; c < components; c++) {
            const float offset = random_between(r, -0.2F, 0.2F) * swing;
            values[key * components + c] =
                path == TRP_PATH_ROTATION ? rotation[c] : offset + (path == TRP_PATH_SCALE ? 1.0F : 0.1F);
        }
    }
    add_track(p, joint, (puppet_track){0, path, TRP_INTERPOLATE_LINEAR, KEYS, times, values});
}

static puppet *new_random_puppet(rng *r)
{
    const bool on_frames = random_below(r, 2);
    puppet *p = new_puppet();
    for (uint32_t i = 0; i < 12; i++) {
        char name[8];
        snprintf(name, sizeof name, "j%u", i);
        const char *parent = i == 0 ? NULL : p->joints[i - 1 - random_below(r, TRP_MIN(i, 3))].name;
        add_joint(p, name, parent, random_vec3(r, -0.3F, 0.3F));
        for (trp_source_path path = TRP_PATH_ROTATION; path <= TRP_PATH_SCALE; path++) {
            if (random_below(r, path == TRP_PATH_ROTATION ? 1 : 4) == 0)
                add_random_track(p, r, name, path, on_frames);
        }
    }
    p->reach = 2;
    return p;
}

/* At every joint, and at the mesh's far corner. */
static float densely_sampled_error(const puppet *p, const trp_asset *asset, rng *r)
{
    float worst = 0;
    for (uint32_t i = 0; i < 300; i++) {
        const float time_s = random_between(r, 0, 1);
        trp_pose *pose = pose_at(asset, 0, time_s);
        for (uint32_t joint = 0; joint < p->joint_count; joint++) {
            const trp_vec3 point = {joint + 1 == p->joint_count ? p->reach : 0, 0, 0};
            const trp_mat34 exact = puppet_matrix_at(p, joint, time_s);
            const trp_mat34 *baked = &trp_pose_model(pose)[trp_asset_find_joint(asset, p->joints[joint].name)];
            worst = fmaxf(worst, trp_vec3_distance(trp_mat34_point(&exact, point), trp_mat34_point(baked, point)));
        }
        trp_pose_destroy(pose);
    }
    return worst;
}

TEST(random_rigs_stay_within_the_bound_between_frames)
{
    static const float bounds_m[] = {5e-3F, 5e-4F, 1e-4F};
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng r = {seed};
        puppet *p = new_random_puppet(&r);
        uint64_t bytes[TRP_COUNT_OF(bounds_m)];
        for (uint32_t i = 0; i < TRP_COUNT_OF(bounds_m); i++) {
            trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .max_error_m = bounds_m[i]));
            assert_near(densely_sampled_error(p, asset, &r), 0, bounds_m[i]);
            assert_near(trp_asset_clip(asset, 0)->error_m, 0, bounds_m[i]);
            assert_false(has_warning(asset, "errs"));
            bytes[i] = trp_asset_clip(asset, 0)->memory_bytes;
            trp_asset_destroy(asset);
        }
        assert_true(bytes[0] < bytes[2]);
        free(p);
    }
}

TEST(steps_stay_steps_and_a_rounded_time_takes_the_new_value)
{
    static const float times[] = {0, 0.1F, 0.7F, 1.0F / 3 + 1, 300.3F, 301};
    static const float xs[] = {0, 1, -1, 2, 5, 3};
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_STEP, TRP_COUNT_OF(times), times, xs);
    trp_asset *asset = import_puppets(p, NULL, NULL);
    for (uint32_t i = 1; i < TRP_COUNT_OF(times); i++) {
        assert_near(base_x(asset, times[i] - 2e-4F), xs[i - 1], 2.5e-4);
        assert_near(base_x(asset, nextafterf(times[i], 0)), xs[i], 2.5e-4);
        assert_near(base_x(asset, times[i]), xs[i], 2.5e-4);
    }
    assert_near(base_x(asset, 1.333333F), 2, 2.5e-4);
    assert_false(has_warning(asset, "errs"));
    finish(p, asset);
}

TEST(a_step_in_one_track_leaves_the_others_smooth)
{
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_STEP, 3, (const float[]){0, 0.37F, 1}, (const float[]){0, 1, 1});
    add_slide(p, "tip", (trp_vec3){0, 1, 0}, (trp_vec3){0, 3, 0});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_vec3_near(joint_position_at(asset, 0, 0.369F, "tip"), 0, 1.738, 0, 2.5e-4);
    assert_vec3_near(joint_position_at(asset, 0, 0.37F, "tip"), 1, 1.74, 0, 2.5e-4);
    finish(p, asset);
}

TEST(keys_are_even_on_a_grid_and_a_table_off_it)
{
    for (uint32_t off_grid = 0; off_grid < 2; off_grid++) {
        const float corner_s = off_grid ? 0.4321F : 0.4F;
        puppet *p = new_stick();
        slide_base(p, TRP_INTERPOLATE_LINEAR, 5, (const float[]){0, 0.2F, corner_s, 0.6F, 1},
                   (const float[]){0, -1, 1, -1, 0});
        trp_asset *asset = import_puppets(p, NULL, NULL);
        assert_int_equal(asset->clips[0].key_phases != NULL, off_grid);
        assert_int_equal(asset->clips[0].info.key_count, off_grid ? 5 : 6);
        assert_near(base_x(asset, corner_s), 1, 2.5e-4);
        finish(p, asset);
    }
}

TEST(corners_that_do_not_show_take_no_key)
{
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_LINEAR, 6, (const float[]){0, 0.011F, 0.23F, 0.4321F, 0.77F, 1.4321F},
               (const float[]){0, 0.011F, 0.23001F, 0.4321F, 0.4321F, 0.4321F});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_int_equal(trp_asset_clip(asset, 0)->key_count, 3);
    assert_near(base_x(asset, 0.4321F), 0.4321, 2.5e-4);
    finish(p, asset);
}

/* Its two keys and its midpoint are all on one line. */
TEST(a_cubic_is_followed_between_its_keys)
{
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_CUBIC, 2, (const float[]){0, 2}, (const float[]){0, 0, 3, 3, 0, 0});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    for (uint32_t i = 0; i <= 500; i++) {
        const double t = i / 500.0;
        assert_near(base_x(asset, (float)(2 * t)), 6 * t * (1 - t) * (1 - 2 * t), 2.5e-4);
    }
    finish(p, asset);
}

TEST(neighbouring_keys_are_within_a_right_angle)
{
    puppet *p = new_stick();
    add_turn(p, "base", TRP_QUAT_IDENTITY, trp_quat_scale(degrees_about(0, 0, 1, 179), -1));
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_int_equal(trp_asset_clip(asset, 0)->key_count, 3);
    const double angle = 0.3 * 179 * TRP_PI / 180;
    assert_vec3_near(joint_position_at(asset, 0, 0.3F, "tip"), -sin(angle), cos(angle), 0, 2.5e-4);
    finish(p, asset);
}

TEST(a_morph_is_measured_at_the_vertices_it_moves)
{
    puppet *p = new_stick();
    p->reach = 50;
    add_track(p, "tip",
              (puppet_track){
                  .path = TRP_PATH_MORPH, .key_count = 3, (const float[]){0, 1, 2}, (const float[]){0, 0.31416F, 1}});
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .max_error_m = 1e-4F));
    assert_near(nearest_vertex_at(asset, 0, 1, (trp_vec3){50, 1 + 50 * 0.31416F, 0}), 0, 1e-4);
    finish(p, asset);
}

TEST(noise_about_the_rest_pose_costs_nothing)
{
    puppet *p = new_stick();
    add_slide(p, "tip", (trp_vec3){1e-8F, 1, 0}, (trp_vec3){0, 1.0000001F, 0});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_int_equal(asset->clips[0].keys.plane_count, 0);
    assert_ptr_equal(asset->clips[0].keys.constants[TRP_CHANNEL_TRANSLATION], asset->rest_lanes[0].translation);
    finish(p, asset);
}

TEST(a_loose_bound_still_gives_rotations)
{
    puppet *p = new_stick();
    const float quarters[] = {0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 1};
    add_track(p, "base",
              (puppet_track){.path = TRP_PATH_ROTATION, .key_count = 5, (const float[]){0, 1, 2, 3, 4}, quarters});
    trp_asset *asset = import_puppets(p, NULL, TRP_DESC(trp_import_desc, .max_error_m = 100));
    assert_near(trp_vec3_length(joint_position_at(asset, 0, 0.7F, "tip")), 1, 1e-5);
    finish(p, asset);
}

TEST(a_bound_out_of_reach_is_reported)
{
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_LINEAR, 3, (const float[]){0, 1, 2}, (const float[]){0, 0.7F, 1e6F});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_true(has_warning(asset, "clip 'take' errs by up to"));
    assert_true(trp_asset_clip(asset, 0)->error_m >= fabsf(base_x(asset, 1) - 0.7F));
    finish(p, asset);
}

TEST(a_single_key_is_a_pose)
{
    puppet *p = new_stick();
    slide_base(p, TRP_INTERPOLATE_LINEAR, 1, (const float[]){0}, (const float[]){2});
    trp_asset *asset = import_puppets(p, NULL, NULL);
    assert_near(trp_asset_clip(asset, 0)->duration_s, 0, 0);
    assert_near(base_x(asset, 0), 2, 0);
    finish(p, asset);
}

static uint64_t bytes_to_bake(uint32_t key_count)
{
    static float times[10000], values[3 * 10000];
    rng r = {1};
    for (uint32_t key = 0; key < key_count; key++) {
        times[key] = (float)key / 120;
        values[3 * key] = random_between(&r, 0, 1);
    }
    puppet *p = new_stick();
    add_track(p, "base", (puppet_track){.path = TRP_PATH_TRANSLATION, .key_count = key_count, times, values});
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    finish(p, import_puppets(p, NULL, TRP_DESC(trp_import_desc, .allocator = &allocator, .max_error_m = 0.01F)));
    return counts.bytes;
}

TEST(memory_grows_in_step_with_length)
{
    assert_true(bytes_to_bake(10000) <= 12 * bytes_to_bake(1000));
}

TEST(running_out_of_memory_is_clean)
{
    rng r = {5};
    puppet *p = new_random_puppet(&r);
    starve_puppets(p, NULL, TRP_DESC(trp_import_desc, .max_error_m = 0.05F));
    free(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rigs_stay_within_the_bound_between_frames),
        cmocka_unit_test(steps_stay_steps_and_a_rounded_time_takes_the_new_value),
        cmocka_unit_test(a_step_in_one_track_leaves_the_others_smooth),
        cmocka_unit_test(keys_are_even_on_a_grid_and_a_table_off_it),
        cmocka_unit_test(corners_that_do_not_show_take_no_key),
        cmocka_unit_test(a_cubic_is_followed_between_its_keys),
        cmocka_unit_test(neighbouring_keys_are_within_a_right_angle),
        cmocka_unit_test(a_morph_is_measured_at_the_vertices_it_moves),
        cmocka_unit_test(noise_about_the_rest_pose_costs_nothing),
        cmocka_unit_test(a_loose_bound_still_gives_rotations),
        cmocka_unit_test(a_bound_out_of_reach_is_reported),
        cmocka_unit_test(a_single_key_is_a_pose),
        cmocka_unit_test(memory_grows_in_step_with_length),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
