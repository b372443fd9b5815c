/* A game written against release 0.2, on files of format 2 that between them hold every section and coding.
 *
 * hero.troupe and sprites.troupe were baked from projects/; hero.c and sprites.c describe them.
 * library.troupe has the hero's bones at twice the size, under a node that is turned a quarter about Y, and one clip.
 * dressed.troupe is projects/mocap.troupe.json composed with that library, with projects/hat.troupe.json on the left
 * hand, and with a cloak.
 * hat.troupe is projects/hat.gltf, whose two textures have one image.
 * resaved.troupe is ../format_1.troupe saved again. */
#include "release.h"

static trp_asset *load(const char *path)
{
    trp_asset *asset = NULL;
    assert_ok(trp_asset_load(path, NULL, &asset, ERR));
    return asset;
}

static int load_hero(void **state)
{
    *state = load(FOLDER "hero.troupe");
    return 0;
}

static int load_sprites(void **state)
{
    *state = load(FOLDER "sprites.troupe");
    return 0;
}

/* Each of these joints turns about one axis, by start + rate * t + 0.5 * sin(3 t). That takes every form of rotation.
 */
static const struct {
    const char *joint;
    int axis;
    double start, rate;
} TURNS[] = {{"hand_l", 0, 3, 0},    {"hand_r", 1, 3, 0}, {"toe_l", 2, 3, 0}, {"toe_r", 0, 0, 0},   {"head", 1, 0, 3},
             {"forearm_l", 1, 0, 0}, {"spine", 2, 0, 0},  {"hair", 0, 0, 0},  {"hair_mid", 1, 0, 0}};

/* `tumble` has 60 keys a second for 3 s. The hips sway by a quarter of their height, and the hair's tip swells. */
static void check_tumble(const trp_asset *asset, double height)
{
    trp_pose *pose = make_pose(asset);
    for (int key = 0; key <= 180; key += 5) {
        const double t = key / 60.0, sway = sin(3 * t);
        assert_ok(trp_pose_sample(pose, trp_asset_find_clip(asset, "tumble"), t, ERR));
        assert_vec3_near(place_of(asset, pose, "hips"), 0, height, -0.25 * height * sway, MILLIMETRE);
        assert_near(local_of(asset, pose, "hair_tip").scale.y, 1 + 0.25 * sway, 0.005);
        for (size_t i = 0; i < COUNT(TURNS); i++) {
            const trp_quat turn = local_of(asset, pose, TURNS[i].joint).rotation;
            const double along[] = {turn.x, turn.y, turn.z}, angle = TURNS[i].start + TURNS[i].rate * t + 0.5 * sway;
            assert_near(fabs(along[TURNS[i].axis] * sin(angle / 2) + turn.w * cos(angle / 2)), 1, 1e-5);
        }
    }
    trp_pose_destroy(pose);
}

TEST(a_library_plays_alone_and_on_a_body)
{
    trp_asset *body = load(FOLDER "hero.troupe"), *library = load(FOLDER "library.troupe"), *both = NULL;
    const trp_asset *const libraries[] = {library};
    check_tumble(library, 2);
    assert_ok(
        trp_asset_compose(body, TRP_DESC(trp_compose_desc, .libraries = libraries, .library_count = 1), &both, ERR));
    check_tumble(both, 1);
    trp_asset_destroy(both);
    trp_asset_destroy(library);
    trp_asset_destroy(body);
}

/* The actor raises the left arm by 60 degrees a second, in four frames a second. The ball is half red and half blue. */
void check_mocap(const trp_asset *asset)
{
    assert_near(clip_named(asset, "early")->duration_s, 0.5, 1e-6);
    assert_near(clip_named(asset, "late")->duration_s, 0.75, 1e-6);
    assert_vec3_near(place_in_clip(asset, "hand_l", "early", 0), 0.25 + sqrt(0.75) / 2, 1.75, 0, 0.02);
    assert_vec3_near(place_in_clip(asset, "hand_l", "late", 0.75), 0.25, 2, 0, 0.02);
    const trp_texture *skin = trp_asset_texture(asset, material_of(asset, "ball")->base_color_map.texture);
    assert_true(skin->blocks && skin->width == 8 && skin->mip_count == 4);
    assert_vec3_near(((trp_vec3){skin->mean[0], skin->mean[1], skin->mean[2]}), 0.5, 0, 0.5, 0.01);
}

TEST(a_composed_asset_keeps_its_clips_and_parts)
{
    trp_asset *asset = load(FOLDER "dressed.troupe");
    check_mocap(asset);
    check_tumble(asset, 1);
    assert_vec3_near(place_in_clip(asset, "hat", "late", 0.75), 0.25, 2, 0, 0.02);
    trp_asset_destroy(asset);
}

static uint32_t scramble(uint32_t number)
{
    const uint32_t mixed = number * 2654435761U;
    return ((mixed ^ mixed >> 15) * 2654435761U) >> 24;
}

