#include "asset/file/troupe_file.h"
#include "support/bare_reader.h"
#include "support/counting_allocator.h"
#include "support/test.h"

enum {
    MOST_RINGS = 24,
    MOST_VERTICES = (MOST_RINGS + 1) * (2 * MOST_RINGS + 1)
};

/* Two balls of radius 1, red above and blue below, on a root and on a child that never moves. */
typedef struct balls {
    trp_source_node nodes[2];
    trp_source_mesh meshes[2];
    trp_vec3 positions[MOST_VERTICES];
    float uvs[2 * MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
    trp_material material;
    trp_texture texture;
} balls;

static trp_source_mesh make_ball(balls *b, uint32_t rings)
{
    trp_source_mesh mesh = {.indices = b->indices, .positions = b->positions, .uvs = b->uvs};
    const uint32_t row = 2 * rings + 1;
    for (uint32_t ring = 0; ring <= rings; ring++) {
        for (uint32_t step = 0; step < row; step++, mesh.vertex_count++) {
            const uint32_t v = mesh.vertex_count;
            const float down = (float)TRP_PI * (float)ring / (float)rings;
            const float around = (float)TRP_PI * (float)(step % (row - 1)) / (float)rings;
            const float radius = ring % rings == 0 ? 0 : sinf(down);
            b->positions[v] = (trp_vec3){radius * sinf(around) + 0.0F, cosf(down), radius * cosf(around) + 0.0F};
            b->uvs[2 * v] = (float)step / (float)(row - 1);
            b->uvs[2 * v + 1] = 0.01F + 0.98F * (float)ring / (float)rings;
            const uint32_t quad[] = {v, v + row, v + row + 1, v, v + row + 1, v + 1};
            for (uint32_t i = ring + 1 == rings ? 3 : 0; ring < rings && step + 1 < row && i < (ring == 0 ? 3 : 6); i++)
                b->indices[mesh.index_count++] = quad[i];
        }
    }
    return mesh;
}

typedef enum paint {
    PAINT_BASE_COLOR,
    PAINT_UNLIT,
    PAINT_METAL,
    PAINT_GLOW,
    PAINT_COUNT
} paint;

static trp_material painted(paint kind)
{
    trp_material material = trp_default_material();
    material.base_color_map.texture = kind == PAINT_GLOW ? TRP_NONE : 0;
    material.flags = kind == PAINT_UNLIT ? TRP_MATERIAL_UNLIT | TRP_MATERIAL_COLORED_EMISSION : 0;
    if (kind == PAINT_BASE_COLOR)
        return material;
    (kind == PAINT_METAL ? &material.specular_map : &material.emissive_map)->texture = 0;
    for (uint32_t c = 0; c < 3; c++) {
        material.base_color[c] = 0;
        (kind == PAINT_METAL ? material.specular : material.emissive)[c] = 0.5F;
    }
    return material;
}

static trp_status bake_balls(paint kind, uint32_t rings, const trp_allocator *allocator, trp_asset **asset,
                             trp_error *err)
{
    static const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    balls *b = calloc(1, sizeof *b);
    require(b, "out of memory");
    b->nodes[0] = (trp_source_node){"left", TRP_NONE, 0, TRP_JOINT_NODE, .rest = TRP_TRANSFORM_IDENTITY};
    b->nodes[1] = (trp_source_node){"right", 0, 0, TRP_JOINT_NODE, .rest = {{3, 0, 0}, TRP_QUAT_IDENTITY, {1, 1, 1}}};
    b->meshes[0] = b->meshes[1] = make_ball(b, rings);
    b->meshes[1].node = 1;
    b->texture = (trp_texture){"paint", 1, 2, .pixels = red_over_blue};
    b->material = painted(kind);

    bare_reader bare;
    bare_reader_open(&bare, "balls", allocator);
    bare.source.nodes.items = b->nodes;
    bare.source.meshes.items = b->meshes;
    bare.source.materials.items = &b->material;
    bare.source.textures.items = &b->texture;
    bare.source.nodes.count = bare.source.meshes.count = 2;
    bare.source.materials.count = bare.source.textures.count = 1;
    const trp_status status = bare_reader_bake(&bare, asset, err);
    bare_reader_close(&bare);
    free(b);
    return status;
}

static int set_up(void **state)
{
    assert_ok(bake_balls(PAINT_BASE_COLOR, MOST_RINGS, NULL, (trp_asset **)state, ERR));
    return 0;
}

static int tear_down(void **state)
{
    trp_asset_destroy(*state);
    return 0;
}

static float surface_area(const trp_mesh *mesh)
{
    float area = 0;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        const trp_vec3 first = mesh->positions[index[0]];
        area += trp_vec3_length(trp_vec3_cross(trp_vec3_sub(mesh->positions[index[1]], first),
                                               trp_vec3_sub(mesh->positions[index[2]], first))) /
                2;
    }
    return area;
}

