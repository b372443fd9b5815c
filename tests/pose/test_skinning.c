#include "pose/scene.h"

enum {
    UNTOUCHED = 0xA5
};

/* An odd size, so that most floats are misaligned, with bytes between the outputs. */
enum {
    NORMAL_AT = 13,
    TANGENT_AT = 26,
    VERTEX_BYTES = 43
};

static void assert_floats_near(const void *actual, const void *expected, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++) {
        float a, b;
        memcpy(&a, (const uint8_t *)actual + i * sizeof a, sizeof a);
        memcpy(&b, (const uint8_t *)expected + i * sizeof b, sizeof b);
        assert_near(a, b, tolerance);
    }
}

static trp_skin_desc packed_outputs(trp_skin_desc desc, uint32_t count)
{
    desc.positions = zeroed(count, sizeof(trp_vec3));
    desc.normals = zeroed(count, sizeof(trp_vec3));
    desc.tangents = zeroed(count, sizeof(float[4]));
    return desc;
}

static void free_outputs(const trp_skin_desc *desc)
{
    free(desc->positions);
    free(desc->normals);
    free(desc->tangents);
}

static void assert_interleaved_matches(const trp_asset *asset, const trp_skin_desc *packed)
{
    const size_t count = asset->meshes[0].vertex_count;
    uint8_t *bytes = memset(zeroed(count, VERTEX_BYTES), UNTOUCHED, count * VERTEX_BYTES);
    trp_skin_desc desc = *packed;
    desc.positions = bytes, desc.normals = bytes + NORMAL_AT, desc.tangents = bytes + TANGENT_AT;
    desc.position_stride = desc.normal_stride = desc.tangent_stride = VERTEX_BYTES;
    assert_ok(trp_skin(asset, &desc, ERR));
    for (size_t v = 0; v < count; v++) {
        const uint8_t *vertex = bytes + v * VERTEX_BYTES;
        assert_floats_near(vertex, (const float *)packed->positions + 3 * v, 3, 0);
        assert_floats_near(vertex + NORMAL_AT, (const float *)packed->normals + 3 * v, 3, 0);
        assert_floats_near(vertex + TANGENT_AT, (const float *)packed->tangents + 4 * v, 4, 0);
        assert_int_equal(vertex[NORMAL_AT - 1], UNTOUCHED);
        assert_int_equal(vertex[TANGENT_AT - 1], UNTOUCHED);
        assert_int_equal(vertex[VERTEX_BYTES - 1], UNTOUCHED);
    }
    free(bytes);
}

TEST(kernels_agree_with_the_reference_packed_or_interleaved)
{
    for (uint32_t seed = 0; seed < 48; seed++) {
        const uint32_t count = seed < 26 ? seed + 1 : 8 * seed - 100 + seed % 8;
        const random_asset_desc options = {.vertex_count = count,
                                           .morph_count = seed % 2 * 3,
                                           .influence_sets = 1 + seed % 3,
                                           .largest_turn = 0.2F,
                                           .scaled = true,
                                           .dual_quaternions = seed % 5 == 0};
        const scene s = random_scene(seed, &options, 1);
        trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
        assert_ok(trp_pose_evaluate(pose, s.animator, 0, ERR));
        trp_skin_desc desc = {sizeof desc, .palette = trp_pose_palette(pose), .kernel = TRP_KERNEL_REFERENCE};
        desc.morph_weights = seed % 4 == 1 ? NULL : trp_pose_morphs(pose);
        const trp_skin_desc expected = packed_outputs(desc, count);
        assert_ok(trp_skin(s.asset, &expected, ERR));

        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            desc.kernel = kernel;
            const trp_skin_desc actual = packed_outputs(desc, count);
            assert_ok(trp_skin(s.asset, &actual, ERR));
            assert_floats_near(actual.positions, expected.positions, 3 * count, 1e-5);
            assert_floats_near(actual.normals, expected.normals, 3 * count, 1e-5);
            assert_floats_near(actual.tangents, expected.tangents, 4 * count, 1e-5);
            assert_interleaved_matches(s.asset, &actual);
            free_outputs(&actual);
        }
        free_outputs(&expected);
        trp_pose_destroy(pose);
        destroy_scene(&s);
    }
}