/* Bands of plain colour, of slopes, of repeats and of noise, which take several packets and many kinds of token. */
static uint8_t cloth_byte(uint32_t x, uint32_t y, uint32_t channel)
{
    const uint32_t band = y / 4, at = (band == 1 ? x : band == 2 ? x % 5 + y * 5 : x + y * 32) * 4 + channel;
    const uint32_t noise = scramble(at), stripe = scramble(x);
    const uint32_t bands[] = {
        channel * 60,   noise, noise, stripe + y * y, x + y + noise % 2, x * x * y, stripe + y % 2 * (noise % 2),
        100 + noise % 8};
    return (uint8_t)(band < COUNT(bands) ? bands[band] : noise);
}

TEST(textures_are_whole_in_every_coding)
{
    trp_asset *asset = load(FOLDER "dressed.troupe");
    const trp_texture *skin = trp_asset_texture(asset, material_of(asset, "ball")->base_color_map.texture);
    const trp_texture *bumps = trp_asset_texture(asset, material_of(asset, "ball")->normal_map.texture);
    const trp_texture *flag = trp_asset_texture(asset, trp_asset_find_texture(asset, "flag.png"));
    const trp_texture *felt = trp_asset_texture(asset, material_of(asset, "hat")->base_color_map.texture);
    assert_true(skin->format == TRP_TEXTURE_BC1 && flag->format == TRP_TEXTURE_BC3 && bumps->format == TRP_TEXTURE_BC5);
    assert_memory_equal(skin->blocks, "\0\xF8", 2); /* each block starts with its ends: red, and then blue, in 5:6:5 */
    assert_memory_equal(skin->blocks + 8, "\x1F\0", 2);
    assert_memory_equal(flag->blocks, "\xFF\0", 2);                                /* alpha from 255 to 0 */
    assert_true(bumps->blocks[2 * 16] == 204 && bumps->blocks[2 * 16 + 8] == 128); /* x and y, in the last mipmap */
    assert_true(felt->format == TRP_TEXTURE_NAME_ONLY && felt->width == 8 && !felt->pixels);
    assert_string_equal(felt->name, "skin.png");

    const trp_texture *cloth = trp_asset_texture(asset, material_of(asset, "cloak")->base_color_map.texture);
    require(cloth->pixels && cloth->width == 32 && cloth->height == 64, "the cloak has lost its image");
    for (uint32_t at = 0; at < 32 * 64 * 4; at++)
        assert_int_equal(cloth->pixels[at], cloth_byte(at / 4 % 32, at / 128, at % 4));
    trp_asset_destroy(asset);
}