/* A convex body's mean silhouette is a quarter of its surface. */
TEST(levels_go_down_to_a_few_dozen_triangles_and_keep_the_silhouette)
{
    const trp_asset *asset = *state;
    uint32_t triangles = 2 * trp_asset_mesh(asset, 0)->index_count / 3, level = 1;
    for (float error_m = 0; trp_asset_level(asset, level); level++) {
        assert_int_equal(trp_asset_level(asset, level)->part_count, 2);
        assert_true(trp_asset_level(asset, level)->error_m > error_m);
        error_m = trp_asset_level(asset, level)->error_m;
        const trp_mesh *left = trp_asset_level_part(asset, level, 0, NULL),
                       *right = trp_asset_level_part(asset, level, 1, NULL);
        assert_true((left->index_count + right->index_count) / 3 < triangles);
        triangles = (left->index_count + right->index_count) / 3;
        assert_near((surface_area(left) + surface_area(right)) / (8 * TRP_PI), 1, 0.02);
        for (uint32_t v = 0; v < left->vertex_count; v++)
            assert_near(trp_vec3_length(left->positions[v]), 1, error_m + 0.005); /* the full ball is faceted too */
    }
    assert_true(level > 4);
    assert_in_range(triangles, 24, 48);
}

TEST(the_last_level_has_the_textures_colours_and_one_joint)
{
    const trp_asset *asset = *state;
    uint32_t source = TRP_NONE;
    const trp_mesh *right = trp_asset_level_part(asset, asset->lod_count, 1, &source);
    assert_int_equal(source, 1);
    assert_true(right->flags & TRP_MESH_COLORS_BAKED);
    assert_false(trp_asset_level_part(asset, 1, 1, NULL)->flags & TRP_MESH_COLORS_BAKED);
    uint32_t polar = 0;
    for (size_t v = 0; v < right->vertex_count; v++) {
        assert_int_equal(trp_asset_binding(asset, right->influences[v].palette_index[0])->joint, 0);
        assert_near(right->positions[v].x, 3, 1.5);
        if (fabsf(right->positions[v].y) > 0.8F) {
            assert_true(right->colors[4 * v + (right->positions[v].y > 0 ? 0 : 2)] > 170);
            polar++;
        }
    }
    assert_true(polar > 4);
}

TEST(levels_survive_saving)
{
    const trp_asset *asset = *state;
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes file;
    trp_asset *loaded = NULL;
    assert_ok(trp_asset_encode(asset, &arena, &file, ERR));
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    assert_int_equal(loaded->lod_count, asset->lod_count);
    const trp_mesh *before = trp_asset_level_part(asset, asset->lod_count, 1, NULL);
    const trp_mesh *after = trp_asset_level_part(loaded, asset->lod_count, 1, NULL);
    assert_int_equal(after->flags, before->flags);
    assert_memory_equal(after->colors, before->colors, 4 * (size_t)before->vertex_count);
    trp_asset_destroy(loaded);
    trp_arena_free(&arena);
}

