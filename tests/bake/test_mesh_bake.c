#include "support/bare_reader.h"
#include "support/import.h"
#include "support/random.h"
#include "support/test.h"

/* A unit square that faces +Z, under the child of a root, with the image upright on it. */
typedef struct scene {
    bare_reader bare;
    trp_source_node nodes[2];
    trp_source_mesh mesh;
    trp_vec3 positions[4];
    float uvs[8];
    uint32_t indices[6];
} scene;

static void open_scene(scene *s)
{
    *s = (scene){.nodes = {{"child", 1, 0, TRP_JOINT_NODE, TRP_TRANSFORM_IDENTITY, .part = NULL},
                           {NULL, TRP_NONE, 0, TRP_JOINT_NODE, TRP_TRANSFORM_IDENTITY, .part = NULL}},
                 .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                 .uvs = {0, 1, 1, 1, 1, 0, 0, 0},
                 .indices = {0, 1, 2, 0, 2, 3}};
    s->mesh = (trp_source_mesh){.material = TRP_NONE,
                                .vertex_count = 4,
                                .index_count = 6,
                                .indices = s->indices,
                                .positions = s->positions,
                                .uvs = s->uvs};
    bare_reader_open(&s->bare, "scene", NULL);
    s->bare.source.nodes.items = s->nodes;
    s->bare.source.nodes.count = 2;
    s->bare.source.meshes.items = &s->mesh;
    s->bare.source.meshes.count = 1;
}

static trp_asset *bake(scene *s)
{
    trp_asset *asset = NULL;
    assert_ok(bare_reader_bake(&s->bare, &asset, ERR));
    bare_reader_close(&s->bare);
    return asset;
}

static void assert_refused(scene *s, trp_status status, const char *cause)
{
    trp_asset *asset = NULL;
    assert_fails(bare_reader_bake(&s->bare, &asset, ERR), status, cause);
    trp_asset_destroy(asset);
    bare_reader_close(&s->bare);
}

/* In model space: by its winding, and by its first vertex's normal. */
static void first_face(const trp_asset *asset, trp_vec3 *by_winding, trp_vec3 *by_normal)
{
    trp_pose *pose = pose_at(asset, TRP_NONE, 0);
    trp_vec3 positions[4], normals[4];
    assert_ok(trp_skin(
        asset, TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose), .positions = positions, .normals = normals),
        ERR));
    const uint32_t *index = trp_asset_mesh(asset, 0)->indices;
    *by_winding = trp_vec3_normalize(trp_vec3_cross(trp_vec3_sub(positions[index[1]], positions[index[0]]),
                                                    trp_vec3_sub(positions[index[2]], positions[index[0]])));
    *by_normal = trp_vec3_normalize(normals[0]);
    trp_pose_destroy(pose);
}

TEST(normals_tangents_names_and_the_bound_are_made)
{
    scene s;
    open_scene(&s);
    s.mesh.name = "Plane.004";
    trp_asset *asset = bake(&s);
    const trp_mesh *mesh = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "child"));
    assert_ptr_equal(mesh, trp_asset_mesh(asset, trp_asset_find_mesh(asset, "Plane.004")));
    require(mesh, "it is found by neither name");
    assert_int_equal(mesh->vertex_count, 4);
    assert_vec3_near(mesh->normals[2], 0, 0, 1, 1e-6);
    assert_near(mesh->tangents[0], 1, 1e-6);
    assert_near(mesh->tangents[3], 1, 0); /* so the bitangent is +Y: up the image */
    assert_string_equal(trp_asset_joint(asset, 0)->name, "#1");
    assert_int_equal(trp_asset_joint(asset, 1)->parent, 0);
    assert_near(trp_asset_get_info(asset)->max_error_m, sqrt(2) / 4000, 1e-9);
    trp_asset_destroy(asset);
}

TEST(mirrored_uvs_flip_the_bitangent)
{
    scene s;
    open_scene(&s);
    for (size_t i = 0; i < 4; i++)
        s.uvs[2 * i] = 1 - s.uvs[2 * i];
    trp_asset *asset = bake(&s);
    assert_near(trp_asset_mesh(asset, 0)->tangents[0], -1, 1e-6);
    assert_near(trp_asset_mesh(asset, 0)->tangents[3], -1, 0);
    trp_asset_destroy(asset);
}

static float along(trp_vec3 v, trp_axis axis)
{
    const float components[] = {v.x, v.y, v.z};
    return axis > 0 ? components[axis - 1] : -components[-axis - 1];
}