/* One vertex at (1, 0, 0), shared evenly by two matrices. It is repeated, to fill more than a block. */
typedef struct skinned_vertex {
    trp_vec3 position, normal;
    float tangent[4];
} skinned_vertex;

static skinned_vertex skin_one(trp_kernel kernel, trp_transform a, trp_transform b, float dual_share,
                               float morph_weight)
{
    enum {
        COPIES = 9
    };
    const float diagonal = sqrtf(0.5F);
    trp_vec3 positions[COPIES], normals[COPIES];
    float tangents[COPIES][4], shares[COPIES];
    trp_influences influences[COPIES];
    uint32_t morph_starts[COPIES + 1] = {0};
    for (uint32_t i = 0; i < COPIES; i++) {
        positions[i] = (trp_vec3){1, 0, 0};
        normals[i] = (trp_vec3){diagonal, diagonal, 0};
        memcpy(tangents[i], (const float[]){-diagonal, diagonal, 0, 1}, sizeof tangents[i]);
        influences[i] = (trp_influences){{0, 1}, {0.5F, 0.5F}};
        shares[i] = dual_share;
        morph_starts[i + 1] = 1;
    }
    trp_mesh mesh = {.vertex_count = COPIES,
                     .influence_sets = 1,
                     .positions = positions,
                     .normals = normals,
                     .tangents = (const float *)tangents,
                     .influences = influences,
                     .dual_quaternion_shares = dual_share > 0 ? shares : NULL,
                     .morph_starts = morph_starts,
                     .morph_deltas = &(trp_morph_delta){0, {0, 0, 1}, {-diagonal, 0, 0}}};
    trp_asset asset = {trp_arena_make(NULL), {.mesh_count = 1, .morph_count = 1, .palette_count = 2}, .meshes = &mesh};
    assert_ok(trp_asset_finish_meshes(&asset, ERR));
    const trp_mat34 palette[] = {trp_mat34_from_transform(&a), trp_mat34_from_transform(&b)};
    skinned_vertex out[COPIES] = {0};
    assert_ok(trp_skin(&asset,
                       TRP_DESC(trp_skin_desc, .palette = palette, .morph_weights = &morph_weight,
                                .positions = &out->position, .normals = &out->normal, .tangents = out->tangent,
                                .position_stride = sizeof *out, .normal_stride = sizeof *out,
                                .tangent_stride = sizeof *out, .kernel = kernel),
                       ERR));
    trp_arena_free(&asset.arena);
    return out[0];
}

TEST(dual_quaternions_keep_a_twisted_limb_round)
{
    const trp_transform a = {{0, 0, 5}, TRP_QUAT_IDENTITY, {1, 1, 1}};
    const trp_transform b = {{0, 0, 7}, trp_quat_axis_angle((trp_vec3){0, 0, 1}, (float)TRP_PI / 2), {1, 1, 1}};
    const trp_transform large_b = {b.translation, b.rotation, {3, 3, 3}};
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        assert_vec3_near(skin_one(kernel, a, b, 0, 0).position, 0.5, 0.5, 6, 1e-5);
        assert_vec3_near(skin_one(kernel, a, b, 1, 0).position, sqrt(0.5), sqrt(0.5), 6, 1e-5);
        assert_vec3_near(skin_one(kernel, a, b, 0.5F, 0).position, 0.603553, 0.603553, 6, 1e-5);
        assert_vec3_near(skin_one(kernel, a, large_b, 1, 0).position, sqrt(2), sqrt(2), 6, 1e-5);
    }
}