/* With every other triangle gone, the rest meet only at corners, so edge collapses stall and clustering takes over. */
TEST(overlapping_meshes_that_resist_simplifying_stay_apart)
{
    static balls b;
    trp_source_mesh ball = make_ball(&b, MOST_RINGS / 2);
    ball.index_count /= 2;
    for (uint32_t i = 0; i < ball.index_count; i++)
        b.indices[i] = b.indices[i / 3 * 6 + i % 3];
    ball.material = TRP_NONE;
    trp_source_mesh meshes[2] = {ball, ball};
    trp_source_node node = {"heap", TRP_NONE, 0, TRP_JOINT_NODE, .rest = TRP_TRANSFORM_IDENTITY};
    bare_reader bare;
    bare_reader_open(&bare, "heap", NULL);
    bare.source.nodes.items = &node;
    bare.source.nodes.count = 1;
    bare.source.meshes.items = meshes;
    bare.source.meshes.count = 2;
    trp_asset *asset = NULL;
    assert_ok(bare_reader_bake(&bare, &asset, ERR));
    bare_reader_close(&bare);

    assert_true(asset->lod_count > 1);
    for (uint32_t level = 1; level <= asset->lod_count; level++) {
        assert_int_equal(trp_asset_level(asset, level)->part_count, 2);
        for (uint32_t part = 0; part < 2; part++) {
            uint32_t source = TRP_NONE;
            trp_asset_level_part(asset, level, part, &source);
            assert_int_equal(source, part);
        }
    }
    trp_asset_destroy(asset);
}

static trp_status bake_small(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    trp_asset *asset = NULL;
    const trp_status status = bake_balls(PAINT_BASE_COLOR, 5, allocator, &asset, err);
    require(status != TRP_OK || asset->lod_count != 0, "too small to have levels");
    trp_asset_destroy(asset);
    return status;
}

TEST(baking_survives_exhausted_memory)
{
    fail_each_allocation(bake_small, NULL);
}

TEST(far_levels_keep_patterns_that_are_not_in_the_base_colour)
{
    for (paint kind = PAINT_UNLIT; kind < PAINT_COUNT; kind++) {
        trp_asset *baked = NULL, *asset = NULL;
        assert_ok(bake_balls(kind, 8, NULL, &baked, ERR));
        assert_ok(trp_asset_save(baked, "balls.troupe", ERR));
        assert_ok(trp_asset_load("balls.troupe", NULL, &asset, ERR));
        const trp_mesh *mesh = trp_asset_level_part(asset, asset->lod_count, 0, NULL);
        const trp_material *material = trp_asset_material(asset, mesh->material);
        assert_true(mesh->flags & TRP_MESH_COLORS_BAKED);
        assert_int_equal(material->flags,
                         painted(kind).flags | TRP_MATERIAL_COLORED_SPECULAR | TRP_MATERIAL_COLORED_EMISSION);
        size_t top = 0;
        for (size_t v = 0; v < mesh->vertex_count; v++)
            top = mesh->positions[v].y > mesh->positions[top].y ? v : top;
        const float *factor = kind == PAINT_METAL ? material->specular : material->emissive;
        assert_near(factor[0] * mesh->colors[4 * top] / 255, 0.5, 0.05);
        assert_near(factor[2] * mesh->colors[4 * top + 2] / 255, 0, 0.05);
        assert_near(material->base_color[0], 0, 0);
        trp_asset_destroy(baked);
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_go_down_to_a_few_dozen_triangles_and_keep_the_silhouette),
        cmocka_unit_test(the_last_level_has_the_textures_colours_and_one_joint),
        cmocka_unit_test(levels_survive_saving),
        cmocka_unit_test(overlapping_meshes_that_resist_simplifying_stay_apart),
        cmocka_unit_test(baking_survives_exhausted_memory),
        cmocka_unit_test(far_levels_keep_patterns_that_are_not_in_the_base_colour),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