TEST(all_48_axis_conventions_and_mirrored_nodes_keep_places_and_faces)
{
    static const trp_axis orders[6][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    rng r = {3};
    for (uint32_t convention = 0; convention < 48; convention++) {
        scene s;
        open_scene(&s);
        trp_axis *axes = s.bare.source.axes;
        for (uint32_t i = 0; i < 3; i++)
            axes[i] = convention >> i & 1 ? -orders[convention / 8][i] : orders[convention / 8][i];
        s.bare.source.unit_m = 0.01;
        s.nodes[1].rest = (trp_transform){random_vec3(&r, -9, 9), random_rotation(&r), {2, 2, convention % 3 ? 2 : -2}};
        s.nodes[0].rest = (trp_transform){random_vec3(&r, -9, 9), random_rotation(&r), random_vec3(&r, 1, 2)};
        const trp_mat34 root = trp_mat34_from_transform(&s.nodes[1].rest),
                        local = trp_mat34_from_transform(&s.nodes[0].rest);
        const trp_mat34 world = trp_mat34_mul(&root, &local);
        const trp_vec3 corner = trp_vec3_scale(trp_mat34_point(&world, s.positions[2]), 0.01F);
        const trp_vec3 front = trp_vec3_normalize(trp_mat34_column(&world, 2));

        trp_asset *asset = bake(&s);
        assert_near(
            nearest_vertex_at(asset, TRP_NONE, 0,
                              (trp_vec3){along(corner, axes[0]), along(corner, axes[1]), along(corner, axes[2])}),
            0, 1e-6);
        trp_vec3 by_winding, by_normal;
        first_face(asset, &by_winding, &by_normal);
        assert_vec3_near(by_winding, along(front, axes[0]), along(front, axes[1]), along(front, axes[2]), 1e-4);
        assert_near(trp_vec3_dot(by_winding, by_normal), 1, 1e-4);
        trp_asset_destroy(asset);
    }
}

TEST(weights_are_normalised_and_an_unweighted_vertex_follows_its_node)
{
    scene s;
    open_scene(&s);
    s.nodes[0].rest.translation.z = 5;
    trp_source_bone bones[2] = {{1, TRP_MAT34_IDENTITY}, {1, TRP_MAT34_IDENTITY}};
    bones[1].inverse_bind.m[2][3] = 8;
    uint32_t starts[] = {0, 6, 6, 6, 6};
    trp_source_influence influences[] = {{0, 1}, {0, 2}, {0, 2}, {1, 2}, {0, 1}, {1, 0}};
    s.mesh.bone_count = 2;
    s.mesh.bones = bones;
    s.mesh.influence_starts = starts;
    s.mesh.influences = influences;

    trp_asset *asset = bake(&s);
    assert_int_equal(trp_asset_mesh(asset, 0)->influence_sets, 2);
    assert_near(nearest_vertex_at(asset, TRP_NONE, 0, (trp_vec3){0, 0, 2}), 0, 1e-6);
    assert_near(nearest_vertex_at(asset, TRP_NONE, 0, (trp_vec3){1, 1, 5}), 0, 1e-6);
    assert_int_equal(trp_asset_skeleton(asset, trp_asset_find_skeleton(asset, "#1"))->root_joint, 0);
    trp_asset_destroy(asset);
}

TEST(a_file_without_meshes_is_drawn_as_bones_and_cameras_do_not_count)
{
    scene s;
    open_scene(&s);
    s.bare.source.meshes.count = 0;
    s.nodes[0].rest.translation.y = 3;
    trp_asset *asset = bake(&s);
    assert_near(trp_asset_get_info(asset)->size_m, 3, 1e-6);
    assert_int_equal(trp_asset_mesh(asset, 0)->flags, TRP_MESH_BONES);
    assert_near(nearest_vertex_at(asset, TRP_NONE, 0, (trp_vec3){0, 3, 0}), 0, 1e-6);
    trp_asset_destroy(asset);

    open_scene(&s);
    s.bare.source.meshes.count = 0;
    s.nodes[0].rest.translation.y = 3;
    s.nodes[0].kind = TRP_JOINT_CAMERA;
    asset = bake(&s);
    assert_near(trp_asset_get_info(asset)->size_m, 0, 0);
    trp_asset_destroy(asset);
}

TEST(unsound_scenes_are_refused_with_the_cause)
{
    scene s;
    open_scene(&s);
    s.nodes[1].parent = 0;
    assert_refused(&s, TRP_ERR_CORRUPT, "cycle");
    open_scene(&s);
    s.indices[4] = 4;
    assert_refused(&s, TRP_ERR_CORRUPT, "mesh 'child': a triangle uses a vertex");
    open_scene(&s);
    s.positions[1].y = NAN;
    assert_refused(&s, TRP_ERR_CORRUPT, "NaN");
    open_scene(&s);
    s.nodes[0].rest.scale.x = s.nodes[1].rest.scale.x = 1e30F;
    assert_refused(&s, TRP_ERR_CORRUPT, "overflow");
    open_scene(&s);
    s.bare.source.axes[1] = TRP_AXIS_NEGATIVE_X;
    assert_refused(&s, TRP_ERR_CORRUPT, "axes");
    open_scene(&s);
    s.bare.reader.limits.max_vertices = 3;
    assert_refused(&s, TRP_ERR_LIMIT, "max_vertices");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_tangents_names_and_the_bound_are_made),
        cmocka_unit_test(mirrored_uvs_flip_the_bitangent),
        cmocka_unit_test(all_48_axis_conventions_and_mirrored_nodes_keep_places_and_faces),
        cmocka_unit_test(weights_are_normalised_and_an_unweighted_vertex_follows_its_node),
        cmocka_unit_test(a_file_without_meshes_is_drawn_as_bones_and_cameras_do_not_count),
        cmocka_unit_test(unsound_scenes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