TEST(a_texture_has_the_image_that_it_shares)
{
    trp_asset *asset = load(FOLDER "hat.troupe");
    const trp_texture *glow = trp_asset_texture(asset, material_of(asset, "hat")->emissive_map.texture);
    assert_string_equal(glow->name, "glow.png");
    assert_memory_equal(glow->pixels + 12, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    trp_asset_destroy(asset);
}

/* The ball has a radius of 0.25 m, about a point 1.25 m up. */
TEST(far_levels_keep_their_shape_and_colours)
{
    trp_asset *asset = load(FOLDER "hero.troupe");
    uint32_t baked_balls = 0;
    for (uint32_t level = 1; trp_asset_level(asset, level); level++) {
        for (uint32_t part = 0, source; part < trp_asset_level(asset, level)->part_count; part++) {
            const trp_mesh *mesh = trp_asset_level_part(asset, level, part, &source);
            if (source != trp_asset_find_mesh(asset, "ball") || !(mesh->flags & TRP_MESH_COLORS_BAKED))
                continue;
            baked_balls++;
            for (uint32_t i = 0; i < mesh->vertex_count; i++) {
                const trp_vec3 at = mesh->positions[i];
                assert_near(hypotf(hypotf(at.x, at.z), at.y - 1.25F), 0.25, trp_asset_level(asset, level)->error_m);
                assert_true(mesh->colors[4 * i + 1] == 0 && mesh->colors[4 * i] + mesh->colors[4 * i + 2] > 200);
            }
        }
    }
    assert_true(baked_balls > 0);
    trp_asset_destroy(asset);
}

static void assert_same_bytes(const void *bytes, const void *old, size_t size)
{
    assert_int_equal(bytes != NULL, old != NULL);
    if (old)
        assert_memory_equal(bytes, old, size);
}

#define assert_same_fields(item, old, type, first, last) \
    assert_same_bytes(&(item)->first, &(old)->first, offsetof(type, last) + sizeof((old)->last) - offsetof(type, first))

static void assert_same_mesh(const trp_mesh *mesh, const trp_mesh *old)
{
    const size_t count = old->vertex_count;
    assert_same_fields(mesh, old, trp_mesh, flags, influence_sets);
    assert_same_bytes(mesh->indices, old->indices, old->index_count * sizeof *old->indices);
    assert_same_bytes(mesh->positions, old->positions, count * sizeof(trp_vec3));
    assert_same_bytes(mesh->normals, old->normals, count * sizeof(trp_vec3));
    assert_same_bytes(mesh->tangents, old->tangents, count * 4 * sizeof(float));
    assert_same_bytes(mesh->uvs, old->uvs, count * 2 * sizeof(float));
    assert_same_bytes(mesh->colors, old->colors, count * 4);
    assert_same_bytes(mesh->influences, old->influences, count * old->influence_sets * sizeof(trp_influences));
    assert_same_bytes(mesh->dual_quaternion_shares, old->dual_quaternion_shares, count * sizeof(float));
    if (old->morph_starts)
        assert_same_bytes(mesh->morph_deltas, old->morph_deltas, old->morph_starts[count] * sizeof(trp_morph_delta));
}

/* ../test_release_0_1.c says what these hold. */
TEST(format_2_holds_all_that_format_1_did)
{
    trp_asset *asset = load(FOLDER "resaved.troupe"), *old = load(FOLDER "../format_1.troupe");
    assert_same_fields(trp_asset_get_info(asset), trp_asset_get_info(old), trp_asset_info, joint_count, source_unit_m);
    assert_string_equal(trp_asset_warning(asset, 0), "a warning that was kept");
    for (uint32_t i = 0; trp_asset_joint(old, i); i++) {
        assert_string_equal(trp_asset_joint(asset, i)->name, trp_asset_joint(old, i)->name);
        assert_same_fields(trp_asset_joint(asset, i), trp_asset_joint(old, i), trp_joint, parent, rest);
    }
    for (uint32_t i = 0; i < 2; i++) {
        assert_same_mesh(trp_asset_mesh(asset, i), trp_asset_mesh(old, i));
        assert_same_fields(trp_asset_sprite_frame(asset, i), trp_asset_sprite_frame(old, i), trp_sprite_frame, duration,
                           pivot_y);
    }
    assert_same_mesh(trp_asset_level_part(asset, 1, 0, NULL), trp_asset_level_part(old, 1, 0, NULL));
    assert_same_fields(material_of(asset, "ball"), material_of(old, "ball"), trp_material, base_color, flags);
    assert_same_fields(trp_asset_sprite_slice(asset, 0), trp_asset_sprite_slice(old, 0), trp_sprite_slice, first_frame,
                       pivot_y);
    assert_near(trp_asset_morph(asset, 0)->rest_weight, 0.25, 0);
    assert_vec3_near(place_in_clip(asset, "\xEC\x86\x90", "jump", 0.369), 0, 2, 0, MILLIMETRE);
    assert_vec3_near(place_in_clip(asset, "\xEC\x86\x90", "jump", 0.371), 0, 5, 0, MILLIMETRE);
    trp_asset_destroy(old);
    trp_asset_destroy(asset);
}

/* The hero stood on its right foot, 0.25 s into `march`, until its hair had settled, and was given half a frown. */
TEST(a_saved_pose_remembers_its_feet_and_springs)
{
    static uint8_t saved[16384];
    trp_asset *asset = load(FOLDER "hero.troupe");
    trp_pose *pose = make_pose(asset);
    assert_ok(trp_pose_restore(pose, saved, read_file(FOLDER "pose.bin", saved, sizeof saved), ERR));
    assert_vec3_near(place_of(asset, pose, "foot_l"), 0.125, 0.55, 0, 0.01);
    assert_near(trp_pose_morphs(pose)[trp_asset_find_morph(asset, "frown")], 0.5, 0);

    trp_animator *animator = stand_on_one_foot(asset);
    const trp_mat34 aside = trp_matrix_from_placement((trp_placement){.position = {0.02F, 0, 0}});
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    assert_ok(trp_pose_plant_feet(
        pose, TRP_DESC(trp_feet_desc, .animator = animator, .placement = &aside, .step = FRAME), 1, ERR));
    assert_ok(trp_pose_swing(pose, TRP_DESC(trp_swing_desc, .placement = &aside, .step = FRAME), 1, ERR));
    assert_near(place_of(asset, pose, "toe_r").x, -0.125 - 0.02, 5 * MILLIMETRE);
    assert_near(place_of(asset, pose, "hair_tip").x, 0.5 * sin(0.5), 0.06);
    trp_animator_destroy(animator);
    trp_pose_destroy(pose);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_plays_alone_and_on_a_body),
        cmocka_unit_test(a_composed_asset_keeps_its_clips_and_parts),
        cmocka_unit_test(textures_are_whole_in_every_coding),
        cmocka_unit_test(a_texture_has_the_image_that_it_shares),
        cmocka_unit_test(far_levels_keep_their_shape_and_colours),
        cmocka_unit_test(format_2_holds_all_that_format_1_did),
        cmocka_unit_test(a_saved_pose_remembers_its_feet_and_springs),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += test_hero(load_hero);
    failures += test_hero_graph(load_hero);
    failures += test_snapshots(load_hero);
    failures += test_sprites(load_sprites);
#ifdef WITH_PROJECTS
    failures += test_projects();
#endif
    return failures;
}