TEST(normals_stay_square_to_a_stretched_or_mirrored_surface)
{
    const trp_transform wide = {.rotation = TRP_QUAT_IDENTITY, .scale = {-2, 1, 1}};
    const trp_transform gone = {.rotation = TRP_QUAT_IDENTITY};
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const skinned_vertex vertex = skin_one(kernel, wide, wide, 0, 0);
        assert_vec3_near(vertex.normal, -1 / sqrt(5), 2 / sqrt(5), 0, 1e-6);
        assert_near(vertex.tangent[0], 2 / sqrt(5), 1e-6);
        assert_near(vertex.tangent[3], -1, 0);
        assert_vec3_near(skin_one(kernel, gone, gone, 0, 0).normal, 0, 0, 0, 0);
    }
}

TEST(a_vertex_is_morphed_before_it_is_skinned)
{
    const trp_transform twice = {.rotation = TRP_QUAT_IDENTITY, .scale = {2, 2, 2}};
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const skinned_vertex vertex = skin_one(kernel, twice, twice, 0, 1);
        assert_vec3_near(vertex.position, 2, 0, 2, 1e-6);
        assert_vec3_near(vertex.normal, 0, 1, 0, 1e-6);
    }
}

TEST(wrong_calls_are_refused)
{
    const scene s = random_scene(1, NULL, 1);
    const trp_mat34 palette[1] = {0};
    float out[4];
    assert_fails(trp_skin(s.asset, NULL, ERR), TRP_ERR_ARGUMENT, "palette");
    assert_fails(trp_skin(s.asset, TRP_DESC(trp_skin_desc, .mesh = 1, .palette = palette), ERR), TRP_ERR_ARGUMENT,
                 "no mesh 1");
    assert_fails(
        trp_skin(s.asset, TRP_DESC(trp_skin_desc, .palette = palette, .tangents = out, .tangent_stride = 12), ERR),
        TRP_ERR_ARGUMENT, "tangent_stride");
    destroy_scene(&s);
}

/* With few in use they are added morph by morph, across runs of vertices, and the sums are the same. */
TEST(any_number_of_morphs_among_many_are_found)
{
    enum {
        MORPHS = 200,
        COUNT = 300
    };
    static const uint32_t IN_USE[] = {3, 127, 128, MORPHS}; /* the kernels list only so many */
    const scene s = random_scene(5, &(random_asset_desc){.morph_count = MORPHS, .vertex_count = COUNT}, 1);
    trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
    for (size_t round = 0; round < TRP_COUNT_OF(IN_USE); round++) {
        float weights[MORPHS] = {0};
        for (uint32_t i = 0; i < IN_USE[round]; i++)
            weights[i * (MORPHS - 1) / (IN_USE[round] - 1)] = i % 2 ? -0.5F : 0.25F;
        trp_vec3 expected[2][COUNT], got[2][COUNT];
        trp_skin_desc desc = {sizeof desc, 0,           trp_pose_palette(pose),        weights,
                              expected[0], expected[1], .kernel = TRP_KERNEL_REFERENCE};
        assert_ok(trp_skin(s.asset, &desc, ERR));
        desc.positions = got[0];
        desc.normals = got[1];
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_SSE2)
        {
            desc.kernel = kernel;
            assert_ok(trp_skin(s.asset, &desc, ERR));
            for (uint32_t i = 0; i < 2 * COUNT; i++)
                assert_near(trp_vec3_distance(got[i % 2][i / 2], expected[i % 2][i / 2]), 0, 1e-5);
        }
    }
    trp_pose_destroy(pose);
    destroy_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_morphs_among_many_are_found),
        cmocka_unit_test(kernels_agree_with_the_reference_packed_or_interleaved),
        cmocka_unit_test(dual_quaternions_keep_a_twisted_limb_round),
        cmocka_unit_test(normals_stay_square_to_a_stretched_or_mirrored_surface),
        cmocka_unit_test(a_vertex_is_morphed_before_it_is_skinned),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
